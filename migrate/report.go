package migrate

import (
	"fmt"
	"time"
)

// Report says what a migration did or, in a dry run, would do. Its lists are never null.
type Report struct {
	SourcePath      string `json:"source_path"`
	DestinationPath string `json:"destination_path"` // the project
	SourceFormat    string `json:"source_format"`
	DryRun          bool   `json:"dry_run"`
	StartedAt       int64  `json:"started_at"` // epoch milliseconds
	CompletedAt     int64  `json:"completed_at"`

	ImportedNodes       int `json:"imported_nodes"` // memories, closed ones too
	ImportedEdges       int `json:"imported_edges"` // links between them
	CreatedWorlds       int `json:"created_worlds"`
	CreatedEntities     int `json:"created_entities"`
	ContradictionsFound int `json:"contradictions_found"`

	// Projects has the project of each user, if each got one.
	Projects map[string]string `json:"projects,omitzero"`

	ImportedNodeIDs    []string    `json:"imported_node_ids"`
	ImportedEdgeIDs    []string    `json:"imported_edge_ids"`
	CreatedWorldIDs    []string    `json:"created_world_ids"`
	CreatedEntityIDs   []string    `json:"created_entity_ids"`
	DetectedDuplicates []Duplicate `json:"detected_duplicates"`
	SkippedRecords     []Skip      `json:"skipped_records"`
	// Errors are the links that were left out, and the values that were mended or could not be read.
	Errors          []string `json:"errors"`
	BenchmarkResult Verdict  `json:"benchmark_result"`

	unlisted int // errors past the limit
}

// Duplicate is a record that another stands for.
type Duplicate struct {
	DuplicateID string `json:"duplicate_id"`
	CanonicalID string `json:"canonical_id"`
	Reason      string `json:"reason"`
}

// Skip is a record that became no memory.
type Skip struct {
	RecordID string `json:"record_id"`
	Reason   string `json:"reason"`
	Detail   string `json:"detail,omitzero"`
}

// The reasons for a Skip and for a Duplicate.
const (
	invalidJSON     = "invalid_json"
	recordNotObject = "record_not_object"
	missingContent  = "missing_content"
	contentTooLarge = "content_too_large"
	unknownGarbage  = "unknown_garbage"
	ingestFailed    = "ingest_failed"
	sameContent     = "normalized_content_match"
)

// Verdict is the outcome of the closing checks.
type Verdict struct {
	Passed bool    `json:"passed"`
	Checks []Check `json:"checks"`
}

// Check is one closing check.
type Check struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	Detail string `json:"detail"`
}

func newReport(source, project string, started time.Time) *Report {
	return &Report{
		SourcePath: source, DestinationPath: project, StartedAt: started.UnixMilli(),
		ImportedNodeIDs: []string{}, ImportedEdgeIDs: []string{}, CreatedWorldIDs: []string{}, CreatedEntityIDs: []string{},
		DetectedDuplicates: []Duplicate{}, SkippedRecords: []Skip{}, Errors: []string{},
	}
}

func (r *Report) warn(format string, args ...any) {
	if len(r.Errors) < limits.warnings {
		r.Errors = append(r.Errors, fmt.Sprintf(format, args...))
	} else {
		r.unlisted++
	}
}

// close completes the report. It passes only if there are checks and all pass.
func (r *Report) close(checks ...Check) *Report {
	if r.unlisted > 0 {
		r.Errors = append(r.Errors, fmt.Sprintf("and %d more", r.unlisted))
	}
	r.ImportedNodes, r.ImportedEdges, r.CreatedWorlds = len(r.ImportedNodeIDs), len(r.ImportedEdgeIDs), len(r.CreatedWorldIDs)
	r.BenchmarkResult = Verdict{Passed: len(checks) > 0, Checks: append([]Check{}, checks...)}
	for _, c := range checks {
		r.BenchmarkResult.Passed = r.BenchmarkResult.Passed && c.Passed
	}
	r.CompletedAt = time.Now().UnixMilli()
	return r
}
