package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kith/kith/client"
	"github.com/kith/kith/models"
)

// story has fixed ids, so telling it again adds nothing.
var story = []models.NewMemory{
	{ID: "demo-1", ObservedAt: "2023-02-11", Text: "My sister Maya lives in Leeds."},
	{ID: "demo-2", ObservedAt: "2023-04-02", Text: "Maya's partner is Tom Reyes."},
	{ID: "demo-3", ObservedAt: "2023-05-20", Text: "Tom works at Northwind."},
	{ID: "demo-4", ObservedAt: "2024-01-15", Text: "I'm allergic to peanuts, and my favourite editor is Helix."},
	{ID: "demo-5", ObservedAt: "2024-09-03", Text: "Big news: Tom started a new job at Brightwater!"},
}

const (
	demoQuestion = "Where does my sister's partner work?"
	demoEarlier  = "2023-12"
	demoSubject  = "Tom"
)

// demoResults is what the demo found out.
type demoResults struct {
	Remembered models.Remembered `json:"remembered"`
	Now        models.Reply      `json:"now"`
	Changed    models.FactPage   `json:"changed"`
	Earlier    models.Reply      `json:"earlier"`
}

func demoCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: `Remember a short story in the project "demo", and ask about it`,
		Args:  cobra.NoArgs,
		PreRun: func(cmd *cobra.Command, _ []string) {
			if !cmd.Flags().Changed("project") {
				a.settings.Project = "demo" // never the project that the user keeps
			}
		},
		RunE: request(a, runDemo, func(p *printer, r demoResults) { showDemo(p, r, a.settings.Project) }),
	}
}

func runDemo(ctx context.Context, p *client.Project, _ []string) (r demoResults, err error) {
	if r.Remembered, err = p.Remember(ctx, story...); err != nil {
		return r, err
	}
	if slices.ContainsFunc(r.Remembered.Memories, func(m models.StoredMemory) bool { return m.Forgotten }) {
		return r, fmt.Errorf("part of the story was forgotten, and stays so: start afresh with `kith projects drop %s`", p.Name())
	}
	if r.Now, err = p.Ask(ctx, models.Question{Question: demoQuestion}); err != nil {
		return r, err
	}
	filter := models.FactFilter{Subject: demoSubject, Predicate: "works_at", Status: models.AnyStatus}
	if r.Changed, err = p.Facts(ctx, filter, models.Page{}); err != nil {
		return r, err
	}
	r.Earlier, err = p.Ask(ctx, models.Question{Question: demoQuestion, AsOf: demoEarlier})
	return r, err
}

func showDemo(p *printer, r demoResults, project string) {
	command := func(why, line string) {
		p.line("\n%s\n%s", p.dim("# "+why), p.bold(sprint("$ kith -p %s %s", project, line)))
	}
	p.heading("kith was told, in plain words:")
	for _, m := range story {
		p.line("  %s  %s", p.dim(m.ObservedAt), m.Text)
	}
	command("An answer that no single message holds", fmt.Sprintf("ask %q", demoQuestion))
	showReply(p, r.Now)
	command("A fact that changed", "facts "+demoSubject+" --predicate works_at --status all")
	showFactPage(p, r.Changed)
	command("The same question, as of an earlier date", fmt.Sprintf("ask --as-of %s %q", demoEarlier, demoQuestion))
	showReply(p, r.Earlier)

	p.heading("Now try your own:")
	p.line(`  kith remember "My friend Ana moved to Porto."`)
	p.line(`  kith ask "Where does Ana live?"`)
}
