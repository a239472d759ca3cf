package migrate

import (
	"bufio"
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

var errRecordTooLarge = fmt.Errorf("one record is over %d MiB", limits.recordBytes>>20)

// jsonValue is one record of a JSON file, or else a line that holds none.
type jsonValue struct {
	section section
	value   any
	line    int // set with err
	err     error
}

// walkJSON visits the records of an array, a lone record, an envelope around
// lists, any run of those, or JSON Lines, holding one record at a time. It reads
// the text more than once, through open. A damaged line of JSON Lines is visited
// as such. A damaged document has no sure place to go on from, so it is an
// error, and nothing is visited.
func walkJSON(open func() io.Reader, visit func(jsonValue) error) error {
	containers, damage := survey(open())
	if damage == nil {
		dec := newDecoder(open())
		for _, container := range containers {
			step := decodeRecord
			if container {
				step = unpack
			}
			if err := step(dec, inRecords, visit); err != nil {
				return err
			}
		}
		return nil
	}
	if !hasObjectLine(open()) {
		return explainDamage(damage, open())
	}
	return eachLine(open(), func(n int, line []byte, err error) error {
		// An array with a record on each line is as good as JSON Lines.
		if line = bytes.Trim(line, " \t,\x00"); err == nil && len(bytes.Trim(line, "[]")) == 0 {
			return nil
		}
		if err == nil {
			err = json.Unmarshal(line, new(json.RawMessage))
		}
		if err != nil {
			return visit(jsonValue{line: n, err: err})
		}
		return decodeRecord(newDecoder(bytes.NewReader(line)), inRecords, visit)
	})
}

func newDecoder(r io.Reader) *json.Decoder {
	dec := json.NewDecoder(r)
	dec.UseNumber()
	return dec
}

// damageError is where a text stopped being JSON.
type damageError struct {
	offset int64
	cause  error
}

// survey checks that r is a run of JSON values, and says of each whether it is a container of records.
func survey(r io.Reader) (containers []bool, _ *damageError) {
	bounded := &boundedReader{r: r}
	dec := newDecoder(bounded)
	bounded.consumed = dec.InputOffset
	for {
		outline, err := skim(dec, 0)
		if errors.Is(err, io.EOF) && outline == nil {
			return containers, nil
		}
		if err != nil {
			return nil, &damageError{dec.InputOffset(), err}
		}
		_, array := outline.([]any)
		// Among other values, an array of scalars is one bad record.
		containers = append(containers, isContainer(outline) || array && len(containers) == 0 && !dec.More())
	}
}

// boundedReader fails when a decoder holds too much that it has not consumed.
type boundedReader struct {
	r        io.Reader
	read     int64
	consumed func() int64
}

func (b *boundedReader) Read(p []byte) (int, error) {
	if b.read-b.consumed() > int64(limits.recordBytes) {
		return 0, errRecordTooLarge
	}
	n, err := b.r.Read(p)
	b.read += int64(n)
	return n, err
}

// skim reads a value and returns its outline, in which an array keeps one empty object if it held any object.
// With an error the outline is nil only if no value had begun.
func skim(dec *json.Decoder, depth int) (any, error) {
	token, err := dec.Token()
	delim, nested := token.(json.Delim)
	if !nested {
		return token, err
	}
	object, array := map[string]any{}, []any{}
	for err == nil && dec.More() {
		var key json.Token
		if delim == '{' {
			if key, err = dec.Token(); err != nil {
				break
			}
		}
		name, _ := key.(string)
		if _, wraps := sections[foldKey(name)]; wraps && depth < limits.envelopes {
			object[name], err = skim(dec, depth+1)
			continue
		}
		var raw json.RawMessage
		if err = dec.Decode(&raw); delim == '{' {
			object[name] = nil
		} else if bytes.HasPrefix(raw, []byte("{")) {
			array = []any{object}
		}
	}
	if err == nil {
		_, err = dec.Token()
	}
	if delim == '[' {
		return array, err
	}
	return object, err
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
func decodeRecord(dec *json.Decoder, in section, visit func(jsonValue) error) error {
	var v any
	if err := dec.Decode(&v); err != nil {
		return err
	}
	if !isContainer(v) {
		return visit(jsonValue{section: in, value: v})
	}
	page, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return unpack(newDecoder(bytes.NewReader(page)), in, visit)
}

// unpack visits the records in the next value, an array or an envelope.
func unpack(dec *json.Decoder, in section, visit func(jsonValue) error) error {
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
		err = visit(jsonValue{section: inEnvelope, value: beside})
	}
	if err == nil {
		_, err = dec.Token()
	}
	return err
}

// hasObjectLine reports whether some line is an object by itself, and not one inside an indented document.
func hasObjectLine(r io.Reader) bool {
	found, first := errors.New("found"), true
	return errors.Is(eachLine(r, func(_ int, line []byte, _ error) error {
		trimmed := bytes.Trim(line, " \t,")
		if len(trimmed) > 0 && trimmed[0] == '{' && (first || line[0] == '{') && json.Valid(trimmed) {
			return found
		}
		first = first && len(trimmed) == 0
		return nil
	}), found)
}

func explainDamage(d *damageError, r io.Reader) error {
	if errors.Is(d.cause, io.EOF) || errors.Is(d.cause, io.ErrUnexpectedEOF) {
		return errors.New("its JSON ends early, so the file is cut off: export or copy it again")
	}
	line := 1
	_ = eachLine(io.LimitReader(r, d.offset), func(n int, _ []byte, _ error) error { line = n; return nil })
	return fmt.Errorf("its JSON is damaged at or soon after line %d (%w): mend it there", line, d.cause)
}

// eachLine visits the lines of r, numbered from 1. One that is too long to hold comes as errRecordTooLarge.
func eachLine(r io.Reader, visit func(n int, line []byte, err error) error) error {
	lines := bufio.NewReader(r)
	var line []byte
	for n := 1; ; {
		part, more, err := lines.ReadLine()
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if err != nil && len(line) == 0 {
			return nil
		}
		if len(line) <= limits.recordBytes {
			line = append(line, part...)
		}
		if more {
			continue
		}
		if len(line) > limits.recordBytes {
			err = visit(n, nil, errRecordTooLarge)
		} else {
			err = visit(n, line, nil)
		}
		if err != nil {
			return err
		}
		n, line = n+1, line[:0]
	}
}
