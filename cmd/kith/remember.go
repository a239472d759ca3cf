package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/kith/kith/client"
	"github.com/kith/kith/migrate"
	"github.com/kith/kith/models"
)

// batchLimits keeps each request of a long file brief, and well under the API's limits.
var batchLimits = struct{ memories, bytes int }{memories: 250, bytes: 4 << 20}

func rememberCommand(a *app) *cobra.Command {
	var (
		m            models.NewMemory
		file, source string
	)
	cmd := &cobra.Command{
		Use:   "remember [TEXT]",
		Short: "Remember a message, or the notes in a file",
		Long: `Remember a message, or the notes in a file or on standard input.

A file is plain text or Markdown (a memory for each paragraph or list item), or a
chat transcript in JSON or JSON Lines. Remembering it again adds only what is new.`,
		Example: `  kith remember "My sister Maya lives in Leeds."
  kith remember --speaker Maya --at 2024-09 "I moved to York."
  kith remember --file notes.md --world work`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if source != "" {
				m.Source = &models.Source{ID: source}
			}
			switch text := strings.Join(args, " "); {
			case file != "" && text != "":
				return errors.New("give a text or --file, not both")
			case file == "" && len(args) == 0 && isTerminal(a.stdin):
				return errors.New(`nothing to remember: write kith remember "TEXT", or name a file with --file`)
			case len(args) == 0 || text == "-":
				return a.rememberFile(cmd.Context(), cmp.Or(file, "-"), m)
			default:
				m.Text = text
				return request(a, func(ctx context.Context, p *client.Project, _ []string) (models.Remembered, error) {
					r, err := p.Remember(ctx, m)
					if refusal, ok := errors.AsType[*models.Error](err); ok {
						refusal.Message = strings.TrimPrefix(refusal.Message, "memories[0].") // the user sent no list
					}
					return r, err
				}, showRemembered)(cmd, args)
			}
		},
	}
	cmd.Flags().StringVarP(&file, "file", "f", "", "`file` of notes, or - for standard input")
	textFlag(cmd, &m.Speaker, "speaker", `who "I" is`)
	textFlag(cmd, &m.Role, "role", "who produced it", models.RoleUser, models.RoleAssistant, models.RoleTool, models.RoleSystem)
	textFlag(cmd, &m.ObservedAt, "at", "`date` on which it was said (default now)")
	textFlag(cmd, &m.ValidTo, "until", "`date` on which it expires")
	textFlag(cmd, &m.Conversation, "conversation", "conversation that it belongs to")
	textFlag(cmd, &m.World, "world", "scope that it belongs to, such as work/apollo")
	textFlag(cmd, &m.Kind, "kind", "its kind", kinds...)
	textFlag(cmd, &source, "source", "`id` of the document or system that it came from")
	textFlag(cmd, &m.ID, "id", "your own `id` for it, which makes the command safe to repeat")
	textFlag(cmd, &m.Replaces, "replaces", "`id` of a memory that it corrects")
	cmd.Flags().StringArrayVar(&m.Tags, "tag", nil, "a tag; may be repeated")
	cmd.Flags().BoolVar(&m.Authoritative, "authoritative", false, "trust it on facts as the user's own word")
	return cmd
}

func showRemembered(p *printer, r models.Remembered) {
	for _, m := range r.Memories {
		switch {
		case m.Forgotten:
			p.line("%s was forgotten, and stays so.", m.ID)
		case !m.Created:
			p.line("Already remembered as %s.", m.ID)
		default:
			p.line("Remembered as %s.", m.ID)
		}
		p.facts("  ", m.Facts)
		if m.Created && len(m.Facts) == 0 {
			p.line("  %s", p.dim("kith read no fact in it; recall will still find it."))
		}
	}
	showRaised(p, r.Merges)
}

// showRaised tells of the merges that a write applied, and of those that it left for review.
func showRaised(p *printer, candidates []models.Candidate) {
	for _, c := range candidates {
		switch c.Status {
		case models.Applied:
			p.line("  “%s” is taken to be “%s”. %s", c.SourceName, c.TargetName, p.dim("If not: kith merges revert "+c.ID))
		case models.Pending, models.Approved:
			p.line("  Is “%s” the same as “%s”? %s", c.SourceName, c.TargetName, p.dim("Decide: kith merges show "+c.ID))
		}
	}
}

// rememberFile remembers every note that can be read, and then reports the others.
func (a *app) rememberFile(ctx context.Context, name string, defaults models.NewMemory) error {
	if defaults.ID != "" || defaults.Replaces != "" {
		return errors.New("--id and --replaces go with one text, not with a file of notes")
	}
	r, err := a.open(name)
	if err != nil {
		return err
	}
	defer r.Close()
	notes, unread := migrate.ReadNotes(name, r)
	if len(notes) == 0 {
		return cmp.Or(unread, errors.New("there are no notes to remember"))
	}
	for i := range notes {
		notes[i] = withDefaults(notes[i], defaults)
	}
	p, err := a.project(ctx)
	if err != nil {
		return err
	}
	all, err := a.rememberAll(ctx, p, notes)
	if err != nil {
		return fmt.Errorf("%w\n%d of %s are remembered; running the command again adds only the rest", err, len(all.Memories), count(len(notes), "note"))
	}
	return errors.Join(report(a, all, showNotes), unread)
}

// withDefaults fills what a note does not say itself from the flags.
// The same words from another speaker, or in another world, are another memory.
func withDefaults(m, d models.NewMemory) models.NewMemory {
	if !reflect.ValueOf(d).IsZero() {
		flags, _ := json.Marshal(d) // it holds only strings
		m.ID += fmt.Sprintf("-%.4x", sha256.Sum256(flags))
	}
	m.Role = cmp.Or(m.Role, d.Role)
	if m.Role == "" || m.Role == models.RoleUser || m.Role == d.Role {
		m.Speaker = cmp.Or(m.Speaker, d.Speaker) // the assistant in a transcript is someone else
	}
	m.ObservedAt = cmp.Or(m.ObservedAt, d.ObservedAt)
	m.ValidTo = cmp.Or(m.ValidTo, d.ValidTo)
	m.World = cmp.Or(m.World, d.World)
	m.Kind = cmp.Or(m.Kind, d.Kind)
	// ReadNotes names these two after the file, so a flag knows better.
	m.Conversation = cmp.Or(d.Conversation, m.Conversation)
	m.Source = cmp.Or(d.Source, m.Source)
	m.Tags = append(m.Tags, d.Tags...)
	m.Authoritative = m.Authoritative || d.Authoritative
	return m
}

func (a *app) rememberAll(ctx context.Context, p *client.Project, notes []models.NewMemory) (models.Remembered, error) {
	all := models.Remembered{Merges: []models.Candidate{}}
	bar := progressbar.NewOptions(len(notes),
		progressbar.OptionSetWriter(a.err.w),
		progressbar.OptionSetVisibility(isTerminal(a.err.w) && len(notes) > batchLimits.memories),
		progressbar.OptionShowCount(),
		progressbar.OptionClearOnFinish())
	for len(notes) > 0 {
		n := 0
		for size := 0; n < min(len(notes), batchLimits.memories) && size < batchLimits.bytes; n++ {
			size += len(notes[n].Text) + len(notes[n].Metadata)
		}
		r, err := p.Remember(ctx, notes[:n]...)
		if err != nil {
			_ = bar.Clear()
			return all, err
		}
		all.Memories, all.Merges = append(all.Memories, r.Memories...), append(all.Merges, r.Merges...)
		notes = notes[n:]
		_ = bar.Add(n)
	}
	return all, nil
}

func showNotes(p *printer, r models.Remembered) {
	const listed = 20 // of facts or merges; more are better read through their own commands
	var facts []models.Fact
	created, seen := 0, map[string]bool{}
	for _, m := range r.Memories {
		if !m.Created {
			continue
		}
		created++
		for _, f := range m.Facts {
			if !seen[f.ID] {
				seen[f.ID], facts = true, append(facts, f)
			}
		}
	}
	if created == 0 {
		p.line("Nothing new in %s.", count(len(r.Memories), "note"))
		return
	}
	p.line("Remembered %s, with %s.", count(created, "new note"), count(len(facts), "fact"))
	if len(facts) <= listed {
		p.facts("  ", facts)
	}
	if len(r.Merges) <= listed {
		showRaised(p, r.Merges)
	} else {
		p.line("They raised %s: see `kith merges --status all`.", count(len(r.Merges), "merge"))
	}
}
