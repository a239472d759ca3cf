package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kith/kith/migrate/schema"
)

type schemaSteps struct {
	Steps []schema.Step `json:"steps"`
}

func schemaCommand(a *app) *cobra.Command {
	var dry bool
	run := func(apply bool) runFunc {
		return func(cmd *cobra.Command, _ []string) error {
			return a.withDatabase(cmd.Context(), func(d database) error {
				if apply && !dry {
					if _, err := schema.Apply(cmd.Context(), d.store); err != nil {
						return err
					}
				}
				steps, err := schema.Status(cmd.Context(), d.store)
				if err != nil {
					return err
				}
				return report(a, schemaSteps{steps}, func(p *printer, s schemaSteps) { showSchema(p, s.Steps, dry) })
			})
		}
	}
	cmd := &cobra.Command{
		Use:   "schema",
		Short: "Show which schema steps the database has, and apply the rest",
		Long:  "Show which schema steps the database has, and apply the rest.\n\nThis needs no kith server. A server applies the pending steps when it starts.",
		Args:  cobra.NoArgs,
		RunE:  run(false),
	}
	cmd.PersistentFlags().BoolVar(&dry, "dry-run", false, "print the pending statements, and run none")
	cmd.AddCommand(
		&cobra.Command{Use: "status", Short: "List the steps, applied and pending", Args: cobra.NoArgs, RunE: run(false)},
		&cobra.Command{Use: "apply", Short: "Apply the pending steps", Args: cobra.NoArgs, RunE: run(true)})
	return cmd
}

func pendingSteps(steps []schema.Step) []schema.Step {
	return slices.DeleteFunc(slices.Clone(steps), func(s schema.Step) bool { return !s.AppliedAt.IsZero() })
}

func showSchema(p *printer, steps []schema.Step, statements bool) {
	var rows []row
	for _, s := range steps {
		state := p.yellow("pending")
		if !s.AppliedAt.IsZero() {
			state = p.green("applied " + day(s.AppliedAt))
		}
		rows = append(rows, row{s.Number, s.Name, state})
	}
	p.table("", rows)

	pending := pendingSteps(steps)
	if len(pending) == 0 {
		p.line("\nThe schema is up to date.")
		return
	}
	for _, s := range pending {
		if statements {
			p.heading("// " + s.Name)
			p.write(strings.Join(s.Statements, ";\n") + ";\n") // kith's own text
		}
	}
	p.line("\nNothing was changed. `kith schema apply` applies %s.", count(len(pending), "pending step"))
}
