package paths

import (
	"slices"

	"github.com/kith/kith/models"
)

// reading is a sentence seen from one of its names, where a path starts.
type reading struct {
	sentence
	start int // positions in words
	claim int // the name that a yes-or-no or "when" question puts forward; or none
	// filters are the other names. The path must meet each.
	filters []int
	terms   []*term
	// slots is the number of possessives in "Sam's boss's wife". Each takes a hop, before any other word does.
	slots int
	// predicated is set when the question says something of its subject, so
	// that a path cannot end there: "What does my sister have?"
	predicated bool
}

const none = -1

// term is a word that may name a fact.
type term struct {
	word
	at   int // in words
	bit  uint64
	need float64
	// strict terms clearly name some predicate. No path may leave one unexplained.
	strict bool
	weak   bool // light, a mere kind, or a link
	link   bool // a small word that stands for a fact: "my friends in Berlin"
	noun   bool
	slot   int  // which possessive it follows, from 1
	tight  bool // "the wife of" binds before any verb that follows the name
	focus  bool // it says what the answer is: "which city", "which of my friends"
	kin    *models.Kin
}

func (v *Vocabulary) readingsOf(q Question) []*reading {
	var readings []*reading
	for _, s := range v.parse(q) {
		readings = append(readings, v.readings(s)...)
	}
	return readings
}

// isPlain reports whether some word surely names a fact, and no more of them are strange.
func (r *reading) isPlain(v *Vocabulary) bool {
	known, strange := 0, 0
	for _, t := range r.terms {
		switch {
		case t.weak && t.at < len(r.words)-1:
		case v.knows(t.root):
			known++
		default:
			strange++
		}
	}
	return known > 0 && strange <= known
}

// readings returns a reading for each name at which a path could start.
func (v *Vocabulary) readings(s sentence) []*reading {
	var names, owners []int
	for i, w := range s.words {
		repeated := slices.ContainsFunc(names, func(j int) bool { return s.words[j].text == w.text })
		if !w.is(name) || repeated {
			continue
		}
		names = append(names, i)
		if s.words.at(i + 1).is(possessive) {
			owners = append(owners, i)
		}
	}
	starts := names
	if len(owners) > 0 {
		starts = owners[:1]
	}
	var readings []*reading
	for _, start := range starts {
		if len(s.words[start].entities) == 0 || len(owners) > 1 {
			continue
		}
		r := &reading{sentence: s, start: start, claim: none}
		r.filters = slices.DeleteFunc(slices.Clone(names), func(i int) bool { return i == start })
		if n := len(r.filters); n > 0 && (s.form == wantsYesOrNo || s.form == wantsDate && r.filters[n-1] > start) {
			r.claim, r.filters = r.filters[n-1], r.filters[:n-1]
		}
		r.findTerms(v)
		r.findSlots()
		r.findFocus()
		r.predicated = r.saysSomething()
		readings = append(readings, r)
	}
	return readings
}

func (r *reading) findTerms(v *Vocabulary) {
	for i, w := range r.words {
		t := &term{word: w, at: i, bit: 1 << len(r.terms), need: 1}
		switch kin, isKin := v.kin[w.root]; {
		case r.isLink(i) && v.knows(w.root):
			t.link, t.weak, t.need = true, true, 0
		case !w.is(content):
			continue
		case isKin:
			t.kin, t.strict, t.noun = &kin, true, true
		case light[w.root]:
			t.weak, t.need = true, tuning.lightNeed
		case kindOf[w.root] != "" && kindOf[w.root] != timeKind:
			t.weak, t.need, t.noun = true, tuning.kindNeed, true
		default:
			t.strict, t.noun = v.named[w.root] == 1, r.words.isNoun(i)
		}
		if len(r.terms) < 64 {
			r.terms = append(r.terms, t)
		}
	}
}

// isLink reports whether the word at i is a small word in a place where it can stand for a fact.
func (r *reading) isLink(i int) bool {
	w, prev, next := r.words[i], r.words.at(i-1), r.words.at(i+1)
	switch {
	case w.is(asking):
		return i == 0 && next.is(be)
	case w.is(article):
		return next.is(name) && (prev.is(be) || i+1 != r.start && prev.is(name, content))
	case !w.is(preposition):
		return false
	case next.is(edgeOfText):
		return true
	case next.is(article):
		i++
	}
	return r.words.at(i+1).is(name) && (i+1 != r.start || !prev.is(content))
}

// findSlots marks the possessives after the start, and the "of" phrases before it.
func (r *reading) findSlots() {
	for i := r.start + 1; r.words.at(i).is(possessive) && r.words.at(i+1).is(content); {
		r.slots++
		for i++; r.words.at(i).is(content); i++ {
			r.termAt(i).slot = r.slots
		}
	}
	i := r.start - 1
	for r.words.at(i).is(article) {
		i--
	}
	if r.words.at(i).text == "of" && r.words.at(i-1).is(content) {
		r.termAt(i - 1).tight = true
	}
}

func (r *reading) termAt(i int) *term {
	if j := slices.IndexFunc(r.terms, func(t *term) bool { return t.at == i }); j >= 0 {
		return r.terms[j]
	}
	return &term{}
}

func (r *reading) findFocus() {
	i := slices.IndexFunc(r.words, func(w word) bool { return w.is(asking) })
	if i < 0 || r.form != wantsEntities {
		return
	}
	next := r.words.at(i + 1)
	switch {
	case next.is(preposition) && i+2 == r.start && r.slots > 0: // "which of my friends"
		if j := slices.IndexFunc(r.terms, func(t *term) bool { return t.slot == r.slots && !t.weak }); j >= 0 {
			r.terms[j].focus = true
		}
	case next.is(content) && english.Asks[r.words[i].text] == "":
		// A word straight before the name is the verb: "what killed Sam".
		if after := r.words.at(i + 2); !after.is(name, article) {
			t := r.termAt(i + 1)
			t.focus, t.noun = true, true
		}
	}
}

func (r *reading) saysSomething() bool {
	if r.claim != none && r.words.at(r.claim-1).is(preposition, article) && r.claim > r.start {
		return true
	}
	return r.words.at(len(r.words)-1).is(preposition) || r.form == wantsYesOrNo && r.claim == none ||
		slices.ContainsFunc(r.words[:r.start], func(w word) bool { return w.is(do) })
}

// history reports whether the reading needs facts that no longer hold.
func (r *reading) history() bool {
	return r.time.tense != present || len(r.former) > 0 || r.form == wantsYesOrNo || r.form == wantsDate
}
