// Package codex runs turns on `codex app-server`, with the person's own login and no tools but
// Alcove's. Make one Client, a Thread for each conversation, and Start a Turn for each prompt.
package codex

import (
	"context"
	"sync"

	"alcove/problem"
)

// Client owns the Codex process. It starts one on first use, and another after a failure.
type Client struct {
	version  string
	starting chan struct{} // holds a token while somebody picks or starts the process
	ending   sync.WaitGroup

	mu      sync.Mutex // guards the fields below
	current *server
	users   map[*server]int // turns on each live process; a retired one ends with its last
	closed  bool
}

// New starts nothing. version is Alcove's.
func New(version string) *Client {
	return &Client{version: version, starting: make(chan struct{}, 1), users: map[*server]int{}}
}

// Close ends Codex, and with it every turn.
func (c *Client) Close() {
	c.starting <- struct{}{}
	c.mu.Lock()
	c.closed = true
	for s := range c.users {
		c.end(s)
	}
	c.mu.Unlock()
	<-c.starting
	c.ending.Wait()
}

// Check does all that comes before a turn, and so fails as one would. It spends nothing.
func (c *Client) Check(ctx context.Context, model string, useAPIKey bool) error {
	s, err := c.acquire(ctx)
	if err != nil {
		return err
	}
	defer c.release(s)
	thread := c.Thread("", []Tool{{Name: "check", Schema: struct{}{}}})
	defer thread.Close()
	return explainRefusal(thread.prepare(ctx, s, Prompt{Model: model, UseAPIKey: useAPIKey}))
}

// acquire gives a process that stays until release.
func (c *Client) acquire(ctx context.Context) (*server, error) {
	select {
	case c.starting <- struct{}{}:
		defer func() { <-c.starting }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if s, err := c.reuse(); s != nil || err != nil {
		return s, err
	}
	s, err := startServer(ctx, c.version)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.current, c.users[s] = s, 1
	return s, nil
}

func (c *Client) reuse() (*server, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch s := c.current; {
	case c.closed:
		return nil, problem.New("Alcove is closing")
	case s != nil && s.usable():
		c.users[s]++
		return s, nil
	case s != nil && c.users[s] == 0:
		c.end(s)
	}
	return nil, nil
}

func (c *Client) release(s *server) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, live := c.users[s]; !live {
		return
	}
	if c.users[s]--; c.users[s] == 0 && !s.usable() {
		c.end(s)
	}
}

func (c *Client) end(s *server) {
	delete(c.users, s)
	if c.current == s {
		c.current = nil
	}
	c.ending.Go(s.end)
}
