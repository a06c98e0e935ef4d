package beside

import (
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/shell/window"
	"alcove/spaces"
	"alcove/spaces/chromium"
	"alcove/spaces/companion"
)

// keyBacklog is how many shortcuts can wait behind one that is still running.
const keyBacklog = 64

func (v *view) FocusChrome() {
	v.screen.change(func() { v.wantsPage, v.owed, v.fullscreen, v.left = false, true, false, nil })
}

// FocusPage does not call a chrome that has the keyboard: that call could land after the page's.
func (v *view) FocusPage() {
	v.screen.change(func() { v.wantsPage, v.owed = true, v.owed || v.given != v.chrome || v.screen.front != v })
}

// Focused holds until another view gets the keyboard.
func (v *view) Focused() bool {
	v.screen.mu.Lock()
	defer v.screen.mu.Unlock()
	return v.screen.front == v
}

func (v *view) PageHasKeyboard() bool {
	v.screen.mu.Lock()
	defer v.screen.mu.Unlock()
	return v.wantsPage && v.keyPage() != nil
}

func (v *view) Chosen() chromium.WindowID {
	v.screen.mu.Lock()
	defer v.screen.mu.Unlock()
	return v.chosen
}

func (v *view) PressInPage(stroke window.Stroke) bool { return v.press(stroke.Chord()) }

func (v *view) press(chord string) bool {
	v.FocusPage()
	v.screen.mu.Lock()
	p := v.keyPage()
	var keyboard spaces.Keyboard
	var reached bool
	if p != nil {
		keyboard, reached = v.screen.keyboards[p.window.ID.Group]
	}
	v.screen.mu.Unlock()
	if reached {
		keyboard.Press(p.window.ID, keyEvent(chord))
	}
	return reached
}

// keyPage is the page that keys are for, or nil if none shows.
func (v *view) keyPage() (page *pane) {
	for _, p := range v.shown() {
		if page == nil || p.window.ID == v.chosen {
			page = p
		}
	}
	return page
}

// handOver gives the call that brings the right window to the front, if one is due. It is made
// without the lock.
func (v *view) handOver() func() {
	s, to := v.screen, v.chrome
	if page := v.keyPage(); page != nil && v.wantsPage {
		to = page
	}
	if to == nil || v.minimized {
		return nil
	}
	due := v.owed || to != v.given && s.front == v
	if v.given, v.owed = to, false; !due {
		return nil
	}
	if page := v.page; to == v.chrome {
		v.chromeCalled = time.Now()
		return func() { _ = page.Send(proto.PageBringToFront{}) }
	}
	if keyboard, reached := s.keyboards[to.window.ID.Group]; reached {
		return func() { keyboard.Focus(to.window.ID) }
	}
	return nil
}

// tookKeyboard makes it the front view.
func (v *view) tookKeyboard() {
	if v.screen.front != v && v.kind == pair {
		v.screen.front = v
		v.owner.StateChanged()
	}
}

func (v *view) hearPage(news spaces.PaneNews) {
	switch news.What {
	case companion.Focused:
		v.tookKeyboard()
		switch {
		case v.owed:
		case news.Raised: // Chromium brings a window forward with any tab that is raised in it
			v.owed = !v.wantsPage || v.keyPage() != v.screen.panes[news.Pane]
		default:
			turned := v.chosen != news.Pane && len(v.scene.Panes) > 1 && !news.Driven
			if v.wantsPage, v.chosen, v.given = true, news.Pane, v.screen.panes[news.Pane]; turned {
				v.owner.PagePressed()
			}
		}
	case companion.Pressed:
		if !v.owed {
			v.wantsPage, v.given = true, v.screen.panes[news.Pane]
		}
		v.chosen = news.Pane
		v.owner.PagePressed()
	case companion.Shortcut:
		v.tookKeyboard()
		v.queue(window.Key{Chord: news.Chord, Pass: func() {}})
	case companion.Closed: // the desktop hands its keyboard to the chrome, before or after this is heard
		if v.left != nil && v.left.window.ID == news.Pane || v.wantsPage && v.given != nil && v.given.window.ID == news.Pane {
			v.wantsPage, v.given, v.left = true, nil, nil
		}
	case companion.Dismissed:
		delete(v.screen.panes, news.Pane) // so that the person is asked once, and not for each tab
		v.owner.CloseRequested()
	}
}

// queue takes a shortcut that its page has declined, or was not to be offered, so none is InPage.
func (v *view) queue(key window.Key) {
	if !v.closed && len(v.keys) < keyBacklog {
		v.keys <- key
	}
}

func (v *view) deliverKeys() {
	defer close(v.keysEnded)
	for key := range v.keys {
		v.owner.Ready()
		v.owner.Key(key)
	}
}
