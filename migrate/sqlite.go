package migrate

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	sqliteMagic       = "SQLite format 3\x00"
	sqliteHeaderBytes = 100
	// The header's byte at this offset is 2 in a database that keeps a write-ahead log.
	sqliteLogOffset = 18
)

// database is a private copy of a source database. Its first error sticks.
type database struct {
	ctx    context.Context
	db     *sql.DB
	tables map[string]string // lower-case name to name
	err    error
}

// withCopy runs use on a copy of the database at path. Opening the original
// could write to it, and its newest rows, or all, may be in its -wal file.
func withCopy(ctx context.Context, path string, header []byte, use func(*database) error) error {
	path, err := filepath.EvalSymlinks(path) // the log lies beside the real file
	if err != nil {
		return err
	}
	if header[sqliteLogOffset] != 2 && locked(ctx, path) {
		return errors.New("the database is locked: stop the program that is writing to it, and try again")
	}
	dir, err := os.MkdirTemp("", "kith-migrate-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	copied := filepath.Join(dir, "source")
	if err := snapshot(path, copied); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", sqliteURI(copied, ""))
	if err != nil {
		return err
	}
	defer db.Close()

	d := &database{ctx: ctx, db: db, tables: map[string]string{}}
	d.query("SELECT name FROM sqlite_master WHERE type = 'table'", func(f fields) {
		name, _ := f.get("name").(string)
		d.tables[strings.ToLower(name)] = name
	})
	if err = use(d); d.err != nil {
		return fmt.Errorf("the database is damaged or cut off (%w): copy it again, with its -wal file", d.err)
	}
	return err
}

func sqliteURI(path, query string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query}).String()
}

// locked reports whether a writer holds a database that has no write-ahead log. Reading one of those writes nothing.
func locked(ctx context.Context, path string) bool {
	db, err := sql.Open("sqlite", sqliteURI(path, "mode=ro&_pragma=busy_timeout(1000)"))
	if err != nil {
		return false
	}
	defer db.Close()
	failure, ok := errors.AsType[*sqlite.Error](db.QueryRowContext(ctx, "PRAGMA schema_version").Scan(new(int)))
	return ok && failure.Code()&0xff == sqlite3.SQLITE_BUSY
}

// snapshot copies a database with its logs, and fails if any of them changed meanwhile.
func snapshot(from, to string) error {
	before := map[string]fs.FileInfo{}
	for _, suffix := range []string{"", "-wal", "-journal"} {
		info, err := os.Stat(from + suffix)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err = errors.Join(err, copyFile(from+suffix, to+suffix)); err != nil {
			return fmt.Errorf("copy the database: %w", err)
		}
		before[from+suffix] = info
	}
	for path, was := range before {
		if is, err := os.Stat(path); err != nil || is.Size() != was.Size() || !is.ModTime().Equal(was.ModTime()) {
			return errors.New("the database changed while it was being copied: stop the program that is writing to it, and try again")
		}
	}
	return nil
}

func copyFile(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}

// first returns the first of these tables that the database has, or "".
func (d *database) first(tables ...string) string {
	for _, table := range tables {
		if d.tables[table] != "" {
			return table
		}
	}
	return ""
}

// each visits a table's rows with whatever columns it has. A missing table has no rows.
func (d *database) each(table string, visit func(fields)) {
	if name := d.tables[table]; name != "" {
		d.query(`SELECT * FROM "`+strings.ReplaceAll(name, `"`, `""`)+`"`, visit)
	}
}

func (d *database) query(query string, visit func(fields)) {
	if d.err != nil {
		return
	}
	d.err = eachRow(d.ctx, d.db, query, nil, func(rows *sql.Rows) error {
		columns, err := rows.Columns()
		if err != nil {
			return err
		}
		cells := make([]any, len(columns))
		for i := range cells {
			cells[i] = new(any)
		}
		if err := rows.Scan(cells...); err != nil {
			return err
		}
		row := make(map[string]any, len(columns))
		for i, column := range columns {
			row[column] = jsonOf(*cells[i].(*any))
		}
		visit(fieldsOf(row))
		return nil
	})
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func eachRow(ctx context.Context, db querier, query string, args []any, visit func(*sql.Rows) error) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// jsonOf returns a cell as the value that JSON would have. A blob counts only if it is text.
func jsonOf(cell any) any {
	switch v := cell.(type) {
	case string:
		return strings.ToValidUTF8(v, "\uFFFD")
	case int64:
		return json.Number(strconv.FormatInt(v, 10))
	case float64:
		if !math.IsInf(v, 0) && !math.IsNaN(v) {
			return json.Number(strconv.FormatFloat(v, 'f', -1, 64))
		}
	case time.Time:
		return v.Format(time.RFC3339Nano)
	case []byte:
		if utf8.Valid(v) {
			return string(v)
		}
	}
	return nil
}
