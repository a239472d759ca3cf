package resolver

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
	"github.com/mozillazg/go-unidecode"
)

// spellings maps the ways in which romanisations write one sound to one of them.
var spellings = func() *strings.Replacer {
	var pairs []string
	for _, entry := range readEntries("sounds") {
		written, sound, _ := strings.Cut(entry, ":")
		pairs = append(pairs, written, strings.TrimSpace(sound))
	}
	return strings.NewReplacer(pairs...)
}()

// sound writes a folded word of any script in Latin letters, so that most
// spellings of one name come out alike: Sergey, Sergei and Сергей.
func sound(s string) string {
	if !isASCII(s) {
		s = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, unidecode.Unidecode(s))
	}
	var previous rune
	return strings.Map(func(r rune) rune {
		if r == previous && unicode.IsLetter(r) {
			return -1
		}
		previous = r
		return r
	}, strings.TrimSuffix(spellings.Replace(s), "h"))
}

// skeleton keeps of a sound what every script writes and agrees on: the firm
// consonants, voiced or not.
func skeleton(sound string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("aeiouhv", r) {
			return -1
		}
		if i := strings.IndexRune("bdg", r); i >= 0 {
			return rune("ptk"[i])
		}
		return r
	}, sound)
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// dense reports whether a word's script has a sign for each syllable. There,
// one sign changed is another name, and no slip.
func dense(s string) bool {
	return !isASCII(s) && strings.ContainsFunc(s, func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana)
	})
}

// transliterated reports whether two words are one, romanised in two ways or written in two scripts.
func transliterated(a, b term) bool {
	switch {
	case a.sound == "" || dense(a.text) && dense(b.text):
		return false
	case a.sound == b.sound:
		return true
	case isASCII(a.text) == isASCII(b.text):
		return false
	}
	bones := skeleton(a.sound)
	return len(bones) > 1 && bones == skeleton(b.sound) || within(a.sound, b.sound, min(len(a.sound), len(b.sound))/tuning.lettersPerScriptSlip)
}

// slips returns how many slips of the hand part two words: 1, 2, or 3 for any
// more, and for words that cannot be slips of each other.
func slips(a, b term) int {
	if dense(a.text) || dense(b.text) || a.sound == "" || strings.ContainsAny(a.text+b.text, "0123456789+#") {
		return 3
	}
	for n := 1; n < 3; n++ {
		if within(a.text, b.text, n) || n == 1 && within(a.sound, b.sound, n) {
			return n
		}
	}
	return 3
}

// within reports whether at most limit insertions, deletions, changes or swaps turn a into b.
func within(a, b string, limit int) bool {
	// Counting the letters that only one side has is far cheaper, and settles most pairs.
	var counts [64]int
	for _, r := range a {
		counts[r%64]++
	}
	for _, r := range b {
		counts[r%64]--
	}
	var extra, missing int
	for _, n := range counts {
		extra, missing = extra+max(n, 0), missing+max(-n, 0)
	}
	return max(extra, missing) <= limit && edlib.OSADamerauLevenshteinDistance(a, b) <= limit
}
