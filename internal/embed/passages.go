package embed

import (
	"context"
	"math"
)

// bytesPerWindow is about how much English text fills one window.
const bytesPerWindow = 500

// Passages embeds memories for storage. A text gets one vector for each window
// of 126 tokens, at least one and at most 32, spread evenly from its start to
// its end. Each vector is Dim int8 values, scaled so that the largest is ±127:
// divide a dot product by the vector's norm to get a cosine.
func (m *Model) Passages(ctx context.Context, texts []string) ([][]byte, error) {
	inferences := 0
	for _, text := range texts {
		inferences += 1 + len(text)/bytesPerWindow
	}
	lane := m.lane(inferences)

	passages := make([][]byte, len(texts))
	err := spread(ctx, len(texts), func(ctx context.Context, i int) error {
		parts := windows(m.vocabulary.encode(texts[i], math.MaxInt))
		passages[i] = make([]byte, len(parts)*Dim)
		return spread(ctx, len(parts), func(ctx context.Context, w int) error {
			vector, err := m.infer(ctx, lane, parts[w])
			quantize(passages[i][w*Dim:], vector)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return passages, nil
}

// windows cuts tokens into equally spaced windows, the first at the start and
// the last at the end. They overlap unless the text needs more than the limit.
func windows(tokens []token) [][]token {
	beyond := len(tokens) - limits.window
	if beyond <= 0 {
		return [][]token{tokens}
	}
	stride := limits.window - limits.overlap
	steps := min((beyond+stride-1)/stride, limits.windows-1)
	parts := make([][]token, steps+1)
	for i := range parts {
		start := i * beyond / steps
		parts[i] = tokens[start : start+limits.window]
	}
	return parts
}

// quantize writes vector to dst as int8 values that use their whole range.
func quantize(dst []byte, vector []float32) {
	peak := math.SmallestNonzeroFloat32
	for _, x := range vector {
		peak = max(peak, math.Abs(float64(x)))
	}
	for i, x := range vector {
		dst[i] = byte(int8(math.Round(float64(x) / peak * math.MaxInt8)))
	}
}

// normalize scales vector, in place, to length one.
func normalize(vector []float32) []float32 {
	squares := math.SmallestNonzeroFloat32
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	length := math.Sqrt(squares)
	for i, x := range vector {
		vector[i] = float32(float64(x) / length)
	}
	return vector
}
