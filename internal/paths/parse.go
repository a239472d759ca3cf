package paths

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kith/kith/internal/text"
)

// form is what a question wants back.
type form int

const (
	wantsEntities form = iota
	wantsProfile       // "tell me about Sam"
	wantsYesOrNo
	wantsDate // "when did I move?"
)

// sentence is a question with its frame read off: what is left in words names the facts.
type sentence struct {
	words  words
	form   form
	asks   string // the kind of answer, if the question word tells
	time   timeframe
	former map[int]bool // the words after "ex" or "former"
	// alsoNames has the words that are names too, though not in this way of reading it.
	alsoNames map[string]bool
	negated   bool
	ending    bool  // it asks when a fact ended
	options   words // "in Oslo or Lima?"
}

// parse returns the ways to read a question: none if it is not one. A name
// that is also an everyday word is tried as a name and as a word.
func (v *Vocabulary) parse(q Question) []sentence {
	tokens := withSlashes(q.Text, text.Tokens(q.Text))
	if len(tokens) > limits.words {
		return nil
	}
	for n := prefix(tokens, english.Openers); n > 0 && !startsName(q, tokens[0], n); n = prefix(tokens, english.Openers) {
		tokens = tokens[n:]
	}
	var frame sentence
	if n := prefix(tokens, english.Profiles); n > 0 {
		frame.form, tokens = wantsProfile, tokens[n:]
	} else if n := prefix(tokens, english.Commands); n > 0 {
		tokens = tokens[n:]
	}
	tokens, frame.time = withoutPeriod(q, tokens)
	frame.alsoNames = map[string]bool{}
	for _, n := range q.Names {
		frame.alsoNames[text.Key(q.Text[n.Start:n.End])] = true
	}

	var sentences []sentence
	for _, names := range v.nameChoices(q, tokens) {
		if s, ok := frame.with(v, v.read(q, tokens, names)); ok {
			if !s.time.stated() && !q.AsOf.IsZero() {
				s.time = timeframe{tense: during, from: q.AsOf, to: q.AsOf}
			}
			sentences = append(sentences, s)
		}
	}
	return sentences
}

// withSlashes spells out the "or" of "partner/spouse".
func withSlashes(question string, tokens []text.Token) []text.Token {
	var all []text.Token
	for i, t := range tokens {
		if i > 0 && !t.Capital && question[tokens[i-1].End:max(t.Start, tokens[i-1].End)] == "/" {
			all = append(all, text.Token{Folded: "or", Start: t.Start - 1, End: t.Start})
		}
		all = append(all, t)
	}
	return all
}

// prefix returns how many tokens the longest of the phrases covers at the start.
func prefix(tokens []text.Token, set phrases) int {
	for n := min(len(tokens)-1, limits.phrase+1); n > 0; n-- {
		if set[text.Join(tokens[:n])] {
			return n
		}
	}
	return 0
}

func startsName(q Question, first text.Token, openerLength int) bool {
	return openerLength == 1 && slices.ContainsFunc(q.Names, func(n Name) bool { return n.Start == first.Start && n.End > first.End })
}

// nameChoices returns the sets of names to try: all that were found, those
// that can only be names, and those with each doubtful one in turn.
func (v *Vocabulary) nameChoices(q Question, tokens []text.Token) [][]Name {
	var sure, doubtful []Name
	for _, n := range q.Names {
		inside := slices.DeleteFunc(slices.Clone(tokens), func(t text.Token) bool { return t.Start < n.Start || t.End > n.End })
		plain := !slices.ContainsFunc(inside, func(t text.Token) bool { return !v.isPlain(t) })
		switch {
		case len(inside) == 0 || len(inside) == 1 && text.Stop(inside[0].Folded) && (!inside[0].Capital || inside[0].Start == 0 || inside[0].Folded == "i"):
		case plain || len(inside) == 1 && !inside[0].Capital:
			doubtful = append(doubtful, n)
		default:
			sure = append(sure, n)
		}
	}
	if len(sure) > limits.names || len(doubtful) > limits.names {
		return nil
	}
	sure = append(sure, v.strangers(q.Text, tokens, q.Names)...)
	choices := [][]Name{slices.Concat(sure, doubtful)}
	if len(doubtful) > 0 {
		choices = append(choices, sure)
	}
	for i := 0; len(doubtful) > 1 && i < len(doubtful); i++ {
		choices = append(choices, slices.Concat(sure, doubtful[i:i+1]))
	}
	for _, names := range choices {
		slices.SortFunc(names, func(a, b Name) int { return a.Start - b.Start })
	}
	return choices
}

// isPlain reports whether a token could be an ordinary word of the question.
func (v *Vocabulary) isPlain(t text.Token) bool {
	r := rootOfWord(t.Folded)
	return v.knows(r) || text.Stop(t.Folded) || !t.Capital && (light[r] || kindOf[r] != "" || text.Common(t.Folded))
}

// strangers finds the names that nobody in the project has, by their capitals.
func (v *Vocabulary) strangers(question string, tokens []text.Token, known []Name) []Name {
	if !slices.ContainsFunc(tokens, func(t text.Token) bool { return !t.Capital }) {
		return nil
	}
	var names []Name
	for i, t := range tokens {
		_, closed := holder(english.Classes, t.Folded)
		_, asks := english.Asks[t.Folded]
		switch {
		case !t.Capital || i == 0 || isAcronym(question[t.Start:t.End]) || closed || asks || v.isPlain(t):
		case slices.ContainsFunc(known, func(n Name) bool { return n.Start <= t.Start && t.End <= n.End }):
		case len(names) > 0 && names[len(names)-1].End == tokens[i-1].End:
			names[len(names)-1].End = t.End
		default:
			names = append(names, Name{Start: t.Start, End: t.End})
		}
	}
	return names
}

// isAcronym finds "TV" and "CFO", whose capitals make no name.
func isAcronym(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsUpper(r) })
}

// with completes the frame from a question's words.
func (s sentence) with(v *Vocabulary, ws words) (sentence, bool) {
	ws = s.readTime(ws)
	s.former = map[int]bool{}
	for i, w := range ws {
		s.negated = s.negated || !w.is(name) && english.Negations[w.text]
		s.ending = s.ending || endings[w.root]
		if w.tense == former && ws.at(i-1).is(possessive, article) {
			s.former[len(s.words)] = true
		}
		if !w.is(idle) {
			s.words = append(s.words, w)
		}
	}
	// "What is Sam's name" has lost its last word.
	if last := len(s.words) - 1; s.words.at(last).is(possessive) {
		s.words = s.words[:last]
	}
	s.readForm()
	s.readOptions()
	s.readDoing()
	s.readClaim(v)
	return s, len(s.words) > 0
}

func (s *sentence) readForm() {
	first := s.words.at(0)
	if s.form == wantsProfile {
		return
	}
	if first.is(be, do, auxiliary) || first.text == "if" || first.text == "whether" {
		s.form = wantsYesOrNo
		s.negated = s.negated && !strings.HasSuffix(strings.TrimSuffix(first.text, "t"), "n") // "Doesn't Sam work there?"
		return
	}
	i := slices.IndexFunc(s.words, func(w word) bool { return w.is(asking) })
	// After a noun it opens a clause, and asks nothing: "the city where I live".
	if i < 0 || s.words.at(0).is(article) && i < len(s.words)-2 {
		return
	}
	s.asks = english.Asks[s.words[i].text]
	if noun := s.words.at(i + 1); s.asks == "" && noun.is(content) {
		s.asks = kindOf[noun.root]
	}
	if s.asks == timeKind {
		s.form = wantsDate
	}
}

// readOptions turns "Does Sam live in Oslo or Lima?" into an open question with two possible answers.
func (s *sentence) readOptions() {
	n := len(s.words)
	if n > 3 && s.words[n-1].is(name) && s.words[n-2].text == "or" && s.words[n-3].is(name) {
		s.options = words{s.words[n-3], s.words[n-1]}
		s.words, s.form = s.words[:n-3], wantsEntities
	}
	if last := s.words.at(len(s.words) - 1); s.form == wantsYesOrNo && last.is(content) && strings.Contains(last.text, " or ") {
		s.form = wantsEntities
	}
}

// readDoing gives the verbs of "What does Sam do?" and "What does Sam have?" their content.
func (s *sentence) readDoing() {
	for i, w := range s.words {
		switch {
		case !s.words.at(i-1).is(name, content) || i < 2:
		case w.text == "do" && s.words.at(i+1).is(edgeOfText, preposition) && s.words[0].is(asking) && s.words[1].is(do):
			s.words[i] = word{text: english.Doing, root: rootOf(english.Doing)}
		case w.root == rootOf("have") && s.words.at(i+1).is(edgeOfText, article):
			s.words[i].class = content
		}
	}
}

// readClaim takes the unknown last words of "Does Sam live in paris?" as the name that is asked about.
func (s *sentence) readClaim(v *Vocabulary) {
	if s.form != wantsYesOrNo {
		return
	}
	from := len(s.words)
	for s.words.at(from-1).is(content) && !v.knows(s.words[from-1].root) && !light[s.words[from-1].root] {
		from--
	}
	if before := s.words.at(from - 1); from == len(s.words) || !before.is(content, article, preposition) {
		return
	}
	var claim []string
	for _, w := range s.words[from:] {
		claim = append(claim, w.text)
	}
	s.words = append(s.words[:from], word{text: strings.Join(claim, " "), class: name})
}
