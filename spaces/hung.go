package spaces

import (
	"context"
	"errors"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/problem"
	"alcove/spaces/chromium"
)

// Chromium waits for ever on a hung page while a DevTools session is attached to it, as Alcove's
// is. This file lets the person get away from such a page all the same.

const (
	// answerWait is how long a page may take over a trifle before it is suspected.
	answerWait = 200 * time.Millisecond
	// hangLook is longer than Chromium's own wait for a page's beforeunload handler.
	hangLook = 1500 * time.Millisecond
)

var pageHung = problem.New("this page is not responding").WithHint("reload it to start it afresh, or close the tab")

// leave sends a request that takes t away from its page. If the page is stuck, giveUp follows later.
func (s *Space) leave(ctx context.Context, t *tab, request proto.Request, giveUp func(context.Context, *tab, *page)) error {
	session, err := s.session(ctx, t)
	if err != nil {
		return err
	}
	suspect := !session.Answers(ctx, answerWait)
	if err := session.Send(request); err != nil || !suspect {
		return err
	}
	s.mu.Lock()
	p := t.page
	if p != nil && p.session == session {
		p.session = nil
	}
	s.inBackground(func(ctx context.Context) {
		if s.staysBetweenDocuments(ctx, t) {
			giveUp(ctx, t, p)
		}
	})
	s.mu.Unlock()
	_ = session.Detach(ctx) // it fails if the page has gone
	return nil
}

// hangsUnderAgent says whether an agent's tab stays silent for longer than Chromium would wait, if the
// agent's sessions were not attached.
func (s *Space) hangsUnderAgent(ctx context.Context, t *tab) bool {
	if s.snapshot(t).Owner == "" {
		return false
	}
	session, err := s.session(ctx, t)
	return err == nil && !session.Answers(ctx, hangLook)
}

// betweenDocuments holds from when a page is handed its next document until it has taken it,
// which a hung one never does. Chromium meanwhile refuses to close, reload or navigate it.
func (s *Space) betweenDocuments(ctx context.Context, t *tab) bool {
	ctx, cancel := context.WithTimeout(ctx, hangLook)
	defer cancel()
	_, err := s.historyOf(ctx, t)
	const notNow = -32000 // and not, say, a session that has just ended
	refusal, ok := errors.AsType[*chromium.CallError](err)
	return ok && refusal.Code == notNow
}

func (s *Space) staysBetweenDocuments(ctx context.Context, t *tab) bool {
	for stuck := 0; stuck < 2; {
		select {
		case <-time.After(hangLook):
		case <-ctx.Done():
			return false
		}
		if stuck++; !s.betweenDocuments(ctx, t) {
			stuck = 0
		}
	}
	return true
}

func (s *Space) closeHung(ctx context.Context, t *tab, _ *page) { s.closePage(ctx, t, s.retire) }

// markHung has the tab say so. A late arrival clears the mark.
func (s *Space) markHung(_ context.Context, t *tab, p *page) {
	s.change(func() {
		if t.page == p && t.live() {
			t.crash = pageHung
		}
	})
}

// dropIfHung takes away a page that is marked as hung, so that its tab gets a new one.
func (s *Space) dropIfHung(ctx context.Context, t *tab) {
	if s.snapshot(t).Crash == pageHung {
		s.closePage(ctx, t, func(t *tab) { t.crash = nil })
	}
}
