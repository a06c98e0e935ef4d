package goals_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // for a machine that has no zones

	"alcove/agent/goals"
	"alcove/problem"
	"alcove/tests/rig"
)

const stamp = "2006-01-02 15:04 -0700"

func zone(t *testing.T, name string) *time.Location {
	t.Helper()
	location, err := time.LoadLocation(name)
	rig.Check(t, err)
	return location
}

func TestAScheduleKeepsLocalTimeAcrossDaylightSaving(t *testing.T) {
	for _, c := range []struct {
		zone, every, start string
		wakes              []string
	}{
		{"Europe/Berlin", "30m", "2031-03-30 01:10 +0100", []string{"03-30 01:40 +0100", "03-30 03:10 +0200"}},
		{"Europe/Berlin", "30m", "2031-10-26 02:10 +0200", []string{"10-26 02:40 +0200", "10-26 02:10 +0100"}},
		{"Europe/Berlin", "1d", "2031-03-29 09:00 +0100", []string{"03-30 09:00 +0200", "03-31 09:00 +0200"}},
		{"Europe/Berlin", "24h", "2031-03-29 09:00 +0100", []string{"03-30 10:00 +0200"}},
		{"Europe/Berlin", "1d", "2031-03-29 02:30 +0100", []string{"03-30 03:30 +0200", "03-31 02:30 +0200"}},
		{"Europe/Berlin", "1W", "2031-10-20 09:00 +0200", []string{"10-27 09:00 +0100"}},
		{"Europe/Berlin", "0 9 * October Monday,Saturday-Sunday", "2031-10-21 09:00 +0200", []string{"10-25 09:00 +0200", "10-26 09:00 +0100", "10-27 09:00 +0100"}},
		{"America/New_York", "1d", "2031-11-01 01:30 -0400", []string{"11-02 01:30 -0400", "11-03 01:30 -0500"}},
		{"America/New_York", "30 2 * * *", "2031-03-08 12:00 -0500", []string{"03-09 03:30 -0400", "03-10 02:30 -0400"}},
		{"America/New_York", "30 1 * * *", "2031-11-01 12:00 -0400", []string{"11-02 01:30 -0400", "11-03 01:30 -0500"}},
		{"America/New_York", "30 * * * *", "2031-11-02 01:00 -0400", []string{"11-02 01:30 -0400", "11-02 01:30 -0500", "11-02 02:30 -0500"}},
		{"America/Havana", "@daily", "2031-03-08 12:00 -0500", []string{"03-09 01:00 -0400", "03-10 00:00 -0400"}},
		{"Australia/Lord_Howe", "15 2 * * *", "2031-10-04 12:00 +1030", []string{"10-05 02:45 +1100", "10-06 02:15 +1100"}},
		{"Asia/Kolkata", "0 9 * * MON", "2031-03-03 09:00 +0530", []string{"03-10 09:00 +0530"}},
		{"UTC", "0 9 * * 7", "2031-03-03 09:00 +0000", []string{"03-09 09:00 +0000"}},
		{"UTC", "0 9 * * sat-sun", "2031-03-03 09:00 +0000", []string{"03-08 09:00 +0000", "03-09 09:00 +0000", "03-15 09:00 +0000"}},
		{"UTC", "0 9 * * 3-7/2", "2031-03-06 09:00 +0000", []string{"03-07 09:00 +0000", "03-09 09:00 +0000", "03-12 09:00 +0000"}},
	} {
		start, err := time.Parse(stamp, c.start)
		rig.Check(t, err)
		schedule, err := goals.ParseSchedule(c.every)
		if err != nil {
			t.Errorf("%q: %v", c.every, err)
			continue
		}
		var got []string
		for now := start.In(zone(t, c.zone)); len(got) < len(c.wakes); {
			now = schedule.Next(start, now)
			got = append(got, now.Format("01-02 15:04 -0700"))
		}
		if !slices.Equal(got, c.wakes) {
			t.Errorf("%q in %s: got %q, want %q", c.every, c.zone, got, c.wakes)
		}
	}
}

// nearAChange is a moment up to a day before a zone's clocks change, or just after.
func nearAChange(t *testing.T, random *rand.Rand) time.Time {
	names := []string{"Europe/Berlin", "America/New_York", "America/Havana", "America/Santiago", "Australia/Lord_Howe", "Pacific/Chatham", "Antarctica/Troll"}
	_, change := time.Date(2027+random.IntN(8), time.Month(1+random.IntN(12)), 1, 0, 0, 0, 0, zone(t, names[random.IntN(len(names))])).ZoneBounds()
	reach := []int{3 * 60, 26 * 60}[random.IntN(2)]
	return change.Add(time.Duration(2*60-random.IntN(reach)) * time.Minute)
}

// firstByWatching looks at a clock on the wall each minute. A line that names hours runs once for each
// time that it names, however the clocks change; one that does not goes by what the clock shows.
func firstByWatching(now time.Time, hourly bool, names func(wall time.Time) bool) time.Time {
	wallOf := func(t time.Time) time.Time {
		return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), 0, 0, time.UTC)
	}
	shown, madeUp := map[time.Time]bool{}, map[int64]bool{}
	for at := now.Add(-3 * time.Hour); ; at = at.Add(time.Minute) {
		wall, expected := wallOf(at), wallOf(at.Add(-time.Minute)).Add(time.Minute)
		for skipped := expected; skipped.Before(wall); skipped = skipped.Add(time.Minute) {
			madeUp[at.Add(skipped.Sub(expected)).Unix()] = !hourly && names(skipped)
		}
		if at.After(now) && (madeUp[at.Unix()] || names(wall) && (hourly || !shown[wall])) {
			return at
		}
		shown[wall] = true
	}
}

func TestACronLineWakesWhenAClockOnTheWallSaysSo(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 1))
	field := func(most int, from ...int) (text string, has func(int) bool) {
		if random.IntN(3) == 0 {
			return "*", func(int) bool { return true }
		}
		a, b := from[random.IntN(len(from))], random.IntN(most)
		return fmt.Sprintf("%d,%d", a, b), func(n int) bool { return n == a || n == b }
	}
	for range 1000 {
		now := nearAChange(t, random)
		minutes, hasMinute := field(60, 0, 10, 30, 35)
		hours, hasHour := field(24, 0, 1, 2, 3, 23)
		days, hasDay := field(7, 0, 1, 6)
		line := minutes + " " + hours + " * * " + days
		schedule, err := goals.ParseSchedule(line)
		rig.Check(t, err)
		want := firstByWatching(now, hours == "*", func(wall time.Time) bool {
			return hasMinute(wall.Minute()) && hasHour(wall.Hour()) && hasDay(int(wall.Weekday()))
		})
		if got := schedule.Next(now, now); !got.Equal(want) {
			t.Errorf("%q at %s in %s: got %s, want %s", line, now.Format(stamp), now.Location(), got.Format(stamp), want.Format(stamp))
		}
	}
}

func TestALateOrSlowRunShiftsNoLaterWake(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 2))
	for range 500 {
		start := nearAChange(t, random)
		every := fmt.Sprint(1+random.IntN(9), []string{"m", "0m", "h", "d", "w", "d12h"}[random.IntN(6)])
		schedule, err := goals.ParseSchedule(every)
		rig.Check(t, err)
		for wake, left := start, 30; left > 0; left-- {
			next := schedule.Next(start, wake)
			late := wake.Add(time.Duration(random.Int64N(int64(next.Sub(wake)))))
			if got := schedule.Next(start, late); !got.Equal(next) {
				t.Fatalf("%s from %s, at %s: got %s, want %s", every, start, late, got, next)
			}
			wake = next
		}
	}
}

func TestAnyScheduleIsRefusedOrLiesAhead(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 3))
	pieces := strings.Fields(`* * * * * * * 0 1 2 7 29 31 60 99999 - / , ? */0 */5 1-7 mon sun feb @ @weekly @every TZ= d w h m s . é ` + "\x00 \xff")
	accepted := 0
	for range 5000 {
		fields := make([]string, []int{1, 2, 5, 5, 5, 6}[random.IntN(6)])
		for i := range fields {
			for fields[i] == "" || random.IntN(5) == 0 {
				fields[i] += pieces[random.IntN(len(pieces))]
			}
		}
		text, now := strings.Join(fields, " "), nearAChange(t, random)
		schedule, err := goals.ParseSchedule(text)
		if err != nil {
			if problem.From(err).Kind != problem.BadArgument {
				t.Errorf("%q: %v is not a bad argument", text, err)
			}
			continue
		}
		if accepted++; !schedule.Next(now, now).After(now) {
			t.Errorf("%q at %s wakes at %s", text, now, schedule.Next(now, now))
		}
	}
	if accepted < 20 {
		t.Errorf("only %d were schedules", accepted)
	}
}

func TestABadPlanSaysWhatIsWrong(t *testing.T) {
	every := func(text string) goals.Plan { return goals.Plan{Every: &text} }
	until := func(text string) goals.Plan { return goals.Plan{Until: &text} }
	for _, c := range []struct {
		plan  goals.Plan
		words string
	}{
		{every("weekly"), "neither a length of time nor a cron line"},
		{every("30"), "neither"},
		{every("-1h"), "neither"},
		{every("* * * * * *"), "five fields"},
		{every("59s"), "at most once a minute"},
		{every("0d"), "at most once a minute"},
		{every("61 * * * *"), "above maximum"},
		{every("0 9 * * 8"), "above maximum"},
		{every("0 9 30 feb *"), "never comes"},
		{until("soon"), "is not a time"},
		{until("2031-02-30"), "is not a time"},
		{until("2020-01-01"), "has passed"},
		{until("9999-12-31T23:00:00-12:00"), "more than ten years"},
		{goals.Plan{Turns: new(0)}, "1 or more"},
		{goals.Plan{Tokens: new(int64(-1))}, "1 or more"},
		{goals.Plan{Objective: new(" \n")}, "is empty"},
		{goals.Plan{Objective: new("\xff")}, "not UTF-8"},
		{goals.Plan{Objective: new(strings.Repeat("a", goals.LongestObjective+1))}, "longer than 16 KB"},
		{goals.Plan{Mode: new("root")}, "root"},
	} {
		err := c.plan.Check(time.Date(2031, 3, 3, 9, 0, 0, 0, time.UTC))
		if err == nil || problem.From(err).Kind != problem.BadArgument || !strings.Contains(err.Error(), c.words) {
			t.Errorf("got %v, want %q", err, c.words)
		}
	}
}
