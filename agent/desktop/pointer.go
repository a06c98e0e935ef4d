package desktop

import (
	"context"
	"errors"
	"image"
	"os"
	"slices"

	xp "github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

const leftButton, rightButton byte = 1, 3

var (
	wheel = map[string]byte{"up": 4, "down": 5, "left": 6, "right": 7}

	menuTypes = []string{"_NET_WM_WINDOW_TYPE_POPUP_MENU", "_NET_WM_WINDOW_TYPE_DROPDOWN_MENU", "_NET_WM_WINDOW_TYPE_MENU", "_NET_WM_WINDOW_TYPE_COMBO"}

	errCovered = errors.New("another window covers that point; if it is one of this program's dialogs, use it first")
	errHeld    = errors.New("another program or the person is holding the keyboard or the pointer; try again later")
)

// pressButton presses only where the window itself, or one of its menus, is on top at that moment.
func (t *Target) pressButton(ctx context.Context, at Spot, button byte, times int) error {
	t.raise(ctx, func() bool { return t.uncovered() && (t.hasKeyboard() || t.hasMenu()) })
	d := t.display
	bounds := d.bounds(t.handle)
	point := at.Point.Mul(shrinkage(bounds)).Add(bounds.Min)
	if at.Element != nil {
		box := t.place(ctx, *at.Element)
		if inside := box.Intersect(bounds); !inside.Empty() {
			box = inside
		}
		if point = centre(box); box.Empty() {
			return errors.New("the program does not say where that is; use a point of its screenshot")
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return d.frozen(func() error {
		if !point.In(d.bounds(d.root)) {
			return errors.New("that point is off the screen")
		}
		if err := t.reaches(point); err != nil {
			return err
		}
		if !t.inputIsFree() {
			return errHeld
		}
		xtest.FakeInput(d.x, xp.MotionNotify, 0, 0, d.root, int16(point.X), int16(point.Y), 0)
		for range times {
			xtest.FakeInput(d.x, xp.ButtonPress, button, 0, 0, 0, 0, 0)
			xtest.FakeInput(d.x, xp.ButtonRelease, button, 0, 0, 0, 0, 0)
		}
		return nil
	})
}

// reaches follows a point down from the root, as the server would a click.
func (t *Target) reaches(point image.Point) error {
	d := t.display
	layers, _ := d.above(t.handle)
	for w := d.root; w != xp.WindowNone; {
		under, err := xp.TranslateCoordinates(d.x, d.root, w, int16(point.X), int16(point.Y)).Reply()
		if err != nil {
			return err
		}
		if w = under.Child; w == t.handle || slices.ContainsFunc(layers, func(l layer) bool { return l.window == w && t.owns(l) }) {
			return t.admits(w)
		}
	}
	if !point.In(d.bounds(t.handle)) {
		return errors.New("that point is outside the window")
	}
	return errCovered
}

// hasMenu says whether one of the program's menus is open, with no other program's window over it.
func (t *Target) hasMenu() (open bool) {
	layers, _ := t.display.above(t.handle)
	for _, l := range layers {
		if t.owns(l) {
			open = open || t.display.Lists(l.window, "_NET_WM_WINDOW_TYPE", menuTypes...)
		} else if t.display.pid(l.window) != os.Getpid() { // the banner
			open = false
		}
	}
	return open
}

// inputIsFree is false during a grab, as by a screen locker, which would get the input whatever has
// the focus. The program's own menus grab too. It is also false while the person holds a modifier or a button.
func (t *Target) inputIsFree() bool {
	const held = xp.ModMaskShift | xp.ModMaskControl | xp.ModMask1 | xp.ModMask4 | xp.ButtonMask1 | xp.ButtonMask2 | xp.ButtonMask3
	d := t.display
	if state, err := xp.QueryPointer(d.x, d.root).Reply(); err != nil || state.Mask&held != 0 {
		return false
	}
	if t.hasMenu() {
		return true
	}
	// A grab on a window that is not on show always fails and disturbs nothing, but says first if there is another.
	hidden, _ := xp.NewWindowId(d.x) // if this fails, so do the grabs
	xp.CreateWindow(d.x, 0, hidden, d.root, 0, 0, 1, 1, 0, xp.WindowClassInputOnly, 0, 0, nil)
	defer xp.DestroyWindow(d.x, hidden)
	keys, keysErr := xp.GrabKeyboard(d.x, false, hidden, xp.TimeCurrentTime, xp.GrabModeAsync, xp.GrabModeAsync).Reply()
	buttons, buttonsErr := xp.GrabPointer(d.x, false, hidden, 0, xp.GrabModeAsync, xp.GrabModeAsync, 0, 0, xp.TimeCurrentTime).Reply()
	return keysErr == nil && buttonsErr == nil && keys.Status == xp.GrabStatusNotViewable && buttons.Status == xp.GrabStatusNotViewable
}
