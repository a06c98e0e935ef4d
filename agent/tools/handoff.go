package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"alcove/agent/page"
)

const personHasTab = "The person has the tab now. Tell them what to do in it. Then call wait, which returns when they have finished, or take a snapshot when they say so."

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
	if c.lease.Load() != nil && c.personBusy() { // or the model could swap its lease for one that holds nothing
		return personHasTab, nil
	}
	found, err := c.lookup(a.Tab)
	if err != nil {
		return "", err
	}
	if found.Owner != c.owner {
		return "", errPersonsTab
	}
	c.summary.Tab, c.current = found.ID, found.ID
	c.doing("Hand the tab over: %s", reason)
	// Attached, Alcove would take the person's dialogs and file choosers.
	c.drop(found.ID)
	l := c.newLease(ctx, found.ID)

	c.patient.Add(1)
	defer c.patient.Add(-1)
	finished, err := c.setup.Handoff(ctx, found.ID, reason)
	if finished && l.wall != "" {
		if wall, _ := c.wallBefore(ctx, l); wall != "" { // asked once more, the person knows best
			finished, err = c.setup.Handoff(ctx, found.ID, fmt.Sprintf("The page still shows %s. %s", wall, reason))
		}
	}
	if err != nil {
		return "", err
	}
	if !finished {
		c.lease.Store(l)
		return personHasTab, nil
	}
	c.note("The person has finished.")
	return c.snapshot(ctx, snapshotArguments{})
}

// noteWall says what blocks a page, once for each wall of each document.
func (c *call) noteWall(t *tab, view page.View) {
	wall := view.Wall()
	if told := view.Document + string(wall); told != t.wallTold {
		t.wallTold = told
	} else {
		return
	}
	switch wall {
	case "":
	case page.PasswordWall, page.SignInWall, page.CodeWall:
		c.note("This page is blocked by %s. If the task needs to get past it, try logins and fill_login, or else handoff.", wall)
	default:
		c.note("This page is blocked by %s. If the task needs to get past it, use handoff.", wall)
	}
}
