package window

import (
	"slices"
	"time"

	"github.com/jezek/xgb"
	xp "github.com/jezek/xgb/xproto"

	"alcove/x11"
)

// managerHint asks clipboard managers to keep no copy. KDE's, CopyQ and others honour it.
const managerHint = "x-kde-passwordManagerHint"

// blankWait is how long a clipboard manager has to take the blank, in case Alcove is about to end.
const blankWait = 250 * time.Millisecond

// clipping is a secret on the clipboard, or the blank that follows one. On X11 that is only a
// promise to give it to whoever asks.
type clipping struct {
	owner  xp.Window
	text   string
	expiry *time.Timer   // nil for a blank
	given  chan struct{} // has a value once its text has been asked for
}

// CopySecret puts text on the clipboard for a time, or until something else is copied.
func (d *Desktop) CopySecret(text string, life time.Duration) {
	d.locked(func() {
		c := d.clip(text)
		c.expiry = time.AfterFunc(life, func() {
			d.locked(func() {
				if d.clipping == c {
					d.blankSecret()
				}
			})
		})
	})
}

// ClearSecret ends that time now.
func (d *Desktop) ClearSecret() {
	var blank *clipping
	if d.locked(func() { blank = d.blankSecret() }); blank != nil {
		select {
		case <-blank.given:
		case <-time.After(blankWait):
		}
	}
}

func (d *Desktop) clip(text string) *clipping {
	c := &clipping{owner: d.createWindow(d.parking, rect{0, 0, 1, 1}, 0), text: text, given: make(chan struct{}, 1)}
	if text == "" {
		d.setWords(c.owner, x11.Blank, "CARDINAL", 1)
	}
	_ = xp.SetSelectionOwnerChecked(d.x, c.owner, d.properties.Atom("CLIPBOARD"), xp.TimeCurrentTime).Check() // so that a paste may follow at once
	d.dropClipping()
	d.clipping = c
	return c
}

// blankSecret copies nothing over a secret. Merely letting go of the clipboard is not enough:
// Mutter and Weston keep their own copy of it, which they put back when its owner goes.
func (d *Desktop) blankSecret() (blank *clipping) {
	if d.clipping == nil || d.clipping.expiry == nil {
		return nil
	}
	if now, err := xp.GetSelectionOwner(d.x, d.properties.Atom("CLIPBOARD")).Reply(); err != nil || now.Owner != d.clipping.owner {
		d.dropClipping() // something else has just been copied
		return nil
	}
	return d.clip("")
}

// dropClipping destroys the owner, which empties the clipboard only if that is still its own.
func (d *Desktop) dropClipping() {
	if c := d.clipping; c != nil {
		ifKnown(c.expiry, func(expiry *time.Timer) { expiry.Stop() })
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
	offered := []xp.Atom{d.properties.Atom("TARGETS"), d.properties.Atom("UTF8_STRING"), d.properties.Atom("text/plain;charset=utf-8"), d.properties.Atom("text/plain")}
	if d.clipping != nil && d.clipping.expiry != nil {
		offered = append(offered, d.properties.Atom(managerHint))
	}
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
		select {
		case d.clipping.given <- struct{}{}:
		default:
		}
	}
	xp.SendEvent(d.x, false, e.Requestor, 0, string(answer.Bytes()))
}
