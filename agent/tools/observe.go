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

// watch comes before an action that should leave the tab on its page.
func (c *call) watch(ctx context.Context, t *tab, element *page.Element) error {
	before, err := t.page.Watch(ctx, element, t.seen)
	if err == nil {
		t.seen = before
	}
	return explain(element, err)
}

// observe runs an action, waits for what it set off, and says what changed.
func (c *call) observe(ctx context.Context, t *tab, action func() error) (string, error) {
	defer func() {
		if t.page.Dialog() == nil { // otherwise the action goes on when that is answered
			t.page.Unwatch()
		}
	}()
	files := c.files.count()
	if err := action(); err != nil {
		c.gate.Await(ctx)
		c.noteHappenings(t)
		return "", err
	}
	c.acted = true
	if preview := t.page.SettleOrPreview(ctx, roomFor(1)); preview != nil {
		c.note("This long page is still loading, which the next call waits for.")
		t.seen = *preview
		return c.presentOutline(t, t.seen, 1)
	}
	if c.gate.Await(ctx) {
		c.settle(ctx, t)
	}
	happened := c.noteHappenings(t)
	c.noteNewTabs(ctx, happened, files)
	c.awaitDownloads(ctx, happened.Download && c.files.count() == files)
	if t.page.Gone() {
		c.drop(t.id)
		if _, err := c.space.Tab(t.opener); err == nil && c.current == t.id {
			c.current = t.opener
			return fmt.Sprintf("Tab %s has closed. Its opener, tab %s, is the current one.", t.id, t.opener), context.Cause(ctx)
		}
		return fmt.Sprintf("Tab %s has closed.", t.id), context.Cause(ctx)
	}
	if err := c.permitReading(ctx, t); err != nil {
		return "", err
	}
	body, err := c.effect(ctx, t)
	if c.unchanged {
		c.noteCalls(ctx, happened.Calls)
	}
	return body, err
}

// noteCalls keeps a model from repeating an action whose only effect was on the server.
func (c *call) noteCalls(ctx context.Context, calls []page.Failure) {
	const most = 3
	calls = slices.DeleteFunc(calls, func(sent page.Failure) bool { return !c.mayRead(ctx, sent.Frame) })
	for _, sent := range calls[:min(len(calls), most)] {
		c.note("The page sent %.20s %q: %s.", sent.Method, c.address(sent.URL), sent.Reason)
	}
}

func (c *call) effect(ctx context.Context, t *tab) (string, error) {
	before := t.seen
	if before.More {
		before = page.View{} // too little of it is known to tell what changed
	}
	after, err := t.page.Effect(ctx, before, roomFor(1))
	if err != nil {
		return "", err
	}
	t.seen = after
	c.saw(after)
	found := compare(before, after)
	if after.Document != before.Document || found.wholesale {
		return c.presentOutline(t, after, 1)
	}
	c.unchanged, c.stirred = len(found.lines) == 0, after.Stirred
	if !c.unchanged {
		c.noteWall(t, after)
	}
	for _, text := range after.Glimpsed {
		if c.unchanged && len(matches(after.Nodes, text, "")) == 0 {
			c.note("For a moment the page showed %q.", text)
		}
	}
	switch {
	case !c.unchanged:
		return c.heading(t, after) + "\n" + c.abridge(found.lines, changesSize, "More changed"), nil
	case after.URL != before.URL:
		return c.heading(t, after) + "\nOnly the address changed.", nil
	case len(c.notes) > 0 || c.files.untold():
		return c.heading(t, after), nil
	case after.Stirred:
		return c.heading(t, after) + "\nThe page reacted, but its outline is the same.", nil
	}
	return c.heading(t, after) + "\nNothing on the page changed.", nil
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
	if happened.Status != 0 {
		c.status = happened.Status
		c.note("The site answered with status %d.", happened.Status)
	}
	for _, note := range happened.Notes {
		c.note("%s", c.gate.Secrets.Text(note))
	}
	return happened
}

func (c *call) noteNewTabs(ctx context.Context, happened page.Happenings, files int) {
	opened := func() []spaces.Tab {
		return slices.DeleteFunc(c.ownTabs(), func(t spaces.Tab) bool { return t.Opener == "" || c.announced[t.ID] })
	}
	arrived := func() bool {
		tabs := opened()
		return len(tabs)+c.files.count()-files >= happened.Popups && !slices.ContainsFunc(tabs, func(t spaces.Tab) bool { return t.Loading || t.URL == "" })
	}
	for deadline := time.Now().Add(popupLimit); !arrived() && time.Now().Before(deadline) && ctx.Err() == nil; {
		if c.gate.Await(ctx) {
			deadline = time.Now().Add(popupLimit)
		}
		time.Sleep(20 * time.Millisecond)
	}
	c.gate.Await(ctx)
	for _, t := range opened() {
		c.announced[t.ID] = true
		c.note("A new tab opened; select it to use it.\n%s", c.tabLine(ctx, t))
	}
}
