package search

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

// row is what the scan of every memory reads of one: a cache line.
type row struct {
	sign     signature // of its first window
	observed int64     // in microseconds
	speaker  uint32    // the hash of the speaker's key
	// dilution is what a keyword is worth in it, out of undiluted. It is 0 in a free slot.
	dilution uint16
	long     bool // it has further windows
}

const undiluted = math.MaxUint16

func dilution(terms int) uint16 {
	return uint16(undiluted * math.Pow(float64(tuning.plainTerms)/float64(max(terms, tuning.plainTerms)), .2))
}

// maskPool lends each search its one array that is as long as the index.
var maskPool = sync.Pool{New: func() any { return new([]mask) }}

// match records which of the query's keywords each memory has. To mention an
// entity is to have the words of its name.
func (r *ranking) match() {
	clear(r.masks)
	for i, k := range r.keywords {
		bit := mask(1) << i
		for _, s := range r.x.postings[k.term] {
			r.masks[s] |= bit
		}
		if k.name == nil {
			continue
		}
		for _, instance := range k.name.Instances {
			for _, s := range r.x.mentions[instance] {
				r.masks[s] |= bit
			}
		}
	}
}

type estimate struct {
	slot  slot
	score float64
}

// best keeps the n highest estimates, and of equal ones the earliest in the list.
func best(list []estimate, n int) []estimate {
	slices.SortStableFunc(list, func(a, b estimate) int { return cmp.Compare(b.score, a.score) })
	return list[:min(len(list), n)]
}

// sift scans every memory and returns the n best that pass the filter, by the
// signals that are cheap: signature, keywords, speaker and date. It goes from
// the last slot, so that among equals it keeps the latest.
func (r *ranking) sift(n int) []estimate {
	var (
		rows, masks = r.x.rows, r.masks[:len(r.x.rows)]
		sign        = signatureOf(r.q.Vector)
		perKeyword  = signals[Keywords].weight * r.norm / undiluted
		speakers    []uint32
		kept        = newShortlist(min(n, len(rows)))
	)
	for _, name := range r.speakers {
		for _, key := range name.Speakers {
			speakers = append(speakers, hash(key))
		}
	}
	for s := len(rows) - 1; s >= 0; s-- {
		row := &rows[s]
		distance := row.sign.distance(&sign)
		if row.long {
			distance = min(distance, r.x.entries[s].closestLater(&sign))
		}
		score := signals[Meaning].weight * float64(roughCosine[distance])
		if masks[s] != 0 {
			score += perKeyword * float64(row.dilution) * r.weigh(masks[s])
		}
		if masks[s]&r.speakerNames != 0 || slices.Contains(speakers, row.speaker) {
			score += signals[Speaker].weight
		}
		if r.period.strength > 0 {
			score += signals[Date].weight * r.period.closeness(row.observed)
		}
		if score > kept.bar && row.dilution > 0 && r.passes(slot(s)) {
			kept.add(estimate{slot(s), score})
		}
	}
	return kept.heap
}

func (e *entry) closestLater(sign *signature) int {
	closest := dimensions
	for i := range e.later {
		closest = min(closest, e.later[i].distance(sign))
	}
	return closest
}

// shortlist keeps the best estimates in a heap with the worst on top.
type shortlist struct {
	heap []estimate
	bar  float64 // the score to beat
}

func newShortlist(n int) shortlist { return shortlist{make([]estimate, 0, n), math.Inf(-1)} }

// add takes an estimate that beats the bar.
func (l *shortlist) add(e estimate) {
	if len(l.heap) < cap(l.heap) {
		if l.heap = append(l.heap, e); len(l.heap) == cap(l.heap) {
			slices.Reverse(best(l.heap, len(l.heap))) // ascending order is a heap
			l.bar = l.heap[0].score
		}
		return
	}
	at := 0
	for child := 1; child < len(l.heap); at, child = child, 2*child+1 {
		if child+1 < len(l.heap) && l.heap[child+1].score < l.heap[child].score {
			child++
		}
		if l.heap[child].score >= e.score {
			break
		}
		l.heap[at] = l.heap[child]
	}
	l.heap[at] = e
	l.bar = l.heap[0].score
}
