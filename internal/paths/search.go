package paths

import (
	"cmp"
	"context"
	"slices"

	"github.com/kith/kith/models"
)

// search is the work on one question.
type search struct {
	*region
	fitter
}

func newSearch(f Finder, readings []*reading) *search {
	return &search{
		region: newRegion(f.Graph, slices.ContainsFunc(readings, (*reading).history)),
		fitter: fitter{Vocabulary: f.Vocabulary, embed: f.Embed, phrases: map[string]*phrase{}, cosines: map[[2]string]float64{}},
	}
}

// walk is a path so far. It is copied, never changed.
type walk struct {
	*reading
	at    models.Ref
	hops  []hop
	sides []hop // the facts that meet filters
	unmet []int // filters
	used  uint64
	// route is what is left of a compound kin's chain.
	route []models.Kin
	// timed is set once a fact of the stated time has been taken.
	timed bool
	// cost is that of the hops, and stray what the walk leaves unexplained.
	cost, stray float64
}

// hop is a move with the term that names it.
type hop struct {
	move
	term     *term
	contrary bool // the term names the opposite predicate
}

func (w *walk) last() hop { return w.hops[len(w.hops)-1] }

func (w *walk) loss() float64 { return w.cost + w.stray }

// run returns the walks that answer a reading, best first.
func (s *search) run(ctx context.Context, readings []*reading) ([]walk, error) {
	var beam, done []walk
	for _, r := range readings {
		for _, e := range r.words[r.start].entities {
			w := walk{reading: r, at: e, unmet: r.filters}
			if s.judge(ctx, &w) {
				done = append(done, w)
			}
			beam = append(beam, w)
		}
	}
	for len(beam) > 0 && s.err == nil {
		if err := s.fetch(ctx, beam); err != nil {
			return nil, err
		}
		var next []walk
		for _, w := range beam {
			for i, w := range s.meetFilters(ctx, w) {
				if i > 0 && s.judge(ctx, &w) {
					done = append(done, w)
				}
				next = append(next, s.extend(ctx, w)...)
			}
		}
		for i := range next {
			if s.judge(ctx, &next[i]) {
				done = append(done, next[i])
			}
		}
		beam = s.prune(next, done)
	}
	sortWalks(done)
	return done, s.err
}

func sortWalks(walks []walk) {
	slices.SortStableFunc(walks, func(a, b walk) int { return cmp.Compare(a.loss(), b.loss()) })
}

// prune keeps the best walks that have something left to do, and could still rival the best finished one.
func (s *search) prune(walks, done []walk) []walk {
	walks = slices.DeleteFunc(walks, func(w walk) bool {
		beaten := slices.ContainsFunc(done, func(d walk) bool { return d.loss()+tuning.tie < w.cost+tuning.hop })
		return len(w.unmet) == 0 && (beaten || !w.canHop())
	})
	sortWalks(walks)
	s.truncated = s.truncated || len(walks) > limits.walks
	return walks[:min(len(walks), limits.walks)]
}

func (w *walk) canHop() bool {
	if len(w.hops) == models.MaxHops || w.timed {
		return false
	}
	return len(w.route) > 0 || slices.ContainsFunc(w.terms, func(t *term) bool { return w.used&t.bit == 0 })
}

// fetch gets the facts that the next round needs.
func (s *search) fetch(ctx context.Context, beam []walk) error {
	var frontier, seeking, sought []string
	for _, w := range beam {
		if w.canHop() {
			frontier = append(frontier, w.at.ID)
		}
		for _, i := range append([]int{w.claim}, w.unmet...) {
			for _, e := range w.words.at(i).entities {
				seeking, sought = append(seeking, w.at.ID), append(sought, e.ID)
			}
		}
	}
	if err := s.expand(ctx, frontier); err != nil {
		return err
	}
	return s.join(ctx, seeking, sought)
}

// extend returns the walks that are one hop longer.
func (s *search) extend(ctx context.Context, w walk) []walk {
	if !w.canHop() {
		return nil
	}
	var longer []walk
	bundles := s.bundles(w.at.ID, s.Vocabulary)
	if len(w.route) > 0 {
		return s.kinHops(w, w.last().term, w.route, bundles)
	}
	for _, t := range w.terms {
		disorder, allowed := w.order(t)
		if !allowed {
			continue
		}
		w := w
		w.cost += disorder
		if t.kin == nil {
			longer = append(longer, s.wordHops(ctx, w, t, bundles)...)
			continue
		}
		for _, route := range s.routes(*t.kin, models.MaxHops-len(w.hops)) {
			longer = append(longer, s.kinHops(w, t, route, bundles)...)
		}
	}
	return longer
}

// order returns the cost of taking a term next. English nests its phrases
// around the name: possessives come first, and then each side reads outward.
func (w *walk) order(t *term) (cost float64, allowed bool) {
	if w.used&t.bit != 0 {
		return 0, false
	}
	if filled := w.slotsFilled(); filled < w.slots {
		return 0, t.slot == filled+1
	}
	for _, h := range w.hops {
		sameSide := (h.term.at < w.start) == (t.at < w.start)
		outward := (t.at < h.term.at) == (t.at < w.start)
		if h.term.focus && h.term.kin == nil || sameSide && !outward || t.tight && h.term.slot == 0 {
			cost = tuning.disorder
		}
		if h.term.slot > 0 && h.term.at > t.at && t.slot > 0 {
			return 0, false
		}
	}
	return cost, true
}

func (w *walk) slotsFilled() int {
	filled := 0
	for _, h := range w.hops {
		filled = max(filled, h.term.slot)
	}
	return filled
}

// wordHops returns the walks that follow a fact which t names.
func (s *search) wordHops(ctx context.Context, w walk, t *term, bundles [][]move) []walk {
	var longer []walk
	reversed := w.words.reversed(t.at, w.start)
	if t.link {
		reversed = t.at < w.start && !t.is(asking)
	}
	for _, bundle := range bundles {
		for m, timed := range s.timely(&w, t, bundle) {
			strength, contrary := s.namesOrOpposes(ctx, &w, t, m, reversed)
			if strength > 0 && !w.retraces(m) {
				longer = append(longer, w.with(hop{m, t, contrary}, 1-strength, timed))
			}
		}
	}
	return longer
}

// namesOrOpposes also finds "dislikes" for "not like", and for "Do I like…?"
func (s *search) namesOrOpposes(ctx context.Context, w *walk, t *term, m move, reversed bool) (strength float64, contrary bool) {
	if opposite := s.relation(m.Predicate).Opposite; opposite != "" && (w.negated || w.form == wantsYesOrNo) {
		if s.relation(opposite).cues[t.root].subject > 0 && m.inward == reversed {
			return 1, true
		}
	}
	return s.names(ctx, t, m, reversed), false
}

// kinHops returns the walks that take the first step of a kin term's route.
func (s *search) kinHops(w walk, t *term, route []models.Kin, bundles [][]move) []walk {
	reversed := w.words.reversed(t.at, w.start) && (t.at > w.start || !w.words.at(t.at+1).is(name, article, preposition))
	compound := len(route) > 1 || len(w.route) > 0
	if reversed && compound {
		return nil
	}
	found := map[kinship][]walk{}
	for _, bundle := range bundles {
		for m, timed := range s.timely(&w, t, bundle) {
			seen := m
			if reversed {
				seen = m.back()
			}
			fit := s.leadsTo(seen, route[0])
			// Nobody is their own cousin.
			if fit == notKin || len(w.route) > 0 && w.last().from().ID == m.to().ID || timed && len(route) > 1 {
				continue
			}
			next := w.with(hop{move: m, term: t}, 0, timed)
			next.route = route[1:]
			if len(w.route) > 0 {
				next.cost -= tuning.hop // one word, one hop's cost
			}
			if fit == unmarked {
				next.cost += tuning.unmarked
			}
			if w.retraces(m) {
				next.cost += tuning.retrace
			}
			found[fit] = append(found[fit], next)
		}
	}
	if len(found[marked]) > 0 {
		return found[marked]
	}
	return found[unmarked]
}

func (w *walk) retraces(m move) bool { return len(w.hops) > 0 && w.last().ID == m.ID }

// with returns the walk after one more hop.
func (w walk) with(h hop, cost float64, timed bool) walk {
	w.cost += cost + tuning.hop
	if h.term.weak {
		w.cost += tuning.weakWord
	}
	if h.inward {
		w.cost += tuning.inward
	}
	w.at, w.hops, w.used, w.timed = h.to(), append(slices.Clip(w.hops), h), w.used|h.term.bit, timed
	// "My friend Tom", "Tom, my friend": the name says who the hop leads to.
	w.unmet = slices.DeleteFunc(slices.Clone(w.unmet), func(i int) bool {
		return h.term.noun && (i == h.term.at+1 || i == w.start-1) && w.words[i].means(w.at.ID)
	})
	return w
}

// meetFilters returns w, and then w with the filters that its entity meets: "…who lives in Berlin".
func (s *search) meetFilters(ctx context.Context, w walk) []walk {
	walks := []walk{w}
	if len(w.hops) == 0 || len(w.route) > 0 {
		return walks
	}
	for _, filter := range w.unmet {
		for _, w := range walks {
			if met, ok := s.meet(ctx, w, filter); ok {
				walks = append(walks, met)
			}
		}
	}
	return walks
}

// meet joins the walk's entity to a filter by the fact that an unused term names best.
func (s *search) meet(ctx context.Context, w walk, filter int) (walk, bool) {
	var best hop
	var strongest float64
	for _, bundle := range s.bundles(w.at.ID, s.Vocabulary) {
		for _, m := range w.time.asked(bundle, s.moves[w.at.ID]) {
			if !w.words[filter].means(m.to().ID) || w.retraces(m) {
				continue
			}
			for _, t := range w.terms {
				if strength := s.namesSide(ctx, &w, t, m, filter); strength > strongest {
					best, strongest = hop{move: m, term: t}, strength
				}
			}
		}
	}
	if strongest == 0 {
		return w, false
	}
	w.sides, w.used, w.cost = append(slices.Clip(w.sides), best), w.used|best.term.bit, w.cost+1-strongest
	w.unmet = slices.DeleteFunc(slices.Clone(w.unmet), func(i int) bool { return i == filter })
	return w, true
}

// namesSide returns the strength with which a term names the move to a filter, read from the filter's side.
func (s *search) namesSide(ctx context.Context, w *walk, t *term, m move, filter int) float64 {
	between := w.words[min(t.at, filter)+1 : max(t.at, filter)]
	switch {
	case w.used&t.bit != 0 || slices.ContainsFunc(between, func(w word) bool { return w.is(name) }):
		return 0
	case t.link:
		if t.at > filter || slices.ContainsFunc(between, func(w word) bool { return !w.is(article) }) {
			return 0
		}
		return s.names(ctx, t, m, false)
	case t.kin == nil:
		return s.names(ctx, t, m.back(), w.words.reversed(t.at, filter))
	case s.leadsTo(m.back(), *t.kin) != notKin:
		return 1
	}
	return 0
}
