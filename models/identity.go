package models

import "time"

// CandidateStatus is where a merge candidate stands.
type CandidateStatus string

// The statuses of a candidate.
const (
	Pending  CandidateStatus = "pending"
	Approved CandidateStatus = "approved"
	Rejected CandidateStatus = "rejected"
	Applied  CandidateStatus = "applied"
	Reverted CandidateStatus = "reverted"
)

// Stage says what proposed a candidate, or ruled a pair out.
type Stage string

// The stages.
const (
	StageVeto      Stage = "veto"
	StageStated    Stage = "stated"
	StageShortName Stage = "short_name"
	StageSpelling  Stage = "spelling"
	StageLikely    Stage = "likely"
	StageEmbedding Stage = "embedding"
	StageLLM       Stage = "llm"
	StageConflict  Stage = "alias_conflict"
	StageManual    Stage = "manual"
	StageSplit     Stage = "split"
	StageNone      Stage = "none"
)

// Candidate is a proposal that two entities are one.
type Candidate struct {
	ID            string          `json:"id"`
	Project       string          `json:"project"`
	SourceID      string          `json:"source_id"`
	TargetID      string          `json:"target_id"`
	SourceName    string          `json:"source_name,omitzero"`
	TargetName    string          `json:"target_name,omitzero"`
	Type          string          `json:"type,omitzero" doc:"The type that the joined entity would have."`
	Alias         string          `json:"alias"`
	Confidence    float64         `json:"confidence"`
	Stage         Stage           `json:"stage"`
	Reasons       []string        `json:"reasons" doc:"Why the stage proposed it, or the LLM's reason."`
	Status        CandidateStatus `json:"status"`
	ReviewReasons []string        `json:"review_reasons"`
	EvidenceIDs   []string        `json:"evidence_ids"`
	CreatedAt     time.Time       `json:"created_at"`
	UpdatedAt     time.Time       `json:"updated_at"`
	Version       int             `json:"version"`
}

// CandidatePage is one page of candidates, oldest first.
type CandidatePage struct {
	Merges     []Candidate `json:"merges"`
	NextCursor string      `json:"next_cursor"`
}

// Proposal asks for the source to be merged into the target.
type Proposal struct {
	SourceID    string   `json:"source_id"`
	TargetID    string   `json:"target_id"`
	Alias       string   `json:"alias,omitzero"`
	Confidence  float64  `json:"confidence" minimum:"0" maximum:"1"`
	EvidenceIDs []string `json:"evidence_ids" required:"false"`
}

// Action is what a reviewer does to a candidate.
type Action string

// The actions.
const (
	Approve Action = "approve"
	Reject  Action = "reject"
	Apply   Action = "apply"
	Revert  Action = "revert"
	Accept  Action = "accept" // approve, if it is pending, and apply, as one step
)

// Decision goes with an Action.
type Decision struct {
	Version int    `json:"version,omitzero" doc:"If set, the version that the reviewer saw."`
	Note    string `json:"note,omitzero" maxLength:"2000"`
}

// Preview is all that a reviewer needs to decide on a candidate.
type Preview struct {
	Candidate Candidate `json:"candidate"`
	Source    Profile   `json:"source"`
	Target    Profile   `json:"target"`
	Evidence  []Memory  `json:"evidence"`
	Effect    Effect    `json:"effect"`
}

// Effect is what applying a candidate, or reverting an applied one, would change.
type Effect struct {
	Action  Action       `json:"action" enum:"apply,revert"`
	Blocked string       `json:"blocked,omitzero" doc:"Why it cannot be done now."`
	Changes []FactChange `json:"changes"`
}

// FactChange is a fact before and after. Either is absent if the fact is.
type FactChange struct {
	Before *Fact `json:"before,omitzero"`
	After  *Fact `json:"after,omitzero"`
}

// Resolution is one entry in the log of identity decisions.
type Resolution struct {
	ID          string    `json:"id"`
	CandidateID string    `json:"candidate_id"`
	EntityID    string    `json:"entity_id,omitzero"`
	Action      string    `json:"action" doc:"approve, reject, merge, revert, split or edit."`
	Actor       string    `json:"actor"`
	Note        string    `json:"note,omitzero"`
	At          time.Time `json:"at"`
}

// ResolutionPage is one page of the log, oldest first.
type ResolutionPage struct {
	Resolutions []Resolution `json:"resolutions"`
	NextCursor  string       `json:"next_cursor"`
}

// ConflictPolicy says how a shared name is bound.
type ConflictPolicy string

// The policies. The default, PreferProjectContext, falls back on the next when it cannot decide.
const (
	PreferProjectContext ConflictPolicy = "prefer_project_context"
	PreferRecentMention  ConflictPolicy = "prefer_recent_mention"
	RequireExplicit      ConflictPolicy = "require_explicit_disambiguation"
)

// Conflict is a name that several active entities of one type share.
type Conflict struct {
	ID       string         `json:"id"`
	Alias    string         `json:"alias"`
	Type     string         `json:"type"`
	Entities []Ref          `json:"entities"`
	Policy   ConflictPolicy `json:"policy"`
	Pinned   bool           `json:"pinned" doc:"A reviewer chose the policy, and no other is tried."`
}

// ConflictPage is one page of conflicts.
type ConflictPage struct {
	Conflicts  []Conflict `json:"conflicts"`
	NextCursor string     `json:"next_cursor"`
}

// NamePair is two names to compare.
type NamePair struct {
	A    string `json:"a"`
	B    string `json:"b"`
	Type string `json:"type,omitzero"`
}

// Comparison is the cascade's and the policy's view of a NamePair.
type Comparison struct {
	Decision   string   `json:"decision" enum:"merge,review,distinct"`
	Confidence float64  `json:"confidence"`
	Stage      Stage    `json:"stage"`
	Reasons    []string `json:"reasons"`
}
