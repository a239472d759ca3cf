package ingest

import (
	"cmp"
	"context"
	"slices"

	"github.com/kith/kith/internal/extract"
	"github.com/kith/kith/internal/names"
	"github.com/kith/kith/internal/project"
	"github.com/kith/kith/internal/record"
	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
	"github.com/kith/kith/resolver"
)

// relative binds "my mum": to the one person who is that, or else to a placeholder.
func (b *binder) relative(ctx context.Context, place int) (string, error) {
	m := b.reading.Mentions[place]
	kin, _ := b.tx.Ontology.Kin(m.Kin)
	anchor := b.entityAt(m.Of)
	ties, err := b.ties(ctx, anchor, kin)
	if err != nil {
		return "", err
	}
	meant := slices.DeleteFunc(ties, func(t project.Tie) bool { return !t.Meant })
	for _, t := range meant {
		// A mention goes to the placeholder, if there is one, so that it goes home when a merge is reverted.
		i := slices.IndexFunc(t.Members, func(i record.Instance) bool { return i.Form == record.Placeholder })
		member := t.Members[max(i, 0)]
		sameTalk := names.Nameless(t.Entity) && member.Conversation != "" && member.Conversation == b.memory.Conversation
		if sameTalk || (!kin.Several && (len(meant) == 1 || names.Nameless(t.Entity))) {
			return member.ID, nil
		}
	}
	return b.create(record.Instance{
		Name: names.Describe(anchor.Name, kin.Name), Type: cmp.Or(m.Type, models.Person), Form: record.Placeholder, Conversation: b.memory.Conversation,
	}).ID, nil
}

// introduced binds "my sister Ana". The relation tells namesakes apart, a bare
// name with another relation may be another person, and a relative gets a name, or a fuller one.
func (b *binder) introduced(ctx context.Context, m extract.Mention, place int, holders []names.Holder) (string, error) {
	kin, _ := b.tx.Ontology.Kin(m.Kin)
	anchor := b.entityAt(m.Of)
	ties, err := b.ties(ctx, anchor, kin)
	if err != nil {
		return "", err
	}
	if instance := b.knownAs(m, holders, ties); instance != "" {
		return instance, nil
	}

	doubtful, err := b.knownOtherwise(ctx, m, holders, ties)
	if err != nil {
		return "", err
	}
	var instance string
	if doubtful {
		instance = b.undecided(m.Name, m.Type, holders).ID
	} else {
		instance = b.among(m.Name, m.Type, holders)
	}

	given := resolver.GivenName(m.Name)
	shorter := slices.DeleteFunc(slices.Clone(ties), func(t project.Tie) bool { return !t.Akin || given == "" || text.Key(t.Name) != given })
	meant := slices.DeleteFunc(ties, func(t project.Tie) bool { return !t.Meant })
	switch {
	case len(shorter) == 1:
		b.nameRelative(shorter[0].Entity, instance)
	case len(meant) == 1 && names.Nameless(meant[0].Entity) && !kin.Several && b.onlyOfItsKin(place):
		b.nameRelative(meant[0].Entity, instance)
	}
	return instance, nil
}

// knownOtherwise reports whether a holder of an introduced name has another
// relation, so that this may be a namesake.
func (b *binder) knownOtherwise(ctx context.Context, m extract.Mention, holders []names.Holder, ties []project.Tie) (bool, error) {
	anchor := b.entityAt(m.Of)
	for _, h := range holders {
		inThisText := slices.ContainsFunc(b.bound, func(instance string) bool { return b.tx.Names.EntityOf(instance) == h.ID })
		if h.ID == anchor.ID || bare(m.Name) && (tied(ties, h) || inThisText && h.Whole) {
			return true, nil
		}
	}
	if len(holders) != 1 || !bare(m.Name) || b.reading.Mentions[m.Of].Form != extract.Speaker || speaks(holders[0].Entity) || b.inConversation(holders[0].Entity) {
		return false, nil
	}
	// Oda's "my sister Ana" says nothing of Pell's, unless Oda and Pell are related too.
	theirs, err := b.ties(ctx, holders[0].Entity, models.Kin{})
	return slices.ContainsFunc(theirs, func(t project.Tie) bool {
		return speaks(t.Entity) && !slices.ContainsFunc(ties, func(mine project.Tie) bool { return mine.ID == t.ID })
	}), err
}

// onlyOfItsKin reports whether the text gives a mention's relation to nobody else, as "my sisters Maya and Ines" does.
func (b *binder) onlyOfItsKin(place int) bool {
	m := b.reading.Mentions[place]
	for i, other := range b.reading.Mentions {
		if i != place && other.Form == extract.Named && other.Kin == m.Kin && other.Of == m.Of {
			return false
		}
	}
	return true
}

// nameByClaims gives a nameless relative the name that a plain claim has in
// the one place that they fill: "my husband", and then "I am married to Luc".
func (b *binder) nameByClaims(ctx context.Context) error {
	for _, c := range b.reading.Claims {
		p := b.tx.Predicate(c.Predicate)
		if p.Cardinality != models.One || c.Ended || c.Denied || c.Also || !c.From.IsZero() || !c.To.IsZero() {
			continue
		}
		if err := b.nameByClaim(ctx, p, c.Subject, c.Object, c.ObjectKin); err != nil {
			return err
		}
		if p.Symmetric {
			if err := b.nameByClaim(ctx, p, c.Object, c.Subject, c.SubjectKin); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *binder) nameByClaim(ctx context.Context, p models.Predicate, anchor, named int, word string) error {
	if m := b.reading.Mentions[named]; m.Form == extract.Relative || m.Kin != "" && m.Of == anchor {
		return nil // it was bound by its relation
	}
	for _, relative := range b.tx.Names.NamelessKin(b.entityAt(anchor)) {
		kin, _ := b.tx.Ontology.Kin(placeholderKin(relative))
		if kin.Predicate != p.Name || relative.ID == b.entityAt(named).ID {
			continue
		}
		if said, ok := b.tx.Ontology.Kin(word); ok {
			kin = said
		}
		ties, err := b.ties(ctx, b.entityAt(anchor), kin)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(ties, func(t project.Tie) bool { return t.ID == relative.ID && t.Meant }) {
			b.nameRelative(relative, b.bound[named])
		}
	}
	return nil
}

// nameRelative suggests that a relative is the instance. Their relation is how the memory mentions them.
func (b *binder) nameRelative(relative record.Entity, instance string) {
	founder := record.FounderID(relative.ID)
	b.memory.Note(record.Mention{Instance: founder})
	b.stated(founder, instance)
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

func tied(ties []project.Tie, h names.Holder) bool {
	return slices.ContainsFunc(ties, func(t project.Tie) bool { return t.ID == h.ID })
}

func speaks(e record.Entity) bool {
	return slices.ContainsFunc(e.Members, func(i record.Instance) bool { return i.Speaker != "" })
}

// inConversation reports whether the memory's conversation has mentioned e.
func (b *binder) inConversation(e record.Entity) bool {
	for _, member := range e.Members {
		for doc := range b.tx.Mentioning(member.ID) {
			if doc.Conversation != "" && doc.Conversation == b.memory.Conversation {
				return true
			}
		}
	}
	return false
}

// placeholderKin returns the kin for which e stands in, if it has no name.
func placeholderKin(e record.Entity) string {
	if _, kin := names.Described(e.Name); names.Nameless(e) {
		return kin
	}
	return ""
}
