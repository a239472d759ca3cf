package search

// dimensions is the length of one window's vector, in int8 bytes.
const dimensions = 384

// signature is the sign bits of a vector.
type signature [dimensions / 64]uint64

// sign returns the signature of the first window of vectors.
func sign(vectors []byte) (s signature) {
	for i, b := range vectors[:min(len(vectors), dimensions)] {
		s[i/64] |= uint64(b>>7) << (i % 64)
	}
	return s
}
