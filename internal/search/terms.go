package search

import (
	"hash/crc32"
	"slices"

	"github.com/kith/kith/internal/text"
)

// term is the hash of a keyword's stem.
type term uint32

// posting is a slot, and how often a term occurs in it.
type posting uint32

const countBits = 4

func newPosting(s slot, count int) posting {
	return posting(s)<<countBits | posting(min(count, 1<<countBits-1))
}

// content is what ranking keeps of a text.
type content struct {
	terms []term // ascending
	words int32
}

// read returns the content of a text, and how often each of its terms occurs.
func read(body string) (c content, counts []int) {
	var all []term
	for _, t := range text.Tokens(body) {
		all = append(all, term(crc32.ChecksumIEEE([]byte(text.Stem(t.Folded)))))
	}
	c.words = int32(len(all))
	slices.Sort(all)
	for i, t := range all {
		if i == 0 || t != all[i-1] {
			c.terms, counts = append(c.terms, t), append(counts, 0)
		}
		counts[len(counts)-1]++
	}
	return c, counts
}
