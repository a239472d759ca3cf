package graph

import (
	"reflect"
	"time"

	"github.com/kith/kith/hebbian"
)

// props is a node's or an edge's properties, a row, or a query's parameters.
type props = map[string]any

// sparse drops the zero values of p: Neo4j stores no nulls, and reading gives the zeros back.
// It puts times in UTC, as Neo4j refuses a zone that has no name.
func sparse(p props) props {
	for key, value := range p {
		if orNull(value) == nil {
			delete(p, key)
		} else if t, ok := value.(time.Time); ok {
			p[key] = t.UTC()
		}
	}
	return p
}

// orNull returns nil for a zero value or an empty list.
func orNull(value any) any {
	if t, ok := value.(time.Time); ok && t.IsZero() {
		return nil
	}
	if v := reflect.ValueOf(value); !v.IsValid() || v.IsZero() || (v.Kind() == reflect.Slice && v.Len() == 0) {
		return nil
	}
	return value
}

func asProps(value any) props {
	p, _ := value.(props)
	return p
}

// get returns a property, or the zero value if it is absent.
func get[T any](p props, key string) T {
	value, _ := p[key].(T)
	return value
}

func str[S ~string](p props, key string) S { return S(get[string](p, key)) }

func integer(p props, key string) int { return int(get[int64](p, key)) }

func instant(p props, key string) time.Time { return get[time.Time](p, key).UTC() }

// many returns a list property.
func many[T any](p props, key string) []T {
	values := get[[]any](p, key)
	if len(values) == 0 {
		return nil
	}
	all := make([]T, len(values))
	for i, value := range values {
		all[i], _ = value.(T)
	}
	return all
}

func weight(p props) hebbian.Weight {
	return hebbian.Weight{Value: get[float64](p, "weight"), At: instant(p, "touched_at")}
}

func idOf(p props) string { return get[string](p, "id") }

func same(p props) props { return p }
