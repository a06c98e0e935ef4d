package chromium

import (
	"strings"
	"sync/atomic"
	"time"
)

// driving remembers when Alcove last did what a person also can. To a page, and to an extension,
// the two look the same.
type driving struct{ input, raise atomic.Int64 } // in Unix milliseconds

func (d *driving) note(method string) {
	switch {
	case strings.HasPrefix(method, "Input."):
		d.input.Store(time.Now().UnixMilli())
	case method == "Target.activateTarget", method == "Target.createTarget", method == "Page.bringToFront":
		d.raise.Store(time.Now().UnixMilli())
	}
}

// LastInput is when a key or a click was last sent to any page.
func (c *Conn) LastInput() time.Time { return time.UnixMilli(c.driving.input.Load()) }

// LastRaise is when a call was last made that can bring a window to the front.
func (c *Conn) LastRaise() time.Time { return time.UnixMilli(c.driving.raise.Load()) }
