package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kith/kith/client"
	"github.com/kith/kith/models"
)

func mergesCommand(a *app) *cobra.Command {
	cmd := listing("merges", "Review which names are one entity", func() *cobra.Command { return mergesListCommand(a) })
	cmd.AddCommand(
		&cobra.Command{
			Use:   "show ID",
			Short: "Show both sides, the evidence and what would change",
			Args:  arguments(1, 1),
			RunE: request(a, func(ctx context.Context, p *client.Project, args []string) (models.Preview, error) {
				return p.Preview(ctx, args[0])
			}, showPreview),
		},
		decideCommand(a, models.Accept, "Approve a merge and apply it"),
		decideCommand(a, models.Reject, "Reject a merge; the pair is not proposed again"),
		decideCommand(a, models.Revert, "Undo an applied merge"),
		proposeCommand(a), mergesLogCommand(a))
	return cmd
}

func mergesListCommand(a *app) *cobra.Command {
	const all models.CandidateStatus = "all"
	status := models.Pending
	var page models.Page
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List merge candidates: by default those that wait for review",
		Args:  cobra.NoArgs,
		RunE: request(a, func(ctx context.Context, p *client.Project, _ []string) (models.CandidatePage, error) {
			if status == all {
				return p.Merges(ctx, "", page)
			}
			return p.Merges(ctx, status, page)
		}, func(p *printer, page models.CandidatePage) {
			switch {
			case len(page.Merges) > 0:
				showCandidates(p, page)
			case status == all:
				p.line("No merges.")
			default:
				p.line("No %s merges. %s", status, p.dim("Add --status all for the others."))
			}
		}),
	}
	textFlag(cmd, &status, "status", "which candidates", models.Pending, models.Approved, models.Rejected, models.Applied, models.Reverted, all)
	pageFlags(cmd, &page)
	return cmd
}

func decideCommand(a *app, action models.Action, short string) *cobra.Command {
	var d models.Decision
	cmd := &cobra.Command{
		Use:   string(action) + " ID",
		Short: short,
		Args:  arguments(1, 1),
		RunE: request(a, func(ctx context.Context, p *client.Project, args []string) (models.Candidate, error) {
			return p.Decide(ctx, args[0], action, d)
		}, showOutcome),
	}
	textFlag(cmd, &d.Note, "note", "your reason, for the log")
	cmd.Flags().IntVar(&d.Version, "if-version", 0, "refuse if the candidate is no longer at this version")
	return cmd
}

func proposeCommand(a *app) *cobra.Command {
	var proposal models.Proposal
	cmd := &cobra.Command{
		Use:   "propose SOURCE TARGET",
		Short: "Propose that two entities are one, to be known by the target's name",
		Args:  arguments(2, 2),
		RunE: request(a, func(ctx context.Context, p *client.Project, args []string) (models.Candidate, error) {
			// Without --evidence, the newest memory of each side stands for it.
			ids, findEvidence := make([]string, 2), len(proposal.EvidenceIDs) == 0
			for i, name := range args {
				profile, err := p.Profile(ctx, name)
				if err != nil {
					return models.Candidate{}, err
				}
				if ids[i] = profile.ID; findEvidence {
					newest, err := p.Timeline(ctx, profile.ID, models.Page{Limit: 1})
					if err != nil {
						return models.Candidate{}, err
					}
					for _, m := range newest.Memories {
						proposal.EvidenceIDs = slices.Compact(append(proposal.EvidenceIDs, m.ID))
					}
				}
			}
			proposal.SourceID, proposal.TargetID = ids[0], ids[1]
			return p.Propose(ctx, proposal)
		}, showOutcome),
	}
	cmd.Flags().StringArrayVar(&proposal.EvidenceIDs, "evidence", nil, "`id` of a memory that shows it; may be repeated (default: the newest of each)")
	cmd.Flags().Float64Var(&proposal.Confidence, "confidence", 1, "how sure you are, from 0 to 1")
	return cmd
}

func mergesLogCommand(a *app) *cobra.Command {
	var page models.Page
	cmd := &cobra.Command{
		Use:   "log",
		Short: "List who decided what, oldest first",
		Args:  cobra.NoArgs,
		RunE: request(a, func(ctx context.Context, p *client.Project, _ []string) (models.ResolutionPage, error) {
			return p.Resolutions(ctx, page)
		}, func(p *printer, page models.ResolutionPage) {
			if len(page.Resolutions) == 0 {
				p.line("No decisions.")
			}
			var rows []row
			for _, r := range page.Resolutions {
				rows = append(rows, row{r.At.UTC().Format("2006-01-02 15:04"), r.Action, cmp.Or(r.CandidateID, r.EntityID), r.Actor, r.Note})
			}
			p.table("", rows)
			p.more(page.NextCursor)
		}),
	}
	pageFlags(cmd, &page)
	return cmd
}

func pair(p *printer, c models.Candidate) styled {
	return sprint("%s %s %s", cmp.Or(c.SourceName, c.SourceID), p.cyan("→"), cmp.Or(c.TargetName, c.TargetID))
}

func showCandidates(p *printer, page models.CandidatePage) {
	var rows []row
	for _, c := range page.Merges {
		rows = append(rows, row{c.ID, pair(p, c), c.Status, fmt.Sprintf("%.2f", c.Confidence), p.dim(words(strings.Join(c.Reasons, ", ")))})
	}
	p.table("", rows)
	p.line("\n%s", p.dim("`kith merges show ID` gives the evidence and the effect."))
	p.more(page.NextCursor)
}

// showOutcome says where a candidate now stands, and what can be done next.
func showOutcome(p *printer, c models.Candidate) {
	p.line("The merge %s is %s.", pair(p, c), p.bold(c.Status))
	if c.Status == models.Pending || c.Status == models.Rejected {
		for _, reason := range c.ReviewReasons {
			p.line("  %s", words(reason))
		}
	}
	showNextStep(p, c)
}

func showNextStep(p *printer, c models.Candidate) {
	switch c.Status {
	case models.Pending, models.Approved:
		p.line("%s", p.dim(fmt.Sprintf("Decide with `kith merges accept %s` or `kith merges reject %[1]s`.", c.ID)))
	case models.Applied:
		p.line("%s", p.dim(fmt.Sprintf("Undo it with `kith merges revert %s`.", c.ID)))
	case models.Reverted:
		p.line("%s", p.dim(fmt.Sprintf("Apply it again with `kith merges accept %s`.", c.ID)))
	}
}

func showPreview(p *printer, v models.Preview) {
	c := v.Candidate
	p.line("%s  %s, with confidence %.2f  %s", pair(p, c), p.bold(c.Status), c.Confidence, p.dim(sprint("stage %s, version %d", c.Stage, c.Version)))
	for _, reason := range slices.Concat(c.Reasons, c.ReviewReasons) {
		p.paragraph("  ", plain(words(reason)))
	}
	for _, side := range []models.Profile{v.Source, v.Target} {
		p.blank()
		showEntity(p, side.Entity)
		p.facts("  ", side.Facts)
	}
	p.memorySection("Evidence", v.Evidence)
	showEffect(p, v.Effect)
	p.blank()
	showNextStep(p, c)
}

func showEffect(p *printer, e models.Effect) {
	if e.Action == models.Revert {
		p.heading("Reverting it would change")
	} else {
		p.heading("Applying it would change")
	}
	var rows []row
	for _, change := range e.Changes {
		if f := change.Before; f != nil {
			rows = append(rows, row{p.red("-"), p.edge(*f), validity(*f), f.Status})
		}
		if f := change.After; f != nil {
			rows = append(rows, row{p.green("+"), p.edge(*f), validity(*f), f.Status})
		}
	}
	p.table("  ", rows)
	switch {
	case e.Blocked != "":
		p.line("  %s", p.red("nothing, as it cannot be done now: "+e.Blocked))
	case len(rows) == 0:
		p.line("  only the names, and no fact")
	}
}
