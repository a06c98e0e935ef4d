package desktop

import (
	"context"
	"errors"
	"fmt"
	"slices"

	xp "github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

var (
	errDesktopsKey = &Barred{"that key is a shortcut of the desktop's, and would not reach the program"}
	errNoKeyboard  = errors.New("the window does not have the keyboard; if its program has opened a dialog, use that first")
)

// keymap is the keyboard's first layout.
type keymap struct {
	first xp.Keycode
	keys  [][]xp.Keysym
}

func (d *display) keymap() (keymap, error) {
	setup := xp.Setup(d.x)
	reply, err := xp.GetKeyboardMapping(d.x, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil {
		return keymap{}, err
	}
	return keymap{setup.MinKeycode, slices.Collect(slices.Chunk(reply.Keysyms, int(reply.KeysymsPerKeycode)))}, nil
}

// find gives the key that has a symbol, and Shift if it needs that. Symbol 0 finds a key that is not in use.
func (m keymap) find(symbol xp.Keysym) (code xp.Keycode, shift uint16, found bool) {
	for column, shift := range []uint16{0, xp.ModMaskShift} {
		for i, symbols := range m.keys {
			if column < len(symbols) && symbols[column] == symbol && (symbol != 0 || i > 0 && slices.Max(symbols) == 0) { // toolkits ignore the lowest code
				return m.first + xp.Keycode(i), shift, true
			}
		}
	}
	return 0, 0, false
}

// strike checks before each key that it will reach this window, and that no password field would take it.
func (t *Target) strike(ctx context.Context, strokes []stroke) error {
	t.raise(ctx, func() bool { return t.hasKeyboard() || t.hasMenu() })
	keys, err := t.display.keymap()
	if err != nil {
		return err
	}
	moved := true // the focus may have, since it was last looked at
	for i, s := range strokes {
		if err = context.Cause(ctx); err == nil && moved {
			err = t.checkFocus(ctx, s)
		}
		if err == nil {
			err = t.strikeOne(ctx, keys, s)
		}
		if err != nil && i > 0 {
			return fmt.Errorf("%w (the first %d of %d keys were pressed)", err, i, len(strokes))
		} else if err != nil {
			return err
		}
		moved = !s.types() || s.symbol == ' '
	}
	return nil
}

func (t *Target) checkFocus(ctx context.Context, s stroke) error {
	t.display.awaitProgram(ctx, t.handle)
	now, err := t.Read(ctx)
	inPassword := now.first(func(e Element) bool { return e.password && e.states.has(focused) }) != nil
	if err == nil && now.Partial && now.first(func(e Element) bool { return e.states.has(focused) }) == nil {
		return errors.New("the window shows too much to tell whether a password field has the focus; use a field's ref")
	}
	copies := s.modifiers&xp.ModMaskControl != 0 && slices.Contains([]xp.Keysym{'c', 'x', namedSymbols["Insert"]}, s.symbol)
	if err == nil && inPassword && (copies || s.types() && !t.TypesPasswords) {
		return ErrPasswordField
	}
	return err
}

func (t *Target) strikeOne(ctx context.Context, keys keymap, s stroke) error {
	const otherLayout = 3 << 13
	d := t.display
	state, err := xp.QueryPointer(d.x, d.root).Reply()
	if err != nil {
		return err
	}
	if state.Mask&xp.ModMaskLock != 0 && s.types() {
		return errors.New("the keyboard has Caps Lock on; ask the person to turn it off")
	}
	code, shift, found := keys.find(s.symbol)
	if !found || s.types() && state.Mask&otherLayout != 0 {
		// A letter that no key has is put on a spare one, until the program has read it.
		if code, shift, found = keys.find(0); !found {
			return errors.New("the keyboard has no key for that letter")
		}
		xp.ChangeKeyboardMapping(d.x, 1, code, 2, []xp.Keysym{s.symbol, s.symbol})
		d.awaitProgram(ctx, t.handle)
		defer func() {
			d.awaitProgram(context.WithoutCancel(ctx), t.handle)
			_ = xp.ChangeKeyboardMappingChecked(d.x, 1, code, 2, []xp.Keysym{0, 0}).Check() // it fails only with the display
		}()
	}
	return d.frozen(func() error { return t.tap(keys, code, s.modifiers|shift) })
}

func (t *Target) tap(keys keymap, code xp.Keycode, held uint16) error {
	d := t.display
	switch {
	case !t.hasKeyboard():
		return errNoKeyboard
	case !t.inputIsFree():
		return errHeld
	case xp.GrabKeyChecked(d.x, false, d.root, held, code, xp.GrabModeAsync, xp.GrabModeAsync).Check() != nil:
		return errDesktopsKey // only one client can have a shortcut
	}
	xp.UngrabKey(d.x, code, d.root, held)
	var codes []xp.Keycode
	for _, modifier := range modifiers {
		if held&modifier.mask != 0 {
			its, _, found := keys.find(modifier.symbol)
			if !found {
				return errors.New("the keyboard lacks that modifier")
			}
			codes = append(codes, its)
		}
	}
	codes = append(codes, code)
	for _, down := range codes {
		xtest.FakeInput(d.x, xp.KeyPress, byte(down), 0, 0, 0, 0, 0)
	}
	for _, up := range slices.Backward(codes) {
		xtest.FakeInput(d.x, xp.KeyRelease, byte(up), 0, 0, 0, 0, 0)
	}
	return nil
}
