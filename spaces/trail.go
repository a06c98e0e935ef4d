package spaces

import (
	"context"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/resting"
)

// trailWait keeps a page that is busy, or shows a dialog, from holding up its hibernation.
const trailWait = time.Second

// trail is a tab's history and scroll, for when Chromium cannot keep them: in a Private Space,
// in a pop-up's window, and once the Space's Chromium has ended. Only addresses survive this way.
type trail struct {
	back, forward []string // both from the oldest to the newest
	url           string
	scroll        resting.Scroll
}

// keepTrail notes where a live tab is, for the next page that it gets.
func (s *Space) keepTrail(ctx context.Context, t *tab) {
	ctx, cancel := context.WithTimeout(ctx, trailWait)
	defer cancel()
	session, err := s.session(ctx, t)
	if err != nil {
		return
	}
	history, err := proto.PageGetNavigationHistory{}.Call(session.With(ctx))
	if err != nil || history.CurrentIndex < 0 || history.CurrentIndex >= len(history.Entries) {
		return
	}
	urls := make([]string, len(history.Entries))
	for i, entry := range history.Entries {
		urls[i] = entry.URL
	}
	scroll, _ := resting.ScrollOf(ctx, session) // failing that, it wakes at its top
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := t.page; p != nil {
		t.trail = &trail{
			back: slices.Concat(p.beyond.back, urls[:history.CurrentIndex]), url: t.url, scroll: scroll,
			forward: slices.Concat(urls[history.CurrentIndex+1:], p.beyond.forward),
		}
	}
}

// takeTrail gives a tab's new page what its last one left.
func (t *tab) takeTrail() {
	kept := t.trail
	switch t.trail = nil; {
	case kept == nil:
	case kept.url == t.url:
		t.page.beyond = *kept
	default: // it was sent to another address while it slept
		t.page.beyond.back = slices.Concat(kept.back, []string{kept.url})
	}
}

// restoreScroll is called with the lock held, when a page has loaded.
func (s *Space) restoreScroll(t *tab) {
	to := t.page.beyond.scroll
	if to == (resting.Scroll{}) {
		return
	}
	t.page.beyond.scroll = resting.Scroll{}
	s.inBackground(func(ctx context.Context) {
		if session, err := s.session(ctx, t); err == nil {
			_ = resting.ScrollTo(ctx, session, to)
		}
	})
}

// travelTrail goes to an address that is in the trail but not in the page's own history.
func (s *Space) travelTrail(ctx context.Context, t *tab, steps int) error {
	s.keepTrail(ctx, t)
	s.mu.Lock()
	kept := t.trail
	t.trail = nil
	s.mu.Unlock()
	if kept == nil {
		return nil
	}
	urls, to := slices.Concat(kept.back, []string{kept.url}, kept.forward), len(kept.back)+steps
	if to < 0 || to >= len(urls) {
		return nil
	}
	// A new page has a history of one entry, so the trail holds all the rest in order.
	s.closePage(ctx, t, func(t *tab) {
		t.url, t.trail = urls[to], &trail{back: urls[:to], url: urls[to], forward: urls[to+1:]}
	})
	return s.givePage(ctx, t)
}
