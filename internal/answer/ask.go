package answer

import (
	"context"
	"slices"
	"time"

	"github.com/kith/kith/internal/extract"
	"github.com/kith/kith/internal/names"
	"github.com/kith/kith/internal/paths"
	"github.com/kith/kith/internal/project"
	"github.com/kith/kith/models"
)

// The memories that come with a reply.
const (
	evidenceEach    = 2  // for each fact of a path
	evidenceAll     = 20 // in all
	closestMemories = 5  // when there is no answer
)

// Ask answers a question with paths through the facts. With no path, it says so and gives the closest memories.
func (s *Service) Ask(ctx context.Context, name string, q models.Question) (models.Reply, error) {
	if err := models.CheckText("question", q.Question, models.MaxQueryBytes); err != nil {
		return models.Reply{}, err
	}
	asOf, err := timeOr("as_of", q.AsOf, time.Time{})
	if err != nil {
		return models.Reply{}, err
	}
	return project.Read(ctx, s.projects, name, func(v *project.View) (models.Reply, error) {
		question, err := recognize(v, q, asOf)
		if err != nil {
			return models.Reply{}, err
		}
		reply, err := s.finder(v, asOf).Ask(ctx, question)
		switch {
		case err != nil:
			return reply, err
		case reply.Status == models.ReplyUnknown:
			reply.Memories, err = s.closest(ctx, v, models.Recall{Query: q.Question, Limit: closestMemories, AsOf: q.AsOf, Asker: q.Asker})
			return reply, err
		}
		return withEvidence(ctx, v, reply, asOf)
	})
}

// pathAnswers returns the paths that answer a recall's query. A query that does
// not read as a question about facts costs no round trip. A zero asOf is now.
func (s *Service) pathAnswers(ctx context.Context, v *project.View, query, asker string, asOf time.Time) ([]models.Answer, error) {
	question, err := recognize(v, models.Question{Question: query, Asker: asker}, asOf)
	if err != nil {
		return nil, err
	}
	reply, err := s.finder(v, asOf).AskPlainly(ctx, question)
	return reply.Answers, err
}

// recognize finds the project's names, the asker and a period in a question.
func recognize(v *project.View, q models.Question, asOf time.Time) (paths.Question, error) {
	var about string
	if q.About != "" {
		e, err := v.Names.One(q.About)
		if err != nil {
			return paths.Question{}, err
		}
		about = e.ID
	}
	asker, _ := v.Asker(q.Asker)
	question := paths.Question{Text: q.Question, Asker: asker.Ref, AsOf: asOf}
	if period, start, end, ok := extract.FindPeriod(q.Question, v.Now); ok {
		question.Period, question.PeriodStart, question.PeriodEnd = period, start, end
	}
	for _, span := range v.Names.Scan(q.Question) {
		name := paths.Name{Start: span.Start, End: span.End}
		name.Entities, name.Ambiguous = meant(v, span.Key, about, q.Conversation)
		question.Names = append(question.Names, name)
	}
	return question, nil
}

// meant returns the entities that a name may mean, one of each type, or else the namesakes that nothing tells apart.
func meant(v *project.View, key, about, conversation string) (entities []models.Ref, ambiguous bool) {
	holders := v.Names.Holders(key)
	if i := slices.IndexFunc(holders, func(h names.Holder) bool { return h.ID == about }); i >= 0 {
		return []models.Ref{holders[i].Ref}, false
	}
	for len(holders) > 0 {
		var alike, others []names.Holder
		for _, h := range holders {
			if h.Type == holders[0].Type {
				alike = append(alike, h)
			} else {
				others = append(others, h)
			}
		}
		chosen, ok := v.Choose(key, alike, "", conversation)
		if !ok {
			return project.Map(alike, func(h names.Holder) models.Ref { return h.Ref }), true
		}
		entities, holders = append(entities, chosen.Ref), others
	}
	return entities, false
}

func withEvidence(ctx context.Context, v *project.View, reply models.Reply, asOf time.Time) (models.Reply, error) {
	ids := evidenceOf(reply)
	if len(ids) == 0 {
		return reply, nil
	}
	var err error
	reply.Memories, err = v.Load(ctx, ids, orNow(v, asOf))
	return reply, err
}

func evidenceOf(reply models.Reply) []string {
	var ids []string
	for _, a := range reply.Answers {
		for _, f := range slices.Backward(a.Path) {
			for _, id := range f.Evidence[:min(len(f.Evidence), evidenceEach)] {
				if len(ids) < evidenceAll && !slices.Contains(ids, id) {
					ids = append(ids, id)
				}
			}
		}
	}
	return ids
}
