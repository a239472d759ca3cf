package resolver

import (
	"slices"
	"strings"
)

func personTerms(words []word) []term {
	terms := make([]term, len(words))
	for i, w := range words {
		terms[i] = term{word: w, sound: sound(w.text), place: i}
	}
	return terms
}

// comparePeople applies the rules for people: every word of the shorter name
// must stand for a word of the longer. Names that share a word and then clash
// are open: only evidence could join them.
func comparePeople(a, b name) (v Verdict, open openness) {
	wordsA, genderA := a.personal()
	wordsB, genderB := b.personal()
	switch {
	case genderA != genderB && genderA != "" && genderB != "":
		return Verdict{}, closed
	case compact(wordsA) == compact(wordsB) && a.generation == b.generation:
		return spelling(), closed
	case a.described || b.described || max(len(wordsA), len(wordsB)) > tuning.maxWords:
		return Verdict{}, closed
	}
	if len(wordsA) > len(wordsB) || len(wordsA) == len(wordsB) && compact(wordsA) > compact(wordsB) {
		wordsA, wordsB = wordsB, wordsA
	}
	short, long := personTerms(wordsA), personTerms(wordsB)
	if len(short) == 1 {
		return compareBareName(short[0], long), closed
	}
	return compareFullNames(short, long, a.generation == b.generation)
}

func compareFullNames(short, long []term, sameGeneration bool) (Verdict, openness) {
	al := align(short, long, likeness{"", sameText})
	shared := slices.ContainsFunc(al.matched, func(t term) bool { return !isInitial(t.text) && !connectors[t.text] })
	al.pairRuns(spacing, tuning.maxRunWords, runTogether)
	al.pair(likeness{transliteration, transliterated})
	al.pair(likeness{typo, mistyped(len(al.matched))})
	anchored := slices.ContainsFunc(al.matched, func(t term) bool { return !isInitial(t.text) })
	al.pair(likeness{nickname, familiar}, likeness{initials, initialOf})
	al.restA = slices.DeleteFunc(al.restA, func(t term) bool { return connectors[t.text] && !isInitial(t.text) })
	switch {
	case anchored && len(al.restA) == 0 && len(al.restB) == 0 && sameGeneration:
		return al.proposal(), closed
	case anchored && len(al.restA) == 0 && len(al.matched) > 1:
		return al.proposal(extraNames), closed
	case shared:
		return Verdict{}, toEvidence
	}
	return Verdict{}, closed
}

// compareBareName compares a name of one word. With no second word to agree,
// it allows much less.
func compareBareName(bare term, full []term) Verdict {
	given, surname := full[0], full[len(full)-1]
	var reasons []string
	switch {
	case isInitial(bare.text):
		return Verdict{}
	case len(full) > 1 && runTogether(bare, full):
		return likely(transliteration)
	case len(full) > 1 && sameText(bare, surname):
		return likely(surnameOnly)
	case sameText(bare, given):
	case nicknamed(bare.text, given.text):
		reasons = append(reasons, nickname)
	case transliterated(bare, given):
		reasons = append(reasons, transliteration)
	case len(full) == 1 && bare.letters() >= tuning.loneSlipLetters && slips(bare, given) == 1:
		reasons = append(reasons, typo)
	default:
		return Verdict{}
	}
	return likely(append(reasons, shortForm)...)
}

// mistyped allows the more slips, the more other words of the names agree.
func mistyped(agreeing int) func(a, b term) bool {
	return func(a, b term) bool {
		switch letters := max(a.letters(), b.letters()) + tuning.agreementLetters*max(0, agreeing-1); {
		case min(a.letters(), b.letters()) < 2:
			return false
		case letters >= tuning.twoSlipLetters && min(a.letters(), b.letters()) >= tuning.slipLetters:
			return slips(a, b) <= 2
		case letters >= tuning.slipLetters:
			return slips(a, b) == 1
		}
		return false
	}
}

// familiar reports whether one word is a nickname of the other, both are of one
// name (Bob, Rob), or one given name is the start of the other.
func familiar(a, b term) bool {
	if len(a.text) > len(b.text) {
		a, b = b, a
	}
	clipped := a.place == 0 && b.place == 0 && a.letters() >= tuning.clippedLetters && strings.HasPrefix(b.text, a.text)
	akin := slices.ContainsFunc(nicknames[a.text], func(formal string) bool { return slices.Contains(nicknames[b.text], formal) })
	return clipped || akin || nicknamed(a.text, b.text)
}

func nicknamed(a, b string) bool {
	return slices.Contains(nicknames[a], b) || slices.Contains(nicknames[b], a)
}

// initialOf keeps a middle initial from standing for a given name.
func initialOf(a, b term) bool {
	if (a.place == 0) != (b.place == 0) && !isInitial(a.text) {
		return false
	}
	return isInitial(a.text) && strings.HasPrefix(b.text, a.text) || isInitial(b.text) && strings.HasPrefix(a.text, b.text)
}
