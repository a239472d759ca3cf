package main

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/kith/kith/models"
)

//go:embed chat.txt
var chatGrammar string

// hub is the employer of half of all generated people.
const hub = "Acme"

// generator makes the same endless project every time. Three memories in four
// are chat turns. The fourth states a fact, and one in ten brings a new person.
type generator struct {
	random    *rand.Rand
	grammar   map[string][]string
	made      int
	people    []string
	employers []string
}

func newGenerator(seed uint64) *generator {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0)), grammar: map[string][]string{}}
	for line := range strings.Lines(chatGrammar) {
		if name, choices, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && !strings.HasPrefix(name, "#") {
			g.grammar[name] = strings.Split(choices, " | ")
		}
	}
	for range 200 {
		g.employers = append(g.employers, g.word()+" Labs")
	}
	return g
}

func (g *generator) pick(from []string) string { return from[g.random.IntN(len(from))] }

// say returns one expansion of a name in the grammar.
func (g *generator) say(name string) string {
	var b strings.Builder
	for rest := g.pick(g.grammar[name]); rest != ""; {
		var plain, inner string
		plain, rest, _ = strings.Cut(rest, "{")
		b.WriteString(plain)
		if inner, rest, _ = strings.Cut(rest, "}"); inner != "" {
			b.WriteString(g.say(inner))
		}
	}
	return b.String()
}

// word invents a name of four syllables.
func (g *generator) word() string {
	const consonants, vowels = "bdfgklmnprstvz", "aeiou"
	var word []byte
	for range 4 {
		word = append(word, consonants[g.random.IntN(len(consonants))], vowels[g.random.IntN(len(vowels))])
	}
	return strings.ToUpper(string(word[:1])) + string(word[1:])
}

func (g *generator) newPerson() string { return g.word() + " " + g.word() }

func (g *generator) memory() models.NewMemory {
	const turns = 30 // of one conversation
	i := g.made
	g.made++
	if i%4 != 0 {
		speakers := g.grammar["speaker"]
		return models.NewMemory{
			Text:         fmt.Sprintf("%s (%d)", g.say("turn"), i),
			Speaker:      speakers[(i/turns*2+i%2)%len(speakers)],
			Conversation: fmt.Sprint("c", i/turns),
		}
	}
	switch i % 20 {
	case 0, 8:
		g.people = append(g.people, g.newPerson())
		employer := hub
		if i%20 == 8 {
			employer = g.pick(g.employers)
		}
		return worksAt(g.people[len(g.people)-1], employer)
	case 12:
		last := len(g.people) - 1
		return models.NewMemory{Text: fmt.Sprintf("%s reports to %s.", g.people[last], g.pick(g.people[:last]))}
	default:
		return models.NewMemory{Text: fmt.Sprintf("%s lives in %s.", g.pick(g.people), g.say("city"))}
	}
}

func (g *generator) memories(n int) []models.NewMemory {
	all := make([]models.NewMemory, n)
	for i := range all {
		all[i] = g.memory()
	}
	return all
}

// managed returns a person who reports to someone: every second one does.
func (g *generator) managed() string { return g.people[2*g.random.IntN(len(g.people)/2-1)+1] }

func worksAt(person, employer string) models.NewMemory {
	return models.NewMemory{Text: fmt.Sprintf("%s works at %s.", person, employer)}
}
