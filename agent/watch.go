package agent

import (
	"context"

	"alcove/agent/gate"
	"alcove/agent/goals"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/agent/transcript"
	"alcove/ident"
	"alcove/spaces"
)

// This file looks at the page that a Goal watches.

// Look passes the gate as a turn would, with nobody to ask.
func (h hands) Look(ctx context.Context, space *spaces.Space, leave policy.Task, watch goals.Watch) (part string, err error) {
	h.mu.Lock()
	w := h.newWorker(ident.New("w"), space)
	h.mu.Unlock()
	defer space.KeepDrawing()()
	defer h.closeTabs(context.WithoutCancel(ctx), w.id)
	nobody := func(context.Context, string, func(context.Context) bool) bool { return false }
	w.begin(ctx, gate.Terms{Mode: leave.Mode, Scope: leave.Scope, Named: leave.Named}, shift{ledger: &transcript.Recent{}, attend: nobody})
	defer w.rest()
	look := tools.Define("look", "", "", nil, func(ctx context.Context, in tools.Caller, _ struct{}) (_ string, err error) {
		_, part, err = in.Part(ctx, watch.URL, watch.Text, watch.Alone)
		return "", err
	})
	w.configure(tools.Setup{Extra: []tools.Tool{look}})
	err = w.tools.Call(ctx, look.Name, nil, func(tools.Summary) {}).Err
	return part, err
}
