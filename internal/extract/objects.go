package extract

import (
	"slices"
	"strings"

	"github.com/kith/kith/models"
)

// object reads what fills an {o} at i, by the slot's lists or the predicate's types.
func (s *sentence) object(m *match, st *step, i int) (*thing, int) {
	types := s.objectTypes(m, st)
	switch {
	case m.identifies():
		return s.identity(m, i)
	case m.noun.words != nil && !m.predicate.InOntology:
		return s.attributeValue(m, i)
	case slices.Contains(types, models.Value):
		return s.value(st, i)
	case slices.Contains(st.lists, there):
		return s.thereAt(i, types)
	case slices.Contains(st.lists, campus):
		if t, end := s.properObject(st, types, i); t != nil && t.root().lists.is(campus) {
			return t, end
		}
		return nil, 0
	case len(st.lists) > 0:
		return s.listedPhrase(m, st, i)
	case len(types) > 0 && !slices.ContainsFunc(types, func(t string) bool { return !slices.Contains(slotTypes, t) }):
		return s.properObject(st, types, i)
	}
	t, end := s.phrase(i, m.predicate.Opposite != "")
	if t == nil || st.loose && !t.named() {
		return nil, 0
	}
	return t, end
}

// name returns the thing at i, be it marked or a name without capitals.
func (s *sentence) name(i int, types []string) (*thing, int) {
	i = s.skip(i, definite)
	if t := s.at(i).thing; t != nil {
		return t, i + 1
	}
	return s.lowerName(i, types)
}

// properObject reads a name of one of the types: "Oslo", "central Oslo", "a startup called Brellix".
func (s *sentence) properObject(st *step, types []string, i int) (*thing, int) {
	i = s.skip(s.skip(i, definite), vicinity)
	loose := st.loose
	if called := s.describedUntil(i); called > 0 {
		i, loose = called, loose && !s.at(called-2).is(workplace, placeWord, groupWord)
	}
	t, end := s.name(i, types)
	if t == nil || !s.closesName(end) {
		return nil, 0
	}
	if st.open && t.named() && !t.typed() && !t.faint {
		return t, end
	}
	if t.faint && !t.typed() && types[0] == models.Place && s.guess(t, true) == models.Concept {
		return nil, 0 // "I live in squalor"
	}
	if !s.fits(s.resolve(t), types, loose) || st.sure && !t.root().hinted(types...) {
		return nil, 0
	}
	return t, end
}

// describedUntil returns the end of "a small startup called" or "the CEO," at i, or 0.
func (s *sentence) describedUntil(i int) int {
	if !s.at(i).is(article, demonstrative) && !s.at(i-1).is(definite) {
		return 0
	}
	for j := i; j-i <= tuning.phraseTokens && (j == i || s.at(j).content() || s.at(j).is(someone) || s.at(j).thing != nil); j++ {
		if s.at(j).is(naming) || s.at(j).is(placeWord) && s.at(j+1).is(of) {
			return s.skip(j+1, of)
		}
		if s.at(j).is(role, someone) && s.at(j).shape == word && s.at(s.skipComma(j+1)).thing != nil && s.endsClause(s.skipComma(j+1)+1) {
			return s.skipComma(j + 1) // "the CEO, Hans"
		}
	}
	return 0
}

// closesName reports whether a name that ends at end is whole, and not the first half of "Zoom call" or "Acme's wiki".
func (s *sentence) closesName(end int) bool {
	next := s.at(end)
	return next.word != genitive && next.shape != number && (!next.content() || next.is(verbIng, verbDone, adjective, passing, filler) || next.finite() && !next.is(plural))
}

// thereAt reads the "there" of "I grew up there".
func (s *sentence) thereAt(i int, types []string) (*thing, int) {
	if !s.at(i).is(there) {
		return nil, 0
	}
	t := s.newThing(i, i+1)
	t.pronoun = &s.at(i).classes
	if !s.resolve(t).hinted(types...) {
		return nil, 0
	}
	return t, i + 1
}

// determiners returns where the noun phrase at i starts, after "a lot of" or "my".
func (s *sentence) determiners(i int) int {
	if s.at(i).is(pronoun) && s.at(i+1).word == genitive {
		i += 2
	}
	if s.at(i).is(article) && s.at(i+1).thing != nil && s.at(i+2).is(predicative) && s.at(i+3).content() {
		i += 3 // "a Toronto-based designer"
	}
	for s.at(i).is(article, quantifier, numeral, padding) || s.at(i).shape == number && len(s.at(i).word) < 3 && s.at(i+1).is(plural) || s.at(i).is(adverb) && (s.at(i+1).is(adjective) || s.at(i-1).is(definite)) {
		i++
	}
	return i
}

// nounEnd returns the end of the run of nouns, adjectives and names at i.
func (s *sentence) nounEnd(i int) int {
	end := i
	for ; ; end++ {
		t := s.at(end)
		switch {
		case end > i && t.start < s.at(end-1).start:
			return end
		case t.thing != nil && t.thing.named() && t.thing.tie == nil:
		case t.shape == number && (end == i || len(t.word) == 1 && s.at(end+1).content() && !s.at(end+1).is(plural)):
		case !t.content(), end > i && (t.is(naming, predicative, passing, filler, nounStop) || t.is(verbPast) && !t.is(verbBase) && !s.at(end+1).content()):
			return end
		case end > i && t.is(verbS) && s.at(end+1).is(pronoun, article) && !s.at(end+1).is(nominative):
			return end // "my love of books brings me joy"
		case end > i && t.is(verbIng) && !s.at(end-1).is(adjective) && (s.at(end-1).is(plural) || t.is(terse, lightVerb, stative) && !s.endsClause(end+1)):
			return end // "a nurse working nights"
		}
	}
}

// phraseThing returns the thing for tokens i to end: a name if that is all they are.
func (s *sentence) phraseThing(i, end int) *thing {
	if t := s.at(i).thing; t != nil && end == i+1 {
		return t
	}
	t := s.newThing(i, end)
	t.noun = true
	if s.initial(i) && s.at(i).common() && !s.at(i).is(nationality) {
		t.name = strings.ToLower(t.name[:1]) + t.name[1:]
	}
	return t
}

// phrase reads any noun phrase that could be an entity. Of a taste, it may be an activity: "to cook".
func (s *sentence) phrase(i int, taste bool) (*thing, int) {
	if t, end, ok := s.activity(i); ok && taste {
		return t, end
	}
	if taste && s.at(i).is(it) && s.endsClause(i+1) {
		return s.lastPastime(i), i + 1
	}
	start := s.determiners(i)
	end := s.nounEnd(start)
	if s.at(end).is(of) && end > start {
		if more := s.nounEnd(s.skip(end+1, definite)); s.at(more-1).content() || s.at(more-1).thing != nil {
			end = more
		}
	}
	head, next := s.at(end-1), s.at(end)
	switch {
	case end == start || end-start > tuning.phraseTokens || next.word == genitive || next.is(of) || head.shape == number:
		return nil, 0
	case head.thing == nil && next.is(verbParticle, to, article, pronoun) && !next.is(nominative) && hasSuffix(head.word, "ing") && !head.is(pastime),
		s.at(start).is(verbS) && s.at(start).is(vagueVerb):
		return nil, 0 // "curling up", "the things I love make it fun"
	case head.is(vagueAlone) && head.is(plural) && start == i && end-start > 1 && !next.is(relativizer): // "short answers"
	case head.thing == nil && (head.is(vague, kinWord) && !head.is(animal, role) || head.is(adjective) && !head.is(pastime, colour, nationality) || s.at(start).is(vague) && s.at(start+1).is(of)):
		return nil, 0
	case head.thing == nil && (next.is(relativizer, be, modal) || s.at(i).is(definite, pronoun) && taste && (!s.endsClause(end) || next.is(nominative) || !head.is(pastime, animal, possession, colour, genre) && head.common())):
		return nil, 0 // "the colors in that one" is about the moment
	}
	return s.phraseThing(start, end), end
}

// lastPastime returns the pastime that ends the clause before the "it" at i, or nil: "I tried padel and I love it".
func (s *sentence) lastPastime(i int) *thing {
	for ; !s.at(i).breaks(); i-- {
	}
	for t := s.at(i); t.shape == when || t.shape == mark || t.is(conjunction, adverb); t = s.at(i) {
		i--
	}
	if t := s.at(i); t.is(sport, exercise) || t.is(pastime) && t.is(verbIng) && s.at(i-1).is(stative, begin) {
		return s.phraseThing(i, i+1)
	}
	return nil
}

// activity reads "to cook", "cooking" and "listening to jazz", which is "jazz".
func (s *sentence) activity(i int) (t *thing, end int, ok bool) {
	verb := s.skip(i, to)
	if v := s.at(verb); verb > i && !v.is(verbBase) && !v.content() || verb == i && !v.is(verbIng) {
		return nil, 0, verb > i
	}
	if s.at(verb).is(lightVerb) {
		object := s.skip(verb+1, preposition)
		if t, end = s.phrase(object, s.at(object).is(verbIng)); t != nil && (object == verb+1 || s.at(verb+1).is(to) || s.at(verb).is(motion)) {
			return t, end, true
		}
	}
	if end = s.nounEnd(verb + 1); s.at(end-1).start < s.at(verb).start {
		return nil, 0, true
	}
	if v := s.at(verb); v.is(vagueVerb) && (end != verb+2 || s.at(end-1).is(adjective)) || v.is(be) || end-verb > tuning.phraseTokens || s.at(end-1).is(vague) ||
		s.at(end-1).is(verbDone) && !s.at(end-1).is(verbBase) || v.is(vagueVerb) && hasSuffix(s.at(end-1).word, "ed") ||
		end == verb+1 && (!v.is(pastime) || v.is(terse)) && (!s.endsClause(end) || s.at(end).is(pronoun) || v.is(lightVerb)) {
		return nil, 0, true
	}
	if t = s.phraseThing(verb, end); verb > i && s.at(verb).is(verbBase) {
		t.name = gerundOf(s.at(verb).word) + s.Text[s.at(verb).end:t.end]
	}
	return t, end, true
}

// listedPhrase reads a noun phrase whose head is in one of the slot's lists.
func (s *sentence) listedPhrase(m *match, st *step, i int) (*thing, int) {
	start := s.determiners(i)
	for ; s.at(start).is(former) && slices.Contains(st.lists, role); start++ {
		m.verb.noLonger = true
	}
	end := s.nounEnd(start)
	if !s.headIn(start, end, st.lists) {
		// The list's word may come before a verb: "my bike broke".
		for end--; end > start && (!s.headIn(start, end, st.lists) || !s.followsNoun(end)); end-- {
		}
	}
	if end <= start || end-start > tuning.phraseTokens || s.at(end).word == genitive ||
		slices.ContainsFunc(s.tokens[start:end], func(t token) bool { return t.is(unreal) || t.is(praise) && slices.Contains(st.lists, role) }) {
		return nil, 0
	}
	if last := s.at(end - 1); start == i && end == i+1 && last.is(possession, animal) && !last.is(plural) && s.at(i-1).is(acquire) {
		return nil, 0 // "got home", "have chicken"
	}
	if s.at(end-1).is(groupWord) && !slices.ContainsFunc(s.tokens[start:end-1], func(t token) bool { return !t.is(adjective) }) {
		return nil, 0 // "a cool project"
	}
	if s.at(end-1).is(role) && (s.at(i).is(secondPerson) || s.at(end).is(of) && s.at(end+1).is(demonstrative, it)) {
		return nil, 0 // "your teacher", "the judge of that"
	}
	if s.at(end-1).is(role) && s.at(end).is(of) && s.at(end+1).is(field) {
		end = s.skip(end+1, field)
	}
	t := s.phraseThing(start, end)
	if head := s.at(end - 1); head.is(role) && head.is(plural) && len(m.subjects) > 1 {
		t.name = withoutS(t.name) // each of "Ana and Bo are teachers" is one
	}
	t.generic = t.noun && slices.Contains(st.lists, workplace)
	return t, end
}

// followsNoun reports whether token i, though it could go on with a noun phrase, says something of it.
func (s *sentence) followsNoun(i int) bool {
	t := s.at(i)
	return t.finite() || t.is(verbIng, adjective) && !t.is(pastime) || t.is(verbBase) && s.at(i-1).is(plural)
}

func (s *sentence) headIn(start, end int, lists []class) bool {
	if end > start && s.at(end-1).is(lists...) {
		return true
	}
	// A make comes before its model: "Honda Civic", "ford pinto". A "Tesla interview" is none.
	if head := s.at(end - 1); head.shape == word && !head.capital && head.common() && !head.is(adjective) {
		return false
	}
	return slices.Contains(lists, brand) && slices.ContainsFunc(s.tokens[start:max(start, end)], func(t token) bool { return t.is(brand) || t.thing != nil && t.thing.lists.is(brand) })
}

// value reads the object of a predicate whose objects are values.
func (s *sentence) value(st *step, i int) (*thing, int) {
	t, end := s.at(i), i+1
	switch {
	case t.date != nil && (len(st.lists) == 0 || slices.Contains(st.lists, dateList)) && t.date.edge != lasting:
		v := s.newThing(i, end)
		v.name, v.start, v.typ = s.Text[t.date.start:t.end], t.date.start, models.Value
		if !t.date.written {
			v.name = t.date.next.String() // "tomorrow" would not stay true
		}
		return v, end
	case len(st.lists) > 0:
		count := t.shape == number && len(t.word) < 3 && slices.Contains(st.lists, numeral)
		if !count && (!t.is(st.lists...) || t.value(numeral) == 1 || t.is(quantifier)) {
			return nil, 0
		}
	default:
		if end = s.valueEnd(i); end == i {
			return nil, 0
		}
	}
	v := s.newThing(i, end)
	v.typ = models.Value
	return v, end
}

// valueEnd returns the end of a value that runs to the end of its clause, or i if there is none.
func (s *sentence) valueEnd(i int) int {
	end := i
	for ; !s.endsClause(end) || s.at(end).shape == when && end == i || s.joinsValue(end); end++ {
		if end-i == tuning.valueTokens {
			return i
		}
		if t := s.at(end); end > i && (t.is(wh, be, modal) || t.is(preposition) && !t.is(of)) {
			break
		}
	}
	return end
}

// joinsValue reports whether the mark at i is inside a value: "Europe/Oslo", "#42", "12 High Street, Leeds".
func (s *sentence) joinsValue(i int) bool {
	t, next := s.at(i), s.at(i+1)
	if t.shape != mark || next.shape == edge || next.shape == mark {
		return false
	}
	return t.end == next.start || t.word == "," && next.thing != nil && next.thing.hinted(models.Place) && s.endsClause(i+2)
}

// markGroups makes a name of "the payments team" and "the billing service".
func (s *sentence) markGroups() {
	for i := 1; i < len(s.tokens); i++ {
		head := s.at(i)
		if head.shape != word || !head.is(groupWord, teamWord) || head.is(plural) || s.at(i+1).content() && !s.at(i+1).finite() && !s.at(i+1).is(verbIng, verbBase) {
			continue
		}
		start := i
		for t := s.at(start - 1); i-start < 3 && (t.thing != nil || t.content() && !t.is(vague, favorite, former, padding) && (!t.is(adjective) || t.is(field))); t = s.at(start - 1) {
			start--
		}
		if before := s.at(start - 1); start == i || !before.is(definite) && before.word != genitive && before.shape != edge || before.shape == edge && i > 1 {
			continue
		}
		if start == i-1 && s.at(start).thing != nil && !head.is(teamWord) {
			s.at(start).thing.hints = []string{models.ProjectType} // "the Falcon project" is Falcon
			s.place(start, i+1, s.at(start).thing)
			continue
		}
		t := s.newThing(start, i+1)
		if t.hints = []string{models.ProjectType}; head.is(teamWord) {
			t.hints = []string{team}
		}
		_, t.keep = s.knownAt(start)
		if s.at(start-1).word == genitive && s.at(start-2).is(firstPerson) {
			start -= 2
		}
		s.place(start, i+1, t)
		i = start
	}
}
