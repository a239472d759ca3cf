package extract

import (
	"slices"
	"strings"

	"github.com/kith/kith/models"
)

// A kinPhrase is "my older sister", "a friend of mine" or "Dad", without any name.
type kinPhrase struct {
	tie
	start, head, end int
	indefinite       bool
}

// markKin collapses each relative, with the name that stands beside it, into one token.
func (s *sentence) markKin() {
	for i := 0; i < len(s.tokens); i++ {
		if t := s.at(i); t.shape != word || !t.is(kinWord, provider) || s.at(i+1).is(kinWord) && s.at(i+1).shape == word {
			continue
		}
		if p, ok := s.kinPhraseAt(i); ok {
			i = s.placeKin(p)
		}
	}
}

// kinPhraseAt finds whose relative the kin word at head is.
func (s *sentence) kinPhraseAt(head int) (kinPhrase, bool) {
	p := kinPhrase{head: head, end: head + 1}
	p.mood, p.ended = s.at(head).mood, s.at(head).is(former)
	var isKin bool
	if p.kin, isKin = s.ontology.Kin(s.kinWords[s.at(head).word]); !isKin {
		p.kin.Predicate, p.kin.Several = models.PredicateName(s.at(head).word), true
	}
	i := head - 1
	if t := s.at(i); isKin && s.isPet(p.kin) && t.content() && !t.finite() && !s.modifiesKin(i) && s.at(i-1).is(article) {
		i-- // "a border collie"
	}
	for ; head-i <= tuning.kinModifiers && s.modifiesKin(i); i-- {
		if s.at(i).is(unreal) {
			return p, false
		}
		p.ended, p.begins = p.ended || s.at(i).is(former), p.begins || s.at(i).is(isNew)
	}
	switch t := s.at(i); {
	case t.word == genitive && s.at(i-1).thing != nil:
		p.start, p.owner = i-1, s.at(i-1).thing
	case t.word == genitive && s.unfamiliar(i-1):
		p.start, p.owner = i-1, s.newName(i-1, i)
	case !isKin:
		return p, false
	case s.at(head+1).is(of) && s.at(head+2).thing != nil:
		s.ownedAfter(&p, i)
	default:
		s.ownedUnsaid(&p, i)
	}
	p.other = s.coOwner(p)
	return p, p.owner != nil
}

// coOwner returns the Kate of "Kate and Will have a son" and "Kate and Will's son", or nil.
func (s *sentence) coOwner(p kinPhrase) *thing {
	i := slices.IndexFunc(s.tokens, func(t token) bool { return t.thing == p.owner })
	other := s.at(i - 2).thing
	if p.owner == nil || other == nil || !s.at(i-1).is(and) || !s.opensClause(i-2) || s.at(i+1).is(verbS) {
		return nil
	}
	if !p.indefinite && (!p.owner.named() || !other.named()) {
		return nil
	}
	return other
}

func (s *sentence) modifiesKin(i int) bool {
	t := s.at(i)
	return t.shape == word && (t.is(kinModifier, former, unreal, nationality, kinWord) || t.is(adjective) && !t.grammatical() || t.is(numeral) && !t.is(article)) ||
		t.shape == number || t.is(unit) || t.shape == word && strings.HasSuffix(t.word, "-old")
}

// ownedAfter reads "a friend of mine" and "the sister of Bob".
func (s *sentence) ownedAfter(p *kinPhrase, before int) {
	p.start, p.end = before+1, p.head+3
	if s.at(before).is(article) {
		p.start--
	}
	if s.at(p.end).word == genitive {
		if p.end++; s.at(p.end).content() && !s.at(p.end).finite() {
			return // "a friend of my sister"
		}
	}
	p.owner = s.at(p.head + 2).thing
}

// ownedUnsaid reads "I have a sister", and "Mum" at the head of a clause.
func (s *sentence) ownedUnsaid(p *kinPhrase, before int) {
	p.start = before + 1
	if s.at(before).is(article, quantifier) && !s.at(before).is(definite, filler) {
		p.start--
	}
	verb := p.start - 1
	switch prior := s.priorKin(p); {
	case prior != nil:
		p.owner, p.indefinite, p.asserted = prior.owner, prior.asserted, prior.asserted
	case s.at(verb).is(acquire) && (!s.at(verb).is(verbBase) || !s.at(verb-1).is(to, modal, will)):
		p.owner, p.indefinite = s.haver(verb), true
		p.asserted = p.mood == stated
		if !p.asserted || s.at(verb).is(verbPast) && s.at(verb).is(have) && (s.bygone || !s.at(p.head).is(newborn)) {
			p.owner = nil
		}
	case p.start == p.head && !s.isPet(p.kin) && s.standsAsName(p.head):
		p.owner = s.implied(p.head)
	}
}

// priorKin returns the tie of the relative with whom p is listed: "a son and a daughter", "my mum and dad".
func (s *sentence) priorKin(p *kinPhrase) *tie {
	link, last := s.at(p.start-1), p.start-2
	if s.at(last).word == "," {
		last--
	}
	prior := s.at(last).thing
	switch {
	case prior == nil || prior.tie == nil:
	case prior.tie.asserted && (link.is(and) || link.word == ","):
		return prior.tie
	case link.is(and) && p.start == p.head && !s.at(s.skip(p.end, adverb)).is(verbS):
		return prior.tie
	}
	return nil
}

// standsAsName reports whether the kin word at i heads its clause as a name would: "Mum moved", "Aunt Sue".
func (s *sentence) standsAsName(i int) bool {
	t, next := s.at(i), s.at(s.skip(i+1, adverb))
	if !s.opensClause(i) || t.is(plural) {
		return false
	}
	if next.thing != nil {
		return next.thing.named() && t.is(familiar)
	}
	return (next.finite() || next.word == genitive) && (i == 0 || t.is(familiar))
}

// haver returns the subject of the "have" at i, unless that is negated.
func (s *sentence) haver(i int) *thing {
	i--
	for s.at(i).is(adverb, have, do, filler) || s.at(i).shape == when {
		i--
	}
	if t := s.at(i); t.thing != nil || !t.breaks() && !t.is(relativizer) {
		return t.thing
	}
	for j := range max(i, 0) {
		if t := s.at(j).thing; t != nil && s.opensClause(j) && s.at(j+1).word != genitive && !s.at(j-1).is(greeting) {
			return t
		}
	}
	if s.at(i).is(conjunction) && i > 0 && !s.at(0).finite() {
		return nil
	}
	return s.implied(i + 1)
}

// implied returns the subject that a note leaves out at i.
func (s *sentence) implied(i int) *thing {
	return &thing{form: Speaker, typ: models.Person, start: s.at(i).start, end: s.at(i).start, sentence: s.count, gender: it, same: s.voice}
}

// isPet reports whether a kin is not a person.
func (x *Extractor) isPet(k models.Kin) bool { return x.kinType(k) != models.Person }

// kinType returns the type of entity that a kin is.
func (x *Extractor) kinType(k models.Kin) string {
	p := x.ontology.Predicate(k.Predicate)
	if k.Direction == models.In {
		p.Object = p.Subject
	}
	return append(slices.Clip(p.Object), models.Person)[0]
}

// placeKin collapses a kin phrase, and returns the position of its token.
func (s *sentence) placeKin(p kinPhrase) int {
	several := s.at(p.head).is(plural)
	p.ended = p.ended || s.isPet(p.kin) && s.isLost(p)
	if name, end := s.nameAfter(p); name != nil {
		s.tieTo(name, p)
		s.place(p.start, end, name)
		last := p.start
		for several && s.listsName(last+1) > 0 {
			last = s.listsName(last + 1)
			s.tieTo(s.at(last).thing, p)
		}
		s.closeAside(last+1, p.end < end-1)
		return p.start
	}
	if name := s.nameBefore(p); name != nil && !several {
		s.tieTo(name, p)
		s.place(p.start-2, p.end, name)
		s.closeAside(p.start-1, true)
		return p.start - 2
	}
	return s.placeNameless(p)
}

// placeNameless collapses a relative who has no name, and returns the position of its token.
func (s *sentence) placeNameless(p kinPhrase) int {
	next, several := s.at(p.end), s.at(p.head).is(plural)
	if next.content() && !next.finite() && !next.is(verbIng, verbBase, naming) || next.is(verbIng) && s.isPet(p.kin) && !s.at(p.end+1).is(preposition, article) || several && p.indefinite || p.kin.Name == "" {
		return p.head // "my dog food"; triggers read "two cats" and "my dentist is"
	}
	t := s.newThing(p.head, p.head+1)
	if s.at(p.head-1).is(nationality, kinWord) && p.head > p.start {
		t = s.newThing(p.head-1, p.head+1)
	}
	t.form, t.several, t.lists = Relative, several, s.at(p.head).classes
	s.tieTo(t, p)
	t.nobody = several || p.ended || p.kin.Several || p.mood == imagined
	t.keep = !t.nobody && (p.asserted || s.isPet(p.kin) && p.mood == stated)
	s.place(p.start, p.end, t)
	return p.start
}

// spouses returns the two of a couple: the kin of each gender that are of its kin.
func (s *sentence) spouses(couple *thing) []*thing {
	if couple.members != nil || couple.tie.mood == imagined || couple.tie.ended {
		return couple.members
	}
	for k := range s.ontology.AllKin() {
		if k.Is == couple.tie.kin.Name && k.Gender != "" {
			one, tied := *couple, *couple.tie
			tied.kin = k
			one.name, one.tie, one.gender, one.several, one.nobody, one.members = k.Name, &tied, kinGender(k), false, false, nil
			couple.members = append(couple.members, &one)
		}
	}
	return couple.members
}

// isLost reports whether a pet is spoken of as gone: "I lost my dog", "my cat Tom died".
func (s *sentence) isLost(p kinPhrase) bool {
	after := p.end
	if s.at(after).thing != nil {
		after++
	}
	before, next := s.at(p.start-1), s.at(s.skip(after, adverb, have))
	parted := english.words[before.word+" "+next.word] // "put our dog down"
	return parted.is(loss) && !s.at(after+1).is(preposition) || before.is(loss) && before.is(verbPast) && s.endsClause(after) || next.is(loss) && next.is(verbPast) && s.endsClause(s.skip(after, adverb, have)+1)
}

func (s *sentence) tieTo(t *thing, p kinPhrase) {
	t.tie, t.keep = &p.tie, true
	if t.typ = s.kinType(p.kin); p.kin.Gender != "" {
		t.gender = kinGender(p.kin)
	}
	t.types = []string{t.typ}
}

// nameAfter reads the name in "my sister Ana", "my sister, Ana," and "a dog called Rex".
func (s *sentence) nameAfter(p kinPhrase) (*thing, int) {
	i, apart, called := s.nameLink(p)
	t, end := s.at(i).thing, i+1
	if t == nil && (!apart && !p.indefinite || called) {
		t, end = s.lowerName(i, []string{models.Person})
	}
	if t == nil && called && s.at(i).content() {
		t, end = s.newName(i, i+1), i+1
	}
	switch verb := s.at(end).finite(); {
	case t == nil || !t.named() || t.tie != nil:
		return nil, 0
	case called:
		return t, end
	case apart && !s.standsApart(p, end), !s.isPet(p.kin) && !s.fits(t, []string{models.Person}, false) && (!verb || p.kin.Gender == ""):
		return nil, 0
	case s.at(i).thing == nil && s.at(i).common() && !verb && !s.endsClause(end):
		return nil, 0 // "my sister will come"
	}
	return t, end
}

// nameLink returns where a name would stand after a kin phrase, and whether a mark or a "called" comes between.
func (s *sentence) nameLink(p kinPhrase) (i int, apart, called bool) {
	i = p.end
	if s.at(i).is(preposition) && s.at(i+1).thing != nil && s.at(i+2).word == "," && s.at(i+4).word == "," {
		i += 2 // "my manager at Acme, Dolores,"
	}
	if apart = s.at(i).opensAside() || s.at(i).word == ":"; apart {
		i++
	}
	if name := s.describedUntil(i); apart && s.isPet(p.kin) && s.at(name-1).is(naming) {
		return name, true, true // "our dog, a lab called Moose"
	}
	if s.at(i).is(naming) && (p.indefinite || s.at(i).is(verbDone) && !s.at(i).is(phoning)) {
		return i + 1, apart, true
	}
	return i, apart, false
}

// standsApart reports whether a name after a comma, ending at end, is an aside
// and not the subject of a new clause: "I rang my sister, Tom was out".
func (s *sentence) standsApart(p kinPhrase, end int) bool {
	next := s.at(end)
	return !next.finite() && next.word != genitive || s.opensClause(p.start)
}

// nameBefore reads the name in "Nadia, my boss, wants" and "Ana (my sister)".
func (s *sentence) nameBefore(p kinPhrase) *thing {
	t, next := s.at(p.start-2).thing, s.at(p.end)
	closed := next.shape == edge || next.shape == mark && !s.at(p.end+1).is(and)
	addressed := s.at(p.start-3).is(greeting) || s.at(p.start-3).word == "," && s.at(p.start-4).is(greeting)
	if t == nil || !t.named() || t.tie != nil || !s.at(p.start-1).opensAside() || !closed || addressed || p.indefinite ||
		!s.isPet(p.kin) && !s.fits(t, []string{models.Person}, true) && t.typed() {
		return nil
	}
	return t
}

// listsName returns the position of a name that goes on with a list at i, or 0.
func (s *sentence) listsName(i int) int {
	j := s.skip(s.skipComma(i), and)
	if t := s.at(j).thing; j > i && t != nil && t.named() && s.at(j+1).word != genitive && !s.at(j+1).is(verbS) && (s.at(j-1).is(and) || !s.at(j+1).finite()) {
		return j
	}
	return 0
}

// closeAside removes the mark at i that closes an aside, so that the verb follows its subject.
func (s *sentence) closeAside(i int, opened bool) {
	if t, next := s.at(i), s.at(s.skip(i+1, adverb)); opened && (t.word == ")" || t.shape == mark && (next.finite() || next.is(verbBase))) {
		s.tokens = slices.Delete(s.tokens, i, i+1)
	}
}
