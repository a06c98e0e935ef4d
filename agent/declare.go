package agent

import (
	"cmp"
	"context"
	"errors"

	"alcove/agent/goals"
	"alcove/agent/tools"
)

// This file is the tool goal.

var declarations = map[string]string{
	"checkpoint": "Write a checkpoint", "sleep": "Sleep", "watch": "Watch the page",
	"met": "Declare the Goal met", "ask": "Ask you", "failed": "Give the Goal up",
}

func (r *run) declare(ctx context.Context, in tools.Caller, d goals.Declaration) (string, error) {
	var watched string
	defer in.Doing(declarations[d.Action])
	d.Text, d.Evidence = r.gate.Secrets.Text(d.Text), r.gate.Secrets.Text(d.Evidence)
	reply, err := r.goal.Declare(d, func(text string) (url, part string, err error) {
		if _, err := r.home.Tab(r.tabInUse()); err != nil {
			return "", "", errors.New("open the page first, in the Goal's own Space")
		}
		url, part, err = in.Part(ctx, "", text, d.Alone)
		watched = "The part is now:\n" + in.Quote(cmp.Or(part, "(nothing: the text is not on the page)")) + "\n"
		return url, part, err
	})
	if err == nil && d.Action != "watch" {
		r.read.declare(d.Text + "\n" + d.Evidence)
	}
	return watched + reply, err
}
