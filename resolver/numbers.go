package resolver

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	digitRun = regexp.MustCompile(`\p{Nd}+`)
	// Roman numerals stop at 39: past that they are words and initials (DC, MD, LI).
	romanNumeral = regexp.MustCompile(`^(x{0,3})(ix|iv|v?i{0,3})$`)
	romanUnits   = map[string]int{"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6, "vii": 7, "viii": 8, "ix": 9}
)

// readNumerals returns the numbers in a name, however written, and its words
// with "forty-four" made one.
func readNumerals(words []word) (joined []word, numbers string) {
	var found []string
	joined = words[:0]
	for i := 0; i < len(words); i++ {
		w := words[i]
		if value, ok := numberWords[w.text]; ok {
			if i+1 < len(words) && value >= 20 && numberWords[words[i+1].text] > 0 && numberWords[words[i+1].text] < 10 {
				i++
				value += numberWords[words[i].text]
				w.text, w.key = w.text+words[i].text, w.key+" "+words[i].key
			}
			w.number = strconv.Itoa(value)
		} else if i > 0 && w.upper && (len(w.text) > 1 || i == len(words)-1) {
			w.number = roman(w.text) // a lone letter inside a name is an initial
		}
		if w.number != "" {
			found = append(found, w.number)
		} else if strings.ContainsFunc(w.text, unicode.IsDigit) {
			for _, run := range digitRun.FindAllString(w.text, -1) {
				found = append(found, strings.TrimLeft(run[:len(run)-1], "0")+run[len(run)-1:])
			}
		}
		joined = append(joined, w)
	}
	return joined, strings.Join(found, " ")
}

// roman returns a lower-case Roman numeral in digits, or "" if s is none.
func roman(s string) string {
	parts := romanNumeral.FindStringSubmatch(s)
	if parts == nil {
		return ""
	}
	return strconv.Itoa(10*len(parts[1]) + romanUnits[parts[2]])
}
