package window

import (
	"slices"

	xp "github.com/jezek/xgb/xproto"
)

// NoteFocus remembers the window that has the keyboard. giveBack returns the keyboard to it, if
// that is another program's and by then a frame has it, or one of the windows from.
func (d *Desktop) NoteFocus() (giveBack func(from ...uint32)) {
	var before xp.Window
	d.locked(func() {
		if before = d.activeWindow(); d.frames[before] != nil {
			before = xp.WindowNone
		}
	})
	return func(from ...uint32) {
		d.locked(func() {
			if before != xp.WindowNone && (d.anyFocused() || slices.Contains(from, uint32(d.activeWindow()))) {
				d.askManager(before, "_NET_ACTIVE_WINDOW", fromPerson)
			}
		})
	}
}

// anyFocused does not rest on the window manager alone, which hears later of a click in a frame.
func (d *Desktop) anyFocused() bool {
	for _, f := range d.frames {
		if f.focused {
			return true
		}
	}
	return d.frames[d.activeWindow()] != nil
}

func (d *Desktop) activeWindow() xp.Window {
	if words := d.properties.Words(d.screen.Root, "_NET_ACTIVE_WINDOW"); len(words) > 0 {
		return xp.Window(words[0])
	}
	return xp.WindowNone
}
