package spaces

import (
	"cmp"
	"context"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

// Session is a DevTools session on a live tab, with no domain enabled.
func (s *Space) Session(ctx context.Context, id string) (*chromium.Session, error) {
	t, err := s.lookUp(id)
	if err != nil {
		return nil, err
	}
	s.markUsed(id)
	return s.session(ctx, t)
}

func (s *Space) session(ctx context.Context, t *tab) (*chromium.Session, error) {
	s.mu.Lock()
	if !t.live() {
		s.mu.Unlock()
		return nil, chromium.ErrGone
	}
	b, p, session, target := s.browser, t.page, t.page.session, t.page.target
	s.mu.Unlock()
	if session != nil {
		return session, nil
	}
	attached, err := b.Attach(ctx, target)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	if p.session == nil {
		p.session = attached
	}
	session = p.session
	s.mu.Unlock()
	if session != attached {
		_ = attached.Detach(ctx)
	}
	return session, nil
}

// Navigate sends a tab to an address that the person typed. It does not wait for the page.
func (s *Space) Navigate(ctx context.Context, id, url string) (Tab, error) {
	t, err := s.lookUp(id)
	if err != nil {
		return Tab{}, err
	}
	s.dropIfHung(ctx, t)
	var live bool
	s.change(func() {
		if t.crash, live = nil, t.live(); t.page == nil {
			t.url, t.title, t.icon = url, "", ""
		}
	})
	if !live {
		if woken, err := s.Wake(ctx, id); err != nil || woken.URL == url {
			return woken, err
		}
	}
	err = s.leave(ctx, t, proto.PageNavigate{URL: url, TransitionType: proto.PageTransitionTypeTyped}, s.markHung)
	return s.snapshot(t), err
}

// Reload loads a tab again, whatever its state. With fresh, the cache is passed over.
func (s *Space) Reload(ctx context.Context, id string, fresh bool) error {
	t, err := s.lookUp(id)
	if err != nil {
		return err
	}
	if s.snapshot(t).Target == "" {
		_, err := s.Wake(ctx, id)
		return err
	}
	return s.leave(ctx, t, proto.PageReload{IgnoreCache: fresh}, s.markHung)
}

// Stop ends a tab's loading.
func (s *Space) Stop(ctx context.Context, id string) error {
	session, err := s.Session(ctx, id)
	if err != nil {
		return err
	}
	return session.Send(proto.PageStopLoading{})
}

// Travel goes steps forward in a tab's history, or back if negative. Past either end it stays.
func (s *Space) Travel(ctx context.Context, id string, steps int) error {
	t, err := s.lookUp(id)
	if err != nil {
		return err
	}
	if _, err := s.Wake(ctx, id); err != nil {
		return err
	}
	s.markUsed(id)
	history, err := s.historyOf(ctx, t)
	if err != nil {
		return err
	}
	to := history.CurrentIndex + steps
	if to < 0 || to >= len(history.Entries) {
		return s.travelTrail(ctx, t, steps)
	}
	return s.leave(ctx, t, proto.PageNavigateToHistoryEntry{EntryID: history.Entries[to].ID}, s.markHung)
}

func (s *Space) historyOf(ctx context.Context, t *tab) (*proto.PageGetNavigationHistoryResult, error) {
	session, err := s.session(ctx, t)
	if err != nil {
		return nil, err
	}
	return proto.PageGetNavigationHistory{}.Call(session.With(ctx))
}

func (s *Space) readHistory(ctx context.Context, t *tab) {
	history, err := s.historyOf(ctx, t)
	if err != nil {
		return
	}
	s.change(func() {
		if p := t.page; p != nil {
			if len(history.Entries) > 1 {
				p.beyond.forward = nil // it has gone another way
			}
			p.walked = cmp.Or(t.trailAlong(history), p.walked)
			p.canGoBack = history.CurrentIndex > 0 || len(p.beyond.back) > 0
			p.canGoForward = history.CurrentIndex < len(history.Entries)-1 || len(p.beyond.forward) > 0
		}
	})
}
