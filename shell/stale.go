package shell

import (
	"context"
	"sync"
	"time"
)

// drawPause lets a burst of changes, such as a streamed answer, share one drawing.
const drawPause = 25 * time.Millisecond

// staleness tells every window that it is out of date. It calls nothing under its lock, so it
// can be marked under any other.
type staleness struct {
	mu     sync.Mutex
	marked chan struct{} // closed by the next mark; nil while nobody waits
}

func (s *staleness) mark() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.marked != nil {
		close(s.marked)
		s.marked = nil
	}
}

func (s *staleness) next() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.marked == nil {
		s.marked = make(chan struct{})
	}
	return s.marked
}

// keepDrawn draws now and after each change, until ctx ends.
func (s *staleness) keepDrawn(ctx context.Context, draw func()) {
	for ctx.Err() == nil {
		changed := s.next()
		draw()
		select {
		case <-ctx.Done():
		case <-time.After(drawPause):
		}
		select {
		case <-ctx.Done():
		case <-changed:
		}
	}
}
