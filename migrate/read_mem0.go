package migrate

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/kith/kith/models"
)

// mem0Reader reads Mem0's memories, hosted or open source, and its graph's relations.
type mem0Reader struct {
	emit           emit
	found, counted int // the memories in the file, and those that its pages say there are
	// A relation names no user. It is held back until it is known whether the file has only one.
	relations [][3]string
	user      string
	several   bool
}

func isMem0(f fields, in section) bool {
	if in == inRelations {
		return f.has("relationship") && f.has("source")
	}
	_, ok := f.get("memory").(string)
	return ok
}

func (r *mem0Reader) read(f fields, in section) {
	if in == inRelations {
		r.relations = append(r.relations, [3]string{f.peek("source"), f.peek("relationship"), f.peek("target", "destination")})
		return
	}
	if user := userOf(f); r.found == 0 {
		r.user = user
	} else if user != r.user {
		r.several = true
	}
	r.found++

	f.set("text", f.take("memory"))
	if !f.has("tags") {
		f.set("tags", f.get("categories"))
		f.drop("categories")
	}
	if last := f.get("expiration_date"); last != nil {
		// The memory holds through its last day. What is no date is left for the cleaner to report.
		if day, err := parseTime(last); err == nil && day.Equal(day.Truncate(24*time.Hour)) && !day.IsZero() {
			last = string(models.At(day.AddDate(0, 0, 1)))
		}
		f.set("valid_to", last)
		f.drop("expiration_date")
	}
	r.emit(draft{fields: f, given: models.NewMemory{Conversation: fitName(f.peek("run_id"))}})
}

func (r *mem0Reader) page(f fields) {
	count, _ := strconv.Atoi(f.peek("count"))
	r.counted = max(r.counted, count)
}

func (r *mem0Reader) finish() {
	if r.found > 0 && r.found < r.counted {
		r.emit(warnf("the file has %d of the %d memories that its pages count: append the other pages to it", r.found, r.counted))
	}
	for _, relation := range r.relations {
		f := fieldsOf(map[string]any{"id": "mem0:" + digest(relation[:]...)})
		if !r.several {
			f.set("user_id", r.user)
		}
		d := statement(f, r.name(relation[0]), relation[1], r.name(relation[2]))
		for i := range d.given.Facts {
			d.given.Facts[i].Also = true // the graph holds them all at once, in no order
		}
		r.emit(d)
	}
}

// name undoes the graph's spelling: new_york, and user_id:_mira for the user.
func (r *mem0Reader) name(node string) string {
	node = strings.TrimPrefix(node, "user_id:_")
	if !r.several && strings.EqualFold(node, cmp.Or(r.user, "user_id")) {
		return models.UserName
	}
	return strings.TrimSpace(strings.ReplaceAll(node, "_", " "))
}
