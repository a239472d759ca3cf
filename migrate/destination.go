package migrate

import (
	"context"
	"fmt"
	"iter"

	"github.com/kith/kith/client"
	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
)

// admit refuses a project that holds anything or, to resume, anything that is not from this source.
func (w *writer) admit(ctx context.Context, project *client.Project) error {
	stats, err := project.Stats(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("look into project %s: %w", project.Name(), err)
	case stats.Memories == 0 && stats.Entities == 0:
		return nil
	case !w.Resume:
		return fmt.Errorf("project %s is not empty (%d memories, %d entities): name another, or finish a migration of this file with --resume",
			project.Name(), stats.Memories, stats.Entities)
	case stats.Memories == 0:
		return w.admitEntities(ctx, project)
	}
	for m, err := range w.stored(ctx, project) {
		if err != nil {
			return err
		}
		found, dateless, err := w.spool.find(project.Name(), m)
		if err != nil {
			return err
		}
		if !found {
			return foreign(project, "memory", m.ID)
		}
		if dateless {
			w.now = m.ObservedAt // the import began with the earlier run
		}
		w.present[placed{project.Name(), m.ID}] = true
		w.Progress("Comparing", len(w.present), 0)
	}
	if w.report.SourceFormat == formatKith && len(w.present) < w.memories {
		return fmt.Errorf("project %s holds only a part of this export, which is restored whole: name an empty project", project.Name())
	}
	return nil
}

// admitEntities judges a project whose migration may have stopped before its first memory.
func (w *writer) admitEntities(ctx context.Context, project *client.Project) error {
	planned := map[string]bool{}
	err := w.spool.entities(ctx, project.Name(), func(e models.NewEntity) error {
		planned[text.Key(e.Name)] = true
		return nil
	})
	if err != nil {
		return err
	}
	for e, err := range entitiesOf(ctx, project) {
		if err != nil {
			return err
		}
		if !planned[text.Key(e.Name)] {
			return foreign(project, "entity", e.Name)
		}
	}
	return nil
}

func foreign(project *client.Project, what, name string) error {
	return fmt.Errorf("cannot resume: project %s holds %s %q, which this file does not give: name an empty project", project.Name(), what, name)
}

// stored yields a project's memories, in pages that are small if the source's memories are large.
func (w *writer) stored(ctx context.Context, project *client.Project) iter.Seq2[models.Memory, error] {
	return client.All(func(page models.Page) ([]models.Memory, string, error) {
		page.Limit = min(page.Limit, max(1, limits.pageBytes/(w.largest+1)))
		r, err := project.Memories(ctx, models.MemoryFilter{}, page)
		return r.Memories, r.NextCursor, err
	})
}

func entitiesOf(ctx context.Context, project *client.Project) iter.Seq2[models.Entity, error] {
	return client.All(func(page models.Page) ([]models.Entity, string, error) {
		r, err := project.Entities(ctx, models.EntityFilter{}, page)
		return r.Entities, r.NextCursor, err
	})
}
