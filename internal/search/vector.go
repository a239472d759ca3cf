package search

import (
	"math"
	"math/bits"
	"slices"
)

// dimensions is the length of one window's vector, in int8 bytes.
const dimensions = 384

// signature is the sign bits of a vector. The share of bits in which two
// signatures differ estimates the angle between their vectors.
type signature [dimensions / 64]uint64

// signatures returns the signature of each window.
func signatures(vectors []byte) []signature {
	signs := make([]signature, len(vectors)/dimensions)
	for i, b := range vectors {
		signs[i/dimensions][i%dimensions/64] |= uint64(b>>7) << (i % 64)
	}
	return signs
}

func signatureOf(vector []float32) (s signature) {
	for i, v := range vector {
		if v < 0 {
			s[i/64] |= 1 << (i % 64)
		}
	}
	return s
}

func (s *signature) distance(o *signature) int {
	return bits.OnesCount64(s[0]^o[0]) + bits.OnesCount64(s[1]^o[1]) + bits.OnesCount64(s[2]^o[2]) +
		bits.OnesCount64(s[3]^o[3]) + bits.OnesCount64(s[4]^o[4]) + bits.OnesCount64(s[5]^o[5])
}

// roughCosine is the cosine that each distance between signatures stands for.
var roughCosine = func() (table [dimensions + 1]float32) {
	for d := range table {
		table[d] = float32(math.Cos(math.Pi * float64(d) / dimensions))
	}
	return table
}()

// probe is a query's unit vector in fixed point, for integer arithmetic.
type probe [dimensions]int32

const probeUnit = 1 << 14

func probeOf(vector []float32) (p probe) {
	for i, v := range vector {
		p[i] = int32(v * probeUnit)
	}
	return p
}

// cosine returns the cosine to the closest window, or 0 if that is more.
func (p *probe) cosine(vectors []byte) (best float64) {
	for window := range slices.Chunk(vectors, dimensions) {
		var dot, squares int32
		for i, b := range (*[dimensions]byte)(window) {
			v := int32(int8(b))
			dot += v * p[i]
			squares += v * v
		}
		if dot > 0 {
			best = max(best, float64(dot)/probeUnit/math.Sqrt(float64(squares)))
		}
	}
	return best
}
