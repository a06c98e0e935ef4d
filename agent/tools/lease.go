package tools

import (
	"context"
	"fmt"
	"sync"
	"time"

	"alcove/agent/page"
	"alcove/spaces"
)

const (
	wallPoll = 400 * time.Millisecond
	// wallPause is how long a wall must stay away, as a sign-in shows a spinner between its steps.
	wallPause = 2500 * time.Millisecond
	// wallWait bounds a look at a page that the person is using, which may be showing them a dialog.
	wallWait = 5 * time.Second
)

// lease is a tab that the person has. Meanwhile the model neither sees nor acts.
type lease struct {
	space *spaces.Space
	tab   string
	wall  page.Wall // what it showed then, if that was recognised
	shown []page.Node
	// walled has the documents that have had a wall. Filled in, a form no longer looks like one.
	walled sync.Map
}

func (s *Session) newLease(ctx context.Context, id string) *lease {
	l := &lease{space: s.space, tab: id}
	view, _ := s.glimpse(ctx, l.space, id) // the person may still help with a page that does not answer
	l.walled.Store(view.Document, true)
	l.wall, l.shown = l.wallOf(view), view.Nodes
	return l
}

func (l *lease) wallOf(view page.View) page.Wall {
	if wall := view.Wall(); wall != "" {
		l.walled.Store(view.Document, true)
		return wall
	}
	if _, had := l.walled.Load(view.Document); had && view.AsksToSignIn() {
		return page.SignInWall
	}
	return ""
}

// glimpse looks at a tab without driving it. The model gets nothing of it, so the page need not be one that the task may read.
func (s *Session) glimpse(ctx context.Context, space *spaces.Space, id string) (page.View, error) {
	ctx, cancel := context.WithTimeout(ctx, wallWait)
	defer cancel()
	found, err := space.Loaded(ctx, spaces.Tab{ID: id})
	if err != nil || found.Target == "" || found.State == spaces.Crashed { // a pop-up closes itself when its sign-in is done
		return page.View{}, err
	}
	browser, err := space.Browser(ctx)
	if err != nil {
		return page.View{}, err
	}
	looking, err := page.Attach(ctx, browser.Conn, found.Target, page.Options{
		Refs: &page.Refs{}, Secrets: &s.gate.Secrets, Readable: func(context.Context, string) bool { return true },
	})
	if err != nil {
		return page.View{}, err
	}
	defer looking.Close()
	return looking.OutlineStart(ctx, nil, roomFor(1))
}

// wallBefore gives what still blocks the lent tab, or one of its pop-ups.
func (s *Session) wallBefore(ctx context.Context, l *lease) (page.Wall, error) {
	for _, t := range l.space.Tabs() {
		if t.ID != l.tab && t.Opener != l.tab {
			continue
		}
		view, err := s.glimpse(ctx, l.space, t.ID)
		if wall := l.wallOf(view); wall != "" || err != nil {
			return wall, err
		}
	}
	return "", nil
}

// WallGone says whether the person has a tab for a wall, and has got past it. It may run during a call.
func (s *Session) WallGone(ctx context.Context) bool {
	l := s.lease.Load()
	if l == nil || l.wall == "" {
		return false
	}
	for since := time.Now(); ; {
		if wall, err := s.wallBefore(ctx, l); err != nil || wall != "" {
			return false
		}
		if time.Since(since) >= wallPause {
			return true
		}
		select {
		case <-ctx.Done():
			return false
		case <-time.After(wallPoll):
		}
	}
}

func (c *call) personBusy() bool { return c.setup.Lent != nil && c.setup.Lent() }

// resume comes before any call but wait and handoff. It takes the tab back, unless its wall is still there.
func (c *call) resume(ctx context.Context) error {
	l := c.lease.Load()
	if l == nil {
		return nil
	}
	if l.wall != "" && c.personBusy() && !c.WallGone(ctx) {
		return fmt.Errorf("the person still has the tab, and has not got past %s; call wait, which returns when they have", l.wall)
	}
	c.takeBack()
	return nil
}

func (c *call) takeBack() {
	c.lease.Store(nil)
	if c.setup.Resume != nil {
		c.setup.Resume()
	}
}

// awaitPerson is wait during a handoff. Where no wall was recognised, the text that the model waits for says when it is over.
func (c *call) awaitPerson(ctx context.Context, l *lease, deadline time.Time, comes, goes string) (over bool, err error) {
	c.doing("Wait for the person")
	for c.personBusy() && !c.WallGone(ctx) && (l.wall != "" || !c.showsBlindly(ctx, l, comes, goes)) {
		if time.Now().After(deadline) {
			return false, nil
		}
		if err := c.rest(ctx, min(wallPoll, time.Until(deadline))); err != nil {
			return false, err
		}
	}
	c.takeBack()
	c.note("The person has given the tab back. If they have not got past its wall, tell them so, and do not ask again.")
	return true, nil
}

// showsBlindly tells the model nothing of the page unless it holds.
func (c *call) showsBlindly(ctx context.Context, l *lease, comes, goes string) bool {
	showed := func(text string) bool { return len(matches(l.shown, text, "")) > 0 }
	if (comes == "" || showed(comes)) && (goes == "" || !showed(goes)) { // it held before the person began
		return false
	}
	t, err := c.readable(ctx, l.tab)
	if err != nil {
		return false
	}
	lacking, err := c.lacking(ctx, t, comes, goes)
	c.notes = nil // wait looks again, and says so itself
	return err == nil && lacking == ""
}
