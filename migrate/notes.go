package migrate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kith/kith/models"
)

var (
	jsonName  = regexp.MustCompile(`(?i)\.(json|jsonl|ndjson)$`)
	jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)
)

// ReadNotes reads plain text or Markdown, a memory for each paragraph or list
// item, or a chat transcript in JSON or JSON Lines, a memory for each message.
// name is the file's path, or "" or "-" for standard input.
//
// A memory's id comes from its content and the file's base name, not from its
// place, so remembering a file again adds only what is new in it.
//
// If some notes cannot be read, ReadNotes returns the others together with an
// error that names them.
func ReadNotes(name string, r io.Reader) ([]models.NewMemory, error) {
	file := ""
	if name != "" && name != "-" {
		file = fitName(filepath.Base(name))
	}
	content, err := io.ReadAll(io.LimitReader(asText(r), int64(limits.notesBytes)+1))
	switch {
	case err != nil:
		return nil, err
	case len(content) > limits.notesBytes:
		return nil, fmt.Errorf("the notes are over %d MiB: split them, or use kith migrate", limits.notesBytes>>20)
	case !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0:
		return nil, errors.New("the notes are not UTF-8 text: save them as UTF-8")
	}

	var notes []models.NewMemory
	if jsonName.MatchString(name) || jsonStart.Match(content) {
		notes, err = readTranscript(file, content)
	} else {
		notes = readProse(file, string(content))
	}
	notes, tooLong := identify(notes)
	if err = errors.Join(err, tooLong); err == nil && len(notes) == 0 {
		err = errors.New("there is nothing to remember: give paragraphs, list items, or messages with a role and content")
	}
	return notes, err
}

// asText drops a byte-order mark, and decodes UTF-16 if the mark says so.
func asText(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

func readProse(file, content string) []models.NewMemory {
	var notes []models.NewMemory
	for _, block := range blocks(content) {
		note := models.NewMemory{Text: block}
		if file != "" {
			note.Source = &models.Source{ID: file, Kind: "document"}
		}
		notes = append(notes, note)
	}
	return notes
}

// identify gives each note its id, and leaves out those that are too long.
// A repeat is a note of its own: it may undo what was said in between.
func identify(notes []models.NewMemory) (kept []models.NewMemory, err error) {
	seen := map[string]int{}
	for _, note := range notes {
		if len(note.Text) > models.MaxTextBytes {
			err = errors.Join(err, fmt.Errorf("the note that starts %.40q is over %d MiB: split it", note.Text, models.MaxTextBytes>>20))
			continue
		}
		content, _ := json.Marshal(note) // strings cannot fail
		note.ID = "note:" + digest(string(content))
		if seen[note.ID]++; seen[note.ID] > 1 {
			note.ID += "~" + strconv.Itoa(seen[note.ID])
		}
		kept = append(kept, note)
	}
	return kept, err
}

func hasWords(s string) bool { return wordCharacter.MatchString(s) }

var wordCharacter = regexp.MustCompile(`[\p{L}\p{N}]`)
