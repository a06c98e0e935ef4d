package beside

import (
	"cmp"
	"slices"
	"time"

	"alcove/shell/window"
	"alcove/spaces/chromium"
)

type kind int

const (
	pair   kind = iota // a chrome, and pages to its right
	viewer             // one page
	prompt             // a chrome that asks one question
)

// view implements window.View. The screen's lock guards it.
type view struct {
	screen    *Screen
	kind      kind
	owner     window.Owner
	keys      chan window.Key
	keysEnded chan struct{}
	closed    bool

	scene     window.Scene
	chrome    *pane // nil while it has no webview
	page      *chromium.Session
	title     string // as the chrome has it
	dismissed bool   // the person has closed the chrome's window

	workArea             chromium.Rect
	area                 chromium.Rect // of all its windows, while it is not maximised
	column               int           // the chrome's width
	size                 window.Size   // of a viewer's page
	minimized, maximized bool
	fullscreen           bool

	wantsPage bool              // the keyboard is for a page, as soon as one shows
	chosen    chromium.WindowID // the page, if several show
	given     *pane             // the window that was last meant to have the keyboard
	left      *pane             // the page from which the keyboard came to the chrome, with no click or command
	owed      bool              // that window has yet to be brought to the front

	chromeCalled time.Time // to the front, most lately
}

// OpenFrame opens a pair as it was last left, or at a good size if state is zero.
func (s *Screen) OpenFrame(owner window.Owner, state window.State) window.View {
	v := &view{kind: pair, owner: owner, column: cmp.Or(state.Column, usualColumn), maximized: state.Maximized, wantsPage: true}
	if state.Column > 0 { // a frame's size is in other pixels
		v.area = chromium.Rect{Width: state.Width, Height: state.Height}
	}
	return s.open(v)
}

// OpenViewer shows one page. A window that is not new, as for a handoff, comes to the front.
func (s *Screen) OpenViewer(owner window.Owner, scene window.Scene, size window.Size) window.View {
	return s.open(&view{kind: viewer, owner: owner, scene: scene, size: size, wantsPage: true})
}

// OpenPrompt is for a webview that asks one question.
func (s *Screen) OpenPrompt(owner window.Owner, title string) window.View {
	return s.open(&view{kind: prompt, owner: owner, scene: window.Scene{Title: title}})
}

// FitPrompt has nothing to do, as sizes here do not depend on the screen's scale.
func (*view) FitPrompt() {}

func (v *view) Show(scene window.Scene) {
	v.screen.mu.Lock()
	defer v.screen.mu.Unlock()
	if scene.Keyboard != v.scene.Keyboard {
		v.chosen = scene.Keyboard
	}
	if scene.Title != v.scene.Title || scene.Keyboard != v.scene.Keyboard || !slices.Equal(scene.Panes, v.scene.Panes) {
		v.screen.stir()
	}
	v.scene = scene
}

func (v *view) State() window.State {
	v.screen.mu.Lock()
	defer v.screen.mu.Unlock()
	return window.State{
		Width: v.area.Width, Height: v.area.Height, Column: v.column,
		Maximized: v.maximized, Fullscreen: v.fullscreen, Minimized: v.minimized,
	}
}

func (v *view) Size() window.Size {
	v.screen.mu.Lock()
	defer v.screen.mu.Unlock()
	return v.size
}

func (v *view) Raise() { v.screen.change(func() { v.minimized, v.owed = false, true }) }

func (v *view) Minimize() { v.screen.change(func() { v.minimized = true }) }

func (v *view) ToggleMaximized() { v.screen.change(func() { v.maximized = !v.maximized }) }

// ToggleFullscreen is for the page alone.
func (v *view) ToggleFullscreen() {
	v.screen.change(func() {
		v.fullscreen = !v.fullscreen && len(v.shown()) > 0
		v.wantsPage, v.owed = true, true
	})
}

// Close puts its pages away. It must not be called from Owner.Key.
func (v *view) Close() {
	v.screen.clipboard.leave(v)
	v.screen.change(func() {
		v.closed = true
		v.screen.forget(v)
	})
	close(v.keys)
	<-v.keysEnded
}

func (v *view) claims(p *pane) bool {
	return !v.closed && slices.ContainsFunc(v.scene.Panes, func(placed window.Placement) bool { return placed.Pane == p.window.ID })
}

// shown are the panes of its scene that no other view has.
func (v *view) shown() (panes []*pane) {
	for _, placement := range v.scene.Panes {
		if p := v.screen.panes[placement.Pane]; p != nil && (p.view == v || p.view == nil) {
			panes = append(panes, p)
		}
	}
	return panes
}
