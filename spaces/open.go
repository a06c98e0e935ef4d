package spaces

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/ident"
	"alcove/problem"
	"alcove/spaces/companion"
)

// Opening describes a new tab.
type Opening struct {
	URL        string
	Background bool
	// Owner is the thread whose task the tab is for. Such a tab gets a pane of its own,
	// and does not become the active one.
	Owner string
	// FromOutside has Config.Followed hear where the address's redirects end.
	FromOutside bool
}

// Open adds a tab, and returns once its page has begun to load.
func (s *Space) Open(ctx context.Context, o Opening) (Tab, error) {
	t := &tab{id: ident.New("t"), url: o.URL, owner: o.Owner, fromOutside: o.FromOutside}
	activate := !o.Background && o.Owner == ""
	var before *tab
	s.change(func() {
		s.tabs, before = append(s.tabs, t), s.active
		if activate {
			s.active = t
		}
	})
	if err := s.givePage(ctx, t); err != nil {
		s.change(func() {
			if s.active == t && slices.Contains(s.tabs, before) {
				s.active = before
			}
			s.drop(t)
		})
		return Tab{}, err
	}
	return s.snapshot(t), s.save()
}

// Wake gives a live page to a tab that is hibernated or has crashed.
func (s *Space) Wake(ctx context.Context, id string) (Tab, error) {
	t, err := s.lookUp(id)
	if err != nil {
		return Tab{}, err
	}
	if err := s.wake(ctx, t); err != nil {
		if ctx.Err() == nil {
			s.change(func() { t.crash = problem.From(err) })
		}
		return Tab{}, err
	}
	return s.snapshot(t), nil
}

func (s *Space) wake(ctx context.Context, t *tab) error {
	s.dropIfHung(ctx, t)
	s.mu.Lock()
	b, crashed := s.browser, t.crash != nil
	var p page
	if t.page != nil {
		p = *t.page
	}
	s.mu.Unlock()
	switch {
	case p.id == 0:
		if crashed {
			s.change(func() { t.crash = nil })
		}
		return s.givePage(ctx, t)
	case p.discarded:
		if err := b.companion.Reload(ctx, p.id); err != nil {
			return err
		}
		return s.await(ctx, func() bool { return t.page == nil || t.live() })
	case crashed:
		s.change(func() {
			if t.crash = nil; t.page != nil {
				t.page.loading = true // so that nobody takes the dead page for a loaded one
			}
		})
		session, err := s.session(ctx, t)
		if err != nil {
			return err
		}
		return session.Send(proto.PageReload{})
	}
	return nil
}

// givePage opens t's address in Chromium, unless another caller has just done so.
func (s *Space) givePage(ctx context.Context, t *tab) error {
	b, err := s.browserFor(ctx, t)
	if err != nil {
		return err
	}
	return s.bindNew(b, t, func(ctx context.Context) (companion.Tab, error) {
		aside := s.manager.tabsAside()
		s.mu.Lock()
		url, home, alone := t.url, b.paneOf(t.owner, aside), !b.hasTaskPane()
		front := t == s.active || t.owner != "" // now, as another may have been chosen while Chromium started
		if partner := t.partner(); partner != nil && partner.page != nil && (s.private || partner.page.pane == home) {
			home, front = nil, true // a pane shows one tab at a time
		}
		s.mu.Unlock()
		if home != nil && !s.private {
			return b.companion.Open(ctx, home.id.Window, url, front)
		}
		// DevTools cannot name the window for a tab, so it may choose only when any will do.
		apart := home == nil || !alone
		created, err := proto.TargetCreateTarget{
			URL: url, BrowserContextID: b.Context, NewWindow: apart,
			Background: !front || apart && b.neighbour != nil, // on the desktop, a new window would take the keyboard
		}.Call(b.Root().With(ctx))
		if err != nil {
			return companion.Tab{}, err
		}
		return b.companion.ByTarget(ctx, created.TargetID)
	})
}

// bindNew gives t the page that create makes. Meanwhile, reports of unknown pages wait. It does
// not take its caller's context: a page made and not bound would turn up as a second tab.
func (s *Space) bindNew(b *Browser, t *tab, create func(context.Context) (companion.Tab, error)) error {
	ctx, cancel := context.WithTimeout(s.life, callTimeout)
	defer cancel()
	s.opening.Lock()
	defer s.opening.Unlock()
	s.mu.Lock()
	wanted := t.page == nil && slices.Contains(s.tabs, t)
	s.mu.Unlock()
	if !wanted {
		return nil
	}
	made, err := create(ctx)
	if errors.Is(err, companion.ErrNoTab) { // its address was a download
		s.change(func() { s.drop(t) })
		return nil
	}
	if err != nil {
		return err
	}
	s.change(func() {
		if s.browser == b {
			made.Loading = true // the reports that are waiting say how the load went
			s.bind(b, t, made)
			t.page.pane.ours = true
			if made.Front && t.page.pane.tabs > 1 {
				t.page.pane.awaited = t
			}
		}
	})
	return nil
}

// Clone opens a copy of a tab beside it, and makes that the active one.
func (s *Space) Clone(ctx context.Context, id string) (Tab, error) {
	original, err := s.lookUp(id)
	if err != nil {
		return Tab{}, err
	}
	clone := &tab{id: ident.New("t")}
	var b *Browser
	var pageID int
	s.change(func() {
		clone.url, clone.title, clone.icon = original.url, original.title, original.icon
		clone.muted, clone.folder = original.muted, original.folder
		s.insert(clone, slices.Index(s.tabs, original)+1)
		if original.live() && original.owner == "" && original.page.pane.ours && !s.private {
			b, pageID = s.browser, original.page.id
		}
	})
	if b != nil { // a duplicate has the back history too; failing that, Activate loads the address
		_ = s.bindNew(b, clone, func(ctx context.Context) (companion.Tab, error) { return b.companion.Duplicate(ctx, pageID) })
	}
	return s.Activate(ctx, clone.id)
}

// Activate makes a tab the one that its Space shows, and wakes it.
func (s *Space) Activate(ctx context.Context, id string) (Tab, error) {
	if err := s.Choose(id); err != nil {
		return Tab{}, err
	}
	t, err := s.Wake(ctx, id)
	if err != nil {
		return Tab{}, err
	}
	return t, errors.Join(s.Raise(ctx, id), s.save())
}

// Choose makes a tab the active one, and leaves it to whoever shows it to wake it.
func (s *Space) Choose(id string) error {
	t, err := s.lookUp(id)
	if err == nil {
		s.change(func() {
			s.active, t.usedAt = t, time.Now()
			s.selectOnly(nil)
		})
	}
	return err
}

// Resume makes a window's tab the active one again, or none if it had none or that has closed.
func (s *Space) Resume(id string) {
	s.change(func() {
		s.active = nil
		if i := s.indexOf(id); i >= 0 {
			s.active = s.tabs[i]
		}
	})
}

// Loaded waits until a tab's page has loaded or failed, or the tab has closed.
func (s *Space) Loaded(ctx context.Context, opened Tab) (Tab, error) {
	t, err := s.lookUp(opened.ID)
	if err != nil {
		return opened, nil //nolint:nilerr // a download closes its tab
	}
	err = s.await(ctx, func() bool { return !t.live() || !t.page.loading || t.crash != nil })
	return s.snapshot(t), errors.Join(err, s.save())
}
