package resolver

import (
	"slices"
	"unicode/utf8"
)

// term is a word made ready for matching.
type term struct {
	word
	sound   string
	stem    string // of its synonym, if it has one; things only
	generic bool   // it says what kind of thing is named, and not which
	place   int    // its position in the name
}

func (t term) letters() int { return utf8.RuneCountInString(t.text) }

// likeness is one way in which two words can stand for each other.
type likeness struct {
	reason string // empty if the difference is not worth a mention
	holds  func(a, b term) bool
}

// alignment pairs off the words of two names.
type alignment struct {
	restA, restB []term   // the words left over on each side
	matched      []term   // those of the first name that found a partner
	reasons      []string // one for each inexact pair
	reordered    bool
	lastPlace    int // of the partner last found
}

// align pairs words by each likeness in turn, so that the closest go first.
func align(a, b []term, likenesses ...likeness) alignment {
	al := alignment{restA: slices.Clone(a), restB: slices.Clone(b)}
	al.pair(likenesses...)
	return al
}

func (al *alignment) pair(likenesses ...likeness) {
	for _, like := range likenesses {
		al.lastPlace = -1
		al.restA = slices.DeleteFunc(al.restA, func(a term) bool {
			i := slices.IndexFunc(al.restB, func(b term) bool { return like.holds(a, b) })
			if i >= 0 {
				al.reordered = al.reordered || al.restB[i].place < al.lastPlace
				al.lastPlace = al.restB[i].place
				al.restB = slices.Delete(al.restB, i, i+1)
				al.note(like.reason, a)
			}
			return i >= 0
		})
	}
}

func (al *alignment) note(reason string, matched ...term) {
	al.matched = append(al.matched, matched...)
	if reason != "" {
		al.reasons = append(al.reasons, reason)
	}
}

// pairRuns pairs a word of either side with a run of up to limit adjacent words of the other.
func (al *alignment) pairRuns(reason string, limit int, holds func(one term, run []term) bool) {
	pass := func(ones, runs *[]term) {
		*ones = slices.DeleteFunc(*ones, func(one term) bool {
			rest := *runs
			for i := range rest {
				for j := i + 1; j < min(len(rest), i+limit) && rest[j].place == rest[j-1].place+1; j++ {
					if holds(one, rest[i:j+1]) {
						al.note(reason, one)
						*runs = slices.Delete(rest, i, j+1)
						return true
					}
				}
			}
			return false
		})
	}
	pass(&al.restA, &al.restB)
	pass(&al.restB, &al.restA)
}

// runTogether reports whether one word is a run without its spaces: JanDaniel.
func runTogether(one term, run []term) bool {
	var whole term
	for _, t := range run {
		whole.text += t.text
		whole.sound += t.sound
	}
	if one.text == whole.text {
		return true
	}
	// A short part could be the slip itself.
	partsCount := !slices.ContainsFunc(run, func(t term) bool { return len(t.sound) < 2 })
	return partsCount && (transliterated(one, whole) || one.letters() >= tuning.loneSlipLetters && slips(one, whole) == 1)
}

func sameText(a, b term) bool { return a.text == b.text || a.number != "" && a.number == b.number }

// proposal turns an alignment into a verdict of the likely stage.
func (al *alignment) proposal(more ...string) Verdict {
	reasons := slices.Concat(al.reasons, more)
	if al.reordered {
		reasons = append(reasons, wordOrder)
	}
	return likely(reasons...)
}
