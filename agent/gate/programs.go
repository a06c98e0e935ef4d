package gate

import (
	"context"

	"alcove/agent/policy"
)

// PermitProgram is Permit for another program's windows. A yes stands for the turn. To look, it
// asks for as much as the mode can give, so that there is one question for a program.
func (t *Task) PermitProgram(ctx context.Context, program string, acts bool) error {
	running := t.running()
	if running == nil {
		return errNotRunning
	}
	action, title := policy.Action{Class: policy.UseProgram, Program: program}, "Let the agent use this program?"
	if !acts && (t.Granted(program) || t.verdict(action).Decision == policy.Refuse) {
		action.Class, title = policy.ReadProgram, "Let the agent read this program?"
	}
	err := t.permit(ctx, &plea{
		turn: running, gate: t.home, actions: []policy.Action{action}, title: title, part: func() Part { return Part{Target: oneLine(program)} },
	})
	if err == nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.facts.SeenProgram = program
	}
	return err
}

// Granted reports whether the task may read a program without anybody being asked.
func (t *Task) Granted(program string) bool {
	return t.verdict(policy.Action{Class: policy.ReadProgram, Program: program}).Decision == policy.Allow
}

// SeesDesktop returns nil if the task may know which programs are open.
func (t *Task) SeesDesktop() error {
	if verdict := t.verdict(policy.Action{Class: policy.ReadProgram}); verdict.Decision == policy.Refuse {
		return &Refusal{verdict.Reason}
	}
	return nil
}
