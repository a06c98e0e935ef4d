package window

import (
	"cmp"
	"slices"

	xp "github.com/jezek/xgb/xproto"
)

// Stroke is one of Chromium's own shortcuts.
type Stroke struct {
	symbol    xp.Keysym
	modifiers uint16
}

const (
	symbolF3, symbolF12                 = 0xffc0, 0xffc9
	symbolKeypadPlus, symbolKeypadMinus = 0xffab, 0xffad
)

// The strokes that have no DevTools call. Where Chromium has a key that is the same in every layout, it is used.
var (
	FindKey         = Stroke{'f', xp.ModMaskControl}
	FindNextKey     = Stroke{symbolF3, 0}
	FindPreviousKey = Stroke{symbolF3, xp.ModMaskShift}
	ZoomInKey       = Stroke{symbolKeypadPlus, xp.ModMaskControl}
	ZoomOutKey      = Stroke{symbolKeypadMinus, xp.ModMaskControl}
	ZoomResetKey    = Stroke{'0', xp.ModMaskControl}
	PrintKey        = Stroke{'p', xp.ModMaskControl}
	SaveKey         = Stroke{'s', xp.ModMaskControl}
	OpenKey         = Stroke{'o', xp.ModMaskControl}
	SourceKey       = Stroke{'u', xp.ModMaskControl}
	DevToolsKey     = Stroke{symbolF12, 0}
	ConsoleKey      = Stroke{'j', xp.ModMaskControl | xp.ModMaskShift}
	PromptKey       = Stroke{'a', xp.ModMask1 | xp.ModMaskShift}
)

// Chord spells it as Key.Chord would.
func (s Stroke) Chord() string {
	keypad := map[xp.Keysym]string{symbolKeypadPlus: "=", symbolKeypadMinus: "-"}
	return chord(cmp.Or(keypad[s.symbol], keyName(s.symbol, 0)), s.modifiers)
}

// PressInPage gives the page the keyboard and presses a key in it. It says whether a page was on show.
func (f *Frame) PressInPage(s Stroke) (pressed bool) {
	f.locked(func() {
		f.wantsPage = true
		f.passFocus()
		p := f.keyboard()
		code, found := f.desktop.keycode(s.symbol)
		if pressed = found && f.isPage(p); pressed {
			e := xp.KeyPressEvent{Detail: code, State: s.modifiers, Root: f.desktop.screen.Root, SameScreen: true}
			p.sendKey(keyEvent{KeyPressEvent: e, down: true})
			p.sendKey(keyEvent{KeyPressEvent: e})
		}
	})
	return pressed
}

// keycode finds the key that has a symbol, in the earliest layout that has one, or else on a US keyboard.
func (d *Desktop) keycode(symbol xp.Keysym) (xp.Keycode, bool) {
	setup := xp.Setup(d.x)
	mapping, err := xp.GetKeyboardMapping(d.x, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil {
		return 0, false
	}
	perKey := int(mapping.KeysymsPerKeycode)
	keys := slices.Collect(slices.Chunk(mapping.Keysyms, perKey))
	for column := range perKey {
		if i := slices.IndexFunc(keys, func(symbols []xp.Keysym) bool { return symbols[column] == symbol }); i >= 0 {
			return setup.MinKeycode + xp.Keycode(i), true
		}
	}
	return usKeycode(symbol)
}
