package gate

import (
	"context"

	"alcove/agent/policy"
	"alcove/origin"
)

// This file keeps where a task has read, and rules on a later task's recalling it.

func (t *Task) noteRead(g *Gate, o origin.Origin, signedIn bool) {
	from := policy.Provenance{Origin: o.String(), Space: t.placeIn(g, policy.Place{}).Space, SignedIn: signedIn}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.read = policy.Merged(t.read, []policy.Provenance{from}); signedIn {
		t.facts.Seen = t.facts.Seen.With(policy.SiteOf(o))
	}
}

// Read gives all that the task has been let read or recall.
func (t *Task) Read() []policy.Provenance {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.read
}

// A site counts as signed in if it was then, or is now.
func recalling(from policy.Provenance) policy.Action {
	return policy.Action{Class: policy.Read, URL: from.Origin, SignedIn: from.SignedIn}
}

// Recallable is Readable for what an earlier task read in a gate's Space.
func (t *Task) Recallable(ctx context.Context, g *Gate, from policy.Provenance) bool {
	p := &plea{turn: t.running(), gate: g, actions: []policy.Action{recalling(from)}}
	return p.turn != nil && p.prepare(ctx) == nil && t.passes(p)
}

// PermitRecall is Permit for the same.
func (t *Task) PermitRecall(ctx context.Context, g *Gate, from policy.Provenance) error {
	return t.permitThrough(ctx, g, recalling(from), siteTitle, "It wants to recall what an earlier task read there.")
}
