package migrate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// section says in which list of its file a JSON value stood.
type section int

const (
	inRecords section = iota
	inRelations
	inEntities
	inEnvelope // the value holds what stood beside the lists, such as a page's count
)

// sections has the keys under which exports wrap their lists.
var sections = map[string]section{
	"memories": inRecords, "records": inRecords, "data": inRecords, "items": inRecords, "results": inRecords, "messages": inRecords,
	"waypoints": inRelations, "relations": inRelations, "edges": inRelations,
	"entities": inEntities,
}

var (
	errRecordTooLarge = fmt.Errorf("one record is over %d MiB", limits.recordBytes>>20)
	errNoEnd          = errors.New("the array has no closing ], so the file is cut off")
)

// jsonValue is one record of a JSON file, or else a line that holds none.
type jsonValue struct {
	section section
	value   any
	line    int // set with err
	err     error
}

// walkJSON visits the records of an array, a lone record, an envelope around
// lists, any run of those, or JSON Lines, holding one record at a time, and
// reports whether there was more than one value or line. It reads the text more
// than once, through open. A damaged line of JSON Lines is visited as such. A
// damaged document has no sure place to go on from, so it is an error, and
// nothing is visited.
func walkJSON(open func() io.Reader, visit func(jsonValue)) (lines bool, err error) {
	containers, damage := survey(open())
	if damage != nil && hasObjectLine(open()) {
		return true, walkLines(open(), visit)
	}
	if damage != nil {
		return false, explainDamage(damage, open())
	}
	dec := newDecoder(open())
	for _, container := range containers {
		step := decodeRecord
		if container {
			step = unpack
		}
		if err := step(dec, inRecords, visit); err != nil {
			return false, err
		}
	}
	return len(containers) > 1, nil
}

func walkLines(r io.Reader, visit func(jsonValue)) error {
	var (
		inArray bool
		last    jsonValue // the last line that was read
	)
	err := eachLine(r, func(n int, line []byte, err error) error {
		// An array with a record on each line is as good as JSON Lines.
		if line = bytes.Trim(line, " \t\r,\x00"); err == nil && len(bytes.Trim(line, "[]")) == 0 {
			inArray = bytes.HasSuffix(line, []byte("[")) || inArray && len(line) == 0
			return nil
		}
		// Joining files that lack a final newline puts two records on a line.
		dec := newDecoder(bytes.NewReader(line))
		if err == nil && line[0] != '{' {
			err = json.Unmarshal(line, new(json.RawMessage)) // a torn line's tail may start like a value
		}
		for err == nil && dec.InputOffset() < int64(len(line)) {
			err = decodeRecord(dec, inRecords, visit)
		}
		if last = (jsonValue{line: n, err: err}); err != nil {
			visit(last)
		}
		return nil
	})
	if err == nil && inArray && last.err == nil {
		visit(jsonValue{line: last.line + 1, err: errNoEnd})
	}
	return err
}

func newDecoder(r io.Reader) *json.Decoder {
	dec := json.NewDecoder(r)
	dec.UseNumber()
	return dec
}

// isContainer tells an array of records, or an envelope, from a record, which may have a list called items too.
func isContainer(v any) bool {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			if _, ok := item.(map[string]any); ok {
				return true
			}
		}
	case map[string]any:
		for key, inner := range v {
			if _, wraps := sections[foldKey(key)]; !wraps {
				continue
			}
			if _, array := inner.([]any); array || isContainer(inner) {
				return !fieldsOf(v).has("text", "content", "memory", "segment", "observations")
			}
		}
	}
	return false
}

// decodeRecord visits the next value or, if that is a page, the records on it.
func decodeRecord(dec *json.Decoder, in section, visit func(jsonValue)) error {
	var v any
	if err := dec.Decode(&v); err != nil {
		return err
	}
	if !isContainer(v) {
		visit(jsonValue{section: in, value: v})
		return nil
	}
	page, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return unpack(newDecoder(bytes.NewReader(page)), in, visit)
}

// unpack visits the records in the next value, an array or an envelope.
func unpack(dec *json.Decoder, in section, visit func(jsonValue)) error {
	token, err := dec.Token()
	if _, nested := token.(json.Delim); !nested {
		return err
	}
	beside := map[string]any{}
	for err == nil && dec.More() {
		if token == json.Delim('[') {
			err = decodeRecord(dec, in, visit)
			continue
		}
		key, _ := dec.Token() // survey has seen that it is there
		name, _ := key.(string)
		if inner, wraps := sections[foldKey(name)]; wraps {
			err = unpack(dec, inner, visit)
			continue
		}
		var v any
		err = dec.Decode(&v)
		beside[name] = v
	}
	if err == nil && len(beside) > 0 {
		visit(jsonValue{section: inEnvelope, value: beside})
	}
	if err == nil {
		_, err = dec.Token()
	}
	return err
}
