package migrate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// exported is a memory of kith's own export. The server restores the file
// verbatim; this is only what the closing checks should then find.
type exported struct{ id, text, world string }

// exportLine has what migration reads of an export's lines.
type exportLine struct {
	Type    string `json:"type"`
	Records int    `json:"records"`
	ID      string `json:"id"`
	Text    string `json:"text"`
	World   string `json:"world"`
}

func isExport(start []byte) bool {
	var header exportLine
	first, _, _ := bytes.Cut(start, []byte("\n"))
	return json.Unmarshal(first, &header) == nil && header.Type == "kith" && header.Text == ""
}

// readExport refuses a damaged export whole, as its records depend on each other.
func readExport(r io.Reader, emit emit) error {
	var last exportLine
	err := eachLine(r, func(n int, line []byte, err error) error {
		if err == nil && len(bytes.TrimSpace(line)) == 0 {
			return nil
		}
		if last = (exportLine{}); err == nil {
			err = json.Unmarshal(line, &last)
		}
		if err != nil {
			return fmt.Errorf("line %d of the export is cut off or damaged (%w): export it again", n, err)
		}
		if last.Type == "memory" {
			emit(exported{last.ID, last.Text, last.World})
		}
		return nil
	})
	if err == nil && last.Type != "end" {
		return errors.New("the export is cut off before its end line: export it again")
	}
	return err
}
