package answer

import (
	"cmp"
	"context"
	"slices"

	"github.com/kith/kith/graph"
	"github.com/kith/kith/hebbian"
	"github.com/kith/kith/internal/extract"
	"github.com/kith/kith/internal/facts"
	"github.com/kith/kith/internal/project"
	"github.com/kith/kith/internal/record"
	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
)

// maxNamesakes is how many of those who share a name a draft's claim is tried on.
const maxNamesakes = 10

// draft is a text that is being checked, with the entities that each of its mentions may mean.
type draft struct {
	*project.View
	extract.Reading
	meant [][]record.Entity
}

// Verify reads a draft as it would a memory, and says of each claim what the facts hold.
func (s *Service) Verify(ctx context.Context, name string, given models.Draft) (models.Verification, error) {
	if err := cmp.Or(models.CheckText("text", given.Text, models.MaxVerifyBytes), models.CheckOptionalName("asker", given.Asker)); err != nil {
		return models.Verification{}, err
	}
	return project.Read(ctx, s.projects, name, func(v *project.View) (result models.Verification, err error) {
		d := draft{View: v}
		input := extract.Input{Text: given.Text, Observed: v.Now, Role: models.RoleAssistant, Known: v.Names.ScanProse(given.Text)}
		if d.Reading, err = s.extractor.Read(ctx, input); err != nil {
			return result, err
		}
		if err := d.recognize(ctx, given.Asker); err != nil {
			return result, err
		}

		result.Claims = []models.CheckedClaim{}
		supported := 0.0
		for _, c := range slices.DeleteFunc(d.Claims, d.onlyNames) {
			checked, err := d.check(ctx, c)
			if err != nil {
				return result, err
			}
			if result.Claims = append(result.Claims, checked); checked.Verdict == models.VerdictSupported {
				supported++
			}
			result.Score = supported / float64(len(result.Claims))
		}
		return result, nil
	})
}

func (d *draft) recognize(ctx context.Context, asker string) (err error) {
	for _, m := range d.Mentions {
		var meant []record.Entity
		switch m.Form {
		case extract.Speaker, extract.User:
			if e, ok := d.Asker(asker); ok {
				meant = []record.Entity{e}
			}
		case extract.Relative:
			if meant, err = d.relatives(ctx, m); err != nil {
				return err
			}
		default:
			meant = d.Names.Find(m.Name)
		}
		d.meant = append(d.meant, meant[:min(len(meant), maxNamesakes)])
	}
	return nil
}

// relatives returns those whom "your sister" may mean.
func (d *draft) relatives(ctx context.Context, m extract.Mention) (meant []record.Entity, err error) {
	kin, _ := d.Ontology.Kin(m.Kin)
	for _, anchor := range d.meant[m.Of] {
		ties, err := d.Ties(ctx, anchor, kin, d.Now)
		if err != nil {
			return nil, err
		}
		for _, t := range ties {
			if t.Meant {
				meant = append(meant, t.Entity)
			}
		}
	}
	return meant, nil
}

// onlyNames reports whether c is no more than the "your sister" by which the draft refers to someone.
func (d *draft) onlyNames(c extract.Claim) bool {
	hangs := func(m extract.Mention, on int) bool { return m.Form == extract.Relative && m.Of == on }
	return c.SubjectKin != "" && hangs(d.Mentions[c.Subject], c.Object) || c.ObjectKin != "" && hangs(d.Mentions[c.Object], c.Subject)
}

func (d *draft) check(ctx context.Context, c extract.Claim) (models.CheckedClaim, error) {
	p := d.Predicate(c.Predicate)
	agreeing, rivals, err := d.bearingOn(ctx, c, p)
	claim := record.Claim{From: c.From, To: c.To, Ended: c.Ended, Denied: c.Denied, ObservedAt: d.Now}
	verdict, deciding := facts.Judge(claim, agreeing, rivals, d.Now)
	checked := models.CheckedClaim{
		Subject: d.called(c.Subject), Predicate: p.Name, Object: d.called(c.Object), Negated: claim.Negative(),
		Verdict: verdict, Evidence: []string{}, Facts: d.ShowFacts(deciding, d.Now),
	}
	for _, f := range deciding {
		checked.Evidence = record.With(checked.Evidence, f.Evidence...)
	}
	return checked, err
}

func (d *draft) called(mention int) string {
	if m := d.Mentions[mention]; m.Form == extract.Named || len(d.meant[mention]) != 1 {
		return cmp.Or(m.Name, models.UserName)
	}
	return d.meant[mention][0].Name
}

// bearingOn returns the facts that say what c is about, and those that cannot hold together with that.
func (d *draft) bearingOn(ctx context.Context, c extract.Claim, p models.Predicate) (agreeing, rivals []record.Fact, err error) {
	subjects, objects := idsOf(d.meant[c.Subject]), idsOf(d.meant[c.Object])
	var pairs []hebbian.Pair
	for _, a := range subjects {
		for _, b := range objects {
			pairs = append(pairs, hebbian.Pair{A: a, B: b})
		}
	}
	between, err := d.Graph.Between(ctx, pairs, hopFacts)
	if err != nil || len(subjects) == 0 {
		return nil, nil, err
	}
	held, err := d.Graph.Expand(ctx, graph.Expansion{Entities: subjects, Predicates: []string{p.Name}, At: d.Now, Each: hopFactsEach, Limit: hopFacts})

	seen, wanted := map[string]bool{}, text.Key(d.Mentions[c.Object].Name)
	for _, f := range slices.Concat(between, held) {
		if !slices.Contains(subjects, f.Subject) {
			f = d.From(f.Object, f)
		}
		if seen[f.ID] || !slices.Contains(subjects, f.Subject) {
			continue
		}
		seen[f.ID] = true
		object, _ := d.Names.Entity(f.Object)
		switch same := slices.Contains(objects, f.Object) || text.Key(object.Name) == wanted; {
		case same && f.Predicate == p.Name && d.kinFits(c, f):
			agreeing = append(agreeing, f)
		case same && (f.Predicate == p.Name || f.Predicate == p.Opposite), f.Predicate == p.Name && p.Cardinality != models.Many && !c.Also:
			rivals = append(rivals, f)
		}
	}
	return agreeing, rivals, err
}

// kinFits reports whether the kin words of a claim and a fact can both be true: a mother is no father.
func (d *draft) kinFits(c extract.Claim, f record.Fact) bool {
	fits := func(a, b string) bool {
		first, _ := d.Ontology.Kin(a)
		second, _ := d.Ontology.Kin(b)
		return first.Gender == "" || second.Gender == "" || first.Gender == second.Gender
	}
	return fits(c.SubjectKin, f.SubjectKin) && fits(c.ObjectKin, f.ObjectKin)
}
