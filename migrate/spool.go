package migrate

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/kith/kith/models"
)

// undated is the time of a record that has none, which sorts after all others.
const undated = math.MaxInt64

const spoolSchema = `
CREATE TABLE records (
	seq INTEGER PRIMARY KEY, project TEXT, id TEXT, source_id TEXT, user TEXT, world TEXT,
	at INTEGER, closed INTEGER, sameness TEXT, text_digest TEXT, size INTEGER,
	canonical INTEGER, -- of a duplicate, the record that stands for it
	UNIQUE (project, id));
CREATE INDEX records_by_source_id ON records (source_id, user);
CREATE INDEX records_in_order ON records (project, at);
CREATE INDEX records_by_sameness ON records (sameness, at);
CREATE TABLE memories (seq INTEGER PRIMARY KEY, json BLOB);
CREATE TABLE stances (seq INTEGER, at INTEGER, topic TEXT, value TEXT, PRIMARY KEY (topic, at, seq, value)) WITHOUT ROWID;
CREATE INDEX stances_by_record ON stances (seq);
CREATE TABLE links (id TEXT, user TEXT, from_id TEXT, to_id TEXT, type TEXT, from_seq INTEGER, to_seq INTEGER);
CREATE TABLE entities (project TEXT, json BLOB, UNIQUE (project, json));`

// spool holds a source's records on disk, so that its size does not bear on
// memory. It is SQLite's nameless temporary database, which leaves no file even
// if the process is killed. Its methods may be called while its rows are being read,
// but not from two goroutines.
type spool struct {
	db         *sql.DB
	tx         *sql.Tx // never committed
	statements map[string]*sql.Stmt
}

func newSpool() (*spool, error) {
	db, err := sql.Open("sqlite", "file:?_pragma=journal_mode(off)&_pragma=cache_size(-16384)")
	if err != nil {
		return nil, err
	}
	s := &spool{db: db, statements: map[string]*sql.Stmt{}}
	if s.tx, err = db.Begin(); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if _, err = s.tx.Exec(spoolSchema); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func (s *spool) close() error { return errors.Join(s.tx.Rollback(), s.db.Close()) }

// prepared spares SQLite from parsing a statement again for each record.
func (s *spool) prepared(query string) (_ *sql.Stmt, err error) {
	if s.statements[query] == nil {
		s.statements[query], err = s.tx.Prepare(query)
	}
	return s.statements[query], err
}

// one scans the one value that a query gives.
func (s *spool) one(cell any, query string, args ...any) error {
	statement, err := s.prepared(query)
	if err != nil {
		return err
	}
	return statement.QueryRow(args...).Scan(cell)
}

// exec runs a statement, and returns how many rows it changed.
func (s *spool) exec(query string, args ...any) (changed int64, err error) {
	statement, err := s.prepared(query)
	if err != nil {
		return 0, err
	}
	result, err := statement.Exec(args...)
	if err != nil {
		return 0, fmt.Errorf("write to the temporary folder: %w", err)
	}
	return result.RowsAffected()
}

// each scans every row of a query into the same cells, and calls visit after each.
func (s *spool) each(ctx context.Context, query string, cells []any, visit func() error, args ...any) error {
	// Only the loop heeds ctx: interrupting SQLite would end the transaction.
	return eachRow(context.WithoutCancel(ctx), s.tx, query, args, func(rows *sql.Rows) error {
		if err := errors.Join(ctx.Err(), rows.Scan(cells...)); err != nil {
			return err
		}
		return visit()
	})
}

// entry is a memory in the spool.
type entry struct {
	seq, at                 int64
	project, sourceID, user string
	closed                  bool
	sameness                string // equal for duplicates
	memory                  models.NewMemory
}

// add stores an entry. If its project has its id already, it gets another.
func (s *spool) add(e entry, stances []stance) error {
	m := e.memory
	for {
		added, err := s.exec(`INSERT OR IGNORE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)`,
			e.seq, e.project, m.ID, e.sourceID, e.user, m.World, e.at, e.closed, e.sameness, digest(m.Text), len(m.Text)+len(m.Metadata))
		if err != nil {
			return err
		}
		if added == 1 {
			break
		}
		m.ID = fitName(m.ID + "~" + strconv.FormatInt(e.seq, 10))
	}
	for _, st := range stances {
		if _, err := s.exec(`INSERT OR IGNORE INTO stances VALUES (?, ?, ?, ?)`, e.seq, e.at, digest(e.project, st.topic), st.value); err != nil {
			return err
		}
	}
	return s.addJSON(`INSERT INTO memories VALUES (?, ?)`, e.seq, m)
}

func (s *spool) addLink(l link) error {
	_, err := s.exec(`INSERT INTO links VALUES (?, ?, ?, ?, ?, NULL, NULL)`, l.id, l.user, l.from, l.to, string(l.kind))
	return err
}

func (s *spool) addEntity(project string, e models.NewEntity) error {
	return s.addJSON(`INSERT OR IGNORE INTO entities VALUES (?, ?)`, project, e)
}

func (s *spool) addJSON(query string, key, v any) error {
	encoded, err := json.Marshal(v)
	if err == nil {
		_, err = s.exec(query, key, encoded)
	}
	return err
}

// entries visits the memories to write, project by project and oldest first.
func (s *spool) entries(ctx context.Context, visit func(e entry, size int) error) error {
	var (
		e       entry
		encoded []byte
	)
	return s.each(ctx, `SELECT at, project, source_id, closed, json FROM records CROSS JOIN memories USING (seq)
		WHERE canonical IS NULL ORDER BY project, at, records.seq`,
		[]any{&e.at, &e.project, &e.sourceID, &e.closed, &encoded}, func() error {
			e.memory = models.NewMemory{}
			if err := json.Unmarshal(encoded, &e.memory); err != nil {
				return err
			}
			return visit(e, len(encoded))
		})
}

// entities visits a project's entities in the order of the source.
func (s *spool) entities(ctx context.Context, project string, visit func(models.NewEntity) error) error {
	var encoded []byte
	return s.each(ctx, `SELECT json FROM entities WHERE project = ? ORDER BY rowid`, []any{&encoded}, func() error {
		var e models.NewEntity
		if err := json.Unmarshal(encoded, &e); err != nil {
			return err
		}
		return visit(e)
	}, project)
}

// find reports whether a stored memory is one of the source's, and whether that one has no date.
func (s *spool) find(project string, m models.Memory) (found, dateless bool, err error) {
	err = s.one(&dateless, `SELECT at = ? FROM records WHERE project = ? AND id = ? AND text_digest = ? AND canonical IS NULL`,
		int64(undated), project, m.ID, digest(m.Text))
	if errors.Is(err, sql.ErrNoRows) {
		return false, false, nil
	}
	return err == nil, dateless, err
}
