package hebbian_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/kith/kith/hebbian"
)

func link(from, to string, weight float64) hebbian.Link {
	return hebbian.Link{From: from, To: to, Weight: weight}
}

func TestSpread(t *testing.T) {
	type levels = map[string]float64
	seeds := levels{"a": 1, "b": 0.5}
	for name, c := range map[string]struct {
		links []hebbian.Link
		want  levels
	}{
		"a stronger link passes more": {[]hebbian.Link{link("a", "x", 0.2), link("a", "y", 0.6)}, levels{"x": 0.5, "y": 0.75}},
		"a weaker seed passes less":   {[]hebbian.Link{link("b", "x", 0.2)}, levels{"x": 0.25}},
		"repeated links add up":       {[]hebbian.Link{link("a", "x", 0.1), link("a", "x", 0.1)}, levels{"x": 0.5}},
		"two sources share the room":  {[]hebbian.Link{link("a", "x", 0.2), link("b", "x", 0.2)}, levels{"x": 0.625}},
		"a faint link is ignored":     {[]hebbian.Link{link("a", "x", 0.009)}, levels{}},
		"it goes one step":            {[]hebbian.Link{link("a", "x", 0.2), link("x", "y", 9)}, levels{"x": 0.5}},
		"nothing activates itself":    {[]hebbian.Link{link("a", "a", 1)}, levels{}},
	} {
		if diff := cmp.Diff(c.want, hebbian.Spread(seeds, c.links), cmpopts.EquateApprox(0, 1e-9)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestSpreadGrowsWithEachLinkUpToItsCap(t *testing.T) {
	node := rapid.SampledFrom([]string{"a", "b", "c", "d"})
	anyLink := rapid.Custom(func(t *rapid.T) hebbian.Link {
		return link(node.Draw(t, "from"), node.Draw(t, "to"), rapid.Float64Range(0, 1e6).Draw(t, "weight"))
	})
	rapid.Check(t, func(t *rapid.T) {
		seeds := rapid.MapOf(node, rapid.Float64Range(0, 1)).Draw(t, "seeds")
		links := rapid.SliceOfN(anyLink, 1, 30).Draw(t, "links")
		before, after := hebbian.Spread(seeds, links[1:]), hebbian.Spread(seeds, links)
		for _, id := range []string{"a", "b", "c", "d"} {
			if after[id] < before[id]-1e-9 || after[id] > 1 {
				t.Fatalf("one more link takes %s from %v to %v", id, before[id], after[id])
			}
		}
	})
}
