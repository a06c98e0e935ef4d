package agent

import (
	"context"
	"errors"
	"sync"
	"time"
)

// Hold is how the person is keeping an agent from working.
type Hold string

// The holds.
const (
	Free      Hold = ""
	Paused    Hold = "paused"  // its next call waits
	TakenOver Hold = "taken"   // and its tabs are the person's meanwhile
	Stopped   Hold = "stopped" // its calls fail; only a guest outlives that
	ended     Hold = "ended"
)

var (
	errTakenOver   = errors.New("the person took over")
	errHandedBack  = errors.New("the person took over, and has now handed back. The page may have changed and your refs have ended, so take a snapshot")
	errInterrupted = errors.New("the person took over during this call, so it may or may not have had its effect. They have now handed back; take a snapshot")
	errStopped     = errors.New("the person has stopped every agent. End your turn. Only they can let you go on, in Alcove's agent dock")
	errStillHeld   = errors.New("the person has paused you, or is using your tabs. Call again to go on waiting, or end your turn")
)

// reins let the person hold an agent's calls.
type reins struct {
	mu        sync.Mutex
	hold      Hold
	changed   chan struct{} // closed at the next change, if anybody waits for one
	taken     bool          // the tabs have been the person's, and the model has not been told
	takeovers int
	calls     map[*context.CancelCauseFunc]bool
}

func (r *reins) current() Hold {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.hold
}

func (r *reins) reset() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.hold, r.taken = Free, false
}

// set also cancels the running calls, unless it only pauses or frees.
func (r *reins) set(hold Hold) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.hold, r.taken = hold, r.taken || hold == TakenOver; r.changed != nil {
		close(r.changed)
		r.changed = nil
	}
	if hold == TakenOver {
		r.takeovers++
	}
	if why := map[Hold]error{TakenOver: errTakenOver, Stopped: errStopped}[hold]; why != nil {
		for cancel := range r.calls {
			(*cancel)(why)
		}
	}
}

// admit waits until a call may run, for ever if patience is zero. done must follow.
func (r *reins) admit(ctx context.Context, patience time.Duration) (working context.Context, done func(), err error) {
	var tired <-chan time.Time
	if patience > 0 {
		tired = time.After(patience)
	}
	r.mu.Lock()
	// Calls can come together, and each was meant for the page as it was.
	stale, takeovers := r.hold == TakenOver, r.takeovers
	for r.hold == Paused || r.hold == TakenOver {
		if r.changed == nil {
			r.changed = make(chan struct{})
		}
		changed := r.changed
		r.mu.Unlock()
		select {
		case <-changed:
		case <-tired:
			return nil, nil, errStillHeld
		case <-ctx.Done():
			return nil, nil, context.Cause(ctx)
		}
		r.mu.Lock()
	}
	defer r.mu.Unlock()
	switch {
	case r.hold != Free:
		return nil, nil, errStopped
	case r.taken || stale || r.takeovers != takeovers:
		r.taken = false
		return nil, nil, errHandedBack
	case r.calls == nil:
		r.calls = map[*context.CancelCauseFunc]bool{}
	}
	working, cancel := context.WithCancelCause(ctx)
	r.calls[&cancel] = true
	return working, func() {
		cancel(nil)
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.calls, &cancel)
	}, nil
}
