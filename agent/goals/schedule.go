package goals

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"alcove/problem"
)

const (
	shortestWait    = time.Minute
	longestDays     = 3660
	longestSchedule = 200 // bytes
	scheduleHint    = `write 30m, 6h, 1d or 2w, or a cron line such as "0 9 * * mon"`
	day             = 24 * time.Hour
)

// span is a length of time. Its days are the calendar's, so they keep the time of day across daylight saving.
type span struct {
	days int
	rest time.Duration
}

var daysPattern = regexp.MustCompile(`^(\d{1,5})([dw])(.*)$`)

func parseSpan(text string) (s span, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if parts := daysPattern.FindStringSubmatch(text); parts != nil {
		if s.days, _ = strconv.Atoi(parts[1]); parts[2] == "w" {
			s.days *= 7
		}
		if text = parts[3]; text == "" {
			text = "0"
		}
	}
	var err error
	s.rest, err = time.ParseDuration(text)
	return s, err == nil && s.rest >= 0 && s.days <= longestDays && s.rest <= longestDays*day
}

func (s span) roughly() time.Duration { return time.Duration(s.days)*day + s.rest }

func (s span) after(t time.Time, times int) time.Time {
	if s.days > 0 {
		t = onTheWall(wallOf(t).AddDate(0, 0, s.days*times), t.Location())
	}
	return t.Add(s.rest * time.Duration(times))
}

// wallOf is what a clock on the wall shows, as a time in UTC, where no hour is skipped or repeated.
func wallOf(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// onTheWall gives the first moment at which the wall shows a time. One that daylight saving skips comes that much later.
func onTheWall(wall time.Time, zone *time.Location) time.Time {
	withOffsetOf := func(near time.Time) time.Time {
		_, offset := near.In(zone).Zone()
		return wall.Add(-time.Duration(offset) * time.Second).In(zone)
	}
	before, after := withOffsetOf(wall.Add(-day)), withOffsetOf(wall.Add(day))
	if !wallOf(before).Equal(wall) && wallOf(after).Equal(wall) {
		return after
	}
	return before
}

// Schedule is what --every says.
type Schedule struct {
	span   span
	line   cron.Schedule // nil for a span
	hourly bool          // the line names no hour, so it goes on through a repeated one
}

// ParseSchedule takes a length of time, or a cron line in local time.
func ParseSchedule(text string) (Schedule, error) {
	if s, ok := parseSpan(text); ok {
		if s.roughly() < shortestWait {
			return Schedule{}, problem.Bad("a Goal can repeat at most once a minute").WithHint(scheduleHint)
		}
		return Schedule{span: s}, nil
	}
	fields := strings.Fields(strings.ToLower(text))
	named := len(fields) == 1 && strings.HasPrefix(fields[0], "@")
	if len(text) > longestSchedule || len(fields) != 5 && !named {
		return Schedule{}, problem.Bad("%.60q is neither a length of time nor a cron line of five fields", text).WithHint(scheduleHint)
	}
	if !named {
		fields[4] = withSundayAsZero(fields[4])
	}
	line, err := cron.ParseStandard(strings.Join(fields, " "))
	if err != nil {
		return Schedule{}, problem.Bad("the cron line %.60q is wrong: %v", text, err).WithHint(scheduleHint)
	}
	if line.Next(time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)).IsZero() {
		return Schedule{}, problem.Bad("the cron line %.60q names a day that never comes", text)
	}
	return Schedule{line: line, hourly: fields[0] == "@hourly" || !named && fields[1] == "*"}, nil
}

// withSundayAsZero is for the 7 that crontabs allow, and the parser does not.
func withSundayAsZero(weekdays string) string {
	parts := strings.Split(weekdays, ",")
	for i, part := range parts {
		if from, isRange := strings.CutSuffix(part, "-7"); isRange {
			parts[i] = from + "-6,0"
		} else if part == "7" {
			parts[i] = "0"
		}
	}
	return strings.Join(parts, ",")
}

// Next gives the first wake after now, in now's zone. A length of time counts from start, so a slow run shifts nothing.
func (s Schedule) Next(start, now time.Time) time.Time {
	switch {
	case s.line == nil:
		start = start.In(now.Location())
		for times := max(1, int(now.Sub(start)/s.span.roughly())-1); ; times++ {
			if next := s.span.after(start, times); next.After(now) {
				return next
			}
		}
	case s.hourly:
		return s.line.Next(now)
	}
	// It starts early, for a skipped time that has yet to be made up.
	for wall := s.line.Next(wallOf(now).Add(-2 * time.Hour)); !wall.IsZero(); wall = s.line.Next(wall) {
		if next := onTheWall(wall, now.Location()); next.After(now) {
			return next
		}
	}
	return now.AddDate(4, 0, 0) // the parser looks five years ahead, which can miss a 29 February
}

// ParseMoment takes a length of time from now, a local date with or without a time, or RFC 3339.
func ParseMoment(text string, now time.Time) (time.Time, error) {
	text = strings.TrimSpace(text)
	if s, ok := parseSpan(text); ok {
		return s.after(now, 1), nil
	}
	if moment, err := time.Parse(time.RFC3339, text); err == nil {
		return moment.In(now.Location()), nil
	}
	for _, layout := range []string{time.DateOnly, "2006-01-02 15:04", time.DateTime} {
		if wall, err := time.Parse(layout, strings.Replace(text, "T", " ", 1)); err == nil {
			return onTheWall(wall, now.Location()), nil
		}
	}
	return time.Time{}, problem.Bad("%.60q is not a time", text).WithHint("write 90m, 3d, 2031-03-14 or 2031-03-14 09:00")
}
