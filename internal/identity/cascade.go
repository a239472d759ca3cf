package identity

import (
	"cmp"
	"context"
	"slices"

	"github.com/kith/kith/hebbian"
	"github.com/kith/kith/internal/project"
	"github.com/kith/kith/internal/record"
	"github.com/kith/kith/models"
	"github.com/kith/kith/resolver"
)

// cascadeActor is the log's name for a merge that the cascade applied.
const cascadeActor = "cascade"

// bounds keeps the work for one new name constant, however large the project.
var bounds = struct {
	compared  int // names that the index offers to the cascade
	proposed  int // candidates raised for it, the most confident first
	askLLM    int // pairs queued for the LLM
	witnesses int // latest memories of the other side searched for the user's own word
	relations int // facts between a pair that are read
}{compared: 24, proposed: 3, askLLM: 3, witnesses: 20, relations: 100}

// Suggestion is one stage's proposal, on the evidence of a memory, to merge one instance into another.
type Suggestion struct {
	Source, Target string
	Verdict        resolver.Verdict
}

// Resolve runs the cascade for an instance that m has just brought, and returns the candidates that it raised.
func (s *Service) Resolve(ctx context.Context, tx *project.Tx, m record.Memory, instance string) ([]record.Candidate, error) {
	own, _ := tx.Names.Holding(instance)
	newcomer, _ := tx.Names.Instance(instance)
	var found []Suggestion
	asked := 0
	for _, other := range tx.Names.Similar(newcomer.Name, bounds.compared) {
		if other.ID == own.ID {
			continue
		}
		v, err := s.options.Cascade.Compare(ctx, Party(own), Party(other))
		if err != nil {
			return nil, err
		}
		suggestion := Suggestion{instance, record.FounderID(other.ID), v}
		if len(own.Members) > 1 || resolver.Fuller(newcomer.Name, other.Name) {
			suggestion.Source, suggestion.Target = suggestion.Target, instance
		}
		if v.Confidence > 0 {
			found = append(found, suggestion)
		} else if v.AskLLM && s.options.LLM && asked < bounds.askLLM {
			tx.Queue(record.Job{Memory: m.ID, Source: suggestion.Source, Target: suggestion.Target})
			asked++
		}
	}
	slices.SortStableFunc(found, func(a, b Suggestion) int { return cmp.Compare(b.Verdict.Confidence, a.Verdict.Confidence) })
	return s.Raise(ctx, tx, m, found[:min(len(found), bounds.proposed)]...)
}

// Raise puts suggestions that m gave rise to before the vetoes and the policy,
// and applies what is approved. It returns the candidates that it made or
// changed. m must be stored or added to tx.
func (s *Service) Raise(ctx context.Context, tx *project.Tx, m record.Memory, suggestions ...Suggestion) ([]record.Candidate, error) {
	var raised []record.Candidate
	for _, suggestion := range suggestions {
		c, ok, err := s.raise(ctx, tx, m, suggestion)
		if err != nil {
			return nil, err
		}
		if ok {
			raised = append(raised, c)
		}
	}
	for _, suggestion := range suggestions {
		if err := settle(ctx, tx, suggestion.Source); err != nil {
			return nil, err
		}
	}
	return raised, nil
}

func (s *Service) raise(ctx context.Context, tx *project.Tx, m record.Memory, su Suggestion) (c record.Candidate, ok bool, err error) {
	source, _ := tx.Names.Holding(su.Source)
	target, _ := tx.Names.Holding(su.Target)
	if source.ID == target.ID {
		return c, false, nil
	}
	history, open, err := pastOf(ctx, tx, source, target)
	if _, vetoed := resolver.Veto(Party(source), Party(target), history); err != nil || vetoed {
		return c, false, err
	}
	if open.Stage == models.StageConflict && su.Verdict.Stage == models.StageShortName {
		return c, false, nil // something has marked this one as another
	}

	c = open
	c.Source, c.Target, c.Stage, c.Confidence, c.Reasons = su.Source, su.Target, su.Verdict.Stage, su.Verdict.Confidence, su.Verdict.Reasons
	if m.Role != models.RoleUser && source.Type == models.Unknown && target.Type == models.Unknown {
		c.Confidence = min(c.Confidence, resolver.MaxUnsure) // they may be people, and this is not the user's word
	}
	if c.Evidence, err = evidenceFor(ctx, tx, m, source, target); err != nil {
		return c, false, err
	}
	if c, err = s.judge(ctx, tx, c); err != nil {
		return c, false, err
	}
	// An open candidate gives way only to a stronger case.
	if open.ID != "" && (open.Status == models.Approved || (c.Status != models.Approved && c.Confidence <= open.Confidence)) {
		return c, false, nil
	}
	if c = tx.PutCandidate(c); c.Status == models.Approved && s.options.AutoApply {
		c, err = apply(ctx, tx, c, cascadeActor, "")
	}
	return c, true, err
}

// pastOf returns what the graph knows of a pair, and its open candidate if it has one.
func pastOf(ctx context.Context, tx *project.Tx, a, b record.Entity) (h resolver.History, open record.Candidate, err error) {
	if err := tx.Flush(ctx); err != nil {
		return h, open, err
	}
	between, err := tx.Graph.Between(ctx, []hebbian.Pair{{A: a.ID, B: b.ID}}, bounds.relations)
	if err != nil {
		return h, open, err
	}
	h.Related = slices.ContainsFunc(between, func(f record.Fact) bool { return !f.Retracted })

	candidates, err := tx.CandidatesOf(ctx, a.Instances()...)
	for _, c := range candidates {
		if tx.Names.EntityOf(c.Source) != b.ID && tx.Names.EntityOf(c.Target) != b.ID {
			continue
		}
		h.Refused = h.Refused || c.Refused()
		if c.Open() {
			open = c
		}
	}
	return h, open, err
}

// evidenceFor returns m and, for a side that m does not mention, a memory that does: the user's own if there is one.
func evidenceFor(ctx context.Context, tx *project.Tx, m record.Memory, sides ...record.Entity) ([]string, error) {
	evidence := []string{m.ID}
	for _, e := range sides {
		if mentions(m, e) {
			continue
		}
		var latest []string
		for _, member := range e.Members {
			for doc := range tx.Mentioning(member.ID) {
				if len(latest) == bounds.witnesses {
					break
				}
				latest = append(latest, doc.ID)
			}
		}
		witnesses, err := tx.Graph.Standings(ctx, latest)
		if err != nil {
			return nil, err
		}
		if len(witnesses) > 0 {
			best := slices.IndexFunc(witnesses, func(w record.Standing) bool { return w.Role == models.RoleUser })
			evidence = record.With(evidence, witnesses[max(best, 0)].ID)
		}
	}
	return evidence, nil
}

// settle gives an undecided instance its name for good once nothing is left to
// decide: it has turned out to be nobody else, or to be a short name. One that
// was merged out of a conflict keeps none, as the name is still shared.
func settle(ctx context.Context, tx *project.Tx, instance string) error {
	i, ok := tx.Names.Instance(instance)
	if !ok || i.Form != record.Undecided {
		return nil
	}
	candidates, err := tx.CandidatesOf(ctx, instance)
	if err != nil || slices.ContainsFunc(candidates, func(c record.Candidate) bool {
		return c.Open() || (c.Status == models.Applied && c.Stage == models.StageConflict)
	}) {
		return err
	}
	i.Form, i.Conversation = record.Named, ""
	tx.PutInstance(i)
	return nil
}
