package migrate

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/kith/kith/models"
)

// placed is a memory's id in its project.
type placed struct{ project, id string }

// summarise notes the projects to write to, and reports the duplicates and the ids that had to change.
func (p *Plan) summarise(ctx context.Context) error {
	var (
		project, user, id, sourceID string
		memories, largest           int
	)
	if p.PerUser {
		p.report.Projects = map[string]string{}
	}
	counts := p.spool.each(ctx, `SELECT project, max(user), count(*), max(size) FROM records WHERE canonical IS NULL GROUP BY project ORDER BY project`,
		[]any{&project, &user, &memories, &largest}, func() error {
			p.projects, p.memories, p.largest = append(p.projects, project), p.memories+memories, max(p.largest, largest)
			if p.PerUser {
				p.report.Projects[user] = project
			}
			return nil
		})
	duplicates := p.spool.each(ctx, `SELECT copy.source_id, kept.id FROM records copy JOIN records kept ON kept.seq = copy.canonical ORDER BY copy.seq`,
		[]any{&sourceID, &id}, func() error {
			p.report.DetectedDuplicates = append(p.report.DetectedDuplicates, Duplicate{sourceID, id, sameContent})
			return nil
		})
	renamed := p.spool.each(ctx, `SELECT source_id, id FROM records WHERE id <> source_id AND canonical IS NULL ORDER BY seq`,
		[]any{&sourceID, &id}, func() error {
			p.report.warn("record %s: imported as %s, as its id is taken or unfit", fitName(sourceID), id)
			return nil
		})
	return errors.Join(counts, duplicates, renamed)
}

// list reports the memories, less those that the server refused, and their worlds.
func (p *Plan) list(ctx context.Context, refused map[placed]bool) error {
	var (
		m      placed
		world  string
		worlds = map[string]bool{}
	)
	err := p.spool.each(ctx, `SELECT project, id, world FROM records WHERE canonical IS NULL ORDER BY project, at, seq`,
		[]any{&m.project, &m.id, &world}, func() error {
			if !refused[m] {
				p.report.ImportedNodeIDs, worlds[world] = append(p.report.ImportedNodeIDs, m.id), true
			}
			return nil
		})
	delete(worlds, "")
	p.report.CreatedWorldIDs = append(p.report.CreatedWorldIDs, slices.Sorted(maps.Keys(worlds))...)
	return err
}

type plannedLink struct {
	project, id string
	models.Link
}

// linkID names, for the report, a link that had no id.
func linkID(l models.Link) string { return fmt.Sprintf("%s:%s:%s", l.From, l.Type, l.To) }

// A link to a duplicate goes to the record that stands for it.
const plannedLinks = `SELECT min(links.rowid), links.id, from_id, to_id, type, a.project, a.id, b.project, b.id FROM links
	LEFT JOIN records a ON a.seq = (SELECT coalesce(canonical, seq) FROM records WHERE seq = from_seq)
	LEFT JOIN records b ON b.seq = (SELECT coalesce(canonical, seq) FROM records WHERE seq = to_seq)
	GROUP BY coalesce(a.seq, from_id), coalesce(b.seq, to_id), type ORDER BY a.project, 1`

// links visits the distinct links that can be made, project by project, and reports the others.
func (p *Plan) links(ctx context.Context, refused map[placed]bool, visit func(plannedLink) error) error {
	var (
		l                        link
		aProject, a, bProject, b sql.NullString
	)
	return p.spool.each(ctx, plannedLinks, []any{new(int), &l.id, &l.from, &l.to, &l.kind, &aProject, &a, &bProject, &b}, func() error {
		from, to := placed{aProject.String, a.String}, placed{bProject.String, b.String}
		var fault string
		switch {
		case l.from == "" || l.to == "":
			fault = "it lacks an end"
		case !a.Valid || refused[from]:
			fault = "record " + fitName(l.from) + " was not imported"
		case !b.Valid || refused[to]:
			fault = "record " + fitName(l.to) + " was not imported"
		case from == to:
			fault = "it joins a memory to itself"
		case from.project != to.project:
			fault = "it joins two users' projects"
		default:
			made := models.Link{From: from.id, To: to.id, Type: l.kind}
			return visit(plannedLink{from.project, cmp.Or(l.id, linkID(made)), made})
		}
		p.report.warn("link %s from %q to %q: left out, as %s", l.kind, fitName(l.from), fitName(l.to), fault)
		return nil
	})
}
