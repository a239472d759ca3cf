package resolver

import (
	"slices"
	"strings"

	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
)

// thingWords returns the words that count in the name of anything but a person.
func thingWords(n name, kind string) []word {
	switch words := n.plain(); {
	case kind == models.Organization || kind == models.Unknown:
		return n.trading()
	case kind == models.ProjectType && len(words) > 1 && words[0].text == kind: // the title of Project Falcon
		return words[1:]
	default:
		return words
	}
}

// thingTerms spells out well-known abbreviations and drops the connectors.
func thingTerms(words []word) []term {
	terms := make([]term, 0, len(words))
	add := func(w word) {
		stem := w.text
		if heads := synonyms[w.text]; heads != nil {
			stem = heads[0]
		}
		stem = text.Stem(stem)
		terms = append(terms, term{word: w, sound: sound(w.text), stem: stem, generic: genericStems[stem], place: len(terms)})
	}
	for i, w := range words {
		switch long := expansions[w.text]; {
		case w.upper && long != nil:
			for _, part := range long {
				add(word{text: part, capital: true, aside: w.aside})
			}
		case !connectors[w.text] || i == len(words)-1: // "Building A" ends in no article
			add(w)
		}
	}
	return terms
}

// compareThings applies the rules for all but people.
func compareThings(a, b name, kind string) (Verdict, openness) {
	wordsA, wordsB := thingWords(a, kind), thingWords(b, kind)
	switch {
	case compact(wordsA) == compact(wordsB) && a.generation == b.generation:
		return spelling(), closed
	case (a.described || b.described) && kind == models.Unknown, max(len(wordsA), len(wordsB)) > tuning.maxWords:
		return Verdict{}, closed
	case spellsOut(a, wordsA, b) || spellsOut(b, wordsB, a), blends(wordsA, wordsB) || blends(wordsB, wordsA):
		return likely(acronym), closed
	}
	if compact(wordsA) > compact(wordsB) {
		wordsA, wordsB = wordsB, wordsA
	}
	termsA, termsB := thingTerms(wordsA), thingTerms(wordsB)
	al := alignThings(termsA, termsB, kind)
	if len(al.restA) > len(al.restB) {
		al.restA, al.restB, termsB = al.restB, al.restA, termsA
	}
	return al.weighLeftovers(termsB, kind)
}

// weighLeftovers judges two names by their unpaired words. The second name, long, has no fewer than the first.
func (al *alignment) weighLeftovers(long []term, kind string) (Verdict, openness) {
	switch {
	case len(al.restA) == 0 && len(al.restB) == 0:
		return al.proposal(), closed
	case al.leavesInitials():
		return al.proposal(abbreviation), closed
	case !slices.ContainsFunc(al.matched, telling):
		return Verdict{}, closed
	case slices.ContainsFunc(slices.Concat(al.restA, al.restB), contrasting):
		return Verdict{}, closed
	case len(al.restA) == 0 && extends(long, al.restB, kind):
		return al.proposal(contained), closed
	case al.reordered && len(al.restA) > 0: // two weak signs do not make a likeness
	case al.ownWords() == 0 && (kind == models.Organization || kind == models.Place && len(al.matched) > 1):
		return al.proposal(kindWords), closed
	case kind == models.Place && (glossed(al.restA, al.restB) || glossed(al.restB, al.restA)):
		return al.proposal(kindWords), closed
	}
	if al.clashes() {
		return Verdict{}, toEvidence
	}
	return Verdict{}, toEmbedding
}

// glossed reports whether one name adds only where the thing is, and the other
// only what it is: "Tarn (Leeds)" and "Tarn Arena".
func glossed(where, what []term) bool {
	return len(where) > 0 && count(what, distinctive) == 0 && !slices.ContainsFunc(where, func(t term) bool { return distinctive(t) && !t.aside })
}

// ownWords returns how many telling words each name has, at least, that the other lacks.
func (al *alignment) ownWords() int {
	return min(count(al.restA, distinctive), count(al.restB, distinctive))
}

// clashes reports whether the names' own words outweigh those that they share,
// or label them apart: "(Portland)" and "(Boise)", Gate A and Gate B, St Anne's and St Bede's.
func (al *alignment) clashes() bool {
	aside := func(t term) bool { return t.aside && distinctive(t) }
	code := func(t term) bool { return t.upper && t.letters() < tuning.acronymLetters }
	proper := func(t term) bool { return distinctive(t) && !text.Common(t.key) && !text.Common(t.stem) }
	both := func(holds func(term) bool) bool {
		return slices.ContainsFunc(al.restA, holds) && slices.ContainsFunc(al.restB, holds)
	}
	return al.ownWords() >= len(al.matched) || both(aside) || both(code) || both(proper)
}

func count(terms []term, holds func(term) bool) (n int) {
	for _, t := range terms {
		if holds(t) {
			n++
		}
	}
	return n
}

func alignThings(a, b []term, kind string) alignment {
	al := align(a, b, likeness{"", sameText}, likeness{wordForm, func(a, b term) bool {
		return a.stem == b.stem || sameNumber(a, b)
	}})
	al.pairRuns(spacing, tuning.maxRunWords, runTogether)
	al.pairRuns(abbreviation, tuning.maxWords, abbreviates)
	lone := len(a) == 1 || len(b) == 1
	al.pair(likeness{transliteration, func(a, b term) bool {
		return a.letters() >= tuning.slipLetters && transliterated(a, b)
	}}, likeness{typo, func(a, b term) bool {
		letters := max(a.letters(), b.letters())
		twoSlips := letters > tuning.loneSlipLetters && a.text[0] == b.text[0] && slips(a, b) == 2
		switch {
		case text.Common(a.text) && text.Common(b.text), contrasting(a) || contrasting(b):
			return false
		case !lone:
			return letters >= tuning.slipLetters && slips(a, b) == 1 || twoSlips
		case kind == models.Place || !a.capital && !b.capital:
			return letters >= tuning.loneSlipLetters && slips(a, b) == 1
		default:
			return letters >= tuning.loneFirmSlipLetters && slips(a, b) == 1 || twoSlips
		}
	}})
	return al
}

// sameNumber reports whether a number in words is the other's digits: "fifth" and "5" or "5th".
func sameNumber(a, b term) bool {
	digits := func(t term) string {
		if t.number != "" {
			return t.number
		}
		if end := strings.LastIndexAny(t.text, "0123456789") + 1; end > 0 && (end == len(t.text) || ordinalEndings[t.text[end:]]) {
			return t.text[:end]
		}
		return ""
	}
	return digits(a) != "" && digits(a) == digits(b)
}

func distinctive(t term) bool { return !t.generic }

// telling reports whether sharing a word is a sign of identity.
func telling(t term) bool { return !t.generic && !isInitial(t.text) }

// contrasting reports whether a word sets one thing off against its namesake: New York, South Sudan.
func contrasting(t term) bool { return !t.aside && contrastStems[t.stem] }

// extends reports whether a name is still the same one with these extra words.
func extends(long, extra []term, kind string) bool {
	added := count(extra, func(t term) bool { return !t.generic && !t.aside })
	switch lone := len(long)-len(extra) == 1; {
	case lone && extra[0].place == 0 && kind != models.ProjectType && added > 0:
		return false
	case added == 0:
		return true
	case kind == models.Place:
		return !lone && added <= tuning.maxExtraWords
	case kind == models.Organization, kind == models.Unknown && long[0].capital:
		return added <= tuning.maxExtraWords
	}
	return false
}
