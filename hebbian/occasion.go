package hebbian

import (
	"slices"
	"time"
)

// The pairs of an occasion grow with the square of its instances, so only the first few count.
const (
	maxNamed      = 12 // of one memory
	maxReinforced = 24 // of all the memories of one reinforcement
)

// Pair is two entities, in the order of their ids.
type Pair struct{ A, B string }

// Occasion is one event that associates entities: a memory that names them, or
// a reinforcement of several memories.
type Occasion struct {
	ID        string
	Memories  []string
	Instances []string
	Adds      Weight
}

// Named returns the occasion of a memory that mentions these instances.
func Named(id string, instances []string, at time.Time) Occasion {
	return Occasion{id, []string{id}, instances[:min(len(instances), maxNamed)], Weight{CoMention, at}}
}

// Reinforced returns the occasion of memories that were useful together, given
// the instances that each mentions. It takes from them in turn, so that each has its share.
func Reinforced(id string, memories []string, mentions [][]string, at time.Time) Occasion {
	var instances []string
	for place := range maxNamed {
		for _, of := range mentions {
			if place < len(of) && len(instances) < maxReinforced && !slices.Contains(instances, of[place]) {
				instances = append(instances, of[place])
			}
		}
	}
	return Occasion{id, memories, instances, Weight{Reinforcement, at}}
}

// Pairs returns each pair of different entities that o associates, once.
func (o Occasion) Pairs(entityOf func(instance string) string) []Pair {
	entities := make([]string, len(o.Instances))
	for i, instance := range o.Instances {
		entities[i] = entityOf(instance)
	}
	slices.Sort(entities)
	entities = slices.Compact(entities)

	var pairs []Pair
	for i, a := range entities {
		for _, b := range entities[i+1:] {
			pairs = append(pairs, Pair{a, b})
		}
	}
	return pairs
}

// Associate returns what the occasions add to each pair.
func (d Decay) Associate(occasions []Occasion, entityOf func(instance string) string) map[Pair]Weight {
	weights := map[Pair]Weight{}
	for _, o := range occasions {
		for _, pair := range o.Pairs(entityOf) {
			weights[pair] = d.Add(weights[pair], o.Adds)
		}
	}
	return weights
}
