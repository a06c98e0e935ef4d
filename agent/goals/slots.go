package goals

import (
	"context"
	"sync"
)

// These keep the wakes that were missed overnight from all starting together.
const turnsAtOnce, looksAtOnce = 3, 2

type slots chan struct{}

// slot is a place among slots, which its holder can give up for a while.
type slot struct {
	among slots

	mu         sync.Mutex // guards the fields below
	held, over bool
}

// take gives nil if ctx ends first.
func (s slots) take(ctx context.Context) *slot {
	select {
	case s <- struct{}{}:
		return &slot{among: s, held: true}
	case <-ctx.Done():
		return nil
	}
}

func (s *slot) yield(forGood bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held {
		<-s.among
	}
	s.held, s.over = false, s.over || forGood
}

// retake does not wait for one, since a page gives up on a request that is held for long.
func (s *slot) retake() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held || s.over {
		return
	}
	select {
	case s.among <- struct{}{}:
		s.held = true
	default:
	}
}
