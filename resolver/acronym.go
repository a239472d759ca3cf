package resolver

import (
	"slices"
	"strings"

	"github.com/kith/kith/internal/text"
)

// abbreviates reports whether a word in capitals has the initials of a run of words.
func abbreviates(one term, run []term) bool {
	if !one.upper || one.letters() != len(run) {
		return false
	}
	return one.text == initialsOf(run) && (len(run) >= tuning.acronymLetters || one.place > 0)
}

func initialsOf(terms []term) string {
	var b strings.Builder
	for _, t := range terms {
		for _, r := range t.text {
			b.WriteRune(r)
			break
		}
	}
	return b.String()
}

// acronyms returns the ways to abbreviate a whole name: with or without its
// connectors, and with or without its legal form.
func acronyms(n name) []string {
	if len(n.words) < tuning.acronymLetters || len(n.words) > tuning.maxWords {
		return nil
	}
	var all []string
	for _, words := range [][]word{n.plain(), n.trading()} {
		var every, firm []term
		for _, w := range words {
			if w.aside && strings.Contains(n.raw, "(") {
				continue
			}
			every = append(every, term{word: w})
			if !connectors[w.text] {
				firm = append(firm, term{word: w})
			}
		}
		for _, terms := range [][]term{every, firm} {
			if len(terms) >= tuning.acronymLetters {
				all = append(all, initialsOf(terms))
			}
		}
	}
	return all
}

// spellsOut reports whether short, with these words, is in capitals and an acronym of long.
func spellsOut(short name, words []word, long name) bool {
	capitals := !slices.ContainsFunc(words, func(w word) bool { return !w.upper })
	return capitals && len(short.words) > 0 && slices.Contains(acronyms(long), compact(words))
}

// blendable returns the words of which a blend could be made, or nil. Names are
// shortened so when they are a few everyday words.
func blendable(words []word) []string {
	var parts []string
	for _, w := range words {
		switch {
		case w.aside || connectors[w.text]:
		case !text.Common(w.text) && !genericStems[text.Stem(w.text)]:
			return nil
		default:
			parts = append(parts, w.text)
		}
	}
	if len(parts) < 2 || len(parts) > tuning.maxExtraWords {
		return nil
	}
	return parts
}

// blends reports whether short is one coined word, made of the start of each of long's: Genwat for General Water.
func blends(short, long []word) bool {
	if len(short) != 1 || len(short[0].text) <= tuning.blendKeyLetters || text.Common(short[0].text) {
		return false
	}
	parts := blendable(long)
	return parts != nil && !strings.HasPrefix(parts[0], short[0].text) && startsOf(short[0].text, parts)
}

func startsOf(blend string, parts []string) bool {
	if len(parts) == 0 {
		return blend == ""
	}
	for n := 1; n <= min(len(blend), len(parts[0])) && blend[n-1] == parts[0][n-1]; n++ {
		if startsOf(blend[n:], parts[1:]) {
			return true
		}
	}
	return false
}

// blendKeys returns the ways in which a blend of the words, or the one word that may be a blend, can begin.
func blendKeys(words []word) []string {
	if len(words) == 1 && len(words[0].text) > tuning.blendKeyLetters {
		return []string{"^" + words[0].text[:tuning.blendKeyLetters]}
	}
	var keys []string
	var grow func(start string, parts []string)
	grow = func(start string, parts []string) {
		if len(start) == tuning.blendKeyLetters {
			keys = append(keys, "^"+start)
			return
		}
		for n := 1; len(parts) > 0 && n <= min(len(parts[0]), tuning.blendKeyLetters-len(start)); n++ {
			grow(start+parts[0][:n], parts[1:])
		}
	}
	grow("", blendable(words))
	return keys
}

// leavesInitials reports whether all that is left of one name is the initials
// of what is left of the other. When all else agrees, even two letters will do.
func (al *alignment) leavesInitials() bool {
	return len(al.matched) > 0 && len(al.restA) == 1 && len(al.restB) > 1 && al.restA[0].upper && al.restA[0].text == initialsOf(al.restB)
}
