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
			if now := d.activeWindow(); before != xp.WindowNone && (d.frames[now] != nil || slices.Contains(from, uint32(now))) {
				d.askManager(before, "_NET_ACTIVE_WINDOW", fromPerson)
			}
		})
	}
}

func (d *Desktop) activeWindow() xp.Window {
	if words := d.properties.Words(d.screen.Root, "_NET_ACTIVE_WINDOW"); len(words) > 0 {
		return xp.Window(words[0])
	}
	return xp.WindowNone
}
