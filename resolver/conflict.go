package resolver

import (
	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
)

// MarksAnother reports whether a text speaks of "another Sam" or "a different Sam".
func MarksAnother(s, givenName string) bool {
	key, tokens := text.Key(givenName), text.Tokens(s)
	for i := 1; i < len(tokens); i++ {
		if before := tokens[i-1]; tokens[i].Folded == key && others[before.Folded] && s[before.End:tokens[i].Start] == " " {
			return true
		}
	}
	return false
}

// Holder is one of the entities that share a name.
type Holder struct {
	ID          string
	InWorld     bool  // it has been mentioned in this world
	LastMention int64 // the arrival number of its last mention in this conversation; 0 if none
}

// Choose says which holder a shared name means. With no pinned policy it tries
// the world, then the conversation. It never guesses: a tie is undecided.
func Choose(pinned models.ConflictPolicy, holders []Holder) (id string, ok bool) {
	if len(holders) == 1 {
		return holders[0].ID, true
	}
	switch pinned {
	case "":
		if id, ok := leader(holders, inWorld); ok {
			return id, true
		}
		return leader(holders, lastMention)
	case models.PreferProjectContext:
		return leader(holders, inWorld)
	case models.PreferRecentMention:
		return leader(holders, lastMention)
	default:
		return "", false
	}
}

func inWorld(h Holder) int64 {
	if h.InWorld {
		return 1
	}
	return 0
}

func lastMention(h Holder) int64 { return h.LastMention }

// leader returns the holder whose score is above zero and above all others.
func leader(holders []Holder, score func(Holder) int64) (id string, ok bool) {
	var best int64
	for _, h := range holders {
		switch s := score(h); {
		case s > best:
			best, id, ok = s, h.ID, true
		case s == best:
			id, ok = "", false
		}
	}
	return id, ok
}
