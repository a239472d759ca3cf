package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/kith/kith/models"
)

// baseSignals are the parts of the score to which each other is added alone.
var baseSignals = []string{"meaning", "keywords"}

// pool is a long list of results for one question, to be ranked again by only some parts of their scores.
type pool struct {
	why      []map[string]float64
	evidence []bool
	wanted   int
}

func poolOf(memories []models.ScoredMemory, evidence []string) pool {
	p := pool{wanted: len(evidence)}
	for _, m := range memories {
		p.why, p.evidence = append(p.why, m.Why), append(p.evidence, slices.Contains(evidence, m.ID))
	}
	return p
}

type pools []pool

// share returns how much of the evidence is in the top places when only some signals count.
func (all pools) share(top int, signals []string) (mean float64) {
	type result struct {
		score    float64
		evidence bool
	}
	for _, p := range all {
		results := make([]result, len(p.why))
		for i, why := range p.why {
			results[i].evidence = p.evidence[i]
			for _, signal := range signals {
				results[i].score += why[signal]
			}
		}
		slices.SortStableFunc(results, func(a, b result) int { return cmp.Compare(b.score, a.score) })
		for _, r := range results[:min(top, len(results))] {
			if r.evidence {
				mean += 1 / float64(p.wanted*len(all))
			}
		}
	}
	return mean
}

func (all pools) print(w io.Writer, top int) {
	seen := map[string]float64{}
	for _, p := range all {
		for _, why := range p.why {
			maps.Copy(seen, why)
		}
	}
	signals := slices.Sorted(maps.Keys(seen))
	base, whole := all.share(top, baseSignals), all.share(top, signals)
	fmt.Fprintf(w, "\nThe best %d ranked again: %.3f by meaning and keywords, %.3f by all signals\n", models.MaxRecall, base, whole)
	fmt.Fprintf(w, "%-12s %11s %11s\n", "", "added alone", "left out")
	for i, signal := range signals {
		added := "in the base"
		if !slices.Contains(baseSignals, signal) {
			added = fmt.Sprintf("%+.3f", all.share(top, append(slices.Clone(baseSignals), signal))-base)
		}
		fmt.Fprintf(w, "%-12s %11s %+11.3f\n", signal, added, all.share(top, slices.Concat(signals[:i], signals[i+1:]))-whole)
	}
}
