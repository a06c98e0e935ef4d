package gate

import (
	"context"
	"maps"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent/policy"
)

// Watch has the gate see the Space's requests until the turn ends. It slows every tab a
// little, so call it only when the task is about to load a page or act in one.
func (t *Task) Watch(ctx context.Context) error {
	_, err := t.join(ctx, t.current())
	return err
}

func (t *Task) join(ctx context.Context, g *Gate) (*tap, error) {
	tap, err := g.open(ctx)
	if err != nil {
		return nil, err
	}
	return tap, tap.join(t)
}

// Guard makes a tab's requests the task's, with those of its frames, pop-ups and workers. It
// reports whether the gate sees them all: it misses those of a page that loaded before Watch.
// fresh is the caller's word that the tab is empty, or has loaded its page since it was last guarded.
func (t *Task) Guard(ctx context.Context, tab proto.TargetTargetID, fresh bool) (covered bool, err error) {
	return t.GuardIn(ctx, t.current(), tab, fresh)
}

// GuardIn is Guard for a tab of any Space that the task has entered.
func (t *Task) GuardIn(ctx context.Context, g *Gate, tab proto.TargetTargetID, fresh bool) (covered bool, err error) {
	tap, err := t.join(ctx, g)
	if err != nil {
		return false, err
	}
	covered, err = tap.claim(t, tab, fresh)
	return covered || !t.holdsEffects(), err
}

// Leaks says whether a page of the task's has a WebRTC connection, whose messages cannot be held.
func (t *Task) Leaks() bool {
	tap := t.current().current()
	return tap != nil && tap.leaks(t)
}

// Acting must come before each click or key in a guarded tab. From then on the tab's
// state-changing requests count as the agent's.
func (t *Task) Acting(tab proto.TargetTargetID) {
	if tap := t.current().current(); tap != nil {
		tap.arm(tab)
	}
}

// Because names the agent's latest action, for the questions about what it sets off.
func (t *Task) Because(action string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.turn != nil {
		t.turn.cause = oneLine(action)
		maps.DeleteFunc(t.turn.refused, func(_ policy.Approval, outlasts bool) bool { return !outlasts })
	}
}
