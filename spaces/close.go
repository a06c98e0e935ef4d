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
	tab      *tab // what comes back
	position int
}

// Close closes a tab, whatever its page would say.
func (s *Space) Close(ctx context.Context, id string) error {
	t, err := s.lookUp(id)
	if err != nil {
		return err
	}
	s.noteScroll(ctx, t)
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
	if s.snapshot(t).Target == "" || s.Headless() || s.betweenDocuments(ctx, t) || s.hangsUnderAgent(ctx, t) {
		return s.Close(ctx, id)
	}
	s.noteScroll(ctx, t)
	if err := s.leave(ctx, t, proto.PageClose{}, s.closeHung); err != nil {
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
		back := &tab{id: ident.New("t"), url: t.url, title: t.title, icon: t.icon, pinned: t.pinned, muted: t.muted, folder: t.folder, trail: t.lastTrail()}
		s.closed = append(s.closed, closedTab{back, i})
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
	t.unsplit()
	s.tabs = slices.Delete(s.tabs, i, i+1)
}

// successor is the tab to show in t's place: its partner, its opener, or else its nearest
// neighbour. It is none of those that go with t.
func (s *Space) successor(t *tab, going ...*tab) *tab {
	i := slices.Index(s.tabs, t)
	above := slices.Clone(s.tabs[:i])
	slices.Reverse(above)
	for _, next := range slices.Concat([]*tab{t.partner(), t.opener}, s.tabs[i+1:], above) {
		if slices.Contains(s.tabs, next) && !slices.Contains(going, next) {
			return next
		}
	}
	return nil
}

// LookAwayFrom makes sure that the active tab is none of these, so that closing them one by
// one does not wake each in turn.
func (s *Space) LookAwayFrom(ids []string) error {
	return s.changeTabs(ids, func(tabs []*tab) error {
		s.lookAwayFrom(tabs)
		return nil
	})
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
		s.active = last.tab
		s.insert(last.tab, last.position)
	})
	return err
}
