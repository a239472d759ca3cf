package resolver_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kith/kith/models"
	"github.com/kith/kith/resolver"
)

func TestJudge(t *testing.T) {
	type change func(*resolver.Case)
	types := func(source, target string) change {
		return func(c *resolver.Case) { c.SourceType, c.TargetType = source, target }
	}
	confidence := func(x float64) change { return func(c *resolver.Case) { c.Confidence = x } }
	noUser := func(c *resolver.Case) { c.UserMentioned = false }
	unmentioned := func(c *resolver.Case) { c.Mentioned, c.UserMentioned = false, false }
	for _, row := range []struct {
		want    string
		changes []change
	}{
		{"approved", nil},
		{"approved", []change{noUser, types(org, models.Unknown)}},
		{"approved", []change{types(person, models.Unknown), confidence(0.99)}},
		{"pending confidence_requires_review", []change{confidence(0.94)}},
		{"pending confidence_requires_review", []change{confidence(0.60)}},
		{"pending confidence_requires_review", []change{types(person, person), confidence(0.98)}},
		{"pending confidence_requires_review", []change{types(models.Unknown, models.Unknown), confidence(0.98)}},
		{"pending person_merge_requires_explicit_user_evidence", []change{types(models.Unknown, person), noUser, confidence(1)}},
		{"pending person_merge_requires_explicit_user_evidence", []change{types(person, person), unmentioned}},
		{"pending evidence_does_not_mention_entities", []change{unmentioned}},
		{"rejected confidence_below_minimum", []change{confidence(0.59), unmentioned}},
		{"rejected entity_type_mismatch", []change{types(org, person), confidence(0)}},
		{"rejected entity_type_mismatch", []change{types(models.Value, models.Value)}},
		{"rejected entity_type_mismatch", []change{types(models.Unknown, models.Value)}},
		{"rejected same_entity unknown_evidence", []change{func(c *resolver.Case) { c.SameEntity, c.UnknownEvidence = true, true }}},
		{"rejected project_boundary_violation", []change{types(org, person), func(c *resolver.Case) { c.Foreign = true }}},
	} {
		c := resolver.Case{SourceType: org, TargetType: org, Mentioned: true, UserMentioned: true, Confidence: 0.95}
		for _, apply := range row.changes {
			apply(&c)
		}
		status, reasons := resolver.DefaultThresholds().Judge(c)
		if got := strings.Join(append([]string{string(status)}, reasons...), " "); got != row.want || reasons == nil {
			t.Errorf("%+v: got %q, want %q", c, got, row.want)
		}
	}
}

func TestDecide(t *testing.T) {
	actions := []models.Action{models.Approve, models.Reject, models.Apply, models.Revert, models.Accept}
	for status, row := range map[models.CandidateStatus]string{
		models.Pending:  "approved rejected conflict conflict applied",
		models.Approved: "approved rejected applied  conflict applied",
		models.Rejected: "conflict rejected conflict conflict conflict",
		models.Applied:  "conflict conflict applied  reverted applied",
		models.Reverted: "conflict conflict applied  reverted applied",
	} {
		for i, want := range strings.Fields(row) {
			next, err := resolver.Decide(models.Candidate{ID: "m_1", Status: status, Version: 1}, actions[i], models.Decision{})
			got := string(next)
			if err != nil {
				got = string(models.CodeOf(err))
			}
			if got != want || err != nil && (next != status || strings.Contains(err.Error(), "%")) {
				t.Errorf("%s when %s: got %s, %v; want %s", actions[i], status, next, err, want)
			}
		}
	}
	if _, err := resolver.Decide(models.Candidate{}, "merge", models.Decision{}); models.CodeOf(err) != models.Invalid {
		t.Errorf("an unknown action gave %v", err)
	}
}

func TestDecideChecksTheVersion(t *testing.T) {
	applied := models.Candidate{ID: "m_1", Status: models.Applied, Version: 5}
	for _, c := range []struct {
		action  models.Action
		version int
		ok      bool
	}{
		{models.Revert, 5, true}, {models.Revert, 4, false}, {models.Revert, 6, false},
		{models.Apply, 5, true}, {models.Apply, 4, true}, {models.Apply, 3, false}, {models.Apply, 6, false},
		{models.Accept, 3, true}, {models.Accept, 2, false},
	} {
		if _, err := resolver.Decide(applied, c.action, models.Decision{Version: c.version}); (err == nil) != c.ok {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestRegroupFollowsTheOrderOfJoins(t *testing.T) {
	got := resolver.Regroup([]string{"a", "b", "c", "d"}, []resolver.Join{{"a", "b"}, {"a", "c"}, {"c", "b"}, {"d", "gone"}})
	if want := map[string]string{"a": "c", "b": "c", "c": "c", "d": "d"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRegroupAgreesWithRelabelling(t *testing.T) {
	instances := strings.Split("abcdefgh", "")
	rapid.Check(t, func(t *rapid.T) {
		one := rapid.SampledFrom(instances)
		joins := rapid.SliceOf(rapid.Custom(func(t *rapid.T) resolver.Join {
			return resolver.Join{Source: one.Draw(t, "source"), Target: one.Draw(t, "target")}
		})).Draw(t, "joins")
		roots := slices.Clone(instances)
		for _, j := range joins {
			from, to := roots[slices.Index(instances, j.Source)], roots[slices.Index(instances, j.Target)]
			roots = strings.Split(strings.ReplaceAll(strings.Join(roots, ""), from, to), "")
		}
		got := resolver.Regroup(instances, joins)
		for i, id := range instances {
			if got[id] != roots[i] {
				t.Fatalf("%s is under %s, want %s", id, got[id], roots[i])
			}
		}
	})
}

func TestChoose(t *testing.T) {
	split := []resolver.Holder{{ID: "here", InWorld: true, LastMention: 3}, {ID: "last", LastMention: 7}}
	bothHere := []resolver.Holder{{ID: "a", InWorld: true, LastMention: 3}, {ID: "last", InWorld: true, LastMention: 7}}
	for _, c := range []struct {
		pinned  models.ConflictPolicy
		holders []resolver.Holder
		want    string
	}{
		{"", split, "here"},
		{"", bothHere, "last"},
		{"", []resolver.Holder{{ID: "a"}, {ID: "b"}}, ""},
		{"", []resolver.Holder{{ID: "a", LastMention: 4}, {ID: "b", LastMention: 4}, {ID: "c", LastMention: 1}}, ""},
		{"", nil, ""},
		{models.PreferProjectContext, bothHere, ""},
		{models.PreferRecentMention, split, "last"},
		{models.RequireExplicit, split, ""},
		{models.RequireExplicit, split[:1], "here"},
	} {
		if got, ok := resolver.Choose(c.pinned, c.holders); got != c.want || ok != (c.want != "") {
			t.Errorf("%+v: got %q, %v", c, got, ok)
		}
	}
}

func TestTheLLMOnlyProposes(t *testing.T) {
	lax := resolver.Thresholds{Minimum: 0.6, Approve: 0.8, ApprovePerson: 0.9}
	for _, thresholds := range []resolver.Thresholds{resolver.DefaultThresholds(), lax} {
		for same, want := range map[bool]models.CandidateStatus{true: models.Pending, false: models.Rejected} {
			v := thresholds.Opinion(same, 1, "Why.")
			status, _ := thresholds.Judge(resolver.Case{SourceType: org, TargetType: org, Mentioned: true, Confidence: v.Confidence})
			if status != want || !slices.Contains(v.Reasons, "Why.") {
				t.Errorf("%+v under %+v is %s, want %s", v, thresholds, status, want)
			}
		}
	}
}
