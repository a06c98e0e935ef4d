package spaces

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/problem"
	"alcove/spaces/companion"
)

// More than mostPopups in a row, with no lull between two, are a flood.
const (
	mostPopups = 30
	popupLull  = 3 * time.Second
	// unseenLull is for a page that nobody can have clicked in. A flood slows Chromium past the other.
	unseenLull = 30 * time.Second
)

var popupFlood = problem.New("this page was stopped, because it opened more than %d pop-ups in a row", mostPopups).
	WithHint("reload it to carry on, or block its pop-ups in the site drawer")

// popupRun counts a Space's, and not one page's, because each pop-up can open more.
type popupRun struct {
	count int
	last  time.Time
}

// floods says whether a new page is part of a flood. Its opener may be gone by then.
func (r *popupRun) floods(hasOpener, openerShown bool) bool {
	lull := time.Since(r.last)
	if !hasOpener {
		return r.count > mostPopups && lull <= popupLull
	}
	if lull > unseenLull || lull > popupLull && openerShown {
		r.count = 0
	}
	r.count, r.last = r.count+1, time.Now()
	return r.count > mostPopups
}

// stemFlood closes a pop-up that is one too many, and stops the page that opened it. The caller holds the lock.
func (s *Space) stemFlood(b *Browser, seen companion.Tab, opener *tab) {
	b.pages[seen.ID] = nil // known, and of no more interest
	s.inBackground(func(ctx context.Context) {
		if opener != nil {
			s.closePage(ctx, opener, func(t *tab) { t.crash = popupFlood })
		}
		_, _ = proto.TargetCloseTarget{TargetID: seen.Target}.Call(b.Root().With(ctx))
	})
	if opener != nil {
		s.active = opener // where the person reads why
	}
}
