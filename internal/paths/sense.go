package paths

import (
	"context"
	"slices"
	"strings"

	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
)

// Sense is what the facts make of a text that need not be a question about them.
type Sense struct {
	// Answers are those of Ask, if the vocabulary knows most of the words.
	Answers []models.Answer
	// Relative is otherwise the last word of the first such phrase as "my sister's son", with whom it means.
	Relative Name
}

// Understand reads a recall's query. It leaves the graph alone unless that is a plain question or names a relative.
func (f Finder) Understand(ctx context.Context, q Question) (Sense, error) {
	if plain := slices.DeleteFunc(f.Vocabulary.readingsOf(q), func(r *reading) bool { return !r.isPlain(f.Vocabulary) }); len(plain) > 0 {
		reply, err := f.reply(ctx, plain)
		return Sense{Answers: reply.Answers}, err
	}
	start, relative, ok := f.Vocabulary.findRelative(q)
	if !ok {
		return Sense{}, nil
	}
	// Spaces keep the names where they are.
	phrase := Question{Text: strings.Repeat(" ", start) + q.Text[start:relative.End], Asker: q.Asker}
	phrase.Names = slices.DeleteFunc(slices.Clone(q.Names), func(n Name) bool { return n.Start != start || n.End > relative.Start })
	reply, err := f.Ask(ctx, phrase)
	if len(reply.Answers) <= limits.relatives {
		for _, a := range reply.Answers {
			relative.Entities = append(relative.Entities, a.Entity)
		}
	}
	return Sense{Relative: relative}, err
}

// findRelative returns where the first phrase for an unnamed relative starts, and its last word.
func (v *Vocabulary) findRelative(q Question) (start int, last Name, ok bool) {
	tokens := text.Tokens(q.Text)
	for i, t := range tokens {
		at := i + 1
		if owner := slices.IndexFunc(q.Names, func(n Name) bool { return n.End == t.End }); owner >= 0 && at < len(tokens) && tokens[at].Folded == "s" {
			start, at = q.Names[owner].Start, at+1
		} else if start = t.Start; !english.Classes[selfs][t.Folded] {
			continue
		}
		for n := v.kinAt(tokens[at:]); n > 0; n = v.kinAt(tokens[at:]) {
			last, ok = Name{Start: tokens[at].Start, End: tokens[at+n-1].End}, true
			if at += n; at == len(tokens) || tokens[at].Folded != "s" {
				break
			}
			at++
		}
		if ok {
			named := slices.ContainsFunc(q.Names, func(n Name) bool { return n.End > last.Start && n.Start <= last.End+len(", ") })
			return start, last, !named
		}
	}
	return 0, Name{}, false
}

// kinAt returns how many of the first tokens are a word for a relative.
func (v *Vocabulary) kinAt(tokens []text.Token) int {
	for n := min(len(tokens), limits.phrase); n > 0; n-- {
		if _, ok := v.kin[rootOfTokens(tokens[:n])]; ok && !english.Classes[article][tokens[n-1].Folded] {
			return n
		}
	}
	return 0
}
