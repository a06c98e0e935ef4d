package window

import (
	"slices"
	"time"

	"github.com/jezek/xgb"
	xp "github.com/jezek/xgb/xproto"
)

// managerHint asks clipboard managers to keep no copy. KDE's, CopyQ and others honour it.
const managerHint = "x-kde-passwordManagerHint"

// clipping is a secret on the clipboard. On X11 that is only a promise to give it to whoever asks,
// so the secret stays in this process, and is gone from the clipboard when the process is.
type clipping struct {
	owner  xp.Window
	text   string
	expiry *time.Timer
}

// CopySecret puts text on the clipboard for a time, or until something else is copied.
func (d *Desktop) CopySecret(text string, life time.Duration) {
	d.locked(func() {
		d.dropClipping()
		c := &clipping{owner: d.createWindow(d.parking, rect{0, 0, 1, 1}, 0), text: text}
		c.expiry = time.AfterFunc(life, func() {
			d.locked(func() {
				if d.clipping == c {
					d.dropClipping()
				}
			})
		})
		d.clipping = c
		_ = xp.SetSelectionOwnerChecked(d.x, c.owner, d.properties.Atom("CLIPBOARD"), xp.TimeCurrentTime).Check() // so that a paste may follow at once
	})
}

// ClearSecret ends that time now.
func (d *Desktop) ClearSecret() { d.locked(d.dropClipping) }

// dropClipping destroys the owner, which empties the clipboard only if that is still its own.
func (d *Desktop) dropClipping() {
	if c := d.clipping; c != nil {
		c.expiry.Stop()
		xp.DestroyWindow(d.x, c.owner)
		d.clipping = nil
	}
}

func (d *Desktop) clipboardLost(e xp.SelectionClearEvent) {
	if d.clipping != nil && d.clipping.owner == e.Owner {
		d.dropClipping()
	}
}

func (d *Desktop) clipboardAsked(e xp.SelectionRequestEvent) {
	answer := xp.SelectionNotifyEvent{Time: e.Time, Requestor: e.Requestor, Selection: e.Selection, Target: e.Target, Property: e.Property}
	if answer.Property == xp.AtomNone { // as very old programs ask
		answer.Property = e.Target
	}
	give := func(kind xp.Atom, bits byte, data []byte) {
		xp.ChangeProperty(d.x, xp.PropModeReplace, e.Requestor, answer.Property, kind, bits, uint32(len(data)*8/int(bits)), data)
	}
	offered := []xp.Atom{d.properties.Atom("TARGETS"), d.properties.Atom(managerHint), d.properties.Atom("UTF8_STRING"), d.properties.Atom("text/plain;charset=utf-8"), d.properties.Atom("text/plain")}
	switch {
	case d.clipping == nil || d.clipping.owner != e.Owner || !slices.Contains(offered, e.Target):
		answer.Property = xp.AtomNone
	case e.Target == d.properties.Atom("TARGETS"):
		list := make([]byte, 4*len(offered))
		for i, atom := range offered {
			xgb.Put32(list[4*i:], uint32(atom))
		}
		give(xp.AtomAtom, 32, list)
	case e.Target == d.properties.Atom(managerHint):
		give(e.Target, 8, []byte("secret"))
	default:
		give(e.Target, 8, []byte(d.clipping.text))
	}
	xp.SendEvent(d.x, false, e.Requestor, 0, string(answer.Bytes()))
}
