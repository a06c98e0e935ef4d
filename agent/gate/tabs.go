package gate

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/origin"
	"alcove/spaces/chromium"
)

// frameWait bounds the wait for a page that may be blocked, by a dialog or a held form.
const frameWait = 500 * time.Millisecond

func (t *tap) claim(task *Task, tab proto.TargetTargetID, fresh bool) (covered bool, err error) {
	t.mu.Lock()
	c := t.claims[string(tab)]
	if c == nil {
		c = &claim{origins: map[origin.Origin]bool{}}
		t.claims[string(tab)] = c
	}
	holds, blank := task.holdsEffects(), !strings.HasPrefix(t.targets[string(tab)].URL, "http")
	unwrapped := holds && !t.isWrapped(string(tab))
	c.task, c.covered = task, (c.covered || fresh) && (!unwrapped || fresh && blank)
	covered, c.inherited = c.covered, c.inherited || !c.covered
	t.note(t.targets[string(tab)])
	t.mu.Unlock()
	if holds {
		// They start again when a page needs them, so the person's tabs lose nothing.
		t.endEarlier(func(worker target, _ origin.Origin) bool { return worker.Type == "service_worker" })
	}
	session, err := t.listen(string(tab))
	if err == nil && unwrapped {
		t.wrap(session, string(tab), "page", false)
		awaitCalls(session)
	}
	return covered, err
}

func (s *sources) isWrapped(id string) bool {
	for _, w := range s.wrappers {
		if w.owner == id {
			return true
		}
	}
	return false
}

// welcome is for a new pop-up or cross-site frame of a task's. It closes a pop-up that is one too many.
func (t *tap) welcome(id string) {
	t.mu.Lock()
	from, _ := t.find(id)
	t.mu.Unlock()
	if from.task != nil && from.top && from.rank > 0 {
		if !from.task.admitsPopup(t.gate, from.rank) {
			t.end(id)
			return
		}
		t.mu.Lock()
		from.claim.rank = 0
		t.mu.Unlock()
	}
	_, _ = t.listen(id) // it may have closed again
}

func (t *tap) end(targets ...string) {
	for _, id := range targets {
		_ = t.call("Target.closeTarget", proto.TargetCloseTarget{TargetID: proto.TargetTargetID(id)}, nil) // it may have ended by itself
	}
}

func (t *tap) arm(tab proto.TargetTargetID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	acted := t.claims[string(tab)]
	if acted == nil {
		return
	}
	// Tabs can script and message each other, so acting in one is acting in all of the task's.
	for _, c := range t.claims {
		if c.task == acted.task && c.closed.IsZero() {
			c.armed = true
		}
	}
}

// listen attaches to a task's tab or cross-site frame, to hear of the frames made in it.
func (t *tap) listen(id string) (*chromium.Session, error) {
	t.mu.Lock()
	for sessionID, of := range t.sessions {
		if session := t.conn.Session(sessionID); of == id && session != nil {
			t.mu.Unlock()
			return session, nil
		}
	}
	t.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	session, err := t.conn.Attach(ctx, proto.TargetTargetID(id))
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	t.sessions[session.ID()] = id
	t.mu.Unlock()
	awaitCalls(session)
	return session, nil
}

// awaitCalls enables the Page domain, whose answer comes after those of earlier calls. A blocked
// page answers late, and the calls take effect then.
func awaitCalls(session *chromium.Session) {
	ctx, cancel := context.WithTimeout(context.Background(), frameWait)
	defer cancel()
	_ = proto.PageEnable{}.Call(session.With(ctx))
}

// listFrames asks the tasks' pages for their frames, and reports whether all of them answered.
func (t *tap) listFrames() (complete bool) {
	ctx, cancel := context.WithTimeout(context.Background(), frameWait)
	defer cancel()
	var asking sync.WaitGroup
	t.mu.Lock()
	for id := range t.sessions {
		session := t.conn.Session(id)
		if session == nil {
			delete(t.sessions, id)
			continue
		}
		asking.Go(func() {
			if listed, err := (proto.PageGetFrameTree{}).Call(session.With(ctx)); err == nil {
				t.mu.Lock()
				defer t.mu.Unlock()
				t.noteFrames(listed.FrameTree)
			}
		})
	}
	t.mu.Unlock()
	asking.Wait()
	return ctx.Err() == nil
}

func (s *sources) noteFrames(tree *proto.PageFrameTree) {
	if parent := tree.Frame.ParentID; parent != "" {
		s.parents[string(tree.Frame.ID)] = string(parent)
	}
	for _, child := range tree.ChildFrames {
		s.noteFrames(child)
	}
}
