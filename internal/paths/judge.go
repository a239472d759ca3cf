package paths

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
)

// judge sets how much of the question a walk leaves unexplained, and reports whether it is an answer.
func (s *search) judge(ctx context.Context, w *walk) bool {
	// The words for a project's own predicates are guessed, so a question may well have others.
	guessed := slices.ContainsFunc(w.hops, func(h hop) bool { return !s.relation(h.Predicate).InOntology })
	explained, words, excused := true, 0, 0.0
	w.stray = 0
	for _, t := range w.terms {
		if !t.link {
			words++
		}
		if w.used&(t.bit|t.options) != 0 {
			continue
		}
		share, spare := s.share(ctx, w, t), s.canSpare(w, t)
		stray, strict := t.need*(1-share), share < 1 && s.isStrict(w, t)
		if t.head && w.used&t.run == 0 && !s.describesHop(ctx, w, t) {
			stray, strict = 1, true
		}
		if spare && guessed {
			excused += stray * tuning.excused
		}
		w.stray, explained = w.stray+stray, explained && (spare || !strict)
	}
	allowed := tuning.stray + tuning.strayPerWord*float64(max(0, words-tuning.shortQuestion)) + tuning.strayPerHop*float64(max(0, len(w.hops)-1))
	return explained && w.stray-excused <= allowed && s.isWhole(w) && (len(w.hops) == 0 || s.isKindAsked(w) && !s.overshoots(ctx, w))
}

// isStrict reports whether a walk must explain a term in full. A small word
// alone does not say which fact "What team is Sam on?" means, and a city is no answer to "What street?"
func (s *search) isStrict(w *walk, t *term) bool {
	if t.strict || !t.focus || len(w.hops) == 0 {
		return t.strict
	}
	rel := s.relation(w.answerHop().Predicate)
	return w.last().term.link || !t.weak && rel.InOntology && !isLoose(rel)
}

// overshoots reports whether a walk found what "Which sport…?" asks for, and went on to something else.
func (s *search) overshoots(ctx context.Context, w *walk) bool {
	answer := w.answerHop()
	return slices.ContainsFunc(w.hops, func(h hop) bool {
		return h.term.focus && h.term != answer.term &&
			(answer.inward != h.inward || !h.term.weak && s.explains(ctx, h.term, answer.move) < 1)
	})
}

// canSpare reports whether a walk may pass over a term that names some fact.
// A wordy question has such words to spare, once the walk has found the very
// thing that it asks for. A word beyond the walk asks for a missing fact, and
// one that leads from person to person changes whom the answer is about.
func (s *search) canSpare(w *walk, t *term) bool {
	if t.kin != nil || t.slot > 0 && t.noun || len(w.hops) < 2 || s.personal[t.root] {
		return false
	}
	first, last := w.hops[0], w.last().term
	switch {
	case t.head && last.bit&t.run != 0: // a native language is no birthplace
		return false
	case last.focus && !last.weak && !slices.ContainsFunc(w.hops, func(h hop) bool { return h.term.weak }):
		return true
	case t.at < w.start:
		return slices.ContainsFunc(w.hops, func(h hop) bool { return h.term.at < t.at && !h.term.weak })
	case last.weak || first.term.weak || s.relation(first.Predicate).InOntology:
		return false
	}
	// It is in the clause that describes the first hop: "the faith that Sam holds dear".
	return t.at < last.at || last.at == w.words.equated() || last.at == 1
}

// share returns how far the facts of a walk explain a term that names none of them.
func (s *search) share(ctx context.Context, w *walk, t *term) float64 {
	if t.need == 0 || t.kin != nil {
		return 0
	}
	hops := slices.Concat(w.hops, w.sides)
	if t.focus && len(w.hops) > 0 {
		hops = []hop{w.answerHop()}
	}
	var best float64
	for _, h := range hops {
		// In "What language is it written in?" the verb alone finds a project's own predicate.
		if t.focus && !s.own[t.root] && !h.term.noun && !h.term.weak && s.relation(h.Predicate).isOwn(h.term.root) {
			return 1
		}
		if possessing[t.root] && h.term.focus && !s.relation(h.Predicate).InOntology {
			return 1
		}
		// In "Who does my boss report to?" the verb says something new of the boss.
		if (h.term.slot > 0 || h.term.tight) && w.isMainVerb(t) && s.relation(h.Predicate).InOntology {
			continue
		}
		// "The mentor of Sam's mentor" needs two facts, and so does "who reports to someone who reports to Sam".
		twice := h.term.root == t.root && (t.noun && h.term.noun || !t.noun && !h.term.noun && s.personal[t.root])
		if !twice || t.weak || t.focus || h.term.focus {
			best = max(best, s.explains(ctx, t, h.move))
		}
	}
	if endings[t.root] && slices.ContainsFunc(hops, func(h hop) bool { return h.term.mark == ended || closed(&h.Fact) }) {
		return 1
	}
	if best < 1 && w.form == wantsDate && ((endings[t.root] || completions[t.root]) && len(hops) > 0 || kindOf[t.root] == timeKind && t.focus) {
		return 1
	}
	return best
}

// describesHop reports whether a noun before "of" needs no fact of its own,
// since it only describes the next one: "the city of birth", "the location of the head office".
func (s *search) describesHop(ctx context.Context, w *walk, t *term) bool {
	next := t.at + 2
	bare := w.words.at(next).is(content)
	if !bare {
		next++
	}
	return t.need == tuning.lightNeed || slices.ContainsFunc(w.hops, func(h hop) bool {
		inPhrase := h.term.at >= next && w.words.runStart(h.term.at) == next || t.tight && h.term.slot == w.slots && w.slots > 0 && !h.term.weak
		return h.term.kin == nil && (inPhrase && (bare || t.weak) || (t.weak || t.isAct() && h.term.weak) && h.term.at < t.at) && s.explains(ctx, t, h.move) == 1
	})
}

// isWhole reports whether a walk has done all that the question's grammar calls for.
func (s *search) isWhole(w *walk) bool {
	if slices.ContainsFunc(w.hops, s.misgenders) || len(w.unmet) > 0 || len(w.route) > 0 || w.owed != nil || w.slotsFilled() < w.slots {
		return false
	}
	if len(w.hops) == 0 {
		return w.asksWhoItIs()
	}
	last := w.last()
	needsTime := w.time.stated() || w.form == wantsYesOrNo || w.form == wantsDate
	switch {
	case w.excluded.means(w.answerHop().to().ID):
		return false
	case w.bridged() && (len(w.hops) < 3 || last.term.bit == 0 || last.term.weak):
		return false
	case w.predicated && s.endsAtSubject(w) && len(w.sides) == 0:
		return false
	case w.claim != none && (last.term.noun || last.term.anyTie) && w.termAt(w.claim-1).link && w.words[w.claim-1].text != "of":
		return false // in "Do I have friends in Oslo?", Oslo is not put forward as a friend
	case needsTime && !w.timed && (len(w.sides) == 0 || w.form != wantsEntities):
		return false
	case w.negated && w.form != wantsYesOrNo && !last.contrary:
		return false
	case len(w.options) > 0:
		return slices.ContainsFunc(w.options, func(o word) bool { return o.matches(w.at) })
	}
	return true
}

// endsAtSubject reports whether the walk has only found whom the question is
// about. It has done more if its verb repeats the noun: "Where is the head office located?"
func (s *search) endsAtSubject(w *walk) bool {
	last := w.last().term
	repeated := slices.ContainsFunc(w.terms, func(t *term) bool {
		return t.at > max(w.start, last.at) && !t.link && s.relation(w.last().Predicate).cues[t.root].best() > 0
	})
	return (last.tight || last.slot > 0 && (last.kin != nil || w.words.at(last.at-1).is(possessive))) && !repeated
}

// asksWhoItIs reports whether the question is only a name in a frame: "Who is Sam?"
func (r *reading) asksWhoItIs() bool {
	if r.form == wantsProfile {
		return true
	}
	ws := r.words
	return r.form == wantsEntities && len(ws) == 3 && !r.time.stated() && ws[0].is(asking) && ws[1].is(be) && (r.asks == models.Person || r.asks == "")
}

// matches reports whether a name means an entity. A value has no holders, so its spelling counts too.
func (w word) matches(e models.Ref) bool {
	return w.means(e.ID) || len(w.entities) == 0 && w.text == text.Key(e.Name)
}

// answerHop returns the hop that leads to what is asked for: the last, but
// the first in "Which of my friends has a dog?" and in "Who at Acme has a dog?"
func (w *walk) answerHop() hop {
	for _, h := range slices.Backward(w.hops) {
		if h.term.focus && (h.term.kin != nil || h.term.slot > 0) || h.term.link && h.term.at == 1 && w.asks == models.Person {
			return h
		}
	}
	return w.last()
}

// isKindAsked reports whether the walk leads to the kind of thing that the question word wants.
func (s *search) isKindAsked(w *walk) bool {
	h := w.answerHop()
	kind, end := s.kindOfEnd(h.move), h.to()
	// "Who is Sam's employer?": a noun says what is wanted better than the question word does.
	byNoun := h.term.noun && !w.predicated
	switch {
	case w.form == wantsYesOrNo || w.form == wantsDate:
		return true
	case w.asks == models.Place && s.relation(h.Predicate).InOntology && kind == models.Place && w.wantsRegion():
		return isRegion(end.Name)
	case w.asks == "" && kind == models.Organization && w.words[0].text == "what" && !w.hasFocus() && h.term.at == len(w.words)-1:
		// One studies a subject, and only studies at a school.
		verb := s.verbs[h.term.root]
		return verb == "" || verb == h.Predicate || !s.relation(h.Predicate).InOntology
	case w.asks == "" || w.asks == thingKind || kind == w.asks:
		return true
	case w.asks == causeKind:
		return kind == "" && (byNoun || strings.HasPrefix(w.words[0].text, "how"))
	case kind == "":
		return true
	case w.asks == models.Place:
		// One works, or studies, at an organization.
		isLastVerb := !byNoun && !slices.ContainsFunc(w.terms, func(t *term) bool { return t.at > h.term.at && !t.link && !t.noun })
		return kind == models.Organization && isLastVerb && !w.hasFocus() || !s.isSure(h, kind)
	}
	if w.asks == models.Person && !byNoun && s.relation(h.Predicate).InOntology && slices.Contains([]string{models.Concept, models.Tool, models.ProjectType}, kind) {
		return false
	}
	return byNoun || kind != models.Place && kind != causeKind && kind != timeKind
}

// isSure reports whether a kind rules out a place. An entity's own type may be a guess.
func (s *search) isSure(h hop, kind string) bool {
	rel := s.relation(h.Predicate)
	return rel.InOntology || rel.kin != nil || rel.kind == kind
}

func (r *reading) hasFocus() bool {
	return slices.ContainsFunc(r.terms, func(t *term) bool { return t.focus })
}

// wantsRegion reports whether the question asks "which country".
func (r *reading) wantsRegion() bool {
	return slices.ContainsFunc(r.terms, func(t *term) bool { return t.focus && english.Links[t.text] != nil })
}

// isDate reports whether a move leads to a time.
func (s *search) isDate(m move) bool {
	kind := s.kindOfEnd(m)
	return kind == timeKind || kind == "" && slices.ContainsFunc(text.Tokens(m.to().Name), func(t text.Token) bool {
		return calendar[rootOfWord(t.Folded)] || unicode.IsDigit(rune(t.Folded[0]))
	})
}
