package migrate

import (
	"context"
	"errors"
	"fmt"

	"github.com/kith/kith/client"
	"github.com/kith/kith/models"
)

// The closing checks.
const (
	graphIntegrity = "graph_integrity"
	nodeHydration  = "node_hydration"
	nodeCount      = "node_count"
)

// check reads the destination back. A check that cannot read it fails.
func (w *writer) check(ctx context.Context) []Check {
	var checks []Check
	for _, c := range []struct {
		name string
		run  func(context.Context) (string, error)
	}{{graphIntegrity, w.checkGraph}, {nodeHydration, w.checkMemories}, {nodeCount, w.checkCount}} {
		w.Progress("Checking", len(checks), 3)
		detail, err := c.run(ctx)
		if err != nil {
			detail = err.Error()
		}
		checks = append(checks, Check{c.name, err == nil, detail})
	}
	w.Progress("Checking", len(checks), len(checks))
	return checks
}

// checkGraph has the server recompute each project, and notes its entities, links and contradictions.
func (w *writer) checkGraph(ctx context.Context) (string, error) {
	links := 0
	for _, name := range w.projects {
		project := w.client.Project(name)
		found, err := w.inventory(ctx, project)
		if err != nil {
			return "", err
		}
		links += found
		checkup, err := project.Check(ctx)
		if err != nil {
			return "", err
		}
		if checkup.Count > 0 {
			return "", fmt.Errorf("project %s differs from its record in %d places: see kith doctor", name, checkup.Count)
		}
	}
	if sent := len(w.report.ImportedEdgeIDs); links < sent {
		return "", fmt.Errorf("%d links were written, but %d are there", sent, links)
	}
	return "the graph is what its record gives", nil
}

func (w *writer) inventory(ctx context.Context, project *client.Project) (links int, _ error) {
	r := w.report
	for e, err := range entitiesOf(ctx, project) {
		if err != nil {
			return 0, err
		}
		r.CreatedEntityIDs, r.CreatedEntities = append(r.CreatedEntityIDs, e.ID), r.CreatedEntities+1
	}
	for _, err := range client.All(func(page models.Page) ([]models.Contradiction, string, error) {
		reply, err := project.Contradictions(ctx, page)
		return reply.Contradictions, reply.NextCursor, err
	}) {
		if err != nil {
			return 0, err
		}
		r.ContradictionsFound++
	}
	for l, err := range client.All(func(page models.Page) ([]models.Link, string, error) {
		reply, err := project.Links(ctx, "", page)
		return reply.Links, reply.NextCursor, err
	}) {
		if err != nil {
			return 0, err
		}
		if links++; r.SourceFormat == formatKith { // the server restored them
			r.ImportedEdgeIDs = append(r.ImportedEdgeIDs, linkID(l))
		}
	}
	return links, nil
}

// checkMemories reads every memory back, and compares its text with the source's.
func (w *writer) checkMemories(ctx context.Context) (string, error) {
	intact := 0
	for _, name := range w.projects {
		for m, err := range w.stored(ctx, w.client.Project(name)) {
			if err != nil {
				return "", err
			}
			found, _, err := w.spool.find(name, m)
			if err != nil {
				return "", err
			}
			if found {
				intact++
			}
		}
	}
	detail := fmt.Sprintf("%d of %d memories read back as they were sent", intact, len(w.report.ImportedNodeIDs))
	if intact != len(w.report.ImportedNodeIDs) {
		return "", errors.New(detail)
	}
	return detail, nil
}

func (w *writer) checkCount(ctx context.Context) (string, error) {
	held, imported := 0, len(w.report.ImportedNodeIDs)
	for _, name := range w.projects {
		stats, err := w.client.Project(name).Stats(ctx)
		if err != nil {
			return "", err
		}
		held += stats.Memories
	}
	switch {
	case imported == 0:
		return "", fmt.Errorf("nothing was imported from %d records: see skipped_records", w.records)
	case held != imported:
		return "", fmt.Errorf("%d memories were imported, but %d are there", imported, held)
	}
	return fmt.Sprintf("%d memories were imported, and are there", imported), nil
}
