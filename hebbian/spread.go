package hebbian

// halfOpen is the weight at which an association passes on half of what reaches
// it. One reinforcement then counts, and a hundred count only three times as much.
const halfOpen = 2 * Reinforcement

// Link is an association, at its present weight, as seen from one end.
type Link struct {
	From, To string
	Weight   float64
}

// Spread returns the activation that flows from the seeds, each with an energy
// from 0 to 1, one step along the links. The weights of repeated links add up,
// and a sum under Faint passes nothing. Each source fills a share of what the
// others leave, so no activation exceeds 1, however many and strong they are.
func Spread(seeds map[string]float64, links []Link) map[string]float64 {
	type ends struct{ from, to string }
	var order []ends // of first appearance: sums of floats depend on their order
	weights := map[ends]float64{}
	for _, l := range links {
		e := ends{l.From, l.To}
		if _, seen := weights[e]; !seen {
			order = append(order, e)
		}
		weights[e] += l.Weight
	}

	activation := map[string]float64{}
	for _, e := range order {
		if w := weights[e]; w >= Faint && seeds[e.from] > 0 && e.from != e.to {
			activation[e.to] += (1 - activation[e.to]) * seeds[e.from] * w / (w + halfOpen)
		}
	}
	return activation
}
