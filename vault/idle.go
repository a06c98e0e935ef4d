package vault

import (
	"sync"
	"time"
)

// idleTimer locks a vault that goes unused.
type idleTimer struct {
	after func(time.Duration, func()) (stop func() bool) // a field, so that tests can move the time
	lock  func()

	mu     sync.Mutex
	limit  time.Duration
	armed  bool
	cancel func() bool
}

func (t *idleTimer) set(limit time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if limit != t.limit {
		t.limit = limit
		t.restart()
	}
}

// arm counts from now.
func (t *idleTimer) arm() { t.turn(true) }

func (t *idleTimer) disarm() { t.turn(false) }

func (t *idleTimer) turn(armed bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.armed = armed
	t.restart()
}

func (t *idleTimer) restart() {
	if t.cancel != nil {
		t.cancel()
	}
	if t.cancel = nil; t.armed && t.limit > 0 {
		t.cancel = t.after(t.limit, t.lock)
	}
}
