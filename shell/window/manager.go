package window

import (
	xp "github.com/jezek/xgb/xproto"
)

// This file is a frame's dealings with the window manager.

const (
	iconicState   = 3
	doubleClickMs = 400
	clickSlack    = 3 // how far a click may slip, in CSS pixels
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
	d.askManager(f.window, wmState, toggleState, uint32(d.properties.Atom(stateMaxWidth)), uint32(d.properties.Atom(stateMaxHeight)), fromApplication)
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
	f.desktop.askManager(f.window, wmState, action, uint32(f.desktop.properties.Atom(stateFullscreen)), 0, fromApplication)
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
	case filled && f.viewer && !f.focused: // an agent's click must not cover the person's screen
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
	if e.Atom != d.properties.Atom(wmState) {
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
	was := f.bounds
	f.bounds = rect{int(at.DstX), int(at.DstY), int(e.Width), int(e.Height)}
	if f.arrange(); f.viewer && (f.bounds.width != was.width || f.bounds.height != was.height) {
		f.owner.StateChanged()
	}
	if !d.hasState(f.window, stateMaxWidth) && !d.hasState(f.window, stateFullscreen) {
		f.state.Width, f.state.Height = f.bounds.width, f.bounds.height
	}
}

func (f *Frame) messaged(e xp.ClientMessageEvent) {
	if e.Type == f.desktop.properties.Atom("WM_PROTOCOLS") && e.Data.Data32[0] == uint32(f.desktop.properties.Atom("WM_DELETE_WINDOW")) {
		f.owner.CloseRequested()
	}
}

// grip keeps a press on a grip from the chrome, which would hold the pointer until the button is
// up, so that the window manager could not take it.
func (f *Frame) grip(e xp.ButtonPressEvent, action string) {
	d, last := f.desktop, f.lastPress
	if action == "move" && f.nearLastPress(e.RootX, e.RootY) && e.Time-last.Time < doubleClickMs {
		f.lastPress = xp.ButtonPressEvent{}
		xp.UngrabPointer(d.x, e.Time)
		f.toggleMaximized()
		return
	}
	f.lastPress, f.gripped = e, action
	_, _ = xp.GrabPointer(d.x, false, f.window, xp.EventMaskPointerMotion|xp.EventMaskButtonRelease,
		xp.GrabModeAsync, xp.GrabModeAsync, 0, 0, e.Time).Reply()
}

// dragged hands the drag to the window manager once the pointer moves. After a mere click, it
// would miss the button's release and go on dragging.
func (f *Frame) dragged(e xp.MotionNotifyEvent) {
	if action, from := f.gripped, f.lastPress; action != "" && !f.nearLastPress(e.RootX, e.RootY) {
		f.letGo()
		f.desktop.askManager(f.window, "_NET_WM_MOVERESIZE",
			uint32(from.RootX), uint32(from.RootY), dragKinds[action], uint32(from.Detail), fromApplication)
	}
}

func (f *Frame) letGo() {
	if f.gripped != "" {
		f.gripped = ""
		xp.UngrabPointer(f.desktop.x, xp.TimeCurrentTime)
	}
}

func (f *Frame) nearLastPress(x, y int16) bool {
	slack := f.pixels(clickSlack)
	return rect{int(f.lastPress.RootX) - slack, int(f.lastPress.RootY) - slack, 2*slack + 1, 2*slack + 1}.holds(int(x), int(y))
}
