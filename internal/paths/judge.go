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
	explained, words := true, 0
	w.stray = 0
	for _, t := range w.terms {
		if !t.link {
			words++
		}
		if w.used&t.bit == 0 {
			share := s.share(ctx, w, t)
			w.stray += t.need * (1 - share)
			explained = explained && (share == 1 || !t.strict)
		}
	}
	allowed := tuning.stray + tuning.strayPerWord*float64(max(0, words-tuning.shortQuestion))
	return explained && w.stray <= allowed && w.isWhole() && (len(w.hops) == 0 || s.isKindAsked(w))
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
		// "The mentor of Sam's mentor" needs two facts.
		if h.term.root != t.root || t.weak || !t.noun || !h.term.noun {
			best = max(best, s.explains(ctx, t, h.move))
		}
	}
	if best < 1 && w.form == wantsDate && (endings[t.root] && len(hops) > 0 || kindOf[t.root] == timeKind && t.focus) {
		return 1
	}
	return best
}

// isWhole reports whether a walk has done all that the question's grammar calls for.
func (w *walk) isWhole() bool {
	if len(w.unmet) > 0 || len(w.route) > 0 || w.slotsFilled() < w.slots {
		return false
	}
	if len(w.hops) == 0 {
		return w.asksWhoItIs()
	}
	last := w.last()
	endsAtSubject := last.term.slot > 0 && (last.term.kin != nil || w.words.at(last.term.at-1).is(possessive)) || last.term.tight
	needsTime := w.time.stated() || w.form == wantsYesOrNo || w.form == wantsDate
	switch {
	case w.predicated && endsAtSubject && len(w.sides) == 0:
		return false
	case needsTime && !w.timed && !w.former[last.term.at] && (len(w.sides) == 0 || w.form != wantsEntities):
		return false
	case w.negated && w.form != wantsYesOrNo && !last.contrary:
		return false
	case len(w.options) > 0:
		return slices.ContainsFunc(w.options, func(o word) bool { return o.matches(w.at) })
	}
	return true
}

// asksWhoItIs reports whether the question is only a name in a frame: "Who is Sam?"
func (r *reading) asksWhoItIs() bool {
	if r.form == wantsProfile {
		return true
	}
	ws := r.words
	return r.form == wantsEntities && len(ws) == 3 && ws[0].is(asking) && ws[1].is(be) && (r.asks == models.Person || r.asks == "")
}

// matches reports whether a name means an entity. A value has no holders, so its spelling counts too.
func (w word) matches(e models.Ref) bool {
	return w.means(e.ID) || len(w.entities) == 0 && w.text == text.Key(e.Name)
}

// answerHop returns the hop that leads to what is asked for: the last, but the friend in "Which of my friends has a dog?"
func (w *walk) answerHop() hop {
	for _, h := range slices.Backward(w.hops) {
		if h.term.focus && (h.term.kin != nil || h.term.slot > 0) {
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
	case w.asks == "" || w.asks == thingKind || kind == w.asks:
		return true
	case w.asks == causeKind:
		return kind == "" && (byNoun || strings.HasPrefix(w.words[0].text, "how"))
	case kind == "":
		return true
	case w.asks == models.Place:
		return kind == models.Organization && !byNoun && w.words[0].is(asking) && english.Asks[w.words[0].text] != "" || !s.isSure(h, kind)
	}
	return byNoun || kind != models.Place && kind != causeKind && kind != timeKind
}

// isSure reports whether a kind rules out a place. An entity's own type may be a guess.
func (s *search) isSure(h hop, kind string) bool {
	rel := s.relation(h.Predicate)
	return rel.InOntology || rel.kin != nil || rel.kind == kind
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
