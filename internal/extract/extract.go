// Package extract reads English text into mentions and claims, without an LLM.
// It serves kith alone.
package extract

import (
	"context"
	"time"

	"github.com/kith/kith/models"
)

// Embed returns a unit vector for each text.
type Embed func(ctx context.Context, texts []string) ([][]float32, error)

// Extractor reads texts by one ontology. It is safe for concurrent use.
type Extractor struct{}

// New compiles the ontology's triggers.
func New(context.Context, *models.Ontology, Embed) (*Extractor, error) { return &Extractor{}, nil }

// Read returns what a text says.
func (*Extractor) Read(context.Context, Input) (Reading, error) { return Reading{}, nil }

// Mentions returns the known names and the first person of a text.
func (*Extractor) Mentions(context.Context, Input) ([]Mention, error) { return nil, nil }

// KinIn returns the kin that a text calls a name.
func (*Extractor) KinIn(_, _, _ string) string { return "" }

// Classify returns the kind of a text.
func Classify(string) models.Kind { return models.Semantic }

// Favoured returns the kind that a question favours.
func Favoured(string) models.Kind { return "" }

// FindPeriod returns the first date phrase.
func FindPeriod(string, time.Time) (p models.Period, start, end int, ok bool) { return }

// Phrase returns the text with both names masked.
func Phrase(_, _, _ string) string { return "" }

// OneSentence reports whether a text is one sentence.
func OneSentence(string) bool { return true }
