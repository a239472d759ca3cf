package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

// A printer writes for people. Whatever it is given is shown as text, on one
// line: only a styled value can move the cursor or change the colour.
type printer struct {
	w       io.Writer
	colour  bool
	width   int   // in columns
	failure error // the first failed write
}

// styled is text that is safe to write as it is.
type styled string

func newPrinter(w io.Writer) *printer {
	p := &printer{w: w, width: 100}
	if f, ok := w.(*os.File); ok && isTerminal(f) {
		p.colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "" && os.Getenv("TERM") != "dumb"
		if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns >= 40 {
			p.width = min(columns, p.width)
		}
	}
	return p
}

// line prints one line. Its arguments are made plain; its format is trusted.
func (p *printer) line(format string, args ...any) {
	p.write(strings.TrimRight(string(sprint(format, args...)), " ") + "\n")
}

func (p *printer) blank() { p.write("\n") }

func (p *printer) heading(title string) { p.line("\n%s", p.bold(title)) }

func (p *printer) write(text string) {
	if _, err := io.WriteString(p.w, text); p.failure == nil {
		p.failure = err
	}
}

// sprint is fmt.Sprintf with its arguments made plain.
func sprint(format string, args ...any) styled {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case styled:
			safe[i] = arg
		case error, fmt.Stringer:
			safe[i] = plain(fmt.Sprint(arg))
		default:
			if safe[i] = arg; reflect.ValueOf(arg).Kind() == reflect.String {
				safe[i] = plain(fmt.Sprint(arg))
			}
		}
	}
	return styled(fmt.Sprintf(format, safe...))
}

// plain puts text on one line, and spells out the characters that a terminal would obey.
func plain(text string) styled {
	return styled(escapeControls(strings.Join(strings.Fields(text), " ")))
}

func escapeControls(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// json prints v, with the controls escaped that encoding/json lets through.
func (p *printer) json(v any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		return err
	}
	p.write(escapeControls(text.String()))
	return nil
}

func (p *printer) paint(code string, text any) styled {
	safe := sprint("%v", text)
	if !p.colour || safe == "" {
		return safe
	}
	return "\x1b[" + styled(code) + "m" + safe + "\x1b[0m"
}

func (p *printer) bold(text any) styled   { return p.paint("1", text) }
func (p *printer) dim(text any) styled    { return p.paint("2", text) }
func (p *printer) red(text any) styled    { return p.paint("31", text) }
func (p *printer) green(text any) styled  { return p.paint("32", text) }
func (p *printer) yellow(text any) styled { return p.paint("33", text) }
func (p *printer) cyan(text any) styled   { return p.paint("36", text) }

var colourCode = regexp.MustCompile("\x1b\\[\\d+m")

func (s styled) width() int { return uniseg.StringWidth(colourCode.ReplaceAllString(string(s), "")) }

// A row is one line of a table.
type row []any

// table prints rows in aligned columns.
func (p *printer) table(indent styled, rows []row) {
	const widest = 60 // a longer cell pushes its own row, and leaves the others be
	widths := map[int]int{}
	for _, r := range rows {
		for i, cell := range r {
			if w := sprint("%v", cell).width(); w <= widest {
				widths[i] = max(widths[i], w)
			}
		}
	}
	for _, r := range rows {
		text := indent
		for i, cell := range r {
			if s := sprint("%v", cell); s != "" || widths[i] > 0 {
				text += s + styled(strings.Repeat(" ", 2+max(0, widths[i]-s.width())))
			}
		}
		p.line("%s", text)
	}
}

// paragraph prints text wrapped to the printer's width.
func (p *printer) paragraph(indent, text styled) {
	line := indent
	for word := range strings.FieldsSeq(string(text)) {
		if line != indent && line.width()+styled(word).width() > p.width {
			p.line("%s", line)
			line = indent
		}
		line += styled(word) + " "
	}
	p.line("%s", line)
}

// more says how to get the rest of a list.
func (p *printer) more(cursor string) {
	if cursor != "" {
		p.line("\n%s", p.dim("There are more: add --cursor "+cursor))
	}
}

// count writes "1 memory" or "2,000 memories".
func count(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}
