package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"alcove/agent/page"
	"alcove/spaces"
)

const (
	wallPoll = 400 * time.Millisecond
	// wallWait bounds a look at a page that the person is using, which may be showing them a dialog.
	wallWait = 5 * time.Second
)

// lease is a tab that the person has. Meanwhile the model neither sees nor acts.
type lease struct {
	tab  string
	wall page.Wall // what it showed then, if that was recognised
}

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
	c.summary.Tab, c.current = found.ID, found.ID
	c.doing("Hand the tab over: %s", reason)
	// Attached, Alcove would take the person's dialogs and file choosers.
	c.drop(found.ID)
	l := &lease{tab: found.ID}
	l.wall, _ = c.wallIn(ctx, found.ID) // the person may still help with a page that does not answer

	c.patient.Add(1)
	defer c.patient.Add(-1)
	finished, err := c.setup.Handoff(ctx, found.ID, reason)
	if finished && l.wall != "" {
		if wall, _ := c.wallIn(ctx, found.ID); wall != "" { // asked once more, the person knows best
			finished, err = c.setup.Handoff(ctx, found.ID, fmt.Sprintf("The page still shows %s. %s", wall, reason))
		}
	}
	if err != nil {
		return "", err
	}
	if !finished {
		c.lease.Store(l)
		return "The person has the tab now. Tell them what to do in it. Then call wait, which returns when they have finished, or take a snapshot when they say so.", nil
	}
	c.note("The person has finished.")
	return c.snapshot(ctx, snapshotArguments{})
}

// wallIn looks at a tab without driving it. Only the wall's kind comes of it, so the page need not be one that the task may read.
func (s *Session) wallIn(ctx context.Context, id string) (page.Wall, error) {
	ctx, cancel := context.WithTimeout(ctx, wallWait)
	defer cancel()
	found, gone := s.space.Tab(id)
	if gone != nil || found.Target == "" || found.State == spaces.Crashed {
		return "", nil //nolint:nilerr // a pop-up closes itself when its sign-in is done
	}
	if found.Loading {
		return "", errors.New("it is loading")
	}
	browser, err := s.space.Browser(ctx)
	if err != nil {
		return "", err
	}
	looking, err := page.Attach(ctx, browser.Conn, found.Target, page.Options{
		Refs: &page.Refs{}, Secrets: &s.gate.Secrets, Readable: func(context.Context, string) bool { return true },
	})
	if err != nil {
		return "", err
	}
	defer looking.Close()
	view, err := looking.OutlineStart(ctx, nil, roomFor(1))
	return view.Wall(), err
}

// WallGone says whether the person has a tab for a wall, and has got past it. It may run during a call.
func (s *Session) WallGone(ctx context.Context) bool {
	l := s.lease.Load()
	if l == nil || l.wall == "" {
		return false
	}
	wall, err := s.wallIn(ctx, l.tab)
	return err == nil && wall == ""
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
	c.note("The person has finished.")
	return true, nil
}

// showsBlindly tells the model nothing of the page unless it holds.
func (c *call) showsBlindly(ctx context.Context, l *lease, comes, goes string) bool {
	if comes+goes == "" {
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
