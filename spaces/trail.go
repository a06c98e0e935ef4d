package spaces

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/resting"
)

const (
	// trailWait keeps a page that is busy, or shows a dialog, from holding up its hibernation.
	trailWait = time.Second
	// savedSteps is how many addresses in each direction outlast a restart.
	savedSteps = 20
)

// trail is a tab's history and scroll, for when Chromium cannot keep them: in a Private Space,
// in a pop-up's window, and once the tab has closed or the Space's Chromium has ended. Only
// addresses survive this way. A trail is replaced, never edited, so that saving can compare pointers.
type trail struct {
	back, forward []string // both from the oldest to the newest
	url           string
	scroll        resting.Scroll
}

// keepTrail notes where a live tab is, for the next page that it gets.
func (s *Space) keepTrail(ctx context.Context, t *tab) {
	s.readTrail(ctx, t, func(now *trail) { t.trail = now })
}

// noteScroll is keepTrail for a tab that is asked to close, and may yet stay.
func (s *Space) noteScroll(ctx context.Context, t *tab) {
	s.readTrail(ctx, t, func(now *trail) { t.page.walked = now })
}

// readTrail calls keep under the lock, if the tab's page answers.
func (s *Space) readTrail(ctx context.Context, t *tab, keep func(*trail)) {
	ctx, cancel := context.WithTimeout(ctx, trailWait)
	defer cancel()
	session, err := s.session(ctx, t)
	if err != nil {
		return
	}
	history, err := proto.PageGetNavigationHistory{}.Call(session.With(ctx))
	if err != nil {
		return
	}
	scroll, _ := resting.ScrollOf(ctx, session) // failing that, it wakes at its top
	s.mu.Lock()
	defer s.mu.Unlock()
	if now := t.trailAlong(history); now != nil {
		now.scroll = scroll
		keep(now)
	}
}

// keepTrails is keepTrail for every live tab, within the time of one.
func (s *Space) keepTrails(ctx context.Context) {
	s.mu.Lock()
	live := s.tabsWhere((*tab).live)
	s.mu.Unlock()
	var asking sync.WaitGroup
	for _, t := range live {
		asking.Go(func() { s.keepTrail(ctx, t) })
	}
	asking.Wait()
}

// trailAlong joins a page's own history to what lies beyond it. It is nil if there is no page or no history.
func (t *tab) trailAlong(history *proto.PageGetNavigationHistoryResult) *trail {
	at := history.CurrentIndex
	if t.page == nil || at < 0 || at >= len(history.Entries) {
		return nil
	}
	urls := make([]string, len(history.Entries))
	for i, entry := range history.Entries {
		urls[i] = entry.URL
	}
	return &trail{back: slices.Concat(t.page.beyond.back, urls[:at]), url: t.url, forward: slices.Concat(urls[at+1:], t.page.beyond.forward)}
}

// lastTrail is the best that is known, without asking the page.
func (t *tab) lastTrail() *trail {
	if t.trail == nil && t.page != nil {
		return t.page.walked
	}
	return t.trail
}

// forgetSteps takes addresses out of a tab's way back and forward.
func (t *tab) forgetSteps(erased func(url string) bool) {
	if t.trail = t.trail.without(erased); t.page != nil {
		t.page.walked, t.page.beyond = t.page.walked.without(erased), *t.page.beyond.without(erased)
	}
}

func (t *trail) without(erased func(url string) bool) *trail {
	if t == nil {
		return nil
	}
	return &trail{slices.DeleteFunc(slices.Clone(t.back), erased), slices.DeleteFunc(slices.Clone(t.forward), erased), t.url, t.scroll}
}

// savedTrail is a trail in the database, where its own address is its tab's.
type savedTrail struct {
	Back    []string       `json:"back,omitempty"`
	Forward []string       `json:"forward,omitempty"`
	Scroll  resting.Scroll `json:"scroll,omitzero"`
}

func (t *trail) encode() ([]byte, error) {
	if t == nil {
		return json.Marshal(nil)
	}
	return json.Marshal(savedTrail{t.back[max(0, len(t.back)-savedSteps):], t.forward[:min(len(t.forward), savedSteps)], t.scroll})
}

// decodeTrail gives nil for a damaged one, which costs the tab only its way back.
func decodeTrail(encoded []byte, url string) *trail {
	var saved *savedTrail
	if json.Unmarshal(encoded, &saved) != nil || saved == nil {
		return nil
	}
	return &trail{saved.Back, saved.Forward, url, saved.Scroll}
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
	t.page.walked = &trail{back: t.page.beyond.back, url: t.url, forward: t.page.beyond.forward}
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
