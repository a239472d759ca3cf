package hebbian_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/kith/kith/hebbian"
)

var monthly = hebbian.Decay{HalfLife: 30 * 24 * time.Hour}

func day(n int) time.Time { return time.Date(2020, 1, 1+n, 0, 0, 0, 0, time.UTC) }

func about(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(a, b) }

var someWeight = rapid.Custom(func(t *rapid.T) hebbian.Weight {
	return hebbian.Weight{Value: rapid.Float64Range(0.1, 10).Draw(t, "value"), At: day(rapid.IntRange(0, 900).Draw(t, "day"))}
})

func TestRead(t *testing.T) {
	for age, want := range map[int]float64{0: 0.5, 30: 0.25, 90: 0.0625, -30: 0.5, 500 * 365: 0} {
		if got := monthly.Read(hebbian.Weight{Value: hebbian.Assertion, At: day(0)}, day(age)); !about(got, want) {
			t.Errorf("after %d days: got %v, want %v", age, got, want)
		}
	}
}

func TestOneNumberHoldsTheWholeSum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var sum hebbian.Weight
		var want float64
		for _, w := range rapid.SliceOfN(someWeight, 1, 20).Draw(t, "events") {
			sum = monthly.Add(sum, w)
			want += w.Value * math.Pow(2, -day(1000).Sub(w.At).Hours()/24/30)
		}
		if got := monthly.Read(sum, day(1000)); !about(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		if !monthly.Add(sum, hebbian.Weight{At: day(2000)}).Equal(sum) {
			t.Fatal("adding nothing has changed the weight")
		}
	})
}

func TestRankSortsAsAnyLaterReadingDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, at := someWeight.Draw(t, "a"), someWeight.Draw(t, "b"), day(rapid.IntRange(900, 5000).Draw(t, "later"))
		if x, y := monthly.Read(a, at), monthly.Read(b, at); !about(x, y) && x < y != (monthly.Rank(a) < monthly.Rank(b)) {
			t.Fatalf("read %v and %v, ranked %v and %v", x, y, monthly.Rank(a), monthly.Rank(b))
		}
	})
}

func numbered(prefix string, n int) (ids []string) {
	for i := range n {
		ids = append(ids, fmt.Sprint(prefix, i))
	}
	return ids
}

func TestAssociate(t *testing.T) {
	got := monthly.Associate([]hebbian.Occasion{
		hebbian.Named("m1", []string{"b", "a", "A"}, day(0)), // A has been merged into a
		hebbian.Reinforced("r1", []string{"m1", "m2"}, [][]string{{"a", "b"}, {"c"}}, day(30)),
	}, strings.ToLower)
	want := map[hebbian.Pair]float64{{A: "a", B: "b"}: 0.15, {A: "a", B: "c"}: 0.1, {A: "b", B: "c"}: 0.1}
	for pair, value := range want {
		if !about(got[pair].Value, value) || len(got) != len(want) {
			t.Errorf("%v: got %v of %d, want %v", pair, got[pair], len(got), value)
		}
	}
}

func TestOccasionsAreBounded(t *testing.T) {
	if pairs := hebbian.Named("m", numbered("i", 100), day(0)).Pairs(strings.ToLower); len(pairs) != 12*11/2 {
		t.Errorf("a memory of 100 names has %d pairs", len(pairs))
	}
	o := hebbian.Reinforced("r", nil, [][]string{numbered("a", 50), numbered("b", 50), numbered("c", 50), {"last"}}, day(0))
	if len(o.Instances) != 24 || o.Instances[3] != "last" {
		t.Errorf("got %v, want 24 with each memory's share", o.Instances)
	}
}
