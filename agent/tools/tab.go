package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"alcove/agent/page"
	"alcove/agent/policy"
	"alcove/spaces"
)

var (
	errNoTab      = errors.New("the task has no tab yet; open one with navigate")
	errPersonsTab = errors.New("that tab is the person's; open its address with navigate instead")
)

// tab is a tab that the session is attached to.
type tab struct {
	id, opener string
	space      *spaces.Space
	own        bool // the task's, and not the person's or another task's
	page       *page.Page
	seen       page.View // the outline that the model has, from which changes are told

	wallTold string // the document and the wall of the last look

	// twins gives this tab's ref for one from the page that it is a copy or a reload of.
	twins map[string]string
	copy  string // the tab in which the task works instead of this one
}

// lookup finds the tab that a call names, or the current one.
func (c *call) lookup(id string) (spaces.Tab, error) {
	if id != "" {
		c.enterWith(id)
		found, err := c.space.Tab(id)
		if err != nil {
			return found, fmt.Errorf("there is no tab %.40q in this task's scope; tabs list shows those that are", id)
		}
		return found, nil
	}
	if found, err := c.space.Tab(c.current); err == nil {
		return found, nil
	}
	own := c.ownTabs()
	if len(own) == 0 {
		return spaces.Tab{}, errNoTab
	}
	c.current = own[len(own)-1].ID
	return own[len(own)-1], nil
}

// placeOf is for the policy, which tells the person's tabs apart.
func (s *Session) placeOf(t spaces.Tab) policy.Place {
	if t.Owner == s.owner {
		return policy.Place{}
	}
	return policy.Place{Tab: t.ID}
}

func (s *Session) ownTabs() []spaces.Tab { return s.tabsIn(s.space) }

func (s *Session) tabsIn(space *spaces.Space) (own []spaces.Tab) {
	for _, t := range space.Tabs() {
		if t.Owner == s.owner {
			own = append(own, t)
		}
	}
	return own
}

// readable gives a tab whose page the task may look at.
func (c *call) readable(ctx context.Context, id string) (*tab, error) {
	found, err := c.lookup(id)
	if err != nil {
		return nil, err
	}
	if found.Owner != c.owner {
		// Before waking it, which would load the page.
		if err := c.gate.PermitIn(ctx, c.placeOf(found), policy.Read, found.URL); err != nil {
			return nil, err
		}
	}
	if opener := c.open[found.Opener]; opener != nil && opener.page.Dialog() != nil {
		return nil, page.ErrDialog // it may be this tab's
	}
	t, err := c.attach(ctx, found, false)
	if err != nil {
		return nil, err
	}
	if t.page.Dialog() != nil {
		return nil, page.ErrDialog
	}
	t.page.FinishLoading(ctx)
	return t, c.permitReading(ctx, t)
}

// mayRead is for the address of a part of a readable page. One that is not a site's is the page's own.
func (c *call) mayRead(ctx context.Context, url string) bool {
	return !strings.HasPrefix(url, "http") || c.gate.Readable(ctx, url)
}

func (c *call) permitReading(ctx context.Context, t *tab) error {
	url, err := t.page.URL(ctx)
	if err != nil {
		return err
	}
	return c.gate.Permit(ctx, policy.Read, url)
}

// drives reports whether a tab is the task's to act in, and not lent to the person.
func (s *Session) drives(t spaces.Tab) bool { return t.Owner == s.owner && s.lease.Load() == nil }

// attach makes a tab live and driven. fresh says that it has loaded nothing yet.
func (c *call) attach(ctx context.Context, found spaces.Tab, fresh bool) (*tab, error) {
	own := c.drives(found)
	if own && c.setup.Working != nil {
		c.setup.Working(found.ID)
	}
	t := c.open[found.ID]
	if t == nil || t.own != own || t.page.Gone() || t.page.Target() != found.Target || found.State == spaces.Crashed {
		c.drop(found.ID)
		driven, err := c.drive(ctx, found, fresh)
		if err != nil {
			return nil, err
		}
		t = &tab{id: found.ID, opener: found.Opener, space: c.space, own: own, page: driven}
		c.open[t.id] = t
		if own {
			c.pages.add(t.id, driven)
		}
	} else if own {
		// The person may have narrowed the mode, so that the gate must now see more of its next page.
		if _, err := c.gate.Guard(ctx, found.Target, false); err != nil {
			return nil, err
		}
	}
	c.summary.Tab, c.tab = t.id, t
	blocked, stop := t.page.UntilDialog(ctx)
	go func() {
		defer stop()
		select {
		case <-t.page.Crashed():
			c.cancel(errCrashed)
		case <-blocked.Done():
			c.cancel(context.Cause(blocked))
		}
	}()
	if !own {
		return t, nil
	}
	err := c.watchDownloads(ctx)
	c.files.watchers[c.space].allowMany(ctx, found.URL)
	return t, errors.Join(err, c.space.Raise(ctx, t.id))
}

func (c *call) drive(ctx context.Context, found spaces.Tab, fresh bool) (*page.Page, error) {
	own, asleep := c.drives(found), found.Target == "" || found.State == spaces.Crashed
	live, err := c.space.Wake(ctx, found.ID)
	if err == nil && own {
		_, err = c.gate.Guard(ctx, live.Target, fresh)
	}
	if err == nil && asleep {
		_, err = c.space.Loaded(ctx, live)
	}
	if err != nil {
		return nil, err
	}
	browser, err := c.space.Browser(ctx)
	if err != nil {
		return nil, err
	}
	return page.Attach(ctx, browser.Conn, live.Target, page.Options{
		Refs: &c.refs, Secrets: &c.gate.Secrets, Readable: c.gate.Readable, Drive: own,
		TypesPasswords: func() bool { return c.setup.TypePasswords },
	})
}

func (s *Session) drop(id string) {
	if t := s.open[id]; t != nil {
		s.pages.remove(id)
		t.page.Close()
		delete(s.open, id)
	}
}

// newTab opens an empty tab of the task's own, and makes it the current one. The gate is
// watching before it loads anything.
func (c *call) newTab(ctx context.Context) (*tab, error) {
	if err := c.gate.PermitIn(ctx, policy.Place{Tabs: c.tabCount()}, policy.OpenTab, ""); err != nil {
		return nil, err
	}
	if err := c.gate.Watch(ctx); err != nil {
		return nil, err
	}
	opened, err := c.space.Open(ctx, spaces.Opening{URL: "about:blank", Owner: c.owner})
	if err != nil {
		return nil, err
	}
	c.current = opened.ID
	return c.attach(ctx, opened, true)
}
