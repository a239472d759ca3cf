package models

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// CheckName refuses a name, id or key that is blank or over MaxNameBytes. The error names the field.
func CheckName(field, s string) error { return CheckText(field, s, MaxNameBytes) }

// CheckOptionalName is CheckName for a field that may be left out.
func CheckOptionalName(field, s string) error {
	if s == "" {
		return nil
	}
	return CheckName(field, s)
}

// CheckText refuses a text that is blank or over a limit in bytes. The error names the field.
func CheckText(field, s string, limit int) error {
	switch {
	case len(s) > limit:
		return Errorf(TooLarge, "%s: has %d bytes, and the limit is %d: shorten it", field, len(s), limit)
	case strings.TrimSpace(s) == "":
		return Errorf(Invalid, "%s: is empty", field)
	}
	return nil
}

// CheckNames is CheckName for a list of up to limit names.
func CheckNames(field string, names []string, limit int) error {
	return checkEach(field, names, limit, func(s string, field string) error { return CheckName(field, s) })
}

// CheckIDs is CheckNames for a list that must not be empty.
func CheckIDs(field string, ids []string, limit int) error {
	if len(ids) == 0 {
		return Errorf(Invalid, "%s: is empty: give at least one", field)
	}
	return CheckNames(field, ids, limit)
}

func checkEach[T any](field string, items []T, limit int, check func(item T, field string) error) error {
	if len(items) > limit {
		return Errorf(TooLarge, "%s: has %d items, and the limit is %d: send them in parts", field, len(items), limit)
	}
	for i, item := range items {
		if err := check(item, fmt.Sprintf("%s[%d]", field, i)); err != nil {
			return err
		}
	}
	return nil
}

func checkDate(field string, d Date) error {
	if _, err := d.Period(); err != nil {
		return Errorf(Invalid, "%s: %v", field, err)
	}
	return nil
}

func checkShare(field string, share float64) error {
	if share >= 0 && share <= 1 {
		return nil
	}
	return Errorf(Invalid, "%s: %v is not between 0 and 1", field, share)
}

func checkOneOf[S ~string](field string, s S, allowed ...S) error {
	if s != "" && !slices.Contains(allowed, s) {
		return Errorf(Invalid, "%s: %.40q is not one of %v", field, s, allowed)
	}
	return nil
}

// TypeName gives every spelling of an entity type one form.
func TypeName(s string) string {
	if s = strings.ToLower(strings.TrimSpace(s)); s == "organisation" {
		return Organization
	}
	return s
}

// CheckBatch returns why the server would refuse to remember these, or nil.
func CheckBatch(memories []NewMemory) error {
	if len(memories) == 0 {
		return Errorf(Invalid, "memories: is empty: give at least one")
	}
	return checkEach("memories", memories, MaxBatch, NewMemory.Check)
}

// Check returns why the server would refuse m, or nil. Errors call it field.
func (m NewMemory) Check(field string) error {
	source := Source{ID: "none"}
	if m.Source != nil {
		source = *m.Source
	}
	return cmp.Or(
		CheckText(field+".text", m.Text, MaxTextBytes),
		CheckOptionalName(field+".id", m.ID),
		checkOneOf(field+".role", m.Role, RoleUser, RoleAssistant, RoleTool, RoleSystem),
		CheckOptionalName(field+".speaker", m.Speaker),
		CheckOptionalName(field+".conversation", m.Conversation),
		CheckOptionalName(field+".world", m.World),
		checkOneOf(field+".kind", m.Kind, Episodic, Semantic, Procedural, Emotional, Reflective),
		CheckNames(field+".tags", m.Tags, MaxPerMemory),
		checkMetadata(field+".metadata", m.Metadata),
		CheckName(field+".source.id", source.ID),
		CheckOptionalName(field+".source.kind", source.Kind),
		checkShare(field+".source.reliability", source.Reliability),
		checkDate(field+".observed_at", m.ObservedAt),
		checkDate(field+".valid_to", m.ValidTo),
		CheckOptionalName(field+".replaces", m.Replaces),
		checkEach(field+".entities", m.Entities, MaxPerMemory, NewEntity.Check),
		checkEach(field+".facts", m.Facts, MaxPerMemory, NewFact.check),
	)
}

func checkMetadata(field string, raw json.RawMessage) error {
	switch raw = bytes.TrimSpace(raw); {
	case len(raw) > MaxMetadataBytes:
		return Errorf(TooLarge, "%s: has %d bytes, and the limit is %d", field, len(raw), MaxMetadataBytes)
	case len(raw) > 0 && string(raw) != "null" && (raw[0] != '{' || !json.Valid(raw)):
		return Errorf(Invalid, "%s: is not a JSON object", field)
	}
	return nil
}

// Check returns why the server would refuse e, or nil. Errors call it field.
func (e NewEntity) Check(field string) error {
	return cmp.Or(
		CheckName(field+".name", e.Name), CheckOptionalName(field+".type", e.Type),
		CheckOptionalName(field+".key", e.Key), CheckNames(field+".aliases", e.Aliases, MaxPerMemory),
	)
}

func (f NewFact) check(field string) error {
	if err := cmp.Or(
		CheckName(field+".subject", f.Subject), CheckPredicate(field+".predicate", f.Predicate), CheckName(field+".object", f.Object),
		checkDate(field+".valid_from", f.ValidFrom), checkDate(field+".valid_to", f.ValidTo),
	); err != nil {
		return err
	}
	from, _ := f.ValidFrom.Period()
	if to, _ := f.ValidTo.Period(); !to.IsZero() && to.End().Before(from.Start) {
		return Errorf(Invalid, "%s.valid_to: is before valid_from", field)
	}
	return nil
}

// CheckPredicate refuses what cannot name a predicate. The error names the field.
func CheckPredicate(field, name string) error {
	if err := CheckName(field, name); err != nil || PredicateName(name) != "" {
		return err
	}
	return Errorf(Invalid, "%s: %q has no letter or digit: write one like works_at", field, name)
}

// CheckLinks returns why the server would refuse these links, or nil.
func CheckLinks(links []Link) error {
	if len(links) == 0 {
		return Errorf(Invalid, "links: is empty: give at least one")
	}
	return checkEach("links", links, MaxBatch, func(l Link, field string) error {
		if l.From == l.To {
			return Errorf(Invalid, "%s: joins a memory to itself", field)
		}
		return cmp.Or(
			CheckName(field+".from", l.From), CheckName(field+".to", l.To), CheckName(field+".type", string(l.Type)),
			checkOneOf(field+".type", l.Type, SameAs, Contradicts, Supersedes, Supports, DerivedFrom, Grounds, Contains, SemanticShift, RefersTo),
		)
	})
}
