// Package gate enforces the policy on a task's tool calls and on the requests that its pages
// make. It gathers the facts, asks the person where the policy says so, and fails closed.
package gate

import (
	"context"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

// Browser is a Space's running Chromium.
type Browser struct {
	Conn    *chromium.Conn
	Context proto.BrowserBrowserContextID
}

// Space is what the policy needs to know of a Space.
type Space struct {
	ID              string
	Private, Closed bool
}

// Gate is shared by the tasks of one Space.
type Gate struct {
	// Describe, if set before the first task, says how the Space stands now.
	Describe func() Space

	browser func(context.Context) (Browser, error)

	mu  sync.Mutex
	tap *tap // of the latest Chromium process
}

// New makes a Space's gate. browser starts the Space's Chromium if need be.
func New(browser func(context.Context) (Browser, error)) *Gate { return &Gate{browser: browser} }

// Release stops gating a tab that the person has taken over.
func (g *Gate) Release(tab proto.TargetTargetID) {
	if t := g.current(); t != nil {
		t.release(tab)
	}
}

func (g *Gate) current() *tap {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.tap
}

// open gives the tap of the Chromium that is running now.
func (g *Gate) open(ctx context.Context) (*tap, error) {
	browser, err := g.browser(ctx)
	if err != nil {
		return nil, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.tap == nil || g.tap.conn != browser.Conn {
		g.tap = newTap(g, browser.Conn)
	}
	return g.tap, nil
}
