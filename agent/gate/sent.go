package gate

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"alcove/agent/policy"
)

// This file keeps a turn that carries on after a crash from sending again what an earlier one sent.

const repeatReason = "a request to this address was sent before the task was interrupted, so this may repeat it"

// Sent is an effect that has left the machine. It holds no secret.
type Sent struct {
	Request string `json:"request"` // method and address, without the query
	Sum     string `json:"sum"`     // of all that a question would show of it
}

// effectOf is nil for what need not be remembered. Signing in twice does no harm, and a crash can cost the cookie.
func (t *Task) effectOf(p *paused, asked *plea) *Sent {
	if asked.turn.Sending == nil || !slices.ContainsFunc(asked.actions, func(a policy.Action) bool { return a.Class == policy.Effect }) {
		return nil
	}
	t.mu.Lock()
	account := asked.turn.account
	t.mu.Unlock()
	fields := parseBody(p.header("Content-Type"), p.body())
	if account != "" && slices.ContainsFunc(fields, func(f field) bool { return f.value == account }) &&
		slices.ContainsFunc(fields, func(f field) bool { return t.Secrets.Filled(f.value) }) {
		return nil
	}
	part := asked.part()
	request, _, _ := strings.Cut(part.Target, "?")
	sum := sha256.Sum256([]byte(part.Target + "\n" + strings.Join(part.Details, "\n")))
	return &Sent{Request: request, Sum: fmt.Sprintf("%x", sum[:12])}
}

// checkRepeat refuses the very same effect the first time, so that the task can go on unattended.
// After that, or if it differs, the person is asked, in any mode.
func (t *Task) checkRepeat(p *plea) error {
	if p.effect == nil {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if slices.Contains(p.turn.earlier, *p.effect) && !slices.Contains(p.turn.warned, *p.effect) {
		p.turn.warned = append(p.turn.warned, *p.effect)
		return &Refusal{"the same was already sent before the task was interrupted. Take that step as done, or check whether it worked"}
	}
	if p.repeats = slices.ContainsFunc(p.turn.earlier, p.effect.isAlike); p.repeats {
		p.title = "Let the agent send this again?"
	}
	return nil
}

func (s Sent) isAlike(other Sent) bool { return s.Request == other.Request }
