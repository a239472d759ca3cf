package resolver

import (
	"slices"
	"strings"
)

// History is what a project remembers of a pair.
type History struct {
	Related bool // a fact relates the two
	Refused bool // the pair was rejected, reverted or split
}

// Veto reports whether no stage may propose to join two parties, and why.
func Veto(a, b Party, h History) (reason string, vetoed bool) {
	reason = veto(a, b, readNames(a.Names), readNames(b.Names), h)
	return reason, reason != ""
}

func veto(a, b Party, as, bs []name, h History) string {
	switch {
	case !mergeable(a.Type, b.Type):
		return "types_differ"
	case KeysConflict(a.Keys, b.Keys):
		return "keys_differ"
	case marksDiffer(as, bs, func(n name) string { return n.generation }):
		return "generations_differ"
	case marksDiffer(as, bs, func(n name) string { return n.numbers }):
		return "numbers_differ"
	case h.Related:
		return "related_by_a_fact"
	case h.Refused:
		return "refused_before"
	}
	return ""
}

// marksDiffer reports whether both sides have a name with a mark, and no mark in common.
func marksDiffer(as, bs []name, mark func(name) string) bool {
	differ := false
	for _, a := range as {
		for _, b := range bs {
			if mark(a) == "" || mark(b) == "" {
				continue
			}
			if mark(a) == mark(b) {
				return false
			}
			differ = true
		}
	}
	return differ
}

// KeysConflict reports whether two sets of callers' keys name different things:
// both have keys with some prefix, and none of those in common. The prefix ends
// at the first colon; keys without one share the empty prefix.
func KeysConflict(a, b []string) bool {
	for _, key := range a {
		inPrefix := func(other string) bool { return keyPrefix(other) == keyPrefix(key) }
		shared := func(other string) bool { return inPrefix(other) && slices.Contains(a, other) }
		if slices.ContainsFunc(b, inPrefix) && !slices.ContainsFunc(b, shared) {
			return true
		}
	}
	return false
}

func keyPrefix(key string) string { return key[:max(0, strings.IndexByte(key, ':'))] }
