package agent

import (
	"cmp"
	"context"
	"time"

	"alcove/agent/transcript"
	"alcove/origin"
	"alcove/problem"
)

// UsualHandoffLife is how long the person has for a handoff.
const UsualHandoffLife = 15 * time.Minute

var (
	// ErrHandoffRanOut ends a task.
	ErrHandoffRanOut = problem.New("the agent asked the person to take over, and the time for that ran out").WithHint("start the task again when you can see to its sign-in")
	// ErrNoHandoff is for a handoff in a tab that no window can show.
	ErrNoHandoff = problem.New("Alcove has no window in which the person could take over; tell them what is in the way")
	errDeclined  = problem.New("the person did not take over; tell them what is in the way")
)

// handOff waits on a card in the agent dock until the person has done their part in a tab.
func (r *run) handOff(ctx context.Context, id, reason string) (finished bool, err error) {
	space, tab, err := r.service.findTab(id)
	if err != nil {
		return false, err
	}
	if space.Headless() && (r.goal == nil || !r.service.config.absent()) { // a Goal can wait for a display
		return false, ErrNoHandoff
	}
	r.lend(forHandoff)
	defer r.takeBack(r.ctx, forHandoff)
	question := Question{Space: space.Info().Name, Title: "The agent needs you", Details: []string{reason}, Tab: id}
	if o, err := origin.Parse(tab.URL); err == nil {
		question.Target = o.String()
	}
	waiting := ctx
	if r.goal == nil { // a Goal waits on when the time runs out
		var cancel context.CancelFunc
		waiting, cancel = context.WithTimeout(ctx, cmp.Or(r.service.config.HandoffLife, UsualHandoffLife))
		defer cancel()
	}
	done := r.consult(waiting, "it needs you to sign in or answer a challenge", question)
	if !done && waiting.Err() != nil && ctx.Err() == nil {
		r.cancel(ErrHandoffRanOut)
		return false, ErrHandoffRanOut
	}
	switch {
	case ctx.Err() != nil:
		return false, context.Cause(ctx)
	case !done:
		return false, errDeclined
	}
	r.record.Add(ctx, transcript.Item{Kind: transcript.Notice, Text: "You handed the tab back.", Outcome: transcript.Succeeded})
	return true, nil
}
