package rig

import (
	"context"
	"sync"
	"time"
)

// Clock stands still until a test sets it. It implements goals.Clock.
type Clock struct {
	mu    sync.Mutex // guards the fields below
	now   time.Time
	moved chan struct{} // closed and replaced when now changes
}

// NewClock keeps now's zone.
func NewClock(now time.Time) *Clock { return &Clock{now: now, moved: make(chan struct{})} }

func (c *Clock) Now() time.Time {
	now, _ := c.read()
	return now
}

// Set jumps to a time, as a machine's clock does when it wakes.
func (c *Clock) Set(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.moved)
	c.now, c.moved = now.In(c.now.Location()), make(chan struct{})
}

// Pass jumps ahead.
func (c *Clock) Pass(d time.Duration) { c.Set(c.Now().Add(d)) }

func (c *Clock) WaitUntil(ctx context.Context, t time.Time) bool {
	for now, moved := c.read(); now.Before(t) && ctx.Err() == nil; now, moved = c.read() {
		select {
		case <-moved:
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

func (c *Clock) read() (time.Time, <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now, c.moved
}
