package tools

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// surveyGrace is the most that a thumbnail's survey, of a few milliseconds, delays a call which follows at once.
	surveyGrace    = 60 * time.Millisecond
	thumbnailLimit = 2 * time.Second
)

// Verdict is what the gate made of a call.
type Verdict string

// The verdicts.
const (
	Allowed  Verdict = "allowed"  // by the policy alone
	Approved Verdict = "approved" // by the person, when asked
	Refused  Verdict = "refused"
)

// thumbnails are the pictures that are being taken.
type thumbnails struct {
	taking sync.WaitGroup

	mu     sync.Mutex
	giveUp context.CancelFunc // of the one that has the session
	// stirs counts the calls that can move a secret out from under its mask.
	stirs atomic.Int64
}

var onlyLook = []string{"snapshot", "find", "read", "inspect", "spaces", "logins", "recall"}

// hurry bounds a tool's wait for the session.
func (ts *thumbnails) hurry(tool string) {
	if !slices.Contains(onlyLook, tool) {
		ts.stirs.Add(1)
	}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.giveUp != nil {
		time.AfterFunc(surveyGrace, ts.giveUp)
	}
}

func (ts *thumbnails) surveying(giveUp context.CancelFunc) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.giveUp = giveUp
}

// Thumbnail returns at once, and gives keep a small masked picture of a tab as the last call left it,
// if one can be taken before the next call needs the page. AwaitThumbnails must follow.
func (s *Session) Thumbnail(ctx context.Context, tab string, keep func(jpeg []byte)) {
	select {
	case s.busy <- struct{}{}:
	default:
		return
	}
	t := s.open[tab]
	if t == nil || t.page.Dialog() != nil || s.lease.Load() != nil {
		<-s.busy
		return
	}
	ctx, cancel := context.WithTimeout(ctx, thumbnailLimit)
	surveying, giveUp := context.WithCancel(ctx)
	s.thumbnails.surveying(giveUp)
	stirs := s.thumbnails.stirs.Load()
	s.thumbnails.taking.Go(func() {
		defer cancel()
		finish, err := t.page.Thumbnail(surveying)
		takenAlone := t.page.Emulates()
		s.thumbnails.surveying(nil)
		<-s.busy
		if err != nil {
			return
		}
		if jpeg, err := finish(ctx); err == nil && (takenAlone || s.thumbnails.stirs.Load() == stirs) {
			keep(jpeg)
		}
	})
}

// AwaitThumbnails returns once every one has been kept or given up.
func (s *Session) AwaitThumbnails() { s.thumbnails.taking.Wait() }

// evidence says where a call worked and what the gate made of it.
func (c *call) evidence(r *Result) {
	switch r.Verdict = Allowed; {
	case r.Refused:
		r.Verdict = Refused
	case c.gate.Approvals() > c.approvals:
		r.Verdict = Approved
	}
	if c.program != "" {
		r.Where = c.program
	} else if c.where != "" {
		r.Where = c.address(c.where)
	} else if found, err := c.space.Tab(c.summary.Tab); err == nil {
		r.Where = c.address(found.URL)
	}
}
