package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kith/kith/client"
	"github.com/kith/kith/models"
)

func qualityCommand() *cobra.Command {
	var path, url string
	run := qualityRun{found: map[int][]float64{}}
	cmd := &cobra.Command{
		Use:   "quality --locomo PATH",
		Short: "Measure how much of the evidence for LoCoMo's questions recall finds",
		Long: "Loads each dialogue into a project of its own on a running server, recalls for each question, " +
			"and drops the project. KITH_API_KEY, if set, is sent as the key.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if run.top < 1 || run.top > models.MaxRecall {
				return fmt.Errorf("--top is %d: give 1 to %d", run.top, models.MaxRecall)
			}
			dialogues, err := readLoCoMo(path)
			if err != nil {
				return err
			}
			c := client.New(url, client.WithAPIKey(os.Getenv("KITH_API_KEY")))
			for i, d := range dialogues {
				cmd.PrintErrf("dialogue %d of %d: %d turns, %d questions\n", i+1, len(dialogues), len(d.memories), len(d.questions))
				if err := run.measure(cmd.Context(), c.Project("bench-"+strings.ToLower(rand.Text())), d); err != nil {
					return err
				}
			}
			run.print(cmd.OutOrStdout())
			return nil
		},
	}
	cmd.Flags().StringVar(&path, "locomo", "", "LoCoMo's published JSON, locomo10.json")
	cmd.Flags().StringVar(&url, "url", cmp.Or(os.Getenv("KITH_URL"), "http://127.0.0.1:7411"), "the server")
	cmd.Flags().IntVar(&run.top, "top", 10, "memories to recall for each question")
	cmd.Flags().BoolVar(&run.signals, "signals", false, "also measure what each part of the score adds")
	cobra.CheckErr(cmd.MarkFlagRequired("locomo"))
	return cmd
}

// qualityRun is one run's settings and results.
type qualityRun struct {
	top     int
	signals bool
	// found holds, by category, the share of each question's evidence that was recalled.
	found map[int][]float64
	pools pools
}

func (r *qualityRun) measure(ctx context.Context, p *client.Project, d dialogue) (err error) {
	// There is a project to drop only once a write has made it.
	if err := load(ctx, p, d.memories[:1]); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.Drop(context.WithoutCancel(ctx))) }()
	if err := load(ctx, p, d.memories[1:]); err != nil {
		return err
	}
	for _, q := range d.questions {
		recalled, err := p.Recall(ctx, models.Recall{Query: q.Text, Limit: r.top})
		if err != nil {
			return err
		}
		hits := slices.DeleteFunc(recalled.Memories, func(m models.ScoredMemory) bool { return !slices.Contains(q.Evidence, m.ID) })
		r.found[q.Category] = append(r.found[q.Category], float64(len(hits))/float64(len(q.Evidence)))
		if r.signals {
			if recalled, err = p.Recall(ctx, models.Recall{Query: q.Text, Limit: models.MaxRecall, MaxTokens: 1}); err != nil {
				return err
			}
			r.pools = append(r.pools, poolOf(recalled.Memories, q.Evidence))
		}
	}
	return nil
}

func (r *qualityRun) print(w io.Writer) {
	fmt.Fprintf(w, "%-12s %9s  evidence in the top %d\n", "", "questions", r.top)
	row := func(name string, found []float64) {
		sum := 0.0
		for _, share := range found {
			sum += share
		}
		fmt.Fprintf(w, "%-12s %9d  %.3f\n", name, len(found), sum/float64(len(found)))
	}
	var all []float64
	for _, category := range slices.Sorted(maps.Keys(r.found)) {
		row(categories[category], r.found[category])
		all = append(all, r.found[category]...)
	}
	row("all", all)
	if r.signals {
		r.pools.print(w, r.top)
	}
}

// load stores memories in batches, one after another, as an application would.
func load(ctx context.Context, p *client.Project, memories []models.NewMemory) error {
	for batch := range slices.Chunk(memories, 500) {
		if _, err := p.Remember(ctx, batch...); err != nil {
			return err
		}
	}
	return nil
}
