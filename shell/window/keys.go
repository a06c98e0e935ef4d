package window

import (
	"fmt"
	"strings"

	xp "github.com/jezek/xgb/xproto"
)

// keyBacklog is how many key events can wait behind a shortcut that is still running.
const keyBacklog = 4096

// Key is a key press, on its way to a page or to the chrome.
type Key struct {
	// Chord names it as a shortcut, such as Ctrl+Shift+T, in Latin letters whatever the layout.
	// It is empty for a modifier, and for a key that no shortcut could use.
	Chord  string
	InPage bool
	// Pass sends it on. A key that is not passed reaches no Chromium, nor does its release.
	Pass func()
}

type keyEvent struct {
	xp.KeyPressEvent
	down  bool
	chord string
}

var keyNames = map[xp.Keysym]string{
	0x20: "Space", 0xff08: "Backspace", 0xff09: "Tab", 0xff0d: "Enter", 0xff1b: "Escape", 0xffff: "Delete",
	0xff50: "Home", 0xff51: "Left", 0xff52: "Up", 0xff53: "Right", 0xff54: "Down",
	0xff55: "PageUp", 0xff56: "PageDown", 0xff57: "End", 0xff63: "Insert", 0xfe20: "Tab",
	0x1008ff26: "Back", 0x1008ff27: "Forward", 0x1008ff73: "Reload", 0x1008ff1b: "Search", 0x1008ff18: "HomePage",
	0x1008ff30: "Favorites", 0x1008ff68: "New",
}

func (f *Frame) queueKey(e xp.KeyPressEvent, down bool) {
	key := keyEvent{KeyPressEvent: e, down: down}
	// Asked each time, and at once: the mapping changes with the layout, and as tools type.
	symbols := f.desktop.symbolsOf(e.Detail)
	f.desktop.layoutSwitch.follow(f.desktop, &key, symbols)
	if down {
		key.chord = chord(nameAt(e.Detail, symbols, f.desktop.symbolsOf(keyA), layoutOf(key.State)), key.State)
	}
	select {
	case f.keys <- key:
	default:
	}
}

// deliverKeys runs apart from the X events, so that the window stays alive while a key waits.
func (f *Frame) deliverKeys() {
	defer close(f.keysEnded)
	pressedIn := map[xp.Keycode]*pane{}
	for e := range f.keys {
		if !e.down {
			f.locked(func() { ifKnown(pressedIn[e.Detail], func(p *pane) { p.sendKey(e) }) })
			delete(pressedIn, e.Detail)
			continue
		}
		f.owner.Ready()
		key := Key{Chord: e.chord, Pass: func() {
			f.locked(func() {
				ifKnown(f.keyboard(), func(p *pane) {
					pressedIn[e.Detail] = p
					p.sendKey(e)
				})
			})
		}}
		f.locked(func() { key.InPage = f.isPage(f.keyboard()) })
		f.owner.Key(key)
	}
}

func (p *pane) sendKey(e keyEvent) {
	e.Event, e.Child = p.window, 0
	event := e.Bytes()
	if !e.down {
		event[0] = xp.KeyRelease
	}
	xp.SendEvent(p.desktop.x, false, p.window, 0, string(event))
}

// chord spells a key's name with the modifiers of an event's state.
func chord(name string, state uint16) string {
	if name == "" {
		return ""
	}
	var parts []string
	for _, modifier := range []struct {
		mask uint16
		name string
	}{{xp.ModMaskControl, "Ctrl"}, {xp.ModMask1, "Alt"}, {xp.ModMaskShift, "Shift"}, {xp.ModMask4, "Super"}} {
		if state&modifier.mask != 0 {
			parts = append(parts, modifier.name)
		}
	}
	return strings.Join(append(parts, name), "+")
}

func keyName(plain, shifted xp.Keysym) string {
	const f1, f12 = 0xffbe, 0xffc9
	switch {
	case shifted >= '0' && shifted <= '9': // French keyboards keep their digits there
		return string(rune(shifted))
	case plain > ' ' && plain <= '~':
		return strings.ToUpper(string(rune(plain)))
	case plain >= f1 && plain <= f12:
		return fmt.Sprintf("F%d", plain-f1+1)
	}
	return keyNames[plain]
}
