// Package beside shows Alcove's chrome in a window of its own, and sets Chromium's page windows
// next to it. It needs only DevTools and the companion, so it is the same on every system.
//
// A view says where its windows should be. One goroutine (follow.go) looks at where they are: it
// takes a change that it did not ask for as the person's, and has the other windows follow.
package beside

import (
	"context"
	"slices"
	"sync"
	"time"

	"alcove/shell/window"
	"alcove/spaces"
	"alcove/spaces/chromium"
	"alcove/spaces/companion"
)

// Config is what a Screen needs of the shell.
type Config struct {
	// PageKeys and ChromeKeys give the shortcuts to catch in a page's window, and in the chrome's.
	PageKeys, ChromeKeys func() companion.Shortcuts
	// Summoned hears that the person has brought back a window that was put away. It must not block.
	Summoned func(tab string)
	Report   func(error)
}

// Screen is the desktop. It implements window.Screen and spaces.Neighbour.
type Screen struct {
	config    Config
	life      context.Context
	end       context.CancelFunc
	following sync.WaitGroup
	stirred   chan struct{}
	clipboard clipboard

	mu        sync.Mutex // guards the fields below, and every view and pane
	keyboards map[int]spaces.Keyboard
	panes     map[chromium.WindowID]*pane
	views     []*view
	front     *view // the last to have the keyboard
	busyUntil time.Time
}

// Open starts following windows, until Close.
func Open(config Config) *Screen {
	s := &Screen{
		config: config, stirred: make(chan struct{}, 1),
		keyboards: map[int]spaces.Keyboard{}, panes: map[chromium.WindowID]*pane{},
	}
	s.life, s.end = context.WithCancel(context.Background())
	s.following.Go(s.follow)
	return s
}

// Ended is closed by Close.
func (s *Screen) Ended() <-chan struct{} { return s.life.Done() }

// Close leaves the windows to their Chromiums.
func (s *Screen) Close() {
	s.end()
	s.following.Wait()
}

// change runs apply under the lock, and then has the windows agree with it.
func (s *Screen) change(apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
	s.stir()
}

// Watch forgets a process group's panes when it ends.
func (s *Screen) Watch(group int) (stop func()) {
	return func() {
		s.change(func() {
			delete(s.keyboards, group)
			for id := range s.panes {
				if id.Group == group {
					delete(s.panes, id)
				}
			}
		})
	}
}

// Adopt makes a pane of w, whose toolbar stays on show.
func (s *Screen) Adopt(ctx context.Context, w chromium.Window, toolbar int) error {
	p, err := newPane(ctx, w)
	if err == nil {
		p.toolbar = toolbar
		s.change(func() { s.panes[w.ID] = p })
	}
	return err
}

// KeepDrawing has nothing to do: the focus that is feigned for an agent's page keeps it drawing while minimised.
func (*Screen) KeepDrawing(int, bool) {}

// Shortcuts implements spaces.Neighbour.
func (s *Screen) Shortcuts() companion.Shortcuts { return s.config.PageKeys() }

// Reach implements spaces.Neighbour.
func (s *Screen) Reach(group int, keyboard spaces.Keyboard) {
	s.change(func() { s.keyboards[group] = keyboard })
}

// ScaleOf is 1, as DevTools takes device-independent pixels, or zero until the pane has been adopted.
func (s *Screen) ScaleOf(id chromium.WindowID) float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.panes[id] == nil {
		return 0
	}
	return 1
}

// NoteFocus can do nothing, as DevTools does not reach other programs' windows.
func (*Screen) NoteFocus() func(...uint32) { return func(...uint32) {} }

// Hear implements spaces.Neighbour.
func (s *Screen) Hear(news spaces.PaneNews) {
	if s.hear(news) {
		s.config.Summoned(news.Tab)
	}
}

func (s *Screen) hear(news spaces.PaneNews) (summoned bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if news.What != companion.Pressed {
		s.stir()
	}
	p := s.panes[news.Pane]
	if news.What == companion.Closed {
		delete(s.panes, news.Pane)
	}
	switch {
	case p == nil:
	case p.view != nil:
		p.view.hearPage(news)
	case news.What == companion.Focused && p.wasPutAway() && !news.Raised && !news.Driven && news.Tab != "":
		p.sparedUntil = time.Now().Add(summonWait)
		return true
	}
	return false
}

func (s *Screen) open(v *view) *view {
	v.screen, v.keys, v.keysEnded = s, make(chan window.Key, keyBacklog), make(chan struct{})
	go v.deliverKeys()
	s.change(func() { s.views = append(s.views, v) })
	return v
}

func (s *Screen) forget(v *view) {
	s.views = slices.DeleteFunc(s.views, func(other *view) bool { return other == v })
	if s.front == v {
		s.front = nil
	}
}
