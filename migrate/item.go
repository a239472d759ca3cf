package migrate

import (
	"fmt"
	"strings"

	"github.com/kith/kith/models"
)

// An item is what a reader finds: a draft, a link, an entity, a Skip, a warning or an exported memory.
type item any

// emit takes a reader's items, in the order of the file.
type emit func(item)

// draft is a record before it is cleaned.
type draft struct {
	// fields has the record under the names that the cleaner knows.
	fields fields
	// given has what the format says outright: a role, a kind, entities, facts.
	given models.NewMemory
	// sectored records fall back on their sector for a world, and on their words for a kind.
	sectored bool
	// distinct tells apart records whose text is the same.
	distinct string
	// unordered records are members of a set, so a repeat is always a duplicate.
	unordered bool
}

// link joins two records, which it names by their ids in the source.
type link struct {
	id, user, from, to string
	kind               models.LinkType
}

type entity struct {
	user string
	models.NewEntity
}

// warning is a line for the report's errors.
type warning string

func warnf(format string, args ...any) warning { return warning(fmt.Sprintf(format, args...)) }

// statement drafts the memory of one fact. f has its id, user and times.
func statement(f fields, subject, predicate, object string) draft {
	d := draft{fields: f, given: models.NewMemory{Kind: models.Semantic}, unordered: true}
	f.drop("text", "content", "segment")
	predicate = models.PredicateName(predicate)
	if subject == "" || predicate == "" || object == "" {
		return d // without text, which the cleaner reports
	}
	f.set("text", strings.TrimSuffix(subject+" "+strings.ReplaceAll(predicate, "_", " ")+" "+object, ".")+".")
	if strings.EqualFold(subject, models.UserName) {
		subject = "I" // the record's own user, not the project's
	}
	d.given.Facts = []models.NewFact{{Subject: subject, Predicate: predicate, Object: object}}
	return d
}
