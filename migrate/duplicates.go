package migrate

import (
	"context"
	"slices"
)

// A link names its ends by their ids in the source. Where users share an id, its own user's record is meant.
const findLinkEnds = `UPDATE links SET
	from_seq = coalesce((SELECT min(seq) FROM records WHERE source_id = from_id AND user = links.user), (SELECT min(seq) FROM records WHERE source_id = from_id)),
	to_seq = coalesce((SELECT min(seq) FROM records WHERE source_id = to_id AND user = links.user), (SELECT min(seq) FROM records WHERE source_id = to_id))`

// A record that supersedes a text takes a stance against every copy of it.
const supersessionsAsStances = `INSERT OR IGNORE INTO stances
	SELECT new.seq, new.at, old.sameness, 'against' FROM links
		JOIN records new ON new.seq = from_seq JOIN records old ON old.seq = to_seq WHERE type = 'supersedes'
	UNION ALL
	SELECT seq, at, sameness, 'for' FROM records
		WHERE sameness IN (SELECT sameness FROM links JOIN records ON seq = to_seq WHERE type = 'supersedes')`

const changedBetween = `SELECT EXISTS (SELECT 1 FROM stances own CROSS JOIN stances other
	WHERE own.seq = ?2 AND other.topic = own.topic AND other.value <> own.value
		AND (other.at, other.seq) > (?1, ?2) AND (other.at, other.seq) < (?3, ?4))`

// repeat is one copy of a text that the source has several times.
type repeat struct {
	seq, at  int64
	closed   bool
	sameness string
}

// collapse marks the duplicates. A text's copies, in time order, form runs
// that end where something changed; of each run one copy stands.
func (s *spool) collapse(ctx context.Context) error {
	for _, step := range []string{findLinkEnds, supersessionsAsStances} {
		if _, err := s.exec(step); err != nil {
			return err
		}
	}
	var (
		next repeat
		run  []repeat
	)
	err := s.each(ctx, `SELECT seq, at, closed, sameness FROM records
		WHERE sameness IN (SELECT sameness FROM records GROUP BY sameness HAVING count(*) > 1) ORDER BY sameness, at, seq`,
		[]any{&next.seq, &next.at, &next.closed, &next.sameness}, func() error {
			ends, err := s.endsRun(run, next)
			if err == nil && ends {
				err, run = s.keepOne(run), run[:0]
			}
			run = append(run, next)
			return err
		})
	if err != nil {
		return err
	}
	return s.keepOne(run)
}

func (s *spool) endsRun(run []repeat, next repeat) (ends bool, err error) {
	if len(run) == 0 || run[0].sameness != next.sameness {
		return true, nil
	}
	last := run[len(run)-1]
	err = s.one(&ends, changedBetween, last.at, last.seq, next.at, next.seq)
	return ends, err
}

// keepOne keeps the earliest open copy or, if all are closed, the earliest.
func (s *spool) keepOne(run []repeat) error {
	kept := max(0, slices.IndexFunc(run, func(r repeat) bool { return !r.closed }))
	for i, r := range run {
		if i == kept {
			continue
		}
		if _, err := s.exec(`UPDATE records SET canonical = ? WHERE seq = ?`, run[kept].seq, r.seq); err != nil {
			return err
		}
	}
	return nil
}
