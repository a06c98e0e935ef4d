package beside

import (
	"context"
	"time"

	"alcove/spaces/chromium"
)

const (
	// settleWait is how long the system has to move a window. A change after that is the person's.
	settleWait = 400 * time.Millisecond
	// stateWait is the same for minimising and the like, which most desktops animate.
	stateWait = 3 * time.Second
	// askGap keeps a request from being repeated while it is under way.
	askGap = 120 * time.Millisecond
	// claimWait is how long a new window waits for a view. Bringing it back would take the keyboard.
	claimWait = 200 * time.Millisecond
	// gapWait is the same for a window whose view shows nothing, as it does for a moment when a tab opens.
	gapWait = 500 * time.Millisecond
	// summonWait is the same for a window that the person has brought back.
	summonWait = 2 * time.Second
)

// pane is a window of a Chromium's: a page's, or a chrome's.
type pane struct {
	window  chromium.Window
	toolbar int

	view        *view     // nil while it is put away
	looseAt     time.Time // when it came, or lost its view
	sparedUntil time.Time // it is not put away before then

	seen, wanted chromium.Bounds
	wantedAt     time.Time // when it began to settle
	askedAt      time.Time
	askedState   chromium.WindowState // until it has been seen in it
	strayed      bool                 // it moved while it settled, and is to be put back
}

func newPane(ctx context.Context, w chromium.Window) (*pane, error) {
	bounds, err := w.Bounds(ctx)
	p := &pane{window: w, seen: bounds, wanted: bounds}
	p.loosen(claimWait)
	return p, err
}

func (p *pane) loosen(grace time.Duration) {
	p.view, p.looseAt, p.sparedUntil = nil, time.Now(), time.Now().Add(grace)
}

// want asks for bounds, again and again while the window settles, and then leaves it be: a
// system that refuses them is not fought.
func (p *pane) want(bounds chromium.Bounds) {
	due := p.strayed || p.settling() && time.Since(p.askedAt) >= askGap
	if bounds != p.wanted {
		p.wanted, p.wantedAt, due = bounds, time.Now(), true
	}
	if p.strayed = false; !due || p.seen == p.wanted {
		return
	}
	switch {
	case p.seen.State == chromium.Normal && bounds.State == chromium.Normal:
		p.window.Place(bounds.Rect)
	case p.seen.State == bounds.State:
		return
	case p.seen.State == chromium.Normal:
		p.askState(bounds.State)
	default: // Chromium changes the others only by way of this
		p.askState(chromium.Normal)
	}
	p.askedAt = time.Now()
}

func (p *pane) askState(state chromium.WindowState) {
	p.askedState = state
	p.window.SetState(state)
}

func (p *pane) wantState(state chromium.WindowState) {
	p.want(chromium.Bounds{Rect: p.wanted.Rect, State: state})
}

func (p *pane) settling() bool {
	if p.seen.State != p.wanted.State {
		return time.Since(p.wantedAt) < stateWait
	}
	return time.Since(p.wantedAt) < settleWait
}

// turning says whether it has yet to be restored or minimised.
func (p *pane) turning() bool { return p.seen.State != p.wanted.State && p.settling() }

// see takes the bounds that the window has now, and says whether the person has changed them.
func (p *pane) see(now chromium.Bounds) (before chromium.Bounds, byPerson bool) {
	before, settling := p.seen, p.settling()
	if now.State == chromium.Minimized {
		now.Rect = before.Rect // where it goes on its way out is of no interest
	}
	p.seen = now
	switch {
	case now == before:
	case now.State != before.State:
		if byPerson = now.State != p.askedState || time.Since(p.askedAt) > stateWait; byPerson {
			p.wanted.State, p.sparedUntil = now.State, time.Now().Add(gapWait)
		}
		// It has yet to come to rest, and only now can it be placed.
		p.wantedAt, p.askedState, p.strayed = time.Now(), "", true
	case settling:
		p.strayed = now.State == p.wanted.State
	default:
		p.wanted, p.wantedAt, byPerson = now, time.Time{}, true
	}
	return before, byPerson
}

// wasPutAway is false for a window that only got the keyboard as it came or went.
func (p *pane) wasPutAway() bool { return time.Since(p.looseAt) > time.Second }
