package resolver

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
)

// Embed returns a unit vector for each text. It should cache them.
type Embed func(ctx context.Context, texts []string) ([][]float32, error)

// Party is one side of a comparison: an entity, or a mention. Its main name comes first.
type Party struct {
	Names []string
	Type  string
	Keys  []string
}

// Verdict is what a stage makes of two parties.
type Verdict struct {
	Stage      models.Stage
	Confidence float64 // 0 if it proposes nothing
	Reasons    []string
	AskLLM     bool // nothing is proposed, but the names are close enough for the evidence to be worth reading
}

// Stated is the verdict when a memory says that two names are one.
func Stated() Verdict {
	return Verdict{Stage: models.StageStated, Confidence: tuning.stated, Reasons: []string{"stated"}}
}

// ShortName is the verdict when exactly one known person has a given name, and nothing marks another.
func ShortName() Verdict {
	return Verdict{Stage: models.StageShortName, Confidence: tuning.shortName, Reasons: []string{"only_holder_of_given_name"}}
}

// Undecided is the verdict on each holder of a name that could not be bound.
func Undecided() Verdict {
	return Verdict{Stage: models.StageConflict, Confidence: tuning.minUnsure, Reasons: []string{"shared_name"}}
}

// Opinion is the verdict when the LLM has judged a pair, with that confidence in
// its answer. It only ever proposes: it stays under what the policy approves.
// "Different" has no confidence, so that the policy keeps it as rejected.
func (t Thresholds) Opinion(same bool, confidence float64, reason string) Verdict {
	v := Verdict{Stage: models.StageLLM, Reasons: []string{"different"}}
	if same {
		v.Confidence, v.Reasons[0] = max(0, min(confidence, MaxUnsure, t.Approve-0.01, t.ApprovePerson-0.01)), "same"
	}
	if reason != "" {
		v.Reasons = append(v.Reasons, reason)
	}
	return v
}

func spelling() Verdict {
	return Verdict{Stage: models.StageSpelling, Confidence: tuning.spelling, Reasons: []string{"spelling"}}
}

// likely proposes names that have these differences, one for each time that it occurs.
func likely(differences ...string) Verdict {
	if len(differences) == 0 {
		differences = []string{wordForm}
	}
	confidence := MaxUnsure
	for _, d := range differences {
		confidence -= tuning.doubt[d]
	}
	return Verdict{Stage: models.StageLikely, Confidence: unsure(confidence), Reasons: sortedSet(differences)}
}

// unsure brings a confidence into the range of a guess, in hundredths.
func unsure(confidence float64) float64 {
	return min(MaxUnsure, max(tuning.minUnsure, math.Round(100*confidence)/100))
}

// openness says what may still join two names that the rules did not.
type openness int

const (
	closed      openness = iota // they share no telling word, or a word sets them apart
	toEvidence                  // they share one, but each has another of its own: only the LLM may propose
	toEmbedding                 // they share one, and do not clash
)

// Cascade compares names, from the cheapest and surest stage to the last.
type Cascade struct {
	Thresholds Thresholds
	Embed      Embed // if nil, the cascade ends after the rules
}

// Compare returns the best verdict on any name of a against any name of b. It
// knows the vetoes that the parties show, but not those of their History, and
// embeds only names that share a telling word.
func (c Cascade) Compare(ctx context.Context, a, b Party) (Verdict, error) {
	as, bs := readNames(a.Names), readNames(b.Names)
	if reason := veto(a, b, as, bs, History{}); reason != "" {
		return Verdict{Stage: models.StageVeto, Reasons: []string{reason}}, nil
	}
	kind := jointType(a.Type, b.Type)
	if kind == models.Person && slices.ContainsFunc(as, isFull) && slices.ContainsFunc(bs, isFull) {
		// That Sam Torres is also called Sam does not make him Sam Lee.
		bare := func(n name) bool { return !isFull(n) }
		as, bs = slices.DeleteFunc(as, bare), slices.DeleteFunc(bs, bare)
	}

	best, widest := Verdict{Stage: models.StageNone, Reasons: []string{}}, closed
	var pair []string
	for _, x := range as {
		for _, y := range bs {
			v, open := applyRules(x, y, kind)
			if v.Confidence > best.Confidence {
				best = v
			}
			if open > widest {
				widest, pair = open, []string{x.raw, y.raw}
			}
		}
	}
	if best.Confidence > 0 || widest == closed || c.Embed == nil {
		return best, nil
	}
	return c.compareMeaning(ctx, pair, widest)
}

func isFull(n name) bool {
	words, _ := n.personal()
	return len(words) > 1 && !n.described
}

func applyRules(a, b name, kind string) (Verdict, openness) {
	switch {
	case len(a.words) == 0 || len(b.words) == 0:
		if key := text.Key(a.raw); key != "" && key == text.Key(b.raw) {
			return spelling(), closed
		}
		return Verdict{}, closed
	case a.numbers != b.numbers && a.numbers != "" && b.numbers != "":
		return Verdict{}, closed
	case kind == models.Person:
		return comparePeople(a, b)
	}
	v, open := compareThings(a, b, kind)
	if kind == models.Unknown && v.Confidence == 0 && a.words[0].capital && b.words[0].capital && (open != closed || len(a.words)+len(b.words) < 4) {
		v, _ = comparePeople(a, b)
	}
	return v, open
}

func (c Cascade) compareMeaning(ctx context.Context, pair []string, open openness) (Verdict, error) {
	vectors, err := c.Embed(ctx, pair)
	if err != nil {
		return Verdict{}, fmt.Errorf("embed names: %w", err)
	}
	var cosine float64
	for i, x := range vectors[0] {
		cosine += float64(x * vectors[1][i])
	}
	reasons := []string{fmt.Sprintf("cosine %.2f", cosine)}
	if open == toEvidence {
		reasons = append(reasons, "words_clash")
	}
	if open == toEvidence || cosine < c.Thresholds.Cosine {
		return Verdict{Stage: models.StageNone, Reasons: reasons, AskLLM: cosine >= c.Thresholds.LLMCosine}, nil
	}
	above := (cosine - c.Thresholds.Cosine) / max(1-c.Thresholds.Cosine, math.SmallestNonzeroFloat32)
	confidence := unsure(tuning.minUnsure + above*(MaxUnsure-tuning.minUnsure))
	return Verdict{Stage: models.StageEmbedding, Confidence: confidence, Reasons: reasons}, nil
}

// View says what kith would do with two names that a user has mentioned, and
// nothing else to go on. Names that fold alike need no merge: they bind as one.
func (c Cascade) View(ctx context.Context, p models.NamePair) (models.Comparison, error) {
	kind := cmp.Or(strings.ToLower(strings.TrimSpace(p.Type)), models.Unknown)
	switch {
	case strings.TrimSpace(p.A) == "" || strings.TrimSpace(p.B) == "":
		return models.Comparison{}, models.Errorf(models.Invalid, "give two names to compare, as a and b")
	case max(len(p.A), len(p.B), len(p.Type)) > models.MaxNameBytes:
		return models.Comparison{}, models.Errorf(models.Invalid, "a name or type has at most %d bytes: shorten it", models.MaxNameBytes)
	case text.Key(p.A) == text.Key(p.B):
		return models.Comparison{Decision: "merge", Confidence: 1, Stage: models.StageSpelling, Reasons: []string{"same_name"}}, nil
	}
	v, err := c.Compare(ctx, Party{Names: []string{p.A}, Type: kind}, Party{Names: []string{p.B}, Type: kind})
	if err != nil {
		return models.Comparison{}, err
	}
	view := models.Comparison{Decision: "distinct", Confidence: v.Confidence, Stage: v.Stage, Reasons: v.Reasons}
	if v.Confidence > 0 {
		status, reasons := c.Thresholds.Judge(Case{SourceType: kind, TargetType: kind, Mentioned: true, UserMentioned: true, Confidence: v.Confidence})
		view.Decision, view.Reasons = decisions[status], append(view.Reasons, reasons...)
	}
	return view, nil
}

var decisions = map[models.CandidateStatus]string{models.Approved: "merge", models.Pending: "review", models.Rejected: "distinct"}
