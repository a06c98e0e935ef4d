package tools

import (
	"context"
	"errors"
	"strings"
)

type handoffArguments struct {
	Reason string `json:"reason" jsonschema:"what the person should do"`
	Tab    string `json:"tab,omitempty"`
}

func (c *call) handoff(ctx context.Context, a handoffArguments) (string, error) {
	reason := shorten(strings.Join(strings.Fields(a.Reason), " "), 300)
	if reason == "" {
		return "", errors.New("reason must say what the person should do")
	}
	if c.setup.Handoff == nil {
		return "", errors.New("nobody is there to take the tab; end the task, and say what the person must do")
	}
	found, err := c.lookup(a.Tab)
	if err != nil {
		return "", err
	}
	if found.Owner != c.owner {
		return "", errPersonsTab
	}
	c.summary.Tab = found.ID
	c.doing("Hand the tab over: %s", reason)
	// Attached, Alcove would take the person's dialogs and file choosers.
	c.drop(found.ID)
	c.patient.Add(1)
	finished, err := c.setup.Handoff(ctx, found.ID, reason)
	c.patient.Add(-1)
	if err != nil {
		return "", err
	}
	if !finished {
		c.handed = found.ID
		return "The person has the tab now. Tell them what to do in it, and take a snapshot when they say that they have finished.", nil
	}
	c.note("The person has finished.")
	return c.snapshot(ctx, snapshotArguments{Tab: found.ID})
}
