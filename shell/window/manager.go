package window

import (
	xp "github.com/jezek/xgb/xproto"
)

// This file is a frame's dealings with the window manager.

const (
	iconicState   = 3
	doubleClickMs = 400
)

// dragKinds are the directions of _NET_WM_MOVERESIZE, by the names of api.Grip.
var dragKinds = map[string]uint32{"nw": 0, "n": 1, "ne": 2, "e": 3, "se": 4, "s": 5, "sw": 6, "w": 7, "move": 8}

// State is the frame's size and standing.
func (f *Frame) State() State {
	f.desktop.mu.Lock()
	defer f.desktop.mu.Unlock()
	return f.state
}

// Raise brings the frame to the front, even if it is minimised, and gives it the keyboard.
func (f *Frame) Raise() {
	f.locked(func() { f.desktop.askManager(f.window, "_NET_ACTIVE_WINDOW", fromPerson) })
}

// Minimize hides the frame.
func (f *Frame) Minimize() {
	f.locked(func() { f.desktop.askManager(f.window, "WM_CHANGE_STATE", iconicState) })
}

// ToggleMaximized fills the desktop, or goes back.
func (f *Frame) ToggleMaximized() { f.locked(f.toggleMaximized) }

func (f *Frame) toggleMaximized() {
	d := f.desktop
	d.askManager(f.window, wmState, toggleState, uint32(d.atom(stateMaxWidth)), uint32(d.atom(stateMaxHeight)), fromApplication)
}

// ToggleFullscreen fills the screen, or goes back. If a page fills it, the page goes back.
func (f *Frame) ToggleFullscreen() {
	f.locked(func() {
		if !f.endPageFullscreen() {
			f.askFullscreen(toggleState)
		}
	})
}

func (f *Frame) askFullscreen(action uint32) {
	f.desktop.askManager(f.window, wmState, action, uint32(f.desktop.atom(stateFullscreen)), 0, fromApplication)
}

func (f *Frame) endPageFullscreen() (ended bool) {
	for _, p := range f.desktop.panes {
		if p.frame == f && p.fullscreen {
			p.chromium.LeaveFullscreen()
			ended = true
		}
	}
	return ended
}

// followPage takes the frame into fullscreen with a page, and out again unless it was there before.
func (f *Frame) followPage(filled bool) {
	switch {
	case filled == f.filled:
	case filled:
		f.borrowed = f.borrowed || !f.state.Fullscreen
		f.askFullscreen(addState)
	case f.borrowed:
		f.borrowed = false
		f.askFullscreen(removeState)
	}
	f.filled = filled
}

func (f *Frame) propertyChanged(e xp.PropertyNotifyEvent) {
	d := f.desktop
	if e.Atom != d.atom(wmState) {
		return
	}
	was := f.state
	f.state.Maximized = d.hasState(f.window, stateMaxWidth) && d.hasState(f.window, stateMaxHeight)
	f.state.Fullscreen = d.hasState(f.window, stateFullscreen)
	f.state.Minimized = d.hasState(f.window, stateHidden)
	if was.Fullscreen && !f.state.Fullscreen {
		f.endPageFullscreen()
	}
	if f.state != was {
		f.arrange()
		f.owner.StateChanged()
	}
}

func (f *Frame) configured(e xp.ConfigureNotifyEvent) {
	d := f.desktop
	// The event's own position is relative to the window manager's decoration, or to the screen.
	at, err := xp.TranslateCoordinates(d.x, f.window, d.screen.Root, 0, 0).Reply()
	if err != nil {
		return
	}
	f.bounds = rect{int(at.DstX), int(at.DstY), int(e.Width), int(e.Height)}
	f.arrange()
	if !d.hasState(f.window, stateMaxWidth) && !d.hasState(f.window, stateFullscreen) {
		f.state.Width, f.state.Height = f.bounds.width, f.bounds.height
	}
}

func (f *Frame) messaged(e xp.ClientMessageEvent) {
	if e.Type == f.desktop.atom("WM_PROTOCOLS") && e.Data.Data32[0] == uint32(f.desktop.atom("WM_DELETE_WINDOW")) {
		f.owner.CloseRequested()
	}
}

// drag hands a press on a grip to the window manager. The chrome cannot do so itself: once it
// has seen the press, it holds the pointer until the button is up.
func (f *Frame) drag(e xp.ButtonPressEvent, action string) {
	d, last := f.desktop, f.lastPress
	f.lastPress = e
	xp.UngrabPointer(d.x, e.Time)
	near := rect{int(last.RootX) - 4, int(last.RootY) - 4, 9, 9}.holds(int(e.RootX), int(e.RootY))
	if action == "move" && near && e.Time-last.Time < doubleClickMs {
		f.lastPress = xp.ButtonPressEvent{}
		f.toggleMaximized()
		return
	}
	d.askManager(f.window, "_NET_WM_MOVERESIZE", uint32(e.RootX), uint32(e.RootY), dragKinds[action], uint32(e.Detail), fromApplication)
}
