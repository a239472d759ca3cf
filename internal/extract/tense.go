package extract

import (
	"github.com/kith/kith/models"
)

// modifiers may stand anywhere among a trigger's words.
var modifiers = []class{adverb, negation, noLonger}

// A verbGroup is what stands around a verb: "has not", "used to", "is going to".
type verbGroup struct {
	be, have, do, passive bool
	future, usedTo        bool
	begun, ceased         bool // "started working", "stopped using"
	negated, noLonger     bool
	also, always, now     bool
	habitual              bool // "these days"
	perfect               bool // "has lived", which holds only with a "since" or "for"
	ongoing               bool // "is living"
	once                  bool // "was at", which needs its years
	afterwards            bool // "since moving", "having left"
	achieved              bool // "managed to", "ended up"
	felt                  bool // "love working", "glad to work"
}

func (g *verbGroup) note(t *token) {
	g.negated = g.negated != t.is(negation)
	g.noLonger = g.noLonger || t.is(noLonger)
	g.also = g.also || t.is(also)
	g.always = g.always || t.is(always)
	g.now = g.now || t.is(nowadays)
	g.habitual = g.habitual || t.is(habitual)
}

// advance takes in one token before the verb, and reports whether it can stand there.
func (g *verbGroup) advance(t, next *token) bool {
	switch {
	case t.is(sequence) && g.bare():
		g.afterwards = true
	case t.is(achieved) && g.bare():
		g.afterwards, g.achieved = true, true
	case t.is(happensTo) && !g.be && !g.future:
		*g = verbGroup{do: true, negated: g.negated}
	case t.is(feeling) && next.is(terse) && next.is(verbIng) && !g.negated && !g.future, t.is(gladTo) && g.be && !g.negated:
		*g = verbGroup{felt: true, usedTo: g.usedTo || t.is(loss) || t.is(verbPast) && !g.have && !g.be}
	case t.is(modifiers...) || t.shape == when:
		g.note(t)
	case t.is(usedTo):
		g.usedTo = true
		return !g.be // "is used to living"
	case t.is(will):
		g.future, g.be, g.passive, g.have = true, false, false, false
	case t.is(be) && !t.is(was):
		g.be, g.passive, g.have = true, !t.short, g.have || t.short
	case t.is(have) && !t.is(verbPast):
		g.have = true
	case t.is(do):
		g.do = true
	case t.is(begin, cease):
		*g = verbGroup{begun: t.is(begin), ceased: t.is(cease), future: g.future || !t.is(verbPast, verbDone), negated: g.negated, also: g.also}
	case t.is(to) && g.begun:
	default:
		return false
	}
	return true
}

func (g *verbGroup) bare() bool {
	return !g.be && !g.have && !g.do && !g.future && !g.usedTo && !g.begun && !g.ceased && !g.afterwards && !g.felt
}

// admits reports whether the form in which the text has a trigger's verb says
// what the trigger says, and notes what else that form shows.
func (g *verbGroup) admits(e *entry, verb *token, l *lead) bool {
	event := e.effect == starts || e.effect == ends
	present := e.tense == plain || e.tense == thirdPerson
	switch {
	case !e.verb:
		return g.bare()
	case g.afterwards:
		return event && (e.tense == gerund || e.tense == participle || e.tense == plain && g.achieved) || g.achieved && e.tense == gerund && !e.writtenPast
	case g.felt:
		return !e.writtenPast && verb.is(terse) && (e.tense == gerund || e.tense == plain)
	case e.tense == gerund:
		g.ongoing, g.future = true, g.future || e.writtenPast
		return (g.begun || g.ceased) && !e.writtenPast || (g.be || g.bare() && l.takesGerund()) && (e.writtenPast && event || !e.writtenPast && (!verb.is(stative) || g.have && g.be))
	case e.tense == participle:
		g.perfect = !e.writtenPast
		return (g.have || l.from != nil && verb.is(be)) && !g.passive && e.effect != past
	case e.tense == simplePast:
		g.once = e.effect == lasts
		return (e.writtenPast || g.once) && g.bare()
	case present && (g.be || g.have || g.ceased || g.bare() && !l.agrees(e.tense, verb)):
		return false
	}
	g.future = g.future || e.writtenPast
	return !e.writtenPast || event && !g.usedTo
}

// outcome returns the effect of a match, given its verb group.
func (m *match) outcome() effect {
	switch g := &m.verb; {
	case g.ceased:
		return ends
	case g.usedTo || g.noLonger || g.once:
		return past
	case g.begun:
		return starts
	case m.effect > past:
		return states
	}
	return m.effect
}

// A setting is what the rest of a clause says of when.
type setting struct {
	at, since, until, span *date
	passing                bool // "for dinner", "all weekend"
}

// settingOf reads the clause around a match.
func (s *sentence) settingOf(m *match) (set setting) {
	from := m.start
	for t := s.at(from - 1); t.is(adverb, filler) || t.word == "," || t.shape == when && !t.used && s.opensClause(from-1) || t.is(be) && s.at(from-2).shape == when; t = s.at(from - 1) {
		m.verb.future = m.verb.future || t.is(be) && !t.is(was) // "Friday is my last day"
		from--
	}
	for i := from; ; i++ {
		t := s.at(i)
		trailing := t.word == "," && (s.at(i+1).shape == when || s.at(i+1).is(also)) && s.at(i+2).breaks()
		if i >= m.reach() && !trailing && (t.breaks() || t.is(nominative, wh) && !t.is(it)) {
			return set
		}
		if i >= m.reach() || i < m.start {
			if t.is(adverb) && (!t.is(also) || m.outcome() != starts) { // "joined Acme too" means as others did
				m.verb.note(t)
			}
			m.verb.noLonger = m.verb.noLonger || t.is(anymore) && m.verb.negated
			set.passing = set.passing || t.is(passing) || t.is(preposition) && s.at(s.skip(i+1, article)).is(occasion) && !s.at(s.skip(i+1, article)+1).content()
		}
		set.note(t.date, m)
	}
}

func (set *setting) note(d *date, m *match) {
	switch {
	case d == nil || len(m.objects) > 0 && m.objects[0].start == d.start: // the date is the object
	case d.edge == since:
		set.since = d
	case d.edge == until:
		set.until = d
	case d.edge == lasting:
		set.span = d
	case set.at == nil:
		set.at = d
	}
}

// lasts reports whether "is at" or "is in" tells of a job or a home, and not of a visit.
func (set *setting) lasts(g *verbGroup) bool {
	long := func(d *date) bool { return d != nil && d.past.Precision != models.Day }
	if g.once {
		return long(set.span) || long(set.since) && long(set.until)
	}
	return g.noLonger || g.habitual || g.usedTo || g.perfect && (set.span == nil || long(set.span))
}

// dated sets the period of a match, and reports whether it tells of something that lasts, now or from a known day.
func (s *sentence) dated(m *match) bool {
	set := s.settingOf(m)
	m.verb.noLonger = m.verb.noLonger || m.verb.negated && m.verb.perfect && set.since != nil // "haven't worked there since May"
	g, effect, single := &m.verb, m.outcome(), m.predicate.Cardinality == models.One
	begins := firstDate(set.since, set.at)
	switch {
	case m.effect == implies:
		return true
	case g.negated && !g.noLonger && (effect != states || g.future || g.perfect),
		set.passing && (single || m.loose || g.ongoing),
		s.bygone && effect == starts && single,
		m.effect == lasts && !set.lasts(g) && (!g.now || s.justEnded(m) == nil),
		g.perfect && set.since == nil && set.span == nil && !g.always:
		return false
	case g.future:
		return s.scheduled(m, begins, set.until)
	}
	switch effect {
	case ends:
		m.to = firstDate(begins, set.until).latest()
	case past:
		m.from, m.to = begins.latest(), firstDate(set.until, set.at).latest()
		if g.noLonger {
			m.from, m.to = models.Period{}, begins.latest()
		}
	default:
		return s.holds(m, set)
	}
	return true
}

// holds dates a match that says its fact is true or has begun.
func (s *sentence) holds(m *match, set setting) bool {
	if m.outcome() == states && set.at != nil && m.predicate.Cardinality != models.Fixed {
		if m.predicate.Cardinality == models.One && m.noun.words == nil || m.verb.ongoing && set.at.next.Start.After(s.Observed) {
			return false // "I'm working at Starbucks this afternoon"
		}
		set.at = nil
	}
	m.from = firstDate(set.since, set.at).latest()
	if m.from.IsZero() && (m.verb.perfect || m.verb.have) {
		m.from = set.span.latest()
	}
	if set.until != nil {
		m.to = set.until.next
	}
	return true
}

// scheduled dates a plan. One without a day or month to come is vague, and makes no claim.
func (s *sentence) scheduled(m *match, begins, stops *date) bool {
	if begins == nil || m.outcome() == states && m.verb.ongoing && begins.edge == during && begins.next.Precision == models.Day {
		return false
	}
	if p := begins.next; p.End().Before(s.Observed) || !p.Start.After(s.Observed) && p.Precision != models.Day {
		return false
	}
	if m.outcome() == ends {
		m.to = begins.next
		return true
	}
	if m.from = begins.next; stops != nil {
		m.to = stops.next
	}
	return true
}

func firstDate(a, b *date) *date {
	if a != nil {
		return a
	}
	return b
}

// latest returns a date's reading in the past, and no time for no date.
func (d *date) latest() models.Period {
	if d == nil {
		return models.Period{}
	}
	return d.past
}
