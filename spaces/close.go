package spaces

import (
	"context"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/ident"
	"alcove/problem"
)

const maxClosedTabs = 25

type closedTab struct {
	url, title, icon string
	position         int
}

// Close closes a tab, whatever its page would say.
func (s *Space) Close(ctx context.Context, id string) error {
	t, err := s.lookUp(id)
	if err != nil {
		return err
	}
	s.closePage(ctx, t, s.retire)
	return s.save()
}

// AskToClose lets the page ask the person about unsaved work, in which case the tab stays until
// they agree. It waits no longer than patience for the tab to go.
func (s *Space) AskToClose(ctx context.Context, id string, patience time.Duration) error {
	t, err := s.lookUp(id)
	if err != nil {
		return err
	}
	if s.snapshot(t).Target == "" || s.Headless() {
		return s.Close(ctx, id)
	}
	if err := s.send(ctx, t, proto.PageClose{}); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_ = s.await(ctx, func() bool { return !slices.Contains(s.tabs, t) })
	return nil
}

// closePage takes t's page away, if it has one, and then runs after under the lock.
func (s *Space) closePage(ctx context.Context, t *tab, after func(*tab)) {
	s.opening.Lock() // or a page that is on its way would outlive the tab
	defer s.opening.Unlock()
	var b *Browser
	var p *page
	s.change(func() {
		b, p = s.browser, t.page
		s.unbind(b, t)
		after(t)
		if p != nil {
			b.pages[p.id] = nil // known, and of no more interest
		}
	})
	// An error means that the page has gone already.
	switch {
	case p == nil:
	case p.discarded:
		_ = b.companion.Remove(ctx, p.id)
	default:
		_, _ = proto.TargetCloseTarget{TargetID: p.target}.Call(b.Root().With(ctx))
	}
}

// retire drops a tab, and remembers it for Reopen.
func (s *Space) retire(t *tab) {
	if i := slices.Index(s.tabs, t); i >= 0 && t.url != "" && t.url != "about:blank" {
		s.closed = append(s.closed, closedTab{t.url, t.title, t.icon, i})
		s.closed = s.closed[max(0, len(s.closed)-maxClosedTabs):]
	}
	s.drop(t)
}

func (s *Space) drop(t *tab) {
	i := slices.Index(s.tabs, t)
	if i < 0 {
		return
	}
	if s.active == t {
		s.active = s.successor(t)
	}
	s.tabs = slices.Delete(s.tabs, i, i+1)
}

// successor is the tab to show in t's place: its opener, or else its nearest neighbour.
func (s *Space) successor(t *tab) *tab {
	i := slices.Index(s.tabs, t)
	switch {
	case slices.Contains(s.tabs, t.opener):
		return t.opener
	case i+1 < len(s.tabs):
		return s.tabs[i+1]
	case i > 0:
		return s.tabs[i-1]
	}
	return nil
}

// Reopen puts the last closed tab back where it was, as the active one.
func (s *Space) Reopen() (err error) {
	s.change(func() {
		if len(s.closed) == 0 {
			err = problem.New("no tab has been closed in %q", s.info.Name)
			return
		}
		last := s.closed[len(s.closed)-1]
		s.closed = s.closed[:len(s.closed)-1]
		s.active = &tab{id: ident.New("t"), url: last.url, title: last.title, icon: last.icon}
		s.tabs = slices.Insert(s.tabs, min(last.position, len(s.tabs)), s.active)
	})
	return err
}

// Hibernate frees a tab's page. If it was the active tab, a neighbour takes over.
func (s *Space) Hibernate(ctx context.Context, id string) (Tab, error) {
	t, err := s.lookUp(id)
	if err != nil {
		return Tab{}, err
	}
	var b *Browser
	var pageID int
	s.change(func() {
		if s.active == t {
			s.active = s.successor(t)
		}
		if t.live() && t.crash == nil && !s.private && t.page.pane.front != t {
			b, pageID = s.browser, t.page.id
		}
	})
	// Discarding keeps the back history, but Chromium would reload a tab at its window's front.
	if b != nil {
		if _, err := b.companion.Discard(ctx, pageID); err == nil {
			err = s.await(ctx, func() bool { return !t.live() })
			return s.snapshot(t), err
		}
	}
	if s.snapshot(t).State != Hibernated {
		s.closePage(ctx, t, func(t *tab) { t.crash = nil })
	}
	return s.snapshot(t), nil
}
