package migrate

import (
	"encoding/json"
	"maps"
	"strconv"
	"strings"
	"unicode"
)

// fields is a JSON object or a table's row. Its keys are found in any spelling:
// created_at, createdAt and CREATED_AT are one. Its values are those of
// encoding/json, with json.Number for numbers. The zero fields is empty.
type fields struct {
	values   map[string]any
	spelling map[string]string // folded key to key
}

// fieldsOf reads an object, or JSON text that holds one, as databases store them.
func fieldsOf(v any) fields {
	values, ok := parsed(v).(map[string]any)
	if !ok {
		values = map[string]any{}
	}
	f := fields{values, make(map[string]string, len(values))}
	for key := range values {
		// Of two spellings the greater is the plainer: id beats ID and _id.
		folded := foldKey(key)
		f.spelling[folded] = max(f.spelling[folded], key)
	}
	return f
}

func foldKey(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, key)
}

// parsed decodes a string that holds a JSON object or array, and returns any other value as it is.
func parsed(v any) any {
	s, _ := v.(string)
	if s = strings.TrimSpace(s); !strings.HasPrefix(s, "{") && !strings.HasPrefix(s, "[") || !json.Valid([]byte(s)) {
		return v
	}
	_ = newDecoder(strings.NewReader(s)).Decode(&v)
	return v
}

// get returns the value at a path such as "source.id", or nil.
func (f fields) get(path string) any {
	name, inner, nested := strings.Cut(path, ".")
	key, ok := f.spelling[foldKey(name)]
	switch {
	case !ok || f.values[key] == nil:
		return nil
	case nested:
		return fieldsOf(f.values[key]).get(inner)
	}
	return f.values[key]
}

// has reports whether any of these keys is there, even as null.
func (f fields) has(names ...string) bool {
	for _, name := range names {
		if _, ok := f.spelling[foldKey(name)]; ok {
			return true
		}
	}
	return false
}

func (f fields) set(name string, v any) {
	f.drop(name)
	f.values[name], f.spelling[foldKey(name)] = v, name
}

func (f fields) drop(names ...string) {
	for _, name := range names {
		if key, ok := f.spelling[foldKey(name)]; ok {
			delete(f.values, key)
			delete(f.spelling, foldKey(name))
		}
	}
}

// find returns the first string or number at these paths that is not blank, trimmed, and its path.
func (f fields) find(paths ...string) (value, path string) {
	for _, path := range paths {
		if s := scalar(f.get(path)); s != "" {
			return s, path
		}
	}
	return "", ""
}

// peek is find without the path.
func (f fields) peek(paths ...string) string {
	value, _ := f.find(paths...)
	return value
}

// take is peek, and removes the field, so that what remains in the end is what was not mapped.
func (f fields) take(paths ...string) string {
	value, path := f.find(paths...)
	if path != "" {
		f.drop(path)
	}
	return value
}

// flag reads a boolean as JSON, SQLite and spreadsheets write it.
func (f fields) flag(path string) (value, given bool) {
	v := f.get(path)
	if b, ok := v.(bool); ok {
		return b, true
	}
	b, err := strconv.ParseBool(scalar(v))
	return b, err == nil
}

// rest returns the fields that remain and are not null.
func (f fields) rest() map[string]any {
	rest := maps.Clone(f.values)
	maps.DeleteFunc(rest, func(_ string, v any) bool { return v == nil })
	return rest
}

// scalar returns a string or a number as trimmed text, and "" for any other value.
func scalar(v any) string {
	switch v := v.(type) {
	case string:
		return strings.TrimFunc(v, func(r rune) bool { return r == 0 || unicode.IsSpace(r) })
	case json.Number:
		// 3.0 and 3e0 are the id 3, but a long integer must keep every digit.
		if n, err := v.Float64(); err == nil && strings.ContainsAny(v.String(), ".eE") {
			return strconv.FormatFloat(n, 'f', -1, 64)
		}
		return v.String()
	}
	return ""
}

// list returns the items of an array, or of JSON text that holds one. A lone value is a list of one.
func list(v any) []any {
	if items, ok := parsed(v).([]any); ok || v == nil {
		return items
	}
	return []any{v}
}
