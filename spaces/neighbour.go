package spaces

import (
	"time"

	"alcove/spaces/chromium"
	"alcove/spaces/companion"
)

// echo is how long after one of Alcove's own calls a window's news is put down to that call.
const echo = 700 * time.Millisecond

// Neighbour is a Display that leaves panes on the desktop, toolbars and all. It learns what the
// person does in them only from the companion.
type Neighbour interface {
	Display
	// Shortcuts is asked as a Chromium starts.
	Shortcuts() companion.Shortcuts
	// Reach is given the way to a process group's windows, once its Chromium has started.
	Reach(group int, keyboard Keyboard)
	// Hear must not block.
	Hear(PaneNews)
}

// PaneNews is something that happened in or to a pane.
type PaneNews struct {
	Pane  chromium.WindowID
	What  companion.Happening
	Chord string
	Tab   string // the one at its front, if any
	// Raised and Driven say that Alcove has just raised a page of this browser, or sent one input.
	Raised, Driven bool
}

// tellNeighbour passes news on, but not an agent's clicks and keys, which must never count as the person's.
func (s *Space) tellNeighbour(b *Browser, tabID int, n companion.WindowNews) {
	at := time.UnixMilli(n.At)
	news := PaneNews{
		Pane: b.process.Window(n.Window).ID, What: n.What, Chord: n.Chord,
		Raised: at.Sub(b.LastRaise()) < echo, Driven: at.Sub(b.LastInput()) < echo,
	}
	s.mu.Lock()
	if p := b.panes[n.Window]; p != nil && p.front != nil {
		news.Tab = p.front.id
	}
	t := b.pages[tabID]
	// An agent's page is also told that it has the focus.
	byAgent := tabID != 0 && (t == nil || t.owner != "") && (!at.After(b.LastInput()) || n.What == companion.Focused)
	s.mu.Unlock()
	if !byAgent {
		b.neighbour.Hear(news)
	}
}

// windowClosed takes the report of a tab whose window the person has closed. The tabs of Alcove's
// own panes go to sleep; a pop-up is closed for good.
func (s *Space) windowClosed(b *Browser, tabID int) {
	s.mu.Lock()
	t := b.pages[tabID]
	if t == nil {
		delete(b.pages, tabID)
		s.mu.Unlock()
		return
	}
	id, ours := t.page.pane.id, t.page.pane.ours
	s.mu.Unlock()
	if ours {
		b.neighbour.Hear(PaneNews{Pane: id, What: companion.Dismissed})
	}
	s.change(func() {
		if s.unbind(b, t); !ours {
			s.retire(t)
		}
	})
}
