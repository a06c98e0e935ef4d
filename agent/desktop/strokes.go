package desktop

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	xp "github.com/jezek/xgb/xproto"

	"alcove/agent/page"
)

// stroke is a key's symbol, with the modifiers that are held for it.
type stroke struct {
	symbol    xp.Keysym
	modifiers uint16
}

const (
	symbolF1      = 0xffbe
	firstFunction = 0xff00    // the symbols of keys that type nothing begin here
	unicodeBase   = 0x1000000 // plus its code point is the symbol of a letter beyond Latin-1
)

var modifiers = map[string]struct {
	mask   uint16
	symbol xp.Keysym
}{
	"Shift": {xp.ModMaskShift, 0xffe1}, "Control": {xp.ModMaskControl, 0xffe3}, "Alt": {xp.ModMask1, 0xffe9}, "Meta": {xp.ModMask4, 0xffeb},
}

var namedSymbols = func() map[string]xp.Keysym {
	symbols := map[string]xp.Keysym{
		"Backspace": 0xff08, "Tab": 0xff09, "Enter": 0xff0d, "Escape": 0xff1b, "Home": 0xff50, "ArrowLeft": 0xff51, "ArrowUp": 0xff52,
		"ArrowRight": 0xff53, "ArrowDown": 0xff54, "PageUp": 0xff55, "PageDown": 0xff56, "End": 0xff57, "Insert": 0xff63,
		"ContextMenu": 0xff67, "Delete": 0xffff,
	}
	for n := range 12 {
		symbols["F"+strconv.Itoa(n+1)] = xp.Keysym(symbolF1 + n)
	}
	return symbols
}()

func strokeOf(chord page.Chord) (s stroke, err error) {
	for _, name := range chord.Names() {
		if modifier, is := modifiers[name]; is {
			s.modifiers |= modifier.mask
		} else if s.symbol = namedSymbols[name]; s.symbol == 0 {
			if s.modifiers&^xp.ModMaskShift != 0 {
				name = strings.ToLower(name) // Control+A means no Shift
			}
			s.symbol = symbolOf([]rune(name)[0])
		}
	}
	if s.symbol == 0 {
		return s, errors.New("a modifier needs a key after it, as in Control+a")
	}
	return s, nil
}

// strokesOf leaves out control characters, but for tabs and line ends.
func strokesOf(text string) (strokes []stroke) {
	for _, letter := range text {
		switch {
		case letter == '\n':
			strokes = append(strokes, stroke{symbol: namedSymbols["Enter"]})
		case letter == '\t':
			strokes = append(strokes, stroke{symbol: namedSymbols["Tab"]})
		case !unicode.IsControl(letter):
			strokes = append(strokes, stroke{symbol: symbolOf(letter)})
		}
	}
	return strokes
}

func symbolOf(letter rune) xp.Keysym {
	if letter <= unicode.MaxLatin1 {
		return xp.Keysym(letter)
	}
	return unicodeBase + xp.Keysym(letter)
}

// types says whether it puts a letter into a field.
func (s stroke) types() bool {
	return s.modifiers&^xp.ModMaskShift == 0 && (s.symbol < firstFunction || s.symbol >= unicodeBase)
}

// leavesWindow knows the usual shortcuts of desktops, since not every one grabs its keys where X11 can tell.
func (s stroke) leavesWindow() bool {
	control, alt := s.modifiers&xp.ModMaskControl != 0, s.modifiers&xp.ModMask1 != 0
	switches := slices.Contains([]xp.Keysym{namedSymbols["Tab"], namedSymbols["Escape"], ' ', '`'}, s.symbol) || s.symbol >= symbolF1 && s.symbol < symbolF1+12
	return s.modifiers&xp.ModMask4 != 0 || alt && (control || switches) || control && s.symbol == namedSymbols["Escape"]
}
