package window

import (
	"github.com/jezek/xgb"
	xp "github.com/jezek/xgb/xproto"
)

// Names from the Extended Window Manager Hints.
const (
	wmState         = "_NET_WM_STATE"
	stateFullscreen = "_NET_WM_STATE_FULLSCREEN"
	stateHidden     = "_NET_WM_STATE_HIDDEN"
	stateAbove      = "_NET_WM_STATE_ABOVE"
	stateMaxWidth   = "_NET_WM_STATE_MAXIMIZED_HORZ"
	stateMaxHeight  = "_NET_WM_STATE_MAXIMIZED_VERT"

	removeState, addState, toggleState = 0, 1, 2
	// A window manager honours a request that says it comes from the person's own action.
	fromApplication, fromPerson = 1, 2
)

// rect is in the screen's pixels.
type rect struct{ x, y, width, height int }

func (r rect) holds(x, y int) bool {
	return x >= r.x && x < r.x+r.width && y >= r.y && y < r.y+r.height
}

func (d *Desktop) createWindow(parent xp.Window, r rect, events uint32) xp.Window {
	id, _ := xp.NewWindowId(d.x) // fails only on a closed connection, which listen notices
	xp.CreateWindow(d.x, 0, id, parent, int16(r.x), int16(r.y), uint16(r.width), uint16(r.height), 0,
		xp.WindowClassInputOutput, 0, xp.CwBackPixel|xp.CwEventMask, []uint32{background, events})
	return id
}

func (d *Desktop) place(w xp.Window, r rect) {
	xp.ConfigureWindow(d.x, w, xp.ConfigWindowX|xp.ConfigWindowY|xp.ConfigWindowWidth|xp.ConfigWindowHeight,
		[]uint32{uint32(r.x), uint32(r.y), uint32(max(r.width, 1)), uint32(max(r.height, 1))})
}

func (d *Desktop) hasState(w xp.Window, state string) bool {
	return d.properties.Lists(w, wmState, state)
}

func (d *Desktop) setText(w xp.Window, name, kind, text string) {
	xp.ChangeProperty(d.x, xp.PropModeReplace, w, d.properties.Atom(name), d.properties.Atom(kind), 8, uint32(len(text)), []byte(text))
}

func (d *Desktop) setWords(w xp.Window, name, kind string, words ...uint32) {
	data := make([]byte, 4*len(words))
	for i, word := range words {
		xgb.Put32(data[4*i:], word)
	}
	xp.ChangeProperty(d.x, xp.PropModeReplace, w, d.properties.Atom(name), d.properties.Atom(kind), 32, uint32(len(words)), data)
}

func (d *Desktop) setAtoms(w xp.Window, name string, values ...string) {
	words := make([]uint32, len(values))
	for i, value := range values {
		words[i] = uint32(d.properties.Atom(value))
	}
	d.setWords(w, name, "ATOM", words...)
}

// askManager sends the window manager a request about w.
func (d *Desktop) askManager(w xp.Window, request string, words ...uint32) {
	d.sendToManager(d.properties.Message(w, request, words...))
}

func (d *Desktop) sendToManager(e xgb.Event) {
	xp.SendEvent(d.x, false, d.screen.Root, xp.EventMaskSubstructureRedirect|xp.EventMaskSubstructureNotify, string(e.Bytes()))
}

const coreKeyboard = 0x100

// keyboardRequest sends an XKEYBOARD request, for which xgb has no binding, and waits for its reply if it has one.
func keyboardRequest(x *xgb.Conn, minor byte, replies bool, words ...uint32) error {
	const name = "XKEYBOARD"
	extension, err := xp.QueryExtension(x, uint16(len(name)), name).Reply()
	if err != nil {
		return err
	}
	b := make([]byte, 4+4*len(words))
	b[0], b[1], b[2] = extension.MajorOpcode, minor, byte(1+len(words))
	for i, word := range words {
		xgb.Put32(b[4+4*i:], word)
	}
	cookie := x.NewCookie(replies, replies)
	if x.NewRequest(b, cookie); replies {
		_, err = cookie.Reply()
	}
	return err
}

func useKeyboardExtension(x *xgb.Conn) error {
	const useExtension, perClientFlags, detectableAutoRepeat = 0, 21, 1
	// Without this, key events lack the layout, and a second layout types the first one's letters.
	if err := keyboardRequest(x, useExtension, true, 1); err != nil {
		return err
	}
	// Without this, a held key arrives as presses and releases, and pages see no repeat.
	return keyboardRequest(x, perClientFlags, true, coreKeyboard, detectableAutoRepeat, detectableAutoRepeat, 0, 0, 0)
}

func (d *Desktop) lockLayout(layout int) {
	const latchLockState, lockGroup = 5, 1
	_ = keyboardRequest(d.x, latchLockState, false, coreKeyboard, lockGroup|uint32(layout)<<8, 0) // it fails only with the display
}
