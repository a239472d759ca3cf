package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kith/kith/client"
	"github.com/kith/kith/models"
)

// speed is one run of the speed benchmark.
type speed struct {
	size, samples, projects int
	duration                time.Duration
	parts                   []string
	binary, python          string
	graphiti                bool

	table
	say     func(format string, args ...any) // progress
	server  *server
	large   *client.Project
	data    *generator
	recalls map[int]float64 // kith's median at each size
}

// A part is one optional measurement, made once the large project is loaded.
type part struct {
	name    string
	measure func(*speed, context.Context) error
}

var parts = []part{
	{"readers", (*speed).beside}, {"restart", (*speed).restart}, {"projects", (*speed).crowd}, {"migrate", (*speed).migrate},
}

func speedCommand() *cobra.Command {
	var s speed
	var names []string
	for _, p := range parts {
		names = append(names, p.name)
	}
	cmd := &cobra.Command{
		Use:   "speed",
		Short: "Measure speed and memory through HTTP, on generated data",
		Long:  "Starts its own kith and Neo4j in a throwaway folder, and fails if a figure misses its target. The targets are for two cores.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if s.size < 1000 || s.samples < 1 || s.projects < 1 || s.duration <= 0 {
				return errors.New("give a --size of at least 1000, and a positive --samples, --projects and --duration")
			}
			for _, name := range s.parts {
				if !slices.Contains(names, name) {
					return fmt.Errorf("no part is named %q: choose among %s", name, strings.Join(names, ", "))
				}
			}
			s.out, s.say = cmd.OutOrStdout(), cmd.PrintErrf
			return s.run(cmd.Context())
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&s.size, "size", 100_000, "memories in the large project, which is also measured at a tenth of that")
	flags.IntVar(&s.samples, "samples", 200, "timed requests of each kind")
	flags.IntVar(&s.projects, "projects", 1000, "small projects beside the large one")
	flags.DurationVar(&s.duration, "duration", 15*time.Second, "how long the readers run beside the writer")
	flags.StringSliceVar(&s.parts, "parts", names, "what to measure besides loading and single requests")
	flags.StringVar(&s.binary, "kith", "bin/kith", "the program to measure")
	flags.BoolVar(&s.graphiti, "graphiti", false, "also time Graphiti's search on the same texts, LLM stages off")
	flags.StringVar(&s.python, "python", "python3", "a Python that has bench/requirements.txt installed, for --graphiti")
	return cmd
}

func (s *speed) run(ctx context.Context) (err error) {
	if err := s.checkPython(ctx); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "kith-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if s.server, err = newServer(s.binary, dir); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.server.stop()) }()
	s.say("starting kith and its Neo4j, on %d cores\n", runtime.NumCPU())
	if err := s.server.start(ctx); err != nil {
		return err
	}
	s.large, s.data, s.recalls = s.server.Project("large"), newGenerator(1), map[int]float64{}

	if err := s.grow(ctx); err != nil {
		return err
	}
	for _, p := range parts {
		if !slices.Contains(s.parts, p.name) {
			continue
		}
		if err := p.measure(s, ctx); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	if s.graphiti {
		if err := s.compare(ctx); err != nil {
			return fmt.Errorf("graphiti: %w", err)
		}
	}
	return s.err()
}

// request is a kind of request, with the median in milliseconds that it must not exceed.
type request struct {
	name   string
	target float64
	grows  bool // it may get slower with the project
	send   func() error
}

func (s *speed) requests(ctx context.Context) []request {
	return []request{
		{"recall", 15, false, func() error { return recall(ctx, s.large, s.data.say("query")) }},
		{"ask", 25, false, func() error {
			question := "Where does " + s.data.managed() + "'s manager work?"
			reply, err := s.large.Ask(ctx, models.Question{Question: question})
			return expect(len(reply.Answers) > 0, err, question)
		}},
		{"a hub's profile", 25, true, func() error {
			profile, err := s.large.Profile(ctx, hub)
			return expect(len(profile.Facts) > 0, err, hub)
		}},
		{"one write", 25, false, func() error { return load(ctx, s.large, s.data.memories(1)) }},
		{"one write at a hub", 25, false, func() error {
			return load(ctx, s.large, []models.NewMemory{worksAt(s.data.newPerson(), hub)})
		}},
	}
}

func recall(ctx context.Context, p *client.Project, query string) error {
	recalled, err := p.Recall(ctx, models.Recall{Query: query})
	return expect(len(recalled.Memories) > 0, err, query)
}

// expect keeps an empty reply from passing for a quick one.
func expect(found bool, err error, asked string) error {
	if err == nil && !found {
		return fmt.Errorf("kith found nothing for %q", asked)
	}
	return err
}

// grow loads the large project, and times single requests at a tenth of its size and at the whole.
func (s *speed) grow(ctx context.Context) error {
	before := map[string]float64{}
	for _, size := range []int{s.size / 10, s.size} {
		s.say("loading up to %d memories\n", size)
		memories := s.data.memories(max(1, size-s.data.made))
		start := time.Now()
		if err := load(ctx, s.large, memories); err != nil {
			return err
		}
		s.atLeast(fmt.Sprintf("bulk load up to %d: memories a second", size), float64(len(memories))/time.Since(start).Seconds(), 200)

		for _, r := range s.requests(ctx) {
			t, err := repeat(s.samples, r.send)
			if err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
			s.atMost(fmt.Sprintf("%s at %d: median ms", r.name, size), t.median(), r.target)
			s.atMost(fmt.Sprintf("%s at %d: 95th percentile ms", r.name, size), t.quantile(.95), 2.5*r.target)
			if size == s.size && !r.grows {
				s.atMost(r.name+": growth at ten times the size", t.median()/before[r.name], 2)
			}
			before[r.name] = t.median()
		}
		s.recalls[size] = before["recall"]
	}
	s.resident(fmt.Sprint("at ", s.size))
	return nil
}

// resident reports the memory of kith's own process, without Neo4j's.
func (s *speed) resident(when string) {
	m, err := memoryOf(s.server.process)
	if err != nil {
		s.say("not measured: %v\n", err)
		return
	}
	s.atMost("resident memory "+when+": MB", m.now, 600)
	s.note("resident memory "+when+": peak MB since the start", m.peak)
}
