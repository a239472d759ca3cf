package paths

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
)

// tense says which of an entity's facts over time a question means.
type tense string

const (
	present tense = ""
	past    tense = "past" // "Where did she study?": what holds or, failing that, what held
	former  tense = "former"
	ever    tense = "ever"
	first   tense = "first"
	future  tense = "future"
	before  tense = "before"
	after   tense = "after"
	during  tense = "during"
)

// timeframe is the time that a question asks about. It binds the asked fact,
// and only loosely those that lead there.
type timeframe struct {
	tense    tense
	from, to time.Time // the period, if one is named
	landmark word      // or the name in "before Perth"
}

// stated reports whether the question names a time, beyond the tense of its verb.
func (t timeframe) stated() bool { return t.tense != present && t.tense != past }

// withoutPeriod takes the period out of a question's tokens, unless it is part of a name.
func withoutPeriod(q Question, tokens []text.Token) ([]text.Token, timeframe) {
	inName := slices.ContainsFunc(q.Names, func(n Name) bool {
		return n.Start < q.PeriodEnd && q.PeriodStart < n.End && (n.Start < q.PeriodStart || n.End-n.Start >= q.PeriodEnd-q.PeriodStart)
	})
	if q.Period.IsZero() || inName {
		return tokens, timeframe{}
	}
	frame := timeframe{tense: during, from: q.Period.Start, to: q.Period.End()}
	var rest []text.Token
	for i, t := range tokens {
		inside := t.Start >= q.PeriodStart && t.Start < q.PeriodEnd
		leads := !inside && i+1 < len(tokens) && tokens[i+1].Start == q.PeriodStart
		marked, _ := holder(english.Tenses, t.Folded)
		switch {
		case (inside || leads) && (marked == before || marked == after):
			frame.tense = marked
		case inside, leads && english.Classes[preposition][t.Folded]:
		default:
			rest = append(rest, t)
		}
	}
	return rest, frame
}

// readTime sets the timeframe from the words, and returns them without a clause such as "before I moved to Perth".
func (s *sentence) readTime(ws words) words {
	for i, w := range ws {
		switch {
		case s.time.stated():
		case i == 1 && w.is(auxiliary) && w.root == rootOf("have") && ws.at(i+1).is(name) && strings.HasSuffix(ws[len(ws)-1].text, "ed"):
			s.time.tense = ever // "Where have I lived?"
		case w.tense == present:
		case w.tense == before || w.tense == after:
			s.time.tense = w.tense
			if last := ws[len(ws)-1]; last.is(name) && last.text != "i" {
				s.time.landmark = last
				return ws[:i]
			}
			if w.tense == before && !slices.ContainsFunc(ws[i:], func(w word) bool { return w.is(content, name) }) {
				s.time.tense = former
			}
		case w.tense == former && ws.at(i-1).is(possessive, article):
		case w.tense == first && !ws.at(i-1).is(possessive, name, article): // "the network that first showed it"
		default:
			s.time.tense = w.tense
		}
	}
	return ws
}

func closed(f *models.Fact) bool {
	return f.Status == models.FactSuperseded || f.Status == models.FactEnded
}

// heldDuring reports whether a fact is known to have held at some time in the period.
func (t timeframe) heldDuring(f *models.Fact) bool {
	return !f.ValidFrom.IsZero() && !f.ValidFrom.After(t.to) && !t.endedBefore(f)
}

func (t timeframe) endedBefore(f *models.Fact) bool {
	return !f.ValidTo.IsZero() && !f.ValidTo.After(t.from)
}

// leading selects, from the moves along one predicate, those that may lead to
// the asked fact. My sister was my sister before I first mentioned her.
func (t timeframe) leading(moves []move, byVerb bool) []move {
	if t.tense == during {
		if known := keep(moves, t.heldDuring); len(known) > 0 {
			return known
		}
		return keep(moves, func(f *models.Fact) bool { return f.Precision == models.Observed && !closed(f) })
	}
	if t.tense == past && byVerb {
		return t.asked(moves, nil)
	}
	return keep(moves, func(f *models.Fact) bool { return f.Status.Holds() })
}

// asked selects, from the moves along one predicate, those of the time asked
// about, nearest first. all has every move from the same entity.
func (t timeframe) asked(moves, all []move) []move {
	holding := keep(moves, func(f *models.Fact) bool { return f.Status.Holds() })
	switch t.tense {
	case present:
		return holding
	case past:
		if len(holding) > 0 {
			return holding
		}
		return latestFirst(keep(moves, closed))
	case former:
		return latestFirst(keep(moves, closed))
	case future:
		return keep(moves, func(f *models.Fact) bool { return f.Status == models.FactUpcoming })
	case during:
		return latestFirst(keep(moves, t.heldDuring))
	case before, after:
		return t.beside(moves, all)
	}
	known := latestFirst(append(holding, keep(moves, closed)...))
	if t.tense == first && len(known) > 0 {
		return known[len(known)-1:]
	}
	return known
}

// beside selects the move next before or after a period or a landmark.
func (t timeframe) beside(moves, all []move) []move {
	from, to := t.from, t.to
	if from.IsZero() {
		// The landmark is best a fact of the same kind, but "before I joined Acme" dates a move of house too.
		marks := slices.DeleteFunc(slices.Concat(latestFirst(moves), all), func(m move) bool { return !t.landmark.means(m.to().ID) })
		if len(marks) == 0 {
			return nil
		}
		from, to = marks[0].ValidFrom, marks[0].ValidFrom
	}
	others := latestFirst(slices.DeleteFunc(slices.Clone(moves), func(m move) bool {
		if t.tense == before {
			return t.landmark.means(m.to().ID) || !m.ValidFrom.Before(from)
		}
		return t.landmark.means(m.to().ID) || !m.ValidFrom.After(to)
	}))
	if t.tense == after {
		slices.Reverse(others)
	}
	return others[:min(len(others), 1)]
}

func keep(moves []move, wanted func(*models.Fact) bool) []move {
	var kept []move
	for _, m := range moves {
		if wanted(&m.Fact) {
			kept = append(kept, m)
		}
	}
	return kept
}

func latestFirst(moves []move) []move {
	return slices.SortedStableFunc(slices.Values(moves), func(a, b move) int { return b.ValidFrom.Compare(a.ValidFrom) })
}

// timely yields the moves of one bundle that a term may take, and whether each
// is of the time asked about, and so ends the walk.
func (s *search) timely(w *walk, t *term, bundle []move) iter.Seq2[move, bool] {
	var leading, asked []move
	switch {
	case w.former[t.at]:
		leading = latestFirst(keep(bundle, closed))
	case w.form == wantsYesOrNo || w.form == wantsDate && !w.time.stated():
		// Whether a fact holds, or when it did, is the very question.
		leading, asked = w.time.leading(unrivalled(bundle), false), latestFirst(bundle)
	case w.time.tense == present:
		leading = w.time.asked(unrivalled(bundle), nil)
	default:
		leading, asked = w.time.leading(unrivalled(bundle), !t.noun), w.time.asked(unrivalled(bundle), s.moves[w.at.ID])
	}
	return func(yield func(move, bool) bool) {
		for i, m := range slices.Concat(leading, asked) {
			if !yield(m, i >= len(leading)) {
				return
			}
		}
	}
}

// periodOf reads a fact's end, whose precision is not kept, no more exactly
// than it is likely to have been stated: the first instant of a year is that year.
func periodOf(t time.Time) models.Period {
	for _, precision := range []models.Precision{models.Year, models.Month} {
		p := models.Period{Start: time.Date(t.Year(), t.Month(), 1, 0, 0, 0, 0, time.UTC), Precision: precision}
		if precision == models.Year {
			p.Start = p.Start.AddDate(0, 1-int(t.Month()), 0)
		}
		if t.Equal(p.Start) || t.Equal(p.End()) {
			return p
		}
	}
	return models.Period{Start: t, Precision: models.Day}
}
