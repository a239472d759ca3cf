package resolver

import "github.com/kith/kith/models"

// Thresholds are the settings of the cascade and the policy.
type Thresholds struct {
	Cosine        float64 // from here the embedding stage proposes
	LLMCosine     float64 // from here a pair that nothing proposed is worth the LLM's time
	Minimum       float64 // a proposal with less confidence is rejected
	Approve       float64 // from here a proposal needs no reviewer
	ApprovePerson float64 // the same for people, who share names far more often than things do
}

// DefaultThresholds returns the thresholds that kith runs with unless told otherwise.
func DefaultThresholds() Thresholds {
	return Thresholds{Cosine: 0.78, LLMCosine: 0.50, Minimum: 0.60, Approve: 0.95, ApprovePerson: 0.99}
}

// The review reasons that a candidate can also get later, when other merges are applied and reverted.
const (
	NeedsReview = "confidence_requires_review"
	SameEntity  = "same_entity"
)

// Case is all that the policy knows of a proposed merge.
type Case struct {
	SourceType, TargetType string
	SameEntity             bool
	Foreign                bool // an end is not of this project, so that its type is not known
	UnknownEvidence        bool // the evidence is empty, missing or of another project
	Mentioned              bool // the evidence, between it, mentions both ends
	UserMentioned          bool // the user-role evidence does
	Confidence             float64
}

// Judge applies the merge policy. The first row that holds decides, but a
// fatal rejection lists every fatal reason. The reasons are never nil.
func (t Thresholds) Judge(c Case) (models.CandidateStatus, []string) {
	fatal := []string{}
	for _, row := range []struct {
		holds  bool
		reason string
	}{
		{c.SameEntity, SameEntity},
		{!c.Foreign && !mergeable(c.SourceType, c.TargetType), "entity_type_mismatch"},
		{c.Foreign, "project_boundary_violation"},
		{c.UnknownEvidence, "unknown_evidence"},
	} {
		if row.holds {
			fatal = append(fatal, row.reason)
		}
	}
	if len(fatal) > 0 {
		return models.Rejected, fatal
	}

	kind := jointType(c.SourceType, c.TargetType)
	bar := t.Approve
	if kind == models.Person || kind == models.Unknown {
		bar = t.ApprovePerson
	}
	for _, row := range []struct {
		holds  bool
		status models.CandidateStatus
		reason string
	}{
		{c.Confidence < t.Minimum, models.Rejected, "confidence_below_minimum"},
		{kind == models.Person && !c.UserMentioned, models.Pending, "person_merge_requires_explicit_user_evidence"},
		{!c.Mentioned, models.Pending, "evidence_does_not_mention_entities"},
		{c.Confidence < bar, models.Pending, NeedsReview},
	} {
		if row.holds {
			return row.status, []string{row.reason}
		}
	}
	return models.Approved, []string{}
}

// Compatible reports whether one thing can have both types. The unknown type,
// or none, fits all but value.
func Compatible(typeA, typeB string) bool {
	if typeA == models.Value || typeB == models.Value {
		return typeA == typeB
	}
	return typeA == typeB || untyped(typeA) || untyped(typeB)
}

// mergeable is Compatible for merges, which values never take part in.
func mergeable(typeA, typeB string) bool { return typeA != models.Value && Compatible(typeA, typeB) }

func untyped(kind string) bool { return kind == models.Unknown || kind == "" }

// jointType returns the more telling of two compatible types.
func jointType(typeA, typeB string) string {
	switch {
	case !untyped(typeA):
		return typeA
	case !untyped(typeB):
		return typeB
	}
	return models.Unknown
}
