package goals

import (
	"regexp"
	"slices"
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
	longestShift    = 2 * time.Hour // of any zone's clocks
	day             = 24 * time.Hour
)

// span is a length of time. Its days are the calendar's, so they keep the time of day across daylight saving.
type span struct {
	days int
	rest time.Duration
}

var daysPattern = regexp.MustCompile(`^(\d{1,5})([dw])(.*)$`)

func parseSpan(text string) (s span, ok bool) {
	if len(text) > longestSchedule {
		return s, false
	}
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

// showing gives the moments at which the wall shows a time: none if daylight saving skips it, and two if it repeats it.
func showing(wall time.Time, zone *time.Location) []time.Time {
	moments := []time.Time{withOffsetOf(wall.Add(-day), wall, zone), withOffsetOf(wall.Add(day), wall, zone)}
	return slices.DeleteFunc(slices.CompactFunc(moments, time.Time.Equal), func(t time.Time) bool { return !wallOf(t).Equal(wall) })
}

// onTheWall gives the first of those. A time that is skipped comes that much later.
func onTheWall(wall time.Time, zone *time.Location) time.Time {
	return append(showing(wall, zone), withOffsetOf(wall.Add(-day), wall, zone))[0]
}

func withOffsetOf(near, wall time.Time, zone *time.Location) time.Time {
	_, offset := near.In(zone).Zone()
	return wall.Add(-time.Duration(offset) * time.Second).In(zone)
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
	fields := strings.Fields(spelledOut.ReplaceAllStringFunc(strings.ToLower(text), func(name string) string { return name[:3] }))
	named := len(fields) == 1 && strings.HasPrefix(fields[0], "@")
	if len(text) > longestSchedule || len(fields) != 5 && !named {
		return Schedule{}, problem.Bad("%.60q is neither a length of time nor a cron line of five fields", text).WithHint(scheduleHint)
	}
	if !named {
		fields[4] = withSundayAsZero(fields[4])
	}
	line, err := cron.ParseStandard(strings.Join(fields, " "))
	if err != nil {
		why, _, _ := strings.Cut(strings.Replace(err.Error(), "failed to parse int from", "it cannot read", 1), ": strconv")
		return Schedule{}, problem.Bad("the cron line %.60q is wrong: %s", text, why).WithHint(scheduleHint)
	}
	if line.Next(time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)).IsZero() {
		return Schedule{}, problem.Bad("the cron line %.60q names a day that never comes", text)
	}
	return Schedule{line: line, hourly: fields[0] == "@hourly" || !named && fields[1] == "*"}, nil
}

var spelledOut = regexp.MustCompile(`\b((mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august|(septem|octo|novem|decem)ber)\b`)

var toSunday = regexp.MustCompile(`^(?:([1-7]|mon|tue|wed|thu|fri|sat)-(?:7|sun)|0-7)(?:/([1-7]))?$`)

// withSundayAsZero is for the Sunday that crontabs allow at the week's end, and the parser does not.
func withSundayAsZero(weekdays string) string {
	var days []string
	for part := range strings.SplitSeq(weekdays, ",") {
		if part == "7" {
			part = "0"
		}
		found := toSunday.FindStringSubmatch(part)
		if found == nil {
			days = append(days, part)
			continue
		}
		first, err := strconv.Atoi(found[1])
		if err != nil {
			first = slices.Index([]string{"", "mon", "tue", "wed", "thu", "fri", "sat"}, found[1])
		}
		for step, _ := strconv.Atoi(found[2]); first <= 7; first += max(step, 1) {
			days = append(days, strconv.Itoa(first%7))
		}
	}
	return strings.Join(days, ",")
}

// Next gives the first wake after now, in now's zone. A length of time counts from start, so a slow run shifts nothing.
func (s Schedule) Next(start, now time.Time) time.Time {
	if s.line != nil {
		return s.nextOnLine(now)
	}
	start = start.In(now.Location())
	for times := max(1, int(now.Sub(start)/s.span.roughly())-1); ; times++ {
		if next := s.span.after(start, times); next.After(now) {
			return next
		}
	}
}

// nextOnLine looks a little to either side, since a change of the clocks puts the wall's times out of order.
func (s Schedule) nextOnLine(now time.Time) time.Time {
	next := now.AddDate(8, 0, 0) // the parser looks five years ahead, which can miss a 29 February
	for wall := s.line.Next(wallOf(now).Add(-longestShift)); !wall.IsZero() && wall.Before(wallOf(next).Add(longestShift)); wall = s.line.Next(wall) {
		moments := []time.Time{onTheWall(wall, now.Location())}
		if s.hourly {
			moments = showing(wall, now.Location())
		}
		for _, moment := range moments {
			if moment.After(now) && moment.Before(next) {
				next = moment
			}
		}
	}
	return next
}

// ParseMoment takes a length of time from now, a local date with or without a time, or RFC 3339.
func ParseMoment(text string, now time.Time) (time.Time, error) {
	moment, ok := parseMoment(strings.TrimSpace(text), now)
	switch {
	case !ok:
		return moment, problem.Bad("%.60q is not a time", text).WithHint("write 90m, 3d, 2031-03-14 or 2031-03-14 09:00")
	case moment.After(now.AddDate(0, 0, longestDays)): // and JSON has no year 10000
		return moment, problem.Bad("%.60q is more than ten years away", text)
	}
	return moment, nil
}

func parseMoment(text string, now time.Time) (time.Time, bool) {
	if s, ok := parseSpan(text); ok {
		return s.after(now, 1), true
	}
	if moment, err := time.Parse(time.RFC3339, text); err == nil {
		return moment.In(now.Location()), true
	}
	for _, layout := range []string{time.DateOnly, "2006-01-02 15:04", time.DateTime} {
		if wall, err := time.Parse(layout, strings.Replace(text, "T", " ", 1)); err == nil {
			return onTheWall(wall, now.Location()), true
		}
	}
	return time.Time{}, false
}
