package migrate

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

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

// hasObjectLine reports whether some line is a record by itself, and not an object deep inside an indented document.
func hasObjectLine(r io.Reader) bool {
	found, first := errors.New("found"), true
	return errors.Is(eachLine(r, func(_ int, line []byte, _ error) error {
		trimmed := bytes.Trim(line, " \t,")
		if len(trimmed) > 0 && trimmed[0] == '{' && (first || line[0] == '{') && json.Valid(trimmed) {
			return found
		}
		first = first && (len(trimmed) == 0 || string(trimmed) == "[")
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
