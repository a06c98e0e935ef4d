package tools

import (
	"context"
	"fmt"
	"slices"
	"time"

	"alcove/agent/page"
	"alcove/spaces"
)

const (
	// mostRounds ends the wait on a page that asks again after every answer.
	mostRounds = 5
	// popupLimit is how long a window that a page asked for may take to appear; Chromium blocks some.
	popupLimit = 2 * time.Second
)

// observe runs an action, waits for what it set off, and says what changed.
func (c *call) observe(ctx context.Context, t *tab, action func() error) (string, error) {
	before := c.ownTabs()
	if err := action(); err != nil {
		c.gate.Await(ctx)
		c.noteHappenings(t)
		return "", err
	}
	c.settle(ctx, t)
	c.noteNewTabs(ctx, before, c.noteHappenings(t))
	if t.page.Gone() {
		c.drop(t.id)
		return fmt.Sprintf("Tab %s has closed.", t.id), context.Cause(ctx)
	}
	if err := c.permitReading(ctx, t); err != nil {
		return "", err
	}
	view, err := t.page.Outline(ctx, nil)
	if err != nil {
		return "", err
	}
	seen := t.seen
	t.seen = view
	if view.Document != seen.Document {
		return c.present(t, view, indented(view.Nodes), 1, "snapshot")
	}
	return c.heading(t, view) + "\n" + describeChanges(seen.Nodes, view.Nodes), nil
}

// settle waits for the page, and for the person's answer to each request that it makes.
func (c *call) settle(ctx context.Context, t *tab) {
	for range mostRounds {
		t.page.Settle(ctx)
		if !c.gate.Await(ctx) {
			return
		}
	}
}

func (c *call) noteHappenings(t *tab) page.Happenings {
	happened := t.page.Happenings()
	for _, note := range happened.Notes {
		c.note("%s", c.gate.Secrets.Text(note))
	}
	return happened
}

func (c *call) noteNewTabs(ctx context.Context, before []spaces.Tab, happened page.Happenings) {
	opened := func() []spaces.Tab {
		return slices.DeleteFunc(c.ownTabs(), func(t spaces.Tab) bool {
			return slices.ContainsFunc(before, func(old spaces.Tab) bool { return old.ID == t.ID })
		})
	}
	arrived := func() bool {
		tabs := opened()
		return len(tabs) >= happened.Popups && !slices.ContainsFunc(tabs, func(t spaces.Tab) bool { return t.Loading })
	}
	for deadline := time.Now().Add(popupLimit); !arrived() && time.Now().Before(deadline) && ctx.Err() == nil; {
		if c.gate.Await(ctx) {
			deadline = time.Now().Add(popupLimit)
		}
		time.Sleep(20 * time.Millisecond)
	}
	c.gate.Await(ctx)
	for _, t := range opened() {
		c.note("A new tab opened; select it to use it.\n%s", c.tabLine(ctx, t))
	}
}
