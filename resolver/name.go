package resolver

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
)

// name is a name cut into words, with the marks that tell look-alikes apart.
type name struct {
	raw        string
	words      []word
	numbers    string // in order, in digits: "Apollo XI" has "11"
	generation string // jr, sr, iii
	described  bool   // it says whose something is, and so names nothing: "Sam's mother"
}

// word is one word of a name.
type word struct {
	text     string // folded, in its own script
	capital  bool   // it does not start in lower case
	upper    bool   // it is all capitals
	hyphened bool   // a hyphen ties it to the word before
	aside    bool   // it stands in brackets or after a comma
	key      string // its text.Key, which keeps a space where text drops an apostrophe
	number   string // its value in digits, if it is a number in words or a Roman numeral
}

func readNames(raw []string) []name {
	names := make([]name, min(len(raw), tuning.maxNames))
	for i := range names {
		names[i] = readName(raw[i])
	}
	return names
}

func readName(raw string) name {
	n := name{raw: raw}
	end, comma, depth, owner := 0, false, 0, false
	for _, t := range text.Tokens(raw) {
		gap, written := raw[min(end, t.Start):t.Start], raw[t.Start:t.End]
		end = t.End
		comma = comma || len(n.words) > 0 && strings.Contains(gap, ",")
		depth += strings.Count(gap, "(") - strings.Count(gap, ")")
		if last := len(n.words) - 1; last >= 0 && (gap == "" || isApostrophe(gap)) {
			// O'Brien is one word, and so is a run of a script that has no spaces.
			n.words[last].text += t.Folded
			n.words[last].key += " " + t.Folded
			owner = t.Folded == "s"
			continue
		}
		n.described = n.described || owner && !t.Capital && (n.words[0].capital || n.words[0].key == models.UserName+" s")
		owner = false
		n.words = append(n.words, word{
			text: t.Folded, key: t.Folded, capital: t.Capital, hyphened: gap == "-", aside: comma || depth > 0,
			upper: strings.ContainsFunc(written, unicode.IsUpper) && !strings.ContainsFunc(written, unicode.IsLower),
		})
	}
	n.words, n.numbers = readNumerals(n.words)
	for _, w := range n.words[min(1, len(n.words)):] {
		if g := generations[w.text]; g != nil {
			n.generation = g[0]
		}
	}
	return n
}

func isApostrophe(gap string) bool {
	return utf8.RuneCountInString(gap) == 1 && strings.ContainsAny(gap, "'’‘`´")
}

// personal returns the words of a person's name, given name first, without
// titles, honours or generation, and the gender that a title shows.
func (n name) personal() (words []word, gender string) {
	words = n.words
	for len(words) > 1 && titles[words[0].text] != nil {
		if g := titles[words[0].text][0]; g != "any" {
			gender = g
		}
		words = words[1:]
	}
	for len(words) > 1 {
		last := words[len(words)-1]
		if generations[last.text] == nil && (!honours[last.text] || len(words) == 2 && !last.aside) {
			break
		}
		words = words[:len(words)-1]
	}
	// "Torres, Sam" is Sam Torres.
	if i := slices.IndexFunc(words, func(w word) bool { return w.aside }); i > 0 && !strings.Contains(n.raw, "(") {
		words = slices.Concat(words[i:], words[:i])
	}
	return words, gender
}

// trading returns the words of a firm's name without its legal forms, at either end.
func (n name) trading() []word {
	words := n.plain()
	for {
		rest := trimLegalForm(words)
		if len(rest) == len(words) {
			break
		}
		words = rest
	}
	if len(words) == 1 && dense(words[0].text) { // these scripts put no space before or after the form
		for _, form := range unspacedForms {
			if rest := strings.TrimSuffix(strings.TrimPrefix(words[0].text, form), form); rest != "" {
				words[0].text = rest
			}
		}
	}
	return words
}

// plain returns the words without a leading "the" and any "and", which & would hide.
func (n name) plain() []word {
	words := make([]word, 0, len(n.words))
	for i, w := range n.words {
		if len(n.words) == 1 || (i > 0 || w.text != "the") && (i == 0 || w.text != "and") {
			words = append(words, w)
		}
	}
	return words
}

func trimLegalForm(words []word) []word {
	for size := min(tuning.legalFormWords, len(words)-1); size > 0; size-- {
		if rest := words[:len(words)-size]; legalForms[compact(words[len(rest):])] && !connectors[rest[len(rest)-1].text] {
			return rest
		}
		// In front, two letters are more often part of the name ("AB Foods"), and so is a word ("Limited Run").
		if form := compact(words[:size]); legalForms[form] && len(form) > 2 && (size > 1 || words[0].upper && len(form) < 7) {
			return words[size:]
		}
	}
	return words
}

// compact joins words without spaces.
func compact(words []word) string {
	if len(words) == 1 {
		return words[0].text
	}
	var b strings.Builder
	for _, w := range words {
		b.WriteString(w.text)
	}
	return b.String()
}

// GivenName returns the text.Key of a person's given name, or "" if the name
// has no other part, or only an initial in that place. Titles are skipped.
func GivenName(fullName string) string {
	n := readName(fullName)
	words, _ := n.personal()
	if n.described || len(words) < 2 || connectors[words[0].text] && len(words[0].text) > 2 || isInitial(words[0].text) {
		return ""
	}
	given := words[0].key
	for _, w := range words[1:] {
		if !w.hyphened {
			return given
		}
		given += " " + w.key
	}
	return ""
}

func isInitial(s string) bool {
	r, size := utf8.DecodeRuneInString(s)
	return size == len(s) && unicode.IsLower(r)
}

// Fuller reports whether a is the fuller name, and so the one that a merge
// keeps: a name before a description or "user", then more words, then more
// letters. Titles and legal forms do not count.
func Fuller(a, b string) bool { return slices.Compare(fullness(a), fullness(b)) > 0 }

func fullness(raw string) []int {
	n := readName(raw)
	if n.described || text.Key(raw) == models.UserName {
		return []int{0}
	}
	n.words = n.trading()
	words, _ := n.personal()
	return []int{1, len(words), utf8.RuneCountInString(compact(words))}
}
