package migrate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kith/kith/internal/text"
)

var (
	errAmbiguousDate = errors.New("is ambiguous (day or month first?): write it as year-month-day")
	errNotADate      = errors.New("is not a date: write it as 2024-03-01T09:30:00Z")

	epochPattern = regexp.MustCompile(`^-?\d+(\.\d+)?(e\+?\d+)?$`)
	clockPattern = regexp.MustCompile(`t?(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?([ap]m)? ?(?:z|utc|gmt)?(?:([+-]\d\d):?(\d\d)?(?: [a-z]{3,5}$)?)?`)
	// Figures without separators that spell a day of these two centuries: as epoch times they would be in 1970 or 2600.
	compactPattern = regexp.MustCompile(`^((?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d)(?:t?(\d\d)(\d\d)(\d\d)([.,]\d+)?(z|[+-][\d:]+)?)?$`)
	// A day's parts are its numbers and its month's name. Weekdays and "of" are not.
	filler    = regexp.MustCompile(`\(.*\)|\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|\b(on|at|of|utc)\b|(st|nd|rd|th)\b`)
	monthName = regexp.MustCompile(`\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*`)
	dayPart   = regexp.MustCompile(`[\p{L}\p{N}]+`)

	dayLayouts = []string{"2006 1 2", "2 Jan 2006", "Jan 2 2006", "2006 Jan 2", "20060102", "2006 1", "Jan 2006", "2006"}

	// What programs and spreadsheets write for no time.
	noTime = []string{"", "null", "none", "nil", "nat", "nan", "n/a", "undefined"}
)

// parseTime reads a time as exports spell it: an epoch number, ISO 8601, or a
// day in figures or words with or without a clock. With no zone it is UTC.
// Nothing and the epoch's 0 mean unknown, and give the zero time.
func parseTime(v any) (time.Time, error) {
	if object, ok := v.(map[string]any); ok { // as MongoDB, Firestore and protobuf write it
		if v = fieldsOf(object).peek("$date", "$date.$numberLong", "seconds"); v == "" {
			return time.Time{}, fmt.Errorf("an object %w", errNotADate)
		}
	}
	s := text.Fold(scalar(v))
	if slices.Contains(noTime, s) {
		return time.Time{}, nil
	}
	parse := parseSpelled
	_, quoted := v.(string)
	switch m := compactPattern.FindStringSubmatch(s); {
	case m != nil && m[2] != "":
		s = compactPattern.ReplaceAllString(s, "$1 $2:$3:$4$5$6")
	case m == nil && epochPattern.MatchString(s) && (!quoted || len(s) != 4 && len(s) != 8): // in quotes, 2024 is a year
		parse = parseEpoch
	}
	t, err := parse(s)
	if err == nil && !t.IsZero() && (t.UTC().Year() < 1000 || t.UTC().Year() > 9998) {
		// Systems write the first and last year of the calendar for "none" and "never".
		return time.Time{}, nil
	}
	if err != nil {
		return time.Time{}, fmt.Errorf("%.40q %w", scalar(v), err)
	}
	return t.UTC().Truncate(time.Microsecond), nil
}

// parseEpoch tells seconds, milliseconds, microseconds and nanoseconds apart by their size.
func parseEpoch(s string) (time.Time, error) {
	n, err := strconv.ParseFloat(s, 64)
	if n == 0 {
		return time.Time{}, nil
	}
	for _, unit := range []struct{ below, micros float64 }{{1e10, 1e6}, {1e15, 1e3}, {1e17, 1}, {1e19, 1e-3}} {
		if err == nil && math.Abs(n) < unit.below {
			return time.UnixMicro(int64(math.Round(n * unit.micros))), nil
		}
	}
	return time.Time{}, errNotADate
}

func parseSpelled(s string) (time.Time, error) {
	var sinceMidnight time.Duration
	if m := clockPattern.FindStringSubmatch(s); m != nil {
		layout := "15:04:05"
		if m[5] != "" {
			layout = "3:04:05pm"
		}
		clock, err := time.Parse(layout+"-0700", fmt.Sprintf("%s:%s:%s.%s0%s%s%s",
			m[1], m[2], cmp.Or(m[3], "00"), m[4], m[5], cmp.Or(m[6], "+00"), cmp.Or(m[7], "00")))
		if err != nil {
			return time.Time{}, errNotADate
		}
		sinceMidnight = clock.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC))
		s = strings.Replace(s, m[0], " ", 1)
	}
	s = filler.ReplaceAllString(monthName.ReplaceAllString(s, "$1"), " ")
	day, err := parseDay(strings.Join(dayPart.FindAllString(s, -1), " "))
	return day.Add(sinceMidnight), err
}

func parseDay(s string) (time.Time, error) {
	for _, layout := range dayLayouts {
		if day, err := time.Parse(layout, s); err == nil {
			return day, nil
		}
	}
	dayFirst, notDayFirst := time.Parse("2 1 2006", s)
	monthFirst, notMonthFirst := time.Parse("1 2 2006", s)
	switch {
	case notDayFirst != nil && notMonthFirst != nil:
		return time.Time{}, errNotADate
	case notDayFirst != nil:
		return monthFirst, nil
	case notMonthFirst != nil || dayFirst.Equal(monthFirst):
		return dayFirst, nil
	}
	return time.Time{}, errAmbiguousDate
}
