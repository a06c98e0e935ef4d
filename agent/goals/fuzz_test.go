package goals

import (
	"strings"
	"testing"
	"time"
)

func FuzzSchedule(f *testing.F) {
	for _, seed := range []string{"30m", "2w", "1d12h", "*/5 9-17 * * mon-fri", "0 0 29 2 7", "@daily", "@every 1s", "2031-03-14 02:30"} {
		f.Add(seed, uint32(1_900_000_000))
	}
	zone, err := time.LoadLocation("Australia/Lord_Howe") // whose clocks move by half an hour
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string, seconds uint32) {
		now := time.Unix(int64(seconds), 0).In(zone)
		if moment, err := ParseMoment(text, now); err == nil {
			if _, err := moment.MarshalJSON(); err != nil {
				t.Errorf("%q is %v, which cannot be stored", text, moment)
			}
		}
		schedule, err := ParseSchedule(text)
		if err != nil {
			return
		}
		if next := schedule.Next(now.Add(-time.Hour), now); !next.IsZero() && !next.After(now) {
			t.Errorf("after %v, %q is next due at %v", now, text, next)
		}
	})
}

func TestAScheduleOrATimePastTheLimitIsRefused(t *testing.T) {
	for _, text := range []string{strings.Repeat("0", longestSchedule) + "5m", strings.Repeat("1,", longestSchedule) + "1 * * * *"} {
		_, asSchedule := ParseSchedule(text)
		if _, asMoment := ParseMoment(text, time.Now()); asSchedule == nil || asMoment == nil {
			t.Errorf("%.20q… gives %v and %v", text, asSchedule, asMoment)
		}
	}
}
