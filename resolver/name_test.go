package resolver_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
	"github.com/kith/kith/resolver"
)

func TestGivenName(t *testing.T) {
	for name, want := range map[string]string{
		"Sam Torres": "sam", "Dr. José Müller": "jose", "Torres, Sam": "sam", "Anne-Marie Quill": "anne marie",
		"D'Arcy Quill": "d arcy", "Анна Волкова": "анна", "Al Okoro": "al", "John Hale, Jr.": "john",
		"Sam": "", "Dr. Quill": "", "M. Quill": "", "Anne-Marie": "", "Sam Jr.": "", "林若岚": "", "Sam's mother": "", "user's mum": "", "": "",
	} {
		if got := resolver.GivenName(name); got != want {
			t.Errorf("GivenName(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestFuller(t *testing.T) {
	for _, p := range [][2]string{
		{"Sam Torres", "Sam"}, {"Robert Lee", "Bob Lee"}, {"Marta Quill", "Prof. Dr. Quill"}, {"Quality Review Agency", "QRA"},
		{"Al", "user"}, {"Eve", "user's mother"},
	} {
		if !resolver.Fuller(p[0], p[1]) || resolver.Fuller(p[1], p[0]) {
			t.Errorf("%q should be fuller than %q", p[0], p[1])
		}
	}
	if resolver.Fuller("Brellix Inc.", "Brellix") || resolver.Fuller("Brellix", "Brellix Inc.") {
		t.Error("a legal form made a name fuller")
	}
}

// A large project must not fill its review queue, nor compare each name with many.
func TestStrangersRarelyMeet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		var b []byte
		for range 4 {
			b = append(b, "bdfgklmnprstvz"[random.IntN(14)], "aeiou"[random.IntN(5)])
		}
		return strings.ToUpper(string(b[:1])) + string(b[1:])
	}
	for kind, c := range map[string]struct {
		count int
		name  func() string
	}{
		person: {3000, func() string { return word() + " " + word() }},
		org:    {500, func() string { return word() + " Labs" }},
	} {
		index, compared, proposed := map[string][]string{}, 0, 0
		for range c.count {
			name := c.name()
			var others []string
			for _, key := range resolver.BlockKeys(name) {
				others = append(others, index[key]...)
				index[key] = append(index[key], name)
			}
			slices.Sort(others)
			for _, other := range slices.Compact(others) {
				compared++
				if v, _ := rules.Compare(t.Context(), party(kind, name), party(kind, other)); v.Confidence > 0 {
					proposed++
				}
			}
		}
		if compared > 5*c.count || proposed > c.count/200 {
			t.Errorf("%d names of type %s: %d comparisons and %d proposals", c.count, kind, compared, proposed)
		}
	}
}

func FuzzNames(f *testing.F) {
	for _, p := range pairs {
		f.Add(p.a, p.b)
	}
	f.Add("and and", "the (, ) \xff")
	f.Fuzz(func(t *testing.T, a, b string) {
		if keys := resolver.BlockKeys(a); len(keys) == 0 || !slices.IsSorted(keys) {
			t.Errorf("BlockKeys(%q) = %q", a, keys)
		}
		if given := resolver.GivenName(a); !strings.Contains(" "+text.Key(a)+" ", " "+given+" ") && given != "" && !strings.Contains(a, ",") {
			t.Errorf("GivenName(%q) = %q, which is no part of it", a, given)
		}
		if resolver.Fuller(a, b) && resolver.Fuller(b, a) {
			t.Errorf("%q and %q are each fuller than the other", a, b)
		}
		for _, kind := range []string{person, org, place, models.Unknown} {
			there, _ := rules.Compare(t.Context(), party(kind, a), party(kind, b))
			back, _ := rules.Compare(t.Context(), party(kind, b), party(kind, a))
			if diff := cmp.Diff(there, back); diff != "" {
				t.Errorf("%q and %q as %s depend on their order: %s", a, b, kind, diff)
			}
			if there.Stage == models.StageSpelling && !shareKey(a, b) {
				t.Errorf("%q and %q are one %s by spelling, but share no key", a, b, kind)
			}
		}
	})
}
