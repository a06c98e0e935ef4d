package window

import (
	"slices"
	"strings"

	xp "github.com/jezek/xgb/xproto"
)

const (
	// keyA has a Latin letter in every Latin layout, which Hebrew's or Greek's punctuation would not show.
	keyA xp.Keycode = 38

	layoutShift, layoutBits = 13, 3 << 13 // of an event's state

	symbolNextLayout, symbolPreviousLayout = 0xfe08, 0xfe0a
)

// usRows are the US keyboard's rows, by the code of their first key.
var usRows = map[xp.Keycode]string{10: "1234567890-=", 24: "qwertyuiop[]", keyA: "asdfghjkl;'`", 51: `\zxcvbnm,./`}

var modifierMasks = map[xp.Keysym]uint16{
	0xffe1: xp.ModMaskShift, 0xffe2: xp.ModMaskShift, 0xffe3: xp.ModMaskControl, 0xffe4: xp.ModMaskControl,
	0xffe9: xp.ModMask1, 0xffea: xp.ModMask1,
}

func layoutOf(state uint16) int { return int(state & layoutBits >> layoutShift) }

// symbolsOf gives two symbols for each of the first two layouts, and then the rest in no useful order.
func (d *Desktop) symbolsOf(code xp.Keycode) []xp.Keysym {
	symbols := make([]xp.Keysym, 4)
	if mapping, err := xp.GetKeyboardMapping(d.x, code, 1).Reply(); err == nil {
		symbols = append(symbols, mapping.Keysyms[copy(symbols, mapping.Keysyms):]...)
	}
	return symbols
}

// nameAt names a key by a Latin layout or, with none, by its place on a US keyboard.
func nameAt(code xp.Keycode, symbols, ofKeyA []xp.Keysym, layout int) string {
	layouts := []int{layout % 2, 0, 1}
	latin := slices.DeleteFunc(slices.Clone(layouts), func(l int) bool { return ofKeyA[2*l] < 'a' || ofKeyA[2*l] > 'z' })
	if len(latin) == 0 {
		for first, row := range usRows {
			if at := int(code) - int(first); at >= 0 && at < len(row) {
				return strings.ToUpper(row[at : at+1])
			}
		}
	}
	for _, l := range append(latin, layouts...) {
		if name := keyName(symbols[2*l], symbols[2*l+1]); name != "" {
			return name
		}
	}
	return ""
}

// usKeycode is the key that has a symbol on a US keyboard.
func usKeycode(symbol xp.Keysym) (xp.Keycode, bool) {
	for first, row := range usRows {
		if at := strings.IndexRune(row, rune(symbol)); at >= 0 {
			return first + xp.Keycode(at), true
		}
	}
	return 0, false
}

// layoutSwitch is the second key of Alt+Shift or Ctrl+Shift, where those change the layout. X changes
// it at once and leaves that modifier out of the next keys, which would then run the wrong command.
type layoutSwitch struct {
	code      xp.Keycode // 0 unless it is held
	mask      uint16
	before    uint16 // the state as it was pressed
	takenBack bool
}

// follow gives a key the modifier that is held, and takes back a switch that proves to be a shortcut.
func (s *layoutSwitch) follow(d *Desktop, key *keyEvent, symbols []xp.Keysym) {
	const modifiers = xp.ModMaskShift | xp.ModMaskControl | xp.ModMask1
	mask := modifierMasks[symbols[0]]
	switches := slices.Contains(symbols, symbolNextLayout) || slices.Contains(symbols, symbolPreviousLayout)
	switch {
	case key.down && mask != 0 && switches && key.State&modifiers != 0:
		*s = layoutSwitch{code: key.Detail, mask: mask, before: key.State}
	case s.code == 0:
	case key.Detail == s.code || key.State&s.before&modifiers == 0: // its release may have gone to another window
		*s = layoutSwitch{}
	case mask == 0 && key.State&s.mask == 0:
		if key.down && !s.takenBack {
			s.takenBack = true
			d.lockLayout(layoutOf(s.before))
		}
		key.State = key.State&^layoutBits | s.before&layoutBits | s.mask
	}
}
