package extract

import (
	"slices"

	"github.com/kith/kith/models"
)

// carried is the subject that a clause hands on to the next: "Sam works at Acme and lives in Berlin".
type carried struct {
	things  []*thing // none, if the subject is no entity: "the cat"
	assumed bool     // no subject has been written: this is a note
	copula  bool     // its verb was "is", which the next clause may leave out
	tainted bool     // a "to" or "would" has come since, which a bare verb would share
	usedTo  bool
	claimed int // the end of its last match
}

// A lead is what stands before a verb, at tokens start to end. It is empty if the subject is left out.
type lead struct {
	things     []*thing // none for a noun phrase, which can only be an object
	start, end int
	from       *carried // set if the subject is left out
	chained    bool     // it follows straight on a claim, or starts the sentence
}

// agrees reports whether a verb in the present can have this subject.
func (l *lead) agrees(t tense, verb *token) bool {
	if len(l.things) == 0 {
		return true
	}
	subject := l.things[0].root()
	several := len(l.things) > 1 || l.things[0].several
	switch {
	case l.from == nil:
		return t == thirdPerson || several || subject.typed()
	case l.from.assumed:
		return t == thirdPerson || verb.is(terse) && subject.form == Speaker
	}
	return (t == plain) == several && (t == thirdPerson || !l.from.tainted) || l.from.usedTo && l.chained
}

func (l *lead) takesGerund() bool { return l.from != nil && l.chained }

// readClauses finds the best trigger at each place where a clause can start.
func (s *sentence) readClauses() {
	s.subject = s.opening()
	for i := 0; i < len(s.tokens); {
		if t := s.at(i); t.thing != nil {
			s.resolve(t.thing)
		}
		var best match
		leads := s.leadsAt(i)
		if s.at(i).mood == stated {
			for _, l := range leads {
				s.tryLead(&best, &l)
			}
		}
		s.carry(i, leads, &best)
		if best.trigger == nil {
			i++
			continue
		}
		s.commit(&best)
		i = max(i+1, best.reach())
	}
	s.topic = s.subject
}

// opening returns the subject of a sentence that starts with its verb: that of the last sentence, or the speaker.
func (s *sentence) opening() carried {
	last := s.topic
	verb := s.at(s.skip(0, adverb, filler, noLonger))
	if len(last.things) == 1 && last.things[0].root().form != Speaker && s.voice == nil && (verb.is(verbS) || last.claimed > 0 && verb.is(verbPast, predicative)) {
		return carried{things: last.things, assumed: true}
	}
	return carried{things: []*thing{s.implied(0)}, assumed: true}
}

// leadsAt returns each way in which a clause could start at i.
func (s *sentence) leadsAt(i int) (leads []lead) {
	t, before := s.at(i), s.at(i-1)
	if t.is(relativizer) {
		if j := i - 1; s.at(j).thing != nil || before.word == "," && s.at(j-1).thing != nil {
			return []lead{{things: []*thing{firstThing(s.at(j), s.at(j-1))}, start: i, end: i + 1}}
		}
	}
	if t.thing != nil && s.canBeSubject(i) {
		return s.coordinated(lead{things: []*thing{t.thing}, start: i, end: i + 1}, true)
	}
	if t.breaks() || !s.opensClause(i) {
		return nil
	}
	if name, end := s.lowerName(i, []string{models.Person}); name != nil && (s.at(s.skip(end, adverb)).finite() || s.at(end).is(and) || s.at(end).word == genitive) {
		leads = s.coordinated(lead{things: []*thing{name}, start: i, end: end}, false)
	}
	if before.shape == edge || before.shape == mark || before.is(coordinator) || before.is(filler) {
		gap := i - s.subject.claimed
		chained := s.subject.assumed && !before.is(conjunction) || s.subject.claimed > 0 && gap <= 2 || before.word == "," && s.subject.copula
		leads = append(leads, lead{things: s.subject.things, start: i, end: i, from: &s.subject, chained: chained})
	}
	return append(leads, s.phraseLeads(i)...)
}

// phraseLeads returns each noun phrase that could start at i, as the object of "{o} is my passion".
func (s *sentence) phraseLeads(i int) (leads []lead) {
	j := s.skip(i, article)
	for end := j; end-j < tuning.phraseTokens && (s.at(end).content() || s.at(end).shape == number || s.at(end).thing != nil && s.at(end).thing.named()); end++ {
		leads = append(leads, lead{start: i, end: end + 1})
	}
	return leads
}

// coordinated returns a lead, and the same with its partners: "Raj and Emily".
func (s *sentence) coordinated(l lead, phrases bool) []lead {
	leads := []lead{l}
	if phrases && s.at(l.end).content() && s.opensClause(l.start) {
		leads = append(leads, s.phraseLeads(l.start)...)
	}
	for group := l; s.opensClause(l.start); {
		j := s.skip(s.skipComma(group.end), and)
		t, end := s.name(j, []string{models.Person})
		if j == group.end || t == nil || s.at(l.start-1).is(greeting) {
			break
		}
		if group.things, group.end = append(slices.Clip(group.things), t), end; s.at(j - 1).is(and) {
			if next := s.at(s.skip(end, adverb)); !next.is(verbS) && next.word != genitive && s.at(j-2).word != "," {
				leads = append(leads, group)
			}
			break
		}
	}
	return leads
}

// canBeSubject reports whether the thing at i is not the object of what comes before it.
func (s *sentence) canBeSubject(i int) bool {
	t, before := s.at(i), s.at(i-1)
	switch {
	case t.is(nominative) && s.at(i+1).word != genitive && !t.is(it, secondPerson), s.opensClause(i), before.is(factive, demonstrative, wh):
		return true
	case before.is(definite):
		return s.opensClause(i - 1)
	case before.is(role, someone) && before.shape == word: // "our designer Priya"
		return !slices.ContainsFunc(s.tokens[:i], func(t token) bool { return t.is(preposition) || t.finite() })
	}
	return t.is(firstPerson) && !before.is(preposition, verbBase, verbS, verbPast, verbIng, have) || t.is(firstPerson) && before.is(be) && s.at(i+1).word == genitive
}

// carry notes the subject of the clause at i, for the verbs that follow it.
func (s *sentence) carry(i int, leads []lead, best *match) {
	t := s.at(i)
	switch {
	case t.is(relativizer):
		return
	case best.trigger != nil && (best.lead == nil || best.lead.slot == subjectSlot):
		g := best.verb
		verb := slices.IndexFunc(s.tokens[i:best.end], func(t token) bool { return t.finite() || t.is(verbBase) })
		s.subject = carried{things: best.subjects, claimed: best.reach(), usedTo: g.usedTo, tainted: g.negated || g.future,
			assumed: s.subject.assumed && slices.Equal(best.subjects, s.subject.things), copula: verb < 0 || s.at(i+verb).is(be)}
		return
	case t.is(to, modal, will, usedTo, negation) && s.at(s.skip(i+1, adverb)).is(verbBase):
		s.subject.tainted = true
	}
	for _, l := range slices.Backward(leads) {
		if next := s.at(s.skip(l.end, adverb)); l.from == nil && len(l.things) > 0 && s.heads(&l) {
			s.subject = carried{things: l.things, copula: next.is(be) && !next.is(was) || next.word == ","}
			return
		}
	}
	if len(leads) > 0 && s.hasOtherSubject(i) {
		s.subject = carried{}
	}
}

// heads reports whether a verb or an aside follows a lead.
func (s *sentence) heads(l *lead) bool {
	next := s.at(s.skip(l.end, adverb))
	if next.word == "," || next.word == "(" {
		after := s.at(s.skip(l.end+1, adverb)) // a verb there follows a name that is only addressed
		return next.word == "(" || l.things[0].tie != nil || !s.at(l.start-1).is(filler) && !after.finite() && !after.is(verbBase, verbIng, nominative, filler)
	}
	return next.finite() || next.is(verbBase, have, do, did, noLonger, relativizer) || next.word == ":" || s.at(l.start).is(nominative) && next.word != genitive
}

// hasOtherSubject reports whether the clause at i has a verb whose subject is no entity: "the cat sleeps".
func (s *sentence) hasOtherSubject(i int) bool {
	if t := s.at(i); t.is(adverb, filler, preposition, noLonger, have, be) || t.is(verbS, verbPast) && !s.at(i+1).is(be) || t.shape == when {
		return false
	}
	for j := i + 1; !s.at(j).breaks() && !s.at(j).is(nominative); j++ {
		if s.at(j).finite() && (!s.at(j).is(plural) || s.at(j).is(be)) {
			return true
		}
	}
	return false
}

// tryLead improves best with the triggers that can follow a lead.
func (s *sentence) tryLead(best *match, l *lead) {
	var g verbGroup
	if l.from != nil || s.at(l.start).is(pronoun) {
		s.tryOpeners(best, l)
	}
	if l.from != nil {
		g.usedTo = l.from.usedTo && l.chained && s.at(l.start-1).is(and) && s.at(l.start).is(verbBase)
	}
	for i := l.end; ; i++ {
		verb := s.at(i)
		entries := s.grammar.verbs[verb.word]
		for k := range entries {
			if with := g; verb.shape != entity && with.admits(&entries[k], verb, l) {
				s.try(best, &entries[k], l, with, i+1)
			}
		}
		if l.from != nil && g.bare() && s.omitsCopula(l, i) {
			s.tryWithoutCopula(best, l, g, i)
		}
		if !g.advance(verb) {
			return
		}
	}
}

// tryOpeners tries the triggers that start with a word or a noun phrase, not with a subject.
func (s *sentence) tryOpeners(best *match, l *lead) {
	entries := s.grammar.openers[s.at(l.start).word]
	for k := range entries {
		s.try(best, &entries[k], &lead{start: l.start}, verbGroup{}, l.start+1)
	}
	if l.chained && l.from != nil && l.from.assumed {
		for _, t := range s.grammar.notes {
			s.try(best, &entry{trigger: t}, l, verbGroup{}, l.start)
		}
	}
}

// omitsCopula reports whether an "is" may be understood before i: "Allergic to nuts", "I'm 34 and a nurse".
func (s *sentence) omitsCopula(l *lead, i int) bool {
	t := s.at(i)
	if t.is(modifiers...) || t.finite() && !t.is(predicative) {
		return false
	}
	if l.from.assumed && l.from.claimed == 0 {
		return l.chained && !t.is(article, numeral) && (i > l.start || !t.is(preposition))
	}
	return l.from.copula || t.is(predicative) && l.chained
}

func (s *sentence) tryWithoutCopula(best *match, l *lead, g verbGroup, i int) {
	entries := s.grammar.verbs[copula]
	for k := range entries {
		e := &entries[k]
		if !e.predicate.InOntology || e.effect != states || e.lead.slot != subjectSlot {
			continue
		}
		var m match
		s.try(&m, e, l, g, i)
		// A noun alone says too little: "Nurse!"
		if m.trigger != nil && s.endsClause(m.reach()) && (len(m.more) > 0 || s.at(i).grammatical() || s.at(i).is(predicative) || l.from.copula || e.steps[0].slot == "" && e.weight > 2) && m.better(best) {
			*best = m
		}
	}
}

// try lays one trigger, whose first word ends at i, and keeps it if it beats best.
func (s *sentence) try(best *match, e *entry, l *lead, g verbGroup, i int) {
	wantsSubject := e.lead != nil && e.lead.slot == subjectSlot || e.lead == nil && l.from != nil
	if wantsSubject && len(l.things) == 0 || !wantsSubject && l.from != nil {
		return
	}
	if i = s.spells(&g, e.rest, i); i == 0 && e.rest != "" {
		return
	}
	m := match{trigger: e.trigger, predicate: e.predicate, verb: g, start: l.start}
	if wantsSubject {
		m.subjects = l.things
	}
	m, ok := s.lay(m, e.steps, i)
	if !ok || !s.fillLead(&m, l) || s.at(m.end-1).mood > stated && m.effect != implies {
		return
	}
	s.follow(&m)
	if l.from != nil && g.ongoing && !g.be && !s.endsClause(m.reach()) {
		return // "Living in Berlin would be fun"
	}
	switch {
	case !s.dated(&m) || !s.sensible(&m):
	case m.better(best):
		*best = m
	case m.phrase == best.phrase && m.end == best.end && !m.loose && m.predicate.Name != best.predicate.Name && m.predicate.InOntology:
		best.more = slices.Insert(best.more, 0, m) // one trigger of two predicates: "born and raised in"
	}
}

// fillLead checks the lead against the trigger's first slot. That comes last, as it may need an embedding.
func (s *sentence) fillLead(m *match, l *lead) bool {
	switch {
	case m.lead == nil:
		return true
	case m.lead.slot == subjectSlot:
		m.subjects = slices.DeleteFunc(slices.Clone(l.things), func(t *thing) bool { return !s.canBeSubjectOf(m, m.lead, t) })
		return len(m.subjects) > 0
	case len(l.things) > 1 || s.at(l.start).is(relativizer):
		m.objects, m.objectTypes = l.things, s.objectTypes(m, m.lead)
		return !slices.ContainsFunc(l.things, func(t *thing) bool {
			return len(m.lead.lists) > 0 || !s.fits(s.resolve(t), m.objectTypes, m.lead.loose)
		})
	}
	if m.subjects == nil {
		m.subjects = []*thing{s.implied(l.start)} // "{o} is home"
	}
	return s.upTo(l.end).fill(m, m.lead, l.start, false) == l.end
}

// readImplied finds the claims that a sentence takes for granted: "my job at Acme", "Ana, a nurse".
func (s *sentence) readImplied() {
	for i := range s.tokens {
		t := s.at(i)
		if t.used || t.mood != stated {
			continue
		}
		var best match
		entries := s.grammar.implied[t.word]
		for k := range entries {
			e, l := &entries[k], lead{start: i}
			if owner := s.at(i - 1).thing; e.lead != nil && owner != nil {
				l = lead{things: []*thing{owner}, start: i - 1, end: i}
			}
			if e.lead == nil || l.things != nil {
				s.try(&best, e, &l, verbGroup{}, i+1)
			}
		}
		if best.trigger != nil && !best.verb.negated {
			s.commit(&best)
		}
	}
}

func firstThing(a, b *token) *thing {
	if a.thing != nil {
		return a.thing
	}
	return b.thing
}
