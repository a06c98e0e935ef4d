// Package desktop reads and operates other programs' windows: through AT-SPI where a program offers
// it, and otherwise through X11. It keeps some windows out of reach whatever is granted, and shows
// that it is at work. Whether an agent may use a program is the gate's to say.
package desktop

import (
	"context"
	"sync"
	"time"

	"alcove/problem"
)

// linger is how long the banner outlasts an agent's latest call, unless its turn ends first.
const linger = time.Minute

var errOff = problem.New("desktop control is off; the person can switch it on with `alcove configure --desktop on`")

// Config is what a Control needs from the running application.
type Config struct {
	Enabled func() bool
	// StopKey is the chord that stops every agent, such as Ctrl+Alt+S, or "" if there is none.
	StopKey func() string
	// Stop is called for that key and for a click on the banner. It must not block.
	Stop func()
}

// Control is the one pair of hands that all agents share. It holds no connection while it is idle.
type Control struct {
	config Config
	busy   chan struct{} // holds a token while a window is in use

	mu     sync.Mutex // guards the fields below
	banner *banner
	users  map[string]*time.Timer
	// The window that an agent gave the keyboard to last, and who did.
	raised uint32
	raiser string
}

// New connects to nothing yet.
func New(config Config) *Control {
	return &Control{config: config, busy: make(chan struct{}, 1), users: map[string]*time.Timer{}}
}

// Enabled says whether the person has switched it on.
func (c *Control) Enabled() bool { return c != nil && c.config.Enabled != nil && c.config.Enabled() }

// Windows lists those that could be granted.
func (c *Control) Windows() ([]Window, error) {
	if !c.Enabled() {
		return nil, errOff
	}
	d, err := openDisplay()
	if err != nil {
		return nil, err
	}
	defer d.close()
	return d.reachable(), nil
}

// Use gives work a window of Windows, under the banner. Release must follow once user's turn has ended.
func (c *Control) Use(ctx context.Context, user string, w Window, work func(*Target) error) error {
	select {
	case c.busy <- struct{}{}:
		defer func() { <-c.busy }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	if !c.Enabled() {
		return errOff
	}
	d, err := openDisplay()
	if err != nil {
		return err
	}
	defer d.close()
	t := &Target{Window: w, display: d}
	defer t.close()
	if err := t.check(); err != nil {
		return err
	}
	defer c.startLinger(user)
	if err := c.announce(user, w); err != nil {
		return err
	}
	if err = work(t); t.raised {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.raised, c.raiser = uint32(w.handle), user
	}
	return err
}

// RaisedBy gives the X window that an agent brought forward, if no other agent has brought one since.
func (c *Control) RaisedBy(user string) (window uint32, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.raised, c.raiser == user
}

// Release takes the banner down, unless another agent is still under it.
func (c *Control) Release(user string) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if timer := c.users[user]; timer != nil {
		timer.Stop()
		delete(c.users, user)
	}
	if len(c.users) == 0 && c.banner != nil {
		c.banner.close()
		c.banner = nil
	}
}

func (c *Control) announce(user string, w Window) (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.banner == nil {
		if c.banner, err = newBanner(c.config.StopKey(), c.config.Stop); err != nil {
			return err
		}
	}
	if c.users[user] == nil {
		c.users[user] = time.AfterFunc(linger, func() { c.Release(user) })
	}
	c.users[user].Stop() // a call may take longer than that
	return c.banner.show(w.Name)
}

func (c *Control) startLinger(user string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if timer := c.users[user]; timer != nil {
		timer.Reset(linger)
	}
}

// Diagnose says why desktop control cannot work here, if it cannot.
func Diagnose(ctx context.Context) error {
	d, err := openDisplay()
	if err != nil {
		return err
	}
	defer d.close()
	if d.Bytes(d.root, clientList) == nil && d.Bytes(d.root, "_NET_SUPPORTING_WM_CHECK") == nil {
		return problem.New("no window manager lists this display's windows").WithHint("run one that follows EWMH, such as Openbox")
	}
	access, err := openAccess(ctx, d)
	if err != nil {
		return err
	}
	defer access.close()
	_, err = access.programs(ctx)
	return err
}
