package main

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kith/kith/client"
	"github.com/kith/kith/models"
)

func entityCommand(a *app) *cobra.Command {
	profile := request(a, func(ctx context.Context, p *client.Project, args []string) (models.Profile, error) {
		return p.Profile(ctx, strings.Join(args, " "))
	}, showProfile)
	search := entitySearchCommand(a)
	cmd := &cobra.Command{
		Use:     "entity [NAME]",
		Aliases: []string{"entities"},
		Short:   "Show, find and correct people, places and things",
		Long:    "Show an entity's profile, or with no name list the entities.\n\nWherever a NAME is taken, so is an id or key:KEY.",
		Example: `  kith entity Maya
  kith entity timeline Maya
  kith entity edit Maya --name "Maya Okafor" --alias May`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return search.RunE(cmd, args)
			}
			return profile(cmd, args)
		},
	}
	cmd.Flags().AddFlagSet(search.Flags())
	cmd.AddCommand(
		&cobra.Command{Use: "show NAME", Short: "Show an entity's facts, history and associations", Args: arguments(1, anyNumber), RunE: profile},
		search, entityTimelineCommand(a), entityNeighborsCommand(a), entityPathsCommand(a), entityEditCommand(a), entitySplitCommand(a))
	return cmd
}

func entitySearchCommand(a *app) *cobra.Command {
	var (
		filter models.EntityFilter
		page   models.Page
	)
	cmd := &cobra.Command{
		Use:     "search [WORDS]",
		Aliases: []string{"list"},
		Short:   "Find entities by the words of any of their names",
		RunE: request(a, func(ctx context.Context, p *client.Project, args []string) (models.EntityPage, error) {
			filter.Search = strings.Join(args, " ")
			return p.Entities(ctx, filter, page)
		}, showEntityPage),
	}
	textFlag(cmd, &filter.Type, "type", "list only entities of this type, such as person")
	pageFlags(cmd, &page)
	return cmd
}

func entityTimelineCommand(a *app) *cobra.Command {
	var page models.Page
	cmd := &cobra.Command{
		Use:   "timeline NAME",
		Short: "List the memories that mention an entity, newest first",
		Args:  arguments(1, anyNumber),
		RunE: request(a, func(ctx context.Context, p *client.Project, args []string) (models.MemoryPage, error) {
			return p.Timeline(ctx, strings.Join(args, " "), page)
		}, showMemoryPage),
	}
	pageFlags(cmd, &page)
	return cmd
}

func entityNeighborsCommand(a *app) *cobra.Command {
	var (
		depth int
		page  models.Page
	)
	cmd := &cobra.Command{
		Use:     "neighbors NAME",
		Aliases: []string{"neighbours"},
		Short:   "List the facts around an entity, nearest first",
		Args:    arguments(1, anyNumber),
		RunE: request(a, func(ctx context.Context, p *client.Project, args []string) (models.Neighborhood, error) {
			return p.Neighbors(ctx, strings.Join(args, " "), depth, page)
		}, func(p *printer, n models.Neighborhood) {
			showFactPage(p, models.FactPage{Facts: n.Facts, NextCursor: n.NextCursor})
		}),
	}
	cmd.Flags().IntVar(&depth, "depth", 2, fmt.Sprintf("hops to follow, up to %d", models.MaxDepth))
	pageFlags(cmd, &page)
	return cmd
}

func entityPathsCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "paths FROM TO",
		Short: "Show how two entities are connected",
		Args:  arguments(2, 2),
		RunE: request(a, func(ctx context.Context, p *client.Project, args []string) (models.Paths, error) {
			return p.Paths(ctx, args[0], args[1])
		}, func(p *printer, r models.Paths) {
			if len(r.Paths) == 0 {
				p.line("No path of up to %d facts connects them.", models.MaxHops)
			}
			for i, path := range r.Paths {
				if i > 0 {
					p.blank()
				}
				showPath(p, path, nil)
			}
		}),
	}
}

func entityEditCommand(a *app) *cobra.Command {
	var patch models.EntityPatch
	cmd := &cobra.Command{
		Use:   "edit NAME",
		Short: "Rename or retype an entity, or change its aliases",
		Args:  arguments(1, anyNumber),
		RunE: request(a, func(ctx context.Context, p *client.Project, args []string) (models.Entity, error) {
			return p.Edit(ctx, strings.Join(args, " "), patch)
		}, showEntity),
	}
	textFlag(cmd, &patch.Name, "name", "its new name")
	textFlag(cmd, &patch.Type, "type", "its new type, such as person")
	cmd.Flags().StringArrayVar(&patch.AddAliases, "alias", nil, "another name for it; may be repeated")
	cmd.Flags().StringArrayVar(&patch.RemoveAliases, "remove-alias", nil, "a name that is not its own; may be repeated")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if reflect.ValueOf(patch).IsZero() {
			return errors.New("say what to change: --name, --type, --alias or --remove-alias")
		}
		return nil
	}
	return cmd
}

func entitySplitCommand(a *app) *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:   "split NAME MEMORY-ID...",
		Short: "Move the mentions in some memories, and their facts, to a new entity",
		Args:  arguments(2, anyNumber),
		RunE: request(a, func(ctx context.Context, p *client.Project, args []string) (models.Entity, error) {
			return p.Split(ctx, args[0], models.Split{MemoryIDs: args[1:], Name: name})
		}, showEntity),
	}
	textFlag(cmd, &name, "name", "name of the new entity (default: the same)")
	return cmd
}

func otherNames(e models.Entity) []string {
	return slices.DeleteFunc(slices.Clone(e.Aliases), func(alias string) bool { return alias == e.Name })
}

func entityStanding(p *printer, e models.Entity) styled {
	if e.Status == models.Active {
		return ""
	}
	return p.yellow(words(e.Status))
}

func showEntityPage(p *printer, page models.EntityPage) {
	if len(page.Entities) == 0 {
		p.line("No entities.")
	}
	var rows []row
	for _, e := range page.Entities {
		rows = append(rows, row{p.bold(e.Name), e.Type, strings.Join(otherNames(e), ", "), entityStanding(p, e), p.dim(e.ID)})
	}
	p.table("", rows)
	p.more(page.NextCursor)
}

func showEntity(p *printer, e models.Entity) {
	p.line("%s  %s  %s  %s", p.bold(e.Name), e.Type, p.dim(e.ID), entityStanding(p, e))
	if names := otherNames(e); len(names) > 0 {
		p.paragraph("  ", sprint("also called %s", strings.Join(names, ", ")))
	}
	if len(e.Keys) > 0 {
		p.line("  keys: %s", strings.Join(e.Keys, ", "))
	}
	if e.MergedInto != "" {
		p.line("  merged into %s", e.MergedInto)
	}
}

func showProfile(p *printer, profile models.Profile) {
	showEntity(p, profile.Entity)
	p.factSection("Now", profile.Facts)
	p.factSection("History", profile.History)
	if len(profile.Related) > 0 {
		var names []string
		for _, r := range profile.Related {
			names = append(names, r.Name)
		}
		p.heading("Named together with")
		p.paragraph("  ", plain(strings.Join(names, ", ")))
	}
	if profile.Truncated {
		p.line("\n%s", p.dim("There are more facts: kith facts "+profile.ID+", or kith facts --object "+profile.ID))
	}
}
