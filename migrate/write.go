package migrate

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kith/kith/client"
	"github.com/kith/kith/models"
)

// writer carries a Plan out.
type writer struct {
	*Plan
	client *client.Client
	// present has the memories that an earlier run stored, and refused those that the server would not take.
	present, refused map[placed]bool
	faults           int // see limits.faults
}

// Write sends the plan to the server, and then checks what arrived. If the
// destination is refused there is no report. If writing breaks off, the error
// comes with a report that has not passed.
func (p *Plan) Write(ctx context.Context, c *client.Client) (*Report, error) {
	w := &writer{Plan: p, client: c, present: map[placed]bool{}, refused: map[placed]bool{}}
	for _, project := range p.projects {
		if err := w.admit(ctx, c.Project(project)); err != nil {
			return nil, err
		}
	}
	steps := []func(context.Context) error{w.writeEntities, w.writeMemories, w.writeLinks}
	if p.report.SourceFormat == formatKith {
		steps = []func(context.Context) error{w.restore}
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			err = fmt.Errorf("the migration is not complete: %w; run it again with --resume", err)
			p.report.warn("%v", err)
			return p.report.close(), err
		}
	}
	if err := p.list(ctx, w.refused); err != nil {
		return p.report.close(), err
	}
	return p.report.close(w.check(ctx)...), nil
}

func (w *writer) restore(ctx context.Context) error {
	if len(w.present) == w.memories { // an import is all or nothing
		return nil
	}
	w.Progress("Restoring", 0, w.memories)
	_, err := w.client.Project(w.To).Import(ctx, textOf(ctx, w.file)())
	return err
}

// writeEntities goes first, so that the memories find their names and aliases.
func (w *writer) writeEntities(ctx context.Context) error {
	done := 0
	for _, name := range w.projects {
		project := w.client.Project(name)
		err := w.spool.entities(ctx, name, func(e models.NewEntity) error {
			done++
			w.Progress("Creating entities", done, 0)
			return salvage(w, []models.NewEntity{e}, func([]models.NewEntity) error {
				_, err := project.CreateEntity(ctx, e)
				return err
			}, func(_ models.NewEntity, err error) { w.report.warn("entity %q: left out: %v", e.Name, err) })
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// writeMemories sends one batch at a time, to keep their order, while the next is being read.
func (w *writer) writeMemories(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	batches := make(chan []entry)
	group.Go(func() error {
		defer close(batches)
		return w.batch(ctx, batches)
	})
	group.Go(func() error {
		done := len(w.present)
		w.Progress("Writing", done, w.memories)
		for batch := range batches {
			send := func(entries []entry) error { return w.remember(ctx, entries) }
			if err := salvage(w, batch, send, func(e entry, err error) { w.refuse(e, err.Error()) }); err != nil {
				return err
			}
			done += len(batch)
			w.Progress("Writing", done, w.memories)
		}
		return nil
	})
	return group.Wait()
}

func (w *writer) batch(ctx context.Context, batches chan<- []entry) error {
	var (
		batch []entry
		bytes int
	)
	flush := func() {
		if len(batch) > 0 {
			select {
			case batches <- batch:
			case <-ctx.Done():
			}
		}
		batch, bytes = nil, 0
	}
	err := w.spool.entries(ctx, func(e entry, size int) error {
		if w.present[placed{e.project, e.memory.ID}] {
			return nil
		}
		if len(batch) == limits.batch || bytes+size > limits.batchBytes || len(batch) > 0 && batch[0].project != e.project {
			flush()
		}
		if e.at == undated {
			e.memory.ObservedAt = models.At(w.now)
			if e.closed && e.memory.ValidTo == "" {
				e.memory.ValidTo = models.At(w.now.Add(time.Millisecond))
			}
		}
		batch, bytes = append(batch, e), bytes+size
		return nil
	})
	if err != nil {
		return err
	}
	flush()
	return ctx.Err()
}

func (w *writer) remember(ctx context.Context, entries []entry) error {
	project := w.client.Project(entries[0].project)
	memories := make([]models.NewMemory, len(entries))
	for i, e := range entries {
		memories[i] = e.memory
	}
	reply, err := project.Remember(ctx, memories...)
	if len(entries) == 1 && models.CodeOf(err) == models.Conflicting {
		// The last batch of a killed run may land after this run has looked, with that run's time of import.
		if stored, _ := project.Memory(ctx, memories[0].ID); stored.Text == memories[0].Text {
			return nil
		}
	}
	for i, m := range reply.Memories {
		if m.Forgotten && i < len(entries) {
			w.refuse(entries[i], "it was forgotten in this project, and stays so")
		}
	}
	return err
}

func (w *writer) refuse(e entry, why string) {
	w.refused[placed{e.project, e.memory.ID}] = true
	w.report.SkippedRecords = append(w.report.SkippedRecords, Skip{e.sourceID, ingestFailed, why})
}

func (w *writer) writeLinks(ctx context.Context) error {
	var batch []plannedLink
	send := func(planned []plannedLink) error {
		links := make([]models.Link, len(planned))
		for i, l := range planned {
			links[i] = l.Link
		}
		if err := w.client.Project(planned[0].project).Link(ctx, links...); err != nil {
			return err
		}
		for _, l := range planned {
			w.report.ImportedEdgeIDs = append(w.report.ImportedEdgeIDs, l.id)
		}
		w.Progress("Linking", len(w.report.ImportedEdgeIDs), 0)
		return nil
	}
	flush := func() error {
		defer func() { batch = nil }()
		return salvage(w, batch, send, func(l plannedLink, err error) { w.report.warn("link %s: left out: %v", l.id, err) })
	}
	err := w.links(ctx, w.refused, func(l plannedLink) (err error) {
		if len(batch) == limits.batch || len(batch) > 0 && batch[0].project != l.project {
			err = flush()
		}
		batch = append(batch, l)
		return err
	})
	if err != nil {
		return err
	}
	return flush()
}

// salvage sends a batch that the server takes whole or not at all. If it is
// refused, its halves are tried in order, until the items to blame stand alone.
// It fails only for a cause that no item is to blame for.
func salvage[T any](w *writer, items []T, send func([]T) error, blame func(T, error)) error {
	if len(items) == 0 {
		return nil
	}
	err := send(items)
	refusal, answered := errors.AsType[*models.Error](err)
	if !answered {
		w.faults = 0
		return err
	}
	switch refusal.Code {
	case models.Unauthorized, models.Forbidden, models.Overloaded, models.Unavailable:
		return err
	case models.Internal:
		if len(items) == 1 {
			w.faults++
		}
		if w.faults == limits.faults {
			return err
		}
	}
	if len(items) == 1 {
		blame(items[0], err)
		return nil
	}
	if err := salvage(w, items[:len(items)/2], send, blame); err != nil {
		return err
	}
	return salvage(w, items[len(items)/2:], send, blame)
}
