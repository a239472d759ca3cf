package resolver_test

import (
	"testing"

	"github.com/kith/kith/resolver"
)

func TestValueKey(t *testing.T) {
	spellings := [][]string{
		{"3 March", "March 3rd", "the 3rd of march", "Mar 03"},
		{"1990-03-03", "3 March 1990", "March 3, 1990"},
		{"1990-03", "March 1990"},
		{"+44 20 7946 0101", "+44 (20) 7946-0101", "+442079460101"},
		{"Oda@example.org", " oda@example.org"},
		{"4 March"}, {"3 March to 4 March"}, {"before 3 March"}, {"19900303"}, {"40"}, {"-40"}, {"$40"}, {"4.0"},
		{"10.1.11.1"}, {"10.11.1.1"}, {"1-12-2024"}, {"11-2-2024"},
	}
	owner := map[string]int{}
	for i, group := range spellings {
		key := resolver.ValueKey(group[0])
		if other, taken := owner[key]; taken {
			t.Errorf("%q and %q are one value", spellings[other][0], group[0])
		}
		owner[key] = i
		for _, spelling := range group {
			if got := resolver.ValueKey(spelling); got != key {
				t.Errorf("%q gives %q, and %q gives %q", group[0], key, spelling, got)
			}
		}
	}
}
