package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kith/kith/client"
	"github.com/kith/kith/models"
)

func verifyCommand(a *app) *cobra.Command {
	var draft models.Draft
	cmd := &cobra.Command{
		Use:     "verify TEXT",
		Short:   "Check a draft against memory, claim by claim",
		Example: `  kith verify "Tom works at Northwind and Maya lives in Leeds."`,
		Args:    arguments(1, anyNumber),
		RunE: request(a, func(ctx context.Context, p *client.Project, args []string) (models.Verification, error) {
			draft.Text = strings.Join(args, " ")
			return p.Verify(ctx, draft)
		}, showVerification),
	}
	textFlag(cmd, &draft.Asker, "asker", `who "I" and "you" are`)
	return cmd
}

func showVerification(p *printer, v models.Verification) {
	if len(v.Claims) == 0 {
		p.line("kith read no claim in that.")
		return
	}
	paint := map[models.Verdict]func(any) styled{
		models.VerdictSupported: p.green, models.VerdictOutdated: p.yellow, models.VerdictContradicted: p.red,
	}
	supported := 0
	for _, c := range v.Claims {
		verdict, label := p.dim(c.Verdict), words(c.Predicate)
		if colour := paint[c.Verdict]; colour != nil {
			verdict = colour(c.Verdict)
		}
		if c.Negated {
			label = "not " + label
		}
		p.line("%s: %s", verdict, p.arrow(c.Subject, label, c.Object))
		if c.Verdict == models.VerdictSupported {
			supported++
		} else {
			p.facts("    ", c.Facts)
		}
	}
	p.line("\nMemory supports %d of %s.", supported, count(len(v.Claims), "claim"))
}
