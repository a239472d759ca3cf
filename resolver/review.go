package resolver

import (
	"fmt"
	"slices"

	"github.com/kith/kith/models"
)

var transitions = map[models.Action]struct {
	from  []models.CandidateStatus
	to    models.CandidateStatus
	steps int // the most by which it raises the version
}{
	models.Approve: {[]models.CandidateStatus{models.Pending}, models.Approved, 1},
	models.Reject:  {[]models.CandidateStatus{models.Pending, models.Approved}, models.Rejected, 1},
	models.Apply:   {[]models.CandidateStatus{models.Approved, models.Reverted}, models.Applied, 1},
	models.Revert:  {[]models.CandidateStatus{models.Applied}, models.Reverted, 1},
	models.Accept:  {[]models.CandidateStatus{models.Pending, models.Approved, models.Reverted}, models.Applied, 2},
}

// waysOut says what can be done with a candidate in each status. Its id is argument 1.
var waysOut = map[models.CandidateStatus]string{
	models.Pending:  "approve it first (kith merges accept %[1]s), or reject it",
	models.Approved: "apply it (kith merges accept %[1]s), or reject it",
	models.Applied:  "it can only be reverted (kith merges revert %[1]s)",
	models.Reverted: "it can only be applied again (kith merges accept %[1]s)",
	models.Rejected: "that is final for %[1]s; to join the two after all, propose a new merge",
}

// Decide returns the status to which an action takes a candidate. If that is
// the status it has, the action is a harmless repeat and nothing must change;
// a repeat may still carry the version that it was first sent with. A wrong
// state or a stale version is a models.Conflicting error.
func Decide(c models.Candidate, a models.Action, d models.Decision) (models.CandidateStatus, error) {
	t, ok := transitions[a]
	if !ok {
		return c.Status, models.Errorf(models.Invalid, "%.40q is no action on a merge: use approve, reject, apply, revert or accept", string(a))
	}
	repeat, oldest := c.Status == t.to, c.Version
	if repeat {
		oldest -= t.steps
	}
	if d.Version != 0 && (d.Version < oldest || d.Version > c.Version) {
		return c.Status, models.Errorf(models.Conflicting, "merge %s is %s at version %d, not %d: look at it again (kith merges show %[1]s), then decide",
			c.ID, c.Status, c.Version, d.Version)
	}
	if !repeat && !slices.Contains(t.from, c.Status) {
		return c.Status, models.Errorf(models.Conflicting, "merge %s is %s: %s", c.ID, c.Status, fmt.Sprintf(waysOut[c.Status], c.ID))
	}
	return t.to, nil
}

// Join is an applied merge, between the two instances that its candidate names.
type Join struct{ Source, Target string }

// Regroup replays joins in order, and maps each instance to the root instance
// of its entity. A join puts all that its source has been joined with under
// its target's root. One that names an instance not given is skipped.
func Regroup(instances []string, applied []Join) map[string]string {
	parent := make(map[string]string, len(instances))
	for _, id := range instances {
		parent[id] = id
	}
	root := func(id string) string {
		for parent[id] != id {
			parent[id] = parent[parent[id]]
			id = parent[id]
		}
		return id
	}
	for _, j := range applied {
		_, hasSource := parent[j.Source]
		_, hasTarget := parent[j.Target]
		if hasSource && hasTarget {
			source, target := root(j.Source), root(j.Target)
			parent[source] = target
		}
	}
	for _, id := range instances {
		parent[id] = root(id)
	}
	return parent
}
