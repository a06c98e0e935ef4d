package main

import (
	"testing"
	"time"
)

func TestATimeCanBeDaysOrWeeksAgo(t *testing.T) {
	for text, hours := range map[string]float64{"2h": 2, "7d": 168, "1.5d": 36, "1w1d2h": 194} {
		if at, err := moment(text); err != nil || time.Since(at).Round(time.Hour).Hours() != hours {
			t.Errorf("%s is %v, %v", text, at, err)
		}
	}
	for _, text := range []string{"d", "-7d", "1.2.3d", "99999999w"} {
		if at, err := moment(text); err == nil {
			t.Errorf("%s is %v", text, at)
		}
	}
}
