package goals

import (
	"context"
	"time"
)

// Clock is the time that Goals go by. Its zone is the person's.
type Clock interface {
	Now() time.Time
	// WaitUntil reports whether the time came before ctx ended.
	WaitUntil(ctx context.Context, t time.Time) bool
}

// WallClock is the machine's.
type WallClock struct{}

// Now has no monotonic reading, since that stands still while the machine sleeps.
func (WallClock) Now() time.Time { return time.Now().Round(0) }

// WaitUntil looks at the clock twice a minute, since timers stand still too.
func (c WallClock) WaitUntil(ctx context.Context, t time.Time) bool {
	for c.Now().Before(t) {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(min(t.Sub(c.Now()), 30*time.Second)):
		}
	}
	return ctx.Err() == nil
}
