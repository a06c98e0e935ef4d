package spaces

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
	"alcove/spaces/companion"
)

const (
	// echo is how long after one of Alcove's own calls a window's news is put down to that call.
	echo      = 700 * time.Millisecond
	focusPoll = 10 * time.Millisecond
)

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

// Keyboard reaches the page at the front of a pane. Its methods do not wait.
type Keyboard struct {
	space   *Space
	browser *Browser
}

// Focus brings a pane to the front of the desktop, and gives it the keyboard.
func (k Keyboard) Focus(id chromium.WindowID) {
	k.withFront(id, func(t *tab) { _ = k.browser.Root().Send(proto.TargetActivateTarget{TargetID: t.page.target}) })
}

// Press sends a key that Chromium acts on if the page does not.
func (k Keyboard) Press(id chromium.WindowID, key proto.InputDispatchKeyEvent) {
	k.withFront(id, func(t *tab) {
		k.space.inBackground(func(ctx context.Context) {
			if session, err := k.space.Session(ctx, t.id); err == nil {
				awaitFocus(ctx, session)
				for _, key.Type = range []proto.InputDispatchKeyEventType{"rawKeyDown", "keyUp"} {
					_ = session.Send(key)
				}
			}
		})
	})
}

// awaitFocus is needed because a window acts on no shortcut until the desktop has made it the active one.
func awaitFocus(ctx context.Context, page *chromium.Session) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for focused := false; page.Evaluate(ctx, 0, "document.hasFocus()", &focused) == nil && !focused; {
		time.Sleep(focusPoll)
	}
}

// withFront holds both locks: a tab that was raised just as another opened would cover that one.
func (k Keyboard) withFront(id chromium.WindowID, use func(*tab)) {
	s := k.space
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inBackground(func(context.Context) {
		s.opening.Lock()
		defer s.opening.Unlock()
		s.mu.Lock()
		defer s.mu.Unlock()
		if p := k.browser.panes[id.Window]; p != nil && p.front != nil && p.front.live() {
			use(p.front)
		}
	})
}

// leaveOnDesktop changes how a Chromium starts for a Neighbour.
func leaveOnDesktop(o *chromium.Options, shortcuts companion.Shortcuts) {
	o.Preferences = append(o.Preferences, shortcuts.Preferences()...)
	o.Flags = append(o.Flags, "--allow-browser-signin=false") // or the toolbar offers a sync that is switched off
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
