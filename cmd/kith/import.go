package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/kith/kith/client"
	"github.com/kith/kith/models"
)

func importCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "import FILE",
		Short:   "Restore an export into an empty project",
		Long:    "Restore an export, verbatim, into an empty project. FILE may be - for standard input.\n\nFor another system's file, use `kith migrate`.",
		Example: "  kith import backup.jsonl --project restored",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := a.open(args[0])
			if err != nil {
				return err
			}
			defer r.Close()
			return request(a, func(ctx context.Context, p *client.Project, _ []string) (models.Stats, error) {
				return p.Import(ctx, r)
			}, func(p *printer, s models.Stats) {
				p.line("Restored %s into %s.", holdings(s), a.settings.Project)
			})(cmd, args)
		},
	}
}
