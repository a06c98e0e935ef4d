package window

import (
	"github.com/jezek/xgb"
	xp "github.com/jezek/xgb/xproto"
)

// NoteFocus remembers the window that has the keyboard. giveBack returns the keyboard to it, if
// that is another program's and a frame has it by then.
func (d *Desktop) NoteFocus() (giveBack func()) {
	var before xp.Window
	d.locked(func() {
		if before = d.activeWindow(); d.frames[before] != nil {
			before = xp.WindowNone
		}
	})
	return func() {
		d.locked(func() {
			if before != xp.WindowNone && d.frames[d.activeWindow()] != nil {
				d.askManager(before, "_NET_ACTIVE_WINDOW", fromPerson)
			}
		})
	}
}

func (d *Desktop) activeWindow() xp.Window {
	if value := d.properties.Bytes(d.screen.Root, "_NET_ACTIVE_WINDOW"); len(value) >= 4 {
		return xp.Window(xgb.Get32(value))
	}
	return xp.WindowNone
}
