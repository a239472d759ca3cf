package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kith/kith/client"
	"github.com/kith/kith/models"
)

func askCommand(a *app) *cobra.Command {
	var q models.Question
	cmd := &cobra.Command{
		Use:   "ask QUESTION",
		Short: "Answer a question, with the path and the evidence",
		Example: `  kith ask "Where does my sister's partner work?"
  kith ask --as-of 2023-06 "Where does Tom work?"`,
		Args: arguments(1, anyNumber),
		RunE: request(a, func(ctx context.Context, p *client.Project, args []string) (models.Reply, error) {
			q.Question = strings.Join(args, " ")
			return p.Ask(ctx, q)
		}, showReply),
	}
	textFlag(cmd, &q.AsOf, "as-of", "answer with what was true on this `date`")
	textFlag(cmd, &q.Asker, "asker", `who "I" is`)
	textFlag(cmd, &q.Conversation, "conversation", "conversation that the question belongs to")
	textFlag(cmd, &q.About, "about", "`id` of the entity that an ambiguous name means")
	return cmd
}

func showReply(p *printer, r models.Reply) {
	const closest = 3
	switch r.Status {
	case models.ReplyAmbiguous:
		p.line("%s Ask again with --about and one of these ids:", p.yellow("That name is ambiguous."))
		p.refs(r.Candidates)
		p.line("%s", p.dim("`kith entity ID` shows which is which."))
		return
	case models.ReplyUnknown:
		p.line("%s", p.yellow("kith does not know."))
		p.memorySection("The closest memories", r.Memories[:min(closest, len(r.Memories))])
		return
	case models.ReplyDisputed:
		p.line("%s Settle it with `kith facts contradictions`.\n", p.red("The memories disagree."))
	}

	evidence := map[string]models.Memory{}
	for _, m := range r.Memories {
		evidence[m.ID] = m
	}
	for i, answer := range r.Answers {
		if i > 0 {
			p.blank()
		}
		p.line("%s", p.bold(p.green(answer.Entity.Name)))
		showPath(p, answer.Path, evidence)
	}
	if r.Truncated {
		p.line("\n%s", p.dim("There are more answers: list them with `kith facts`."))
	}
}

// showPath prints each hop with its date and the newest memory that states it,
// which it takes from evidence so that no memory is quoted twice.
func showPath(p *printer, path []models.Fact, evidence map[string]models.Memory) {
	for i, f := range path {
		p.line("  %d. %s  %s  %s", i+1, p.edge(f), p.dim(validity(f)), standing(p, f.Status))
		for _, id := range f.Evidence {
			if m, ok := evidence[id]; ok {
				m.Status = models.MemoryCurrent // the hop's own status is the one that matters here
				p.memory("     ", m)
				delete(evidence, id)
				break
			}
		}
		if f.EvidenceCount > 1 {
			p.line("      %s", p.dim("stated in "+count(f.EvidenceCount, "memory")))
		}
	}
}
