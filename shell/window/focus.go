package window

import (
	xp "github.com/jezek/xgb/xproto"

	"alcove/spaces/chromium"
)

// The real X focus stays on a frame's proxy, so that Alcove sees every key. The pane that the
// keys are for is only told that it has the focus.

// FocusChrome gives the keyboard to the chrome, and uncovers it if a page fills the screen.
func (f *Frame) FocusChrome() {
	f.locked(func() {
		f.wantsPage = false
		f.endPageFullscreen()
		f.passFocus()
	})
}

// FocusPage gives the keyboard to the page. Until one shows, the chrome keeps it.
func (f *Frame) FocusPage() {
	f.locked(func() {
		f.wantsPage = true
		f.passFocus()
	})
}

// PageHasKeyboard says whether a key pressed now would go to a page.
func (f *Frame) PageHasKeyboard() (has bool) {
	f.locked(func() { has = f.isPage(f.hasFocus) })
	return has
}

// Focused says whether the frame has the desktop's keyboard.
func (f *Frame) Focused() (focused bool) {
	f.locked(func() { focused = f.focused })
	return focused
}

// Chosen is the pane that keys are for if several show.
func (f *Frame) Chosen() (pane chromium.WindowID) {
	f.locked(func() { pane = f.chosen })
	return pane
}

func (f *Frame) isPage(p *pane) bool { return p != nil && p.chromium.ID != f.chrome }

// keyboard is the pane that keys go to. It is always one that can be seen.
func (f *Frame) keyboard() *pane {
	var page *pane
	for _, placement := range f.scene.Panes {
		p := f.desktop.paneByID(placement.Pane)
		switch {
		case p == nil || p.frame != f:
		case p.fullscreen:
			return p
		case f.wantsPage && (page == nil || placement.Pane == f.chosen):
			page = p
		}
	}
	if page != nil {
		return page
	}
	return f.desktop.paneByID(f.chrome)
}

func (f *Frame) passFocus() {
	var to *pane
	if f.focused {
		to = f.keyboard()
	}
	if to == f.hasFocus {
		return
	}
	if f.hasFocus != nil {
		f.hasFocus.tellFocus(false)
	}
	if f.hasFocus = to; to != nil {
		to.tellFocus(true)
	}
}

func (f *Frame) pressed(e xp.ButtonPressEvent) {
	d := f.desktop
	if !f.focused {
		f.takeFocus()
	}
	var page *pane
	for _, p := range d.panes {
		if p.frame == f && p.box == e.Child && f.isPage(p) {
			page = p
		}
	}
	if action := f.gripAt(int(e.EventX), int(e.EventY)); page == nil && action != "" && e.Detail == xp.ButtonIndex1 {
		f.grip(e, action)
		return
	}
	if f.wantsPage = page != nil; f.wantsPage {
		f.chosen = page.chromium.ID
		f.owner.PagePressed()
	}
	f.passFocus()
	xp.AllowEvents(d.x, xp.AllowReplayPointer, e.Time)
}

func (f *Frame) mapped() {
	if f.viewer {
		f.comeForward()
	} else if len(f.desktop.properties.Bytes(f.desktop.screen.Root, "_NET_SUPPORTING_WM_CHECK")) == 0 {
		f.takeFocus() // there is no window manager to give it the keyboard
	}
}

func (f *Frame) takeFocus() {
	xp.SetInputFocus(f.desktop.x, xp.InputFocusParent, f.proxy, xp.TimeCurrentTime)
}

func isGrab(mode byte) bool { return mode == xp.NotifyModeGrab || mode == xp.NotifyModeUngrab }

func (f *Frame) focusCame(e xp.FocusInEvent) {
	if !isGrab(e.Mode) && e.Detail != xp.NotifyDetailPointer {
		f.reclaimFocus()
		f.focused = true
		f.passFocus()
		f.owner.StateChanged()
	}
}

func (f *Frame) focusWent(e xp.FocusOutEvent) {
	// Inferior is only the hop from the frame to its proxy, as after each click under openbox.
	if !isGrab(e.Mode) && e.Detail != xp.NotifyDetailInferior && e.Detail != xp.NotifyDetailPointer {
		f.focused = false
		f.passFocus()
	}
}

// reclaimFocus moves the focus to the proxy if it is elsewhere in the frame. It looks first,
// because the focus may have left for another program since the event was sent.
func (f *Frame) reclaimFocus() {
	d := f.desktop
	now, err := xp.GetInputFocus(d.x).Reply()
	if err != nil {
		return
	}
	p := d.panes[now.Focus]
	if p != nil && p.frame == f {
		f.hasFocus = nil // it is about to get a real FocusOut, and must be told again
	} else if now.Focus != f.window {
		return
	}
	f.takeFocus()
	f.passFocus()
}
