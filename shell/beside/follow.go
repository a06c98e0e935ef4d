package beside

import (
	"context"
	"time"

	"alcove/spaces/chromium"
)

// Nothing tells of the chrome's window being dragged, or of a page's being minimised, so they are looked
// at: seldom at rest, and often for a while after anything has happened.
const (
	restingPoll = 250 * time.Millisecond
	busyPoll    = 25 * time.Millisecond
	busySpell   = time.Second
	// callWait keeps a Chromium that has hung from holding up the other windows for long.
	callWait = 500 * time.Millisecond
)

// stir has the windows arranged soon. The caller holds the lock.
func (s *Screen) stir() {
	s.busyUntil = time.Now().Add(busySpell)
	select {
	case s.stirred <- struct{}{}:
	default:
	}
}

func (s *Screen) follow() {
	for {
		watched, pause := s.watched()
		for _, p := range watched {
			s.look(p)
		}
		s.arrange()
		select {
		case <-s.life.Done():
			return
		case <-s.stirred:
		case <-pause:
		}
	}
}

// watched gives the windows to look at now, and the time of the next look.
func (s *Screen) watched() (panes []*pane, next <-chan time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	busy := time.Now().Before(s.busyUntil)
	for _, p := range s.panes {
		busy = busy || p.turning() || time.Now().Before(p.sparedUntil.Add(busySpell))
	}
	for _, v := range s.views {
		if v.chrome != nil {
			panes = append(panes, v.chrome)
		}
	}
	for _, p := range s.panes {
		if busy || p.view != nil {
			panes = append(panes, p)
		}
	}
	if busy {
		next = time.After(busyPoll)
	} else if len(panes) > 0 {
		next = time.After(restingPoll)
	}
	return panes, next
}

func (s *Screen) look(p *pane) {
	ctx, cancel := context.WithTimeout(s.life, callWait)
	defer cancel()
	now, err := p.window.Bounds(ctx)
	if err != nil {
		return
	}
	s.mu.Lock()
	before, byPerson := p.see(now)
	v := p.view
	if byPerson && v != nil {
		v.follow(p, before)
		s.stir()
	}
	isChrome := v != nil && p == v.chrome
	s.mu.Unlock()
	if isChrome && byPerson {
		v.measureWorkArea(ctx) // it may be on another monitor
	}
}

// arrange shows what the views ask for, and only then puts the rest away, so that the keyboard
// does not fall to another program in between.
func (s *Screen) arrange() {
	s.mu.Lock()
	var handOvers []func()
	ready := true
	for _, p := range s.panes {
		if v := p.view; v != nil && !v.claims(p) {
			if p.loosen(0); !v.closed && len(v.scene.Panes) == 0 {
				p.loosen(gapWait)
			}
		}
	}
	for _, v := range s.views {
		if !v.arrange() {
			ready = false
		} else if handOver := v.handOver(); handOver != nil {
			handOvers = append(handOvers, handOver)
		}
	}
	for _, p := range s.panes {
		if p.view == nil && ready && len(handOvers) == 0 && time.Now().After(p.sparedUntil) {
			p.wantState(chromium.Minimized)
		}
	}
	s.mu.Unlock()
	for _, handOver := range handOvers {
		handOver()
	}
}
