package models

import (
	"encoding/json"
	"strings"
	"time"
)

// The built-in entity types. Any other lower-case word is a type too.
const (
	Person       = "person"
	Organization = "organization"
	Place        = "place"
	ProjectType  = "project"
	Tool         = "tool"
	Concept      = "concept"
	Pet          = "pet"
	Value        = "value"   // an attribute's value: never merged, nor searched for in text
	Unknown      = "unknown" // fits every other type
)

// UserName is the name of a project's own user, who speaks when a user message has no speaker.
const UserName = "user"

// Ref names an entity.
type Ref struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Type string `json:"type"`
}

// EntityStatus says whether an entity stands for itself.
type EntityStatus string

// The statuses of an entity.
const (
	Active            EntityStatus = "active"
	PendingResolution EntityStatus = "pending_resolution" // an ambiguous name that awaits a decision
	Archived          EntityStatus = "archived"           // merged into another
)

// Entity is one or more instances that applied merges have joined.
type Entity struct {
	Ref
	Status     EntityStatus `json:"status"`
	Aliases    []string     `json:"aliases"`
	Keys       []string     `json:"keys"`
	Instances  []Instance   `json:"instances"`
	MergedInto string       `json:"merged_into,omitzero"`
}

// Instance is one identity as it was first met.
type Instance struct {
	ID          string          `json:"id"`
	EntityID    string          `json:"entity_id"`
	Name        string          `json:"name"`
	Type        string          `json:"type"`
	Aliases     []string        `json:"aliases"`
	Status      EntityStatus    `json:"status"`
	CreatedFrom string          `json:"created_from" doc:"The memory that first named it, if one did."`
	Metadata    json.RawMessage `json:"metadata"`
	CreatedAt   time.Time       `json:"created_at"`
	UpdatedAt   time.Time       `json:"updated_at"`
}

// NewEntity describes an entity that a memory names, or one to create.
type NewEntity struct {
	Name    string   `json:"name"`
	Type    string   `json:"type,omitzero"`
	Key     string   `json:"key,omitzero" doc:"The caller's own id for it, such as crm:7. It keeps namesakes apart."`
	Aliases []string `json:"aliases,omitzero"`
}

// EntityPatch changes an entity. Empty fields change nothing.
type EntityPatch struct {
	Name          string   `json:"name,omitzero"`
	Type          string   `json:"type,omitzero"`
	AddAliases    []string `json:"add_aliases,omitzero"`
	RemoveAliases []string `json:"remove_aliases,omitzero"`
}

// Split moves an entity's mentions in some memories to a new entity.
type Split struct {
	MemoryIDs []string `json:"memory_ids"`
	Name      string   `json:"name,omitzero"`
}

// EntityFilter selects entities. Every field that is set must match.
type EntityFilter struct {
	Name   string `query:"name" doc:"Any alias, exact after folding case and accents."`
	Search string `query:"q" doc:"Words, or beginnings of words, in any alias."`
	Type   string `query:"type"`
	Key    string `query:"key"`
}

// EntityPage is one page of entities.
type EntityPage struct {
	Entities   []Entity `json:"entities"`
	NextCursor string   `json:"next_cursor"`
}

// Profile is an entity with its strongest facts, in both directions, and associations.
type Profile struct {
	Entity
	Facts     []Fact        `json:"facts"`
	History   []Fact        `json:"history"`
	Related   []Association `json:"related"`
	Truncated bool          `json:"truncated,omitzero" doc:"It has more facts: page through them at /facts."`
}

// Association is an entity that is named together with another.
type Association struct {
	Ref
	Weight float64 `json:"weight"`
}

// Neighborhood is the part of the graph around an entity.
type Neighborhood struct {
	Entities   []Ref  `json:"entities"`
	Facts      []Fact `json:"facts"`
	NextCursor string `json:"next_cursor"`
}

// TypeName gives every spelling of an entity type one form.
func TypeName(s string) string {
	if s = strings.ToLower(strings.TrimSpace(s)); s == "organisation" {
		return Organization
	}
	return s
}
