//go:build interop

package interop

import "math/rand/v2"

// generator draws calls from few enough values that they often meet.
type generator struct {
	*rand.Rand
	names, observations, relationTypes []string
}

func newGenerator(seed uint64) generator {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.names = append(g.some(3, "Ana_Silva", "Ana Silva", "José", "Jose", "ΟΔΟΣ", "王芳", "🙂", "", " Ana ", "user", "I", "key:Ana",
		"a/b?c#d", "Team: Red", "Team Red", "Acme Inc", "<b>&</b>"), "Ana", "ana", "Acme")
	g.observations = append(g.some(4, "", "?!", "two\nlines", "\x1b[31mred\x00", "İstanbul is home", "Ana is Ana Silva", "I moved to York",
		"No longer works at Acme", `says "hi" \ <i>`), "Works at Acme", "works at acme", "Knows Ana")
	g.relationTypes = append(g.some(1, "WorksAt", "married to", "born_in", "", "→", "same_as", "email"), "works_at")
	return g
}

// some returns n different values.
func (g generator) some(n int, values ...string) []string {
	g.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	return values[:n]
}

func (g generator) one(values ...string) string { return values[g.IntN(len(values))] }

func upTo[T any](g generator, most int, item func() T) []T {
	items := make([]T, g.IntN(most+1))
	for i := range items {
		items[i] = item()
	}
	return items
}

type step struct {
	tool      string
	arguments object
}

// round calls each of the nine tools once, in any order.
func (g generator) round() []step {
	name := func() string { return g.one(g.names...) }
	observations := func() []string { return upTo(g, 3, func() string { return g.one(g.observations...) }) }
	relation := func() object { return object{"from": name(), "to": name(), "relationType": g.one(g.relationTypes...)} }
	steps := []step{
		{"create_entities", object{"entities": upTo(g, 4, func() object {
			return object{"name": name(), "entityType": g.one("person", "Person", "Software Project", "organization", "value", ""), "observations": observations()}
		})}},
		{"create_relations", object{"relations": upTo(g, 6, relation)}},
		{"add_observations", object{"observations": upTo(g, 2, func() object { return object{"entityName": name(), "contents": observations()} })}},
		{"delete_entities", object{"entityNames": upTo(g, 2, name)}},
		{"delete_observations", object{"deletions": upTo(g, 3, func() object { return object{"entityName": name(), "observations": observations()} })}},
		{"delete_relations", object{"relations": upTo(g, 10, relation)}},
		{"read_graph", object{}},
		{"search_nodes", object{"query": g.one("", "ANA", "pers", "at acme", "é", "οδος", "οδοσ", "istanbul", "nothing")}},
		{"open_nodes", object{"names": upTo(g, 3, name)}},
	}
	g.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
	return steps
}
