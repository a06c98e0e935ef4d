package agent

import (
	"regexp"
	"strings"
)

// Verdict is how a check came out.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass"
	Fail      Verdict = "fail"
	NoVerdict Verdict = "none"
)

const checkNote = " This task is a check. Try it for real, look at the console and failed requests with inspect, and take a screenshot of what matters." +
	" Report what you saw, and end with the line `VERDICT: PASS` if all that was asked holds, or else `VERDICT: FAIL`."

var (
	verdictLine = regexp.MustCompile(`(?im)^[^\pL\n]*(?:(?:final |overall )?verdict[^\pL\n]+(\pL+)(.*)|(pass|fail)([^\pL\n]*))$`)
	// As in "PASS or FAIL", "PASS/FAIL" and "PASS?".
	hedged = regexp.MustCompile(`^[\s*_\x60'"]*[\pL/|?]`)
	// A pass must have a line of its own, but a failure counts wherever it stands.
	failedVerdict = regexp.MustCompile(`(?i)verdict(?: is)?\PL+fail`)
)

// VerdictOf reads a check's answer. Every verdict in it must be a pass, so that quoting a page's cannot outvote the model's own.
func VerdictOf(answer string) Verdict {
	if failedVerdict.MatchString(answer) {
		return Fail
	}
	verdict := NoVerdict
	for _, line := range verdictLine.FindAllStringSubmatch(answer, -1) {
		if word := strings.ToLower(line[1] + line[3]); word != "pass" && word != "passed" || hedged.MatchString(line[2]+line[4]) {
			return Fail
		}
		verdict = Pass
	}
	return verdict
}
