package text

import (
	_ "embed"
	"strings"

	"github.com/kljensen/snowball/english"
)

var (
	//go:embed words/stop.txt
	stopList string
	//go:embed words/common.txt
	commonList string

	stopWords   = ParseSet(stopList)
	commonWords = ParseSet(commonList)
	commonStems = stems(commonWords)
)

// Set is a set of folded words.
type Set map[string]bool

// ParseSet reads a word list: words between white space, and comments on lines that start with #.
func ParseSet(list string) Set {
	set := Set{}
	for line := range strings.Lines(list) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for word := range strings.FieldsSeq(line) {
			set[Fold(word)] = true
		}
	}
	return set
}

func stems(words Set) Set {
	set := Set{}
	for word := range words {
		set[Stem(word)] = true
	}
	return set
}

// Stem returns the English stem of a folded word.
func Stem(word string) string { return english.Stem(word, true) }

// Stop reports whether a folded word says nothing about a text's subject.
func Stop(word string) bool { return stopWords[word] }

// Common reports whether a folded word is everyday English, in any inflection.
// Such a word is a name only when it has its capital: Will, May, Go.
func Common(word string) bool {
	if stopWords[word] || commonWords[word] {
		return true
	}
	inflected := strings.HasSuffix(word, "s") || strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing")
	return inflected && commonStems[Stem(word)]
}
