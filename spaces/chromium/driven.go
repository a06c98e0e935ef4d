package chromium

import (
	"strings"
	"sync"
	"time"
)

const (
	// inputLag bounds how long after it was sent, and before it is answered, an input's event is made.
	inputLag = 2 * time.Second
	// clockSlack allows for a page's coarse clock.
	clockSlack = 30 * time.Millisecond
)

// driving remembers when Alcove last did what a person also can. To a page, and to an extension,
// the two look the same.
type driving struct {
	mu                sync.Mutex
	inputID           int
	inputUntil, raise time.Time
}

func (d *driving) sent(m outgoing) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case strings.HasPrefix(m.Method, "Input."):
		d.inputID, d.inputUntil = m.ID, time.Now().Add(inputLag)
	case m.Method == "Target.activateTarget", m.Method == "Target.createTarget", m.Method == "Page.bringToFront":
		d.raise = time.Now()
	}
}

func (d *driving) answered(id int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if id == d.inputID {
		d.inputUntil = time.Now().Add(clockSlack)
	}
}

// LastInput is the latest time that the event of a key or a click that was sent to any page can have.
func (c *Conn) LastInput() time.Time {
	c.driving.mu.Lock()
	defer c.driving.mu.Unlock()
	return c.driving.inputUntil
}

// LastRaise is when a call was last made that can bring a window to the front.
func (c *Conn) LastRaise() time.Time {
	c.driving.mu.Lock()
	defer c.driving.mu.Unlock()
	return c.driving.raise
}
