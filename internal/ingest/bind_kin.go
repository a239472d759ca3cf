package ingest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kith/kith/internal/extract"
	"github.com/kith/kith/internal/names"
	"github.com/kith/kith/internal/project"
	"github.com/kith/kith/internal/record"
	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
)

// possessive joins the name of a placeholder: "Sam's mother".
const possessive = "'s "

// relative binds "my mum": to the one person who is that, or else to a placeholder.
func (b *binder) relative(ctx context.Context, m extract.Mention) (string, error) {
	kin, _ := b.tx.Ontology.Kin(m.Kin)
	anchor, _ := b.tx.Names.Holding(b.bound[m.Of])
	ties, err := b.ties(ctx, anchor, kin)
	if err != nil {
		return "", err
	}
	meant := slices.DeleteFunc(ties, func(t project.Tie) bool { return !t.Meant })
	for _, t := range meant {
		// A mention goes to the placeholder, if there is one, so that it goes home when a merge is reverted.
		i := slices.IndexFunc(t.Members, func(i record.Instance) bool { return i.Form == record.Placeholder })
		member := t.Members[max(i, 0)]
		sameTalk := nameless(t.Entity) && member.Conversation != "" && member.Conversation == b.memory.Conversation
		if sameTalk || (!kin.Several && (len(meant) == 1 || nameless(t.Entity))) {
			return member.ID, nil
		}
	}
	return b.create(record.Instance{
		Name: anchor.Name + possessive + kin.Name, Type: cmp.Or(m.Type, models.Person), Form: record.Placeholder, Conversation: b.memory.Conversation,
	}).ID, nil
}

// introduced binds "my sister Ana". The relation tells namesakes apart, a bare
// name with another relation may be another person, and a placeholder gets its name.
func (b *binder) introduced(ctx context.Context, m extract.Mention, holders []names.Holder) (string, error) {
	kin, _ := b.tx.Ontology.Kin(m.Kin)
	anchor, _ := b.tx.Names.Holding(b.bound[m.Of])
	ties, err := b.ties(ctx, anchor, kin)
	if err != nil {
		return "", err
	}
	if instance := b.knownAs(m, holders, ties); instance != "" {
		return instance, nil
	}

	strangers := slices.DeleteFunc(slices.Clone(holders), func(h names.Holder) bool {
		return h.ID == anchor.ID || (bare(m.Name) && slices.ContainsFunc(ties, func(t project.Tie) bool { return t.ID == h.ID }))
	})
	var instance string
	if len(strangers) < len(holders) {
		instance = b.undecided(m.Name, m.Type, holders).ID
	} else {
		instance = b.among(m.Name, m.Type, holders)
	}

	meant := slices.DeleteFunc(ties, func(t project.Tie) bool { return !t.Meant })
	if len(meant) == 1 && nameless(meant[0].Entity) && !kin.Several {
		placeholder := record.FounderID(meant[0].ID)
		b.memory.Note(record.Mention{Instance: placeholder})
		b.stated(placeholder, instance)
	}
	return instance, nil
}

// knownAs returns the instance of the relative who has both the mention's relation and its name.
func (b *binder) knownAs(m extract.Mention, holders []names.Holder, ties []project.Tie) string {
	for _, t := range ties {
		if !t.Akin {
			continue
		}
		for _, member := range t.Members { // an undecided one too: its relation finds it
			if slices.ContainsFunc(member.Aliases, func(alias string) bool { return text.Key(alias) == text.Key(m.Name) }) {
				return member.ID
			}
		}
		if i := slices.IndexFunc(holders, func(h names.Holder) bool { return h.ID == t.ID }); i >= 0 {
			if len(holders) > 1 {
				return holders[i].Instance
			}
			return b.among(m.Name, m.Type, holders)
		}
	}
	return ""
}

// ties returns the anchor's relatives when the memory was observed, with those that this write has added.
func (b *binder) ties(ctx context.Context, anchor record.Entity, kin models.Kin) ([]project.Tie, error) {
	if err := b.tx.Flush(ctx); err != nil {
		return nil, err
	}
	return b.tx.Ties(ctx, anchor, kin, b.memory.ObservedAt)
}

func nameless(e record.Entity) bool {
	return !slices.ContainsFunc(e.Members, func(i record.Instance) bool { return i.Form != record.Placeholder })
}

// placeholderKin returns the kin for which e stands in, if it has no name.
func placeholderKin(e record.Entity) string {
	if i := strings.LastIndex(e.Name, possessive); i >= 0 && nameless(e) {
		return e.Name[i+len(possessive):]
	}
	return ""
}
