package main

import (
	"strings"
	"testing"
)

func TestAlcoveIsJudgedAgainstTheBestPeerThatDidTheWork(t *testing.T) {
	var out strings.Builder
	report(&out, []string{ours, "slow", "fast", "broken"}, map[string][]figures{
		ours:     {{idleClick: 30, coldStart: 500}, {idleClick: 90, coldStart: 500}, {idleClick: 40, coldStart: 500}},
		"slow":   {{idleClick: 600, coldStart: 1000}},
		"fast":   {{idleClick: 20}, nil},
		"broken": {nil},
	})
	table := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{
		idleClick.label + " | 40 (30–90) | 600 | 20, 1 failed | failed | 2.00× | ≤ 1.5×: missed |",
		coldStart.label + " | 500 | 1000 | failed | failed | 0.50× | ≤ 1×: met |",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("%q is missing from:\n%s", want, out.String())
		}
	}
}
