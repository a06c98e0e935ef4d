package shell

import (
	"time"

	"alcove/shell/api"
)

// Keys reach the chrome through X and commands through its socket, so the two can overtake each
// other. This file keeps them in the order in which the person gave them.

const (
	// cueWait covers a chrome that is busy.
	cueWait = 5 * time.Second
	// paintWait covers its start on a machine that is overloaded, as at login.
	paintWait = 15 * time.Second
	// keyWait bounds the wait for a key that the chrome never sees, because an input method took it.
	keyWait = 300 * time.Millisecond
	// turnWait is how long a slow command, such as one that starts Chromium, holds up the next.
	turnWait = 250 * time.Millisecond
)

// handshake is what the next key is waiting for.
type handshake struct {
	lastCue  int
	cue      *api.Cue // nil when it waits for a key to be handled
	done     chan struct{}
	deadline time.Time
}

// expect makes keys wait until finish is called. The caller holds the lock.
func (h *handshake) expect(cue *api.Cue, patience time.Duration) {
	h.finish()
	h.cue, h.done, h.deadline = cue, make(chan struct{}), time.Now().Add(patience)
}

func (h *handshake) finish() {
	if h.done != nil {
		close(h.done)
	}
	h.cue, h.done = nil, nil
}

// cue gives the keyboard to a control of the chrome.
func (c *chrome) cue(control api.Control) { c.cueAbout(control, "") }

func (c *chrome) cueAbout(control api.Control, subject string) {
	c.frame.FocusChrome()
	c.mu.Lock()
	c.handshake.lastCue++
	c.handshake.expect(&api.Cue{ID: c.handshake.lastCue, Control: control, Subject: subject}, cueWait)
	c.mu.Unlock()
	c.draw()
	c.repeatCue()
}

// focusPage gives the keyboard to the page, unless a cue has overtaken the request.
func (c *chrome) focusPage() {
	c.mu.Lock()
	cued := c.handshake.cue != nil && time.Now().Before(c.handshake.deadline)
	c.mu.Unlock()
	if !cued {
		c.frame.FocusPage()
	}
}

func (c *chrome) repeatCue() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.handshake.cue != nil {
		c.server.Send(api.Message{Cue: c.handshake.cue})
	}
}

func (c *chrome) cueTaken(ref api.CueRef) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.handshake.cue != nil && c.handshake.cue.ID == ref.ID {
		c.handshake.finish()
	}
}

func (c *chrome) expectKey() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.handshake.expect(nil, keyWait)
}

func (c *chrome) keyHandled(api.None) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.handshake.cue == nil {
		c.handshake.finish()
	}
}

// Ready implements window.Owner. It returns when the chrome has caught up with the last key.
func (c *chrome) Ready() {
	c.awaitPaint()
	for {
		c.mu.Lock()
		done, deadline := c.handshake.done, c.handshake.deadline
		c.mu.Unlock()
		if done == nil {
			return
		}
		select {
		case <-done: // it may have given way to another
		case <-time.After(time.Until(deadline)):
			return
		case <-c.life.Done():
			return
		}
	}
}

// expectStart precedes each start of the chrome's Chromium.
func (c *chrome) expectStart() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.laidOut = false; c.unpainted == nil {
		c.unpainted = make(chan struct{})
	}
}

func (c *chrome) painted(api.None) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.unpainted != nil {
		close(c.unpainted)
		c.unpainted = nil
	}
}

// awaitPaint holds a key that is for a starting chrome, as Chromium drops keys until a page's first paint.
func (c *chrome) awaitPaint() {
	c.mu.Lock()
	unpainted := c.unpainted
	c.mu.Unlock()
	if unpainted == nil || c.frame.PageHasKeyboard() {
		return
	}
	select {
	case <-unpainted:
	case <-time.After(paintWait):
		c.painted(api.None{}) // or each key would wait as long
	case <-c.life.Done():
	}
}

// inTurn runs work, and returns when it is done or has had its turn.
func (c *chrome) inTurn(work func()) { c.within(turnWait, work) }

func (c *chrome) within(patience time.Duration, work func()) {
	done := make(chan struct{})
	c.app.spawn(func() {
		defer close(done)
		work()
	})
	select {
	case <-done:
	case <-time.After(patience):
	case <-c.life.Done():
	}
}
