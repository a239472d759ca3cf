package migrate

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/kith/kith/models"
)

func texts(memories []models.NewMemory) (all []string) {
	for _, m := range memories {
		all = append(all, m.Text)
	}
	return all
}

func mustReadNotes(t *testing.T, name, content string) []models.NewMemory {
	t.Helper()
	notes, err := ReadNotes(name, strings.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	return notes
}

func equal[T any](t *testing.T, what string, got, want T, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, append(options, cmpopts.EquateEmpty())...); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func utf16(s string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
	return encoded
}

// savedAs has the ways in which editors save the same text.
var savedAs = map[string]func(string) string{
	"BOM":    func(s string) string { return "\uFEFF" + s },
	"CRLF":   func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"UTF-16": utf16,
	"blanks": func(s string) string { return s + "\n \n\n" },
}

const markdown = "---\ntitle: Family\n---\n# People\n\nMy sister Maya\nlives in Leeds.\n\n<!-- ask her -->\n" +
	"Pets\n====\n- Pip is a rabbit\n  with one ear.\n  * Juno is too\n1. Oda likes jazz\n\n***\n" +
	"> Tom works at Brellix\n> Ana works at Orla\n\n```sh\n# not a heading\n\nmake test\n```\n"

func TestNotesAreParagraphsAndListItems(t *testing.T) {
	notes := mustReadNotes(t, "docs/family.md", markdown)
	equal(t, "texts", texts(notes), []string{
		"My sister Maya lives in Leeds.", "Pip is a rabbit with one ear.", "Juno is too", "Oda likes jazz",
		"Tom works at Brellix\nAna works at Orla", "# not a heading\n\nmake test",
	})
	equal(t, "source", notes[0].Source, &models.Source{ID: "family.md", Kind: "document"})
	for name, save := range savedAs {
		equal(t, name, mustReadNotes(t, "/elsewhere/family.md", save(markdown)), notes)
	}
}

func TestNotesKeepTheirIDsWhenTheFileChanges(t *testing.T) {
	before := mustReadNotes(t, "-", "Tea.\n\nCoffee.\n\nTea.")
	after := mustReadNotes(t, "", "Water.\n\nTea.\n\nCocoa.\n\nTea.\n\nMilk.")
	equal(t, "first copy", after[1], before[0])
	equal(t, "second copy", after[3], before[2])
	if before[0].ID == before[2].ID || before[1].ID == after[2].ID {
		t.Errorf("different notes share an id: %v, %v", before, after)
	}
}

func TestTranscripts(t *testing.T) {
	messages := []string{
		`{"role":"Human","name":"Mira","content":"I live in Porto.","timestamp":1709370000}`,
		`{"Role":"assistant","Content":[{"type":"text","text":"Noted."},{"type":"image_url"},"Anything else?"]}`,
		`{"role":"assistant","content":null,"tool_calls":[{}]}`,
		`{"session_id":"s1","message":{"role":"Otto","parts":[{"text":"No."}]}}`,
	}
	want := []models.NewMemory{
		{Text: "I live in Porto.", Role: "user", Speaker: "Mira", Conversation: "chat", ObservedAt: "2024-03-02T09:00:00Z"},
		{Text: "Noted.\nAnything else?", Role: "assistant", Conversation: "chat"},
		{Text: "No.", Role: "user", Speaker: "Otto", Conversation: "s1"},
	}
	array := "[" + strings.Join(messages, ",\n") + "]"
	for _, content := range []string{strings.Join(messages, "\n"), array, `{"model":"m","messages":` + array + "}", utf16(array)} {
		equal(t, content, mustReadNotes(t, "chat", content), want, cmpopts.IgnoreFields(models.NewMemory{}, "ID"))
	}
}

func TestBadNotesAreNamedAndSpareTheirNeighbours(t *testing.T) {
	for _, c := range []struct {
		name, content, cause string
		kept                 int
	}{
		{"a.jsonl", "{\"role\":\"user\",\"content\":\"Hi\"}\n{\"role\":\"us\n{\"content\":\"Bye\"}", "line 2", 2},
		{"a.json", `[{"content":"Hi","time":"01/02/2024"},{"content":"Bye"}]`, "ambiguous", 1},
		{"a.json", `[{"role":"user"},{"content":"Bye"}]`, "message 1", 1},
		{"a.json", `[{"content":"Hi"},{"cont`, "cut off", 0},
		{"a.txt", "Hi\n\n" + strings.Repeat("a", models.MaxTextBytes+1), "over 1 MiB", 1},
		{"a.txt", "caf\xe9", "UTF-8", 0},
		{"a.md", "# Only a heading\n", "nothing to remember", 0},
	} {
		notes, err := ReadNotes(c.name, strings.NewReader(c.content))
		if err == nil || !strings.Contains(err.Error(), c.cause) || len(notes) != c.kept {
			t.Errorf("%.50q: %d notes and %v, want %d and %q", c.content, len(notes), err, c.kept, c.cause)
		}
	}
}
