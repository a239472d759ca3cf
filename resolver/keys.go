package resolver

import (
	"slices"

	"github.com/kith/kith/internal/text"
)

// BlockKeys returns the keys under which to index a name, sorted. Names that
// Compare would join nearly always share one, and unrelated names seldom do.
// A key that very many names hold can be skipped: the keys of the whole name
// still bring its closest variants together.
func BlockKeys(raw string) []string {
	n := readName(raw)
	if len(n.words) == 0 {
		return []string{"=" + text.Key(raw)}
	}
	personal, _ := n.personal()
	trading := n.trading()
	keys := []string{"=" + compact(personal), "=" + compact(n.plain()), "=" + compact(trading)}
	if len(trading) > tuning.maxWords {
		return sortedSet(keys)
	}
	for _, letters := range acronyms(n) {
		keys = append(keys, "="+letters)
	}
	keys = append(keys, soundKey(sound(compact(trading))))
	if all := thingTerms(trading); len(all) > 2 && all[len(all)-1].generic { // UT Arena, for University of Tarn Arena
		keys = append(keys, "="+initialsOf(all[:len(all)-1])+all[len(all)-1].text)
	}
	keys = append(keys, blendKeys(trading)...)

	n.words = trading
	untitled, _ := n.personal()
	terms := slices.DeleteFunc(thingTerms(untitled), func(t term) bool { return isInitial(t.text) })
	if slices.ContainsFunc(terms, distinctive) {
		terms = slices.DeleteFunc(terms, func(t term) bool { return t.generic })
	}
	for _, t := range terms {
		keys = append(keys, soundKey(t.sound), soundKey(sound(t.stem)))
	}
	if len(terms) == 1 {
		keys = append(keys, slipKeys(terms[0].text)...)
	}
	return sortedSet(append(keys, personKeys(personal)...))
}

// soundKey keeps the vowels of a word that has too few consonants to stand out.
func soundKey(sound string) string {
	if bones := skeleton(sound); len(bones) > 1 {
		return "~" + bones
	}
	return "~" + sound
}

// slipKeys are for a name whose one telling word may be mistyped. A slip leaves
// one end of a long word whole, and a short word the same but for one letter.
func slipKeys(s string) []string {
	const end = 3
	letters := []rune(s)
	var keys []string
	if dense(s) || len(letters) < end {
		return nil
	}
	if len(letters) >= 2*end-1 {
		keys = append(keys, "<"+string(letters[:end]), ">"+string(letters[len(letters)-end:]))
	}
	if len(letters) < 2*end {
		keys = append(keys, "-"+s)
		for i := range letters {
			keys = append(keys, "-"+string(letters[:i])+string(letters[i+1:]))
		}
	}
	return keys
}

// personKeys file a name under each formal given name that it may stand for,
// alone and with the surname, which finds Bob Smith among many Smiths.
func personKeys(words []word) []string {
	given, surname := words[0].text, soundKey(sound(words[len(words)-1].text))
	var keys []string
	for _, formal := range append([]string{given}, nicknames[given]...) {
		key := soundKey(sound(formal))
		if formal != given || len(words) > 1 && len(key) > 2 && !genericStems[text.Stem(given)] && !connectors[given] {
			keys = append(keys, key)
		}
		if len(words) > 1 {
			keys = append(keys, key+surname)
		}
	}
	return keys
}

func sortedSet(s []string) []string {
	slices.Sort(s)
	return slices.Compact(s)
}
