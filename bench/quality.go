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
	var top int
	cmd := &cobra.Command{
		Use:   "quality --locomo PATH",
		Short: "Measure how much of the evidence for LoCoMo's questions recall finds",
		Long: "Loads each dialogue into a project of its own on a running server, recalls for each question, " +
			"and drops the project. KITH_API_KEY, if set, is sent as the key.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dialogues, err := readLoCoMo(path)
			if err != nil {
				return err
			}
			c := client.New(url, client.WithAPIKey(os.Getenv("KITH_API_KEY")))
			found := shares{}
			for i, d := range dialogues {
				cmd.PrintErrf("dialogue %d of %d: %d turns, %d questions\n", i+1, len(dialogues), len(d.memories), len(d.questions))
				if err := found.measure(cmd.Context(), c.Project("bench-"+strings.ToLower(rand.Text())), d, top); err != nil {
					return err
				}
			}
			found.print(cmd.OutOrStdout(), top)
			return nil
		},
	}
	cmd.Flags().StringVar(&path, "locomo", "", "LoCoMo's published JSON, locomo10.json")
	cmd.Flags().StringVar(&url, "url", cmp.Or(os.Getenv("KITH_URL"), "http://127.0.0.1:7411"), "the server")
	cmd.Flags().IntVar(&top, "top", 10, "memories to recall for each question")
	cobra.CheckErr(cmd.MarkFlagRequired("locomo"))
	return cmd
}

// shares holds, by category, the share of each question's evidence that was recalled.
type shares map[int][]float64

func (s shares) measure(ctx context.Context, p *client.Project, d dialogue, top int) (err error) {
	if err := load(ctx, p, d.memories[:1]); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.Drop(context.WithoutCancel(ctx))) }()
	if err := load(ctx, p, d.memories[1:]); err != nil {
		return err
	}
	for _, q := range d.questions {
		recalled, err := p.Recall(ctx, models.Recall{Query: q.Text, Limit: top})
		if err != nil {
			return err
		}
		hits := slices.DeleteFunc(recalled.Memories, func(m models.ScoredMemory) bool { return !slices.Contains(q.Evidence, m.ID) })
		s[q.Category] = append(s[q.Category], float64(len(hits))/float64(len(q.Evidence)))
	}
	return nil
}

func (s shares) print(w io.Writer, top int) {
	fmt.Fprintf(w, "%-12s %9s  evidence in the top %d\n", "", "questions", top)
	row := func(name string, found []float64) {
		sum := 0.0
		for _, share := range found {
			sum += share
		}
		fmt.Fprintf(w, "%-12s %9d  %.3f\n", name, len(found), sum/float64(len(found)))
	}
	var all []float64
	for _, category := range slices.Sorted(maps.Keys(s)) {
		row(categories[category], s[category])
		all = append(all, s[category]...)
	}
	row("all", all)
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
