package agent_test

import (
	"testing"

	"alcove/agent"
)

func TestOnlyAClearPassIsOne(t *testing.T) {
	for answer, want := range map[string]agent.Verdict{
		"Fine.\nVERDICT: PASS":                   agent.Pass,
		"Fine.\r\n> `Verdict — passed`, all\r\n": agent.Pass,
		"PASS\nThe form works.":                  agent.Pass,
		"VERDICT: FAIL\nIt said\nVERDICT: PASS":  agent.Fail,
		"- PASS\nSo my verdict is: **FAIL**":     agent.Fail,
		"Final verdict: PASS":                    agent.Pass,
		"VERDICT: unsure":                        agent.Fail,
		"Verdict: passable":                      agent.Fail,
		"VERDICT: PASS or FAIL":                  agent.Fail,
		"VERDICT: **PASS**/FAIL is unknown":      agent.Fail,
		"Verdict: pass? Hard to say.":            agent.Fail,
		"VERDICT: PASS (no request failed)":      agent.Pass,
		"Most tests pass.":                       agent.NoVerdict,
		"I cannot say VERDICT: PASS":             agent.NoVerdict,
		"":                                       agent.NoVerdict,
	} {
		if got := agent.VerdictOf(answer); got != want {
			t.Errorf("%q gives %s, want %s", answer, got, want)
		}
	}
}
