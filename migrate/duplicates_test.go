package migrate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func said(lines ...string) []string {
	records := make([]string, len(lines))
	for i, line := range lines {
		text, more, _ := strings.Cut(line, "|")
		records[i] = fmt.Sprintf(`{"id":%d,"created_at":%d,"text":%q%s}`, i, 1700000000+i, text, more)
	}
	return records
}

func TestDuplicates(t *testing.T) {
	const stale, otto = `|,"status":"stale"`, `|,"user":"otto"`
	for _, c := range []struct {
		kept  string
		lines []string
	}{
		{"0", []string{"The ﬂat is cold", " the FLAT  is cold"}},
		{"0 1 2", []string{"Hello", "Hello" + otto, `Hello|,"world":"cabin"`}},
		{"1", []string{"Hello" + stale, "Hello", "Hello"}},
		{"0", []string{"Hello" + stale, "Hello" + stale}},
		{"0 1 2", []string{"My favourite drink is tea.", "My favourite drink is coffee.", "My favourite drink is tea.", "My favourite drink is tea."}},
		{"0 1", []string{"My favourite drink is tea.", "My favourite editor is Vim.", "My favourite drink is tea."}},
		{"0 1", []string{"My favourite drink is tea.", "My favourite drink is coffee." + otto, "My favourite drink is tea."}},
		{"0 1 2", []string{"I live in Lisbon.", "I moved to Porto.", "I live in Lisbon."}},
		{"0 1 2", []string{"Tomas works at Brellix.", "Tomas quit Brellix." + otto, "Tomas works at Brellix."}},
		{"0 1 2", []string{"I love hiking.", "I hate hiking.", "I love hiking."}},
		{"0 1", []string{"I love hiking.", "I love jazz.", "I love hiking."}},
		{"0 1 2", []string{"I prefer tea.", "I prefer coffee.", "I prefer tea."}},
		{"0 1 2", []string{"The stand-up is at nine.", "The stand-up is at ten.", "The stand-up is at nine."}},
	} {
		equal(t, strings.Join(c.lines, " / "), planLines(t, said(c.lines...)...).ImportedNodeIDs, strings.Fields(c.kept))
	}
}

func TestARepeatAfterASupersedingLinkIsKept(t *testing.T) {
	records := strings.Join(said("Deploy with Jenkins", "Deploy with Jenkins", "Ship from Buildkite", "Deploy with Jenkins"), ",")
	got := planLines(t, `{"memories":[`+records+`],"edges":[{"from":2,"to":1,"type":"supersedes"}]}`)
	equal(t, "memories", got.ImportedNodeIDs, []string{"0", "2", "3"})
	equal(t, "links", got.ImportedEdgeIDs, []string{"2:supersedes:0"})
}

func TestEveryChangeSurvivesInAnyFileOrder(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		history := rapid.SliceOfN(rapid.SampledFrom([]string{"My drink is tea.", "My drink is coffee.", "My drink is water."}), 1, 12).Draw(r, "history")
		got := planLines(t, rapid.Permutation(said(history...)).Draw(r, "file")...)
		if want := slices.Compact(slices.Clone(history)); !slices.Equal(texts(got.memories), want) {
			r.Fatalf("kept %q, want %q", texts(got.memories), want)
		}
		if got.ImportedNodes+len(got.DetectedDuplicates) != len(history) {
			r.Fatalf("%d memories and %d duplicates from %d records", got.ImportedNodes, len(got.DetectedDuplicates), len(history))
		}
	})
}
