package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"alcove/agent/policy"
)

// announceDialog is the reply of a call that a dialog has ended.
func (c *call) announceDialog(ctx context.Context) (string, error) {
	for _, t := range c.open {
		open := t.page.Dialog()
		if open == nil || c.tab != nil && t != c.tab && c.tab.page.Dialog() != nil {
			continue
		}
		text := fmt.Sprintf("tab %s is showing a dialog (%s): %q", t.id, open.Kind, c.shield(open.Message, 600))
		switch {
		case open.Kind == "beforeunload":
			text = fmt.Sprintf("tab %s is showing a leave-page dialog: its changes may not be saved", t.id)
		case !c.mayRead(ctx, open.URL):
			text = fmt.Sprintf("tab %s is showing a dialog (%s) from a site that this task may not read", t.id, open.Kind)
		case open.Default != "":
			text += fmt.Sprintf(", with the text %q", c.shield(open.Default, 200))
		}
		if text += ". Answer it with dialog"; c.acted {
			return "Now " + text + ".", nil
		}
		return "", errors.New(text + " first")
	}
	return "", errors.New("a dialog got in the way, and has closed again; take a snapshot")
}

type dialogArguments struct {
	Accept bool    `json:"accept"`
	Text   *string `json:"text,omitempty" jsonschema:"for a prompt"`
	Tab    string  `json:"tab,omitempty"`
}

func (c *call) dialog(ctx context.Context, a dialogArguments) (string, error) {
	found, err := c.lookup(a.Tab)
	if err != nil {
		return "", err
	}
	for _, t := range c.open { // a pop-up's dialog blocks its opener too
		if a.Tab == "" && t.page.Dialog() != nil && (c.open[found.ID] == nil || c.open[found.ID].page.Dialog() == nil) {
			found, _ = c.lookup(t.id)
		}
	}
	if t := c.open[found.ID]; t == nil || t.page.Dialog() == nil {
		return "", errors.New("no dialog is open. One that the page draws itself is in the outline; click its button")
	}
	t, err := c.attach(ctx, found, false)
	if err != nil {
		return "", err
	}
	open := t.page.Dialog()
	if open == nil {
		return "", errors.New("the dialog has closed")
	}
	verb := "Dismiss"
	if a.Accept {
		verb = "Accept"
	}
	c.doing("%s the dialog %q", verb, c.shield(open.Message, 100))
	if a.Accept && open.Kind != "alert" {
		from := found.URL
		if strings.HasPrefix(open.URL, "http") {
			from = open.URL
		}
		if err := c.gate.Permit(ctx, policy.Type, from); err != nil {
			return "", err
		}
		covered, err := c.gate.Guard(ctx, t.page.Target(), false)
		if err == nil {
			err = c.permitUnheld(ctx, from, covered)
		}
		if err != nil {
			return "", err
		}
		c.acting(t)
	}
	c.acted = true // another may follow at once
	return c.observe(ctx, t, func() error { return t.page.Answer(ctx, a.Accept, *cmp.Or(a.Text, &open.Default)) })
}
