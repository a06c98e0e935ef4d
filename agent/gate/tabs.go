package gate

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/origin"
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
	c.task, c.covered = task, c.covered || fresh
	covered = c.covered
	t.mu.Unlock()
	if task.holdsEffects() {
		// They start again when a page needs them, so the person's tabs lose nothing.
		t.endEarlier(func(worker target, _ origin.Origin) bool { return worker.Type == "service_worker" })
	}
	return covered, t.listen(string(tab))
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
func (t *tap) listen(id string) error {
	t.mu.Lock()
	for sessionID, of := range t.sessions {
		if of == id && t.conn.Session(sessionID) != nil {
			t.mu.Unlock()
			return nil
		}
	}
	t.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	session, err := t.conn.Attach(ctx, proto.TargetTargetID(id))
	if err != nil {
		return err
	}
	t.mu.Lock()
	t.sessions[session.ID()] = id
	t.mu.Unlock()
	// A blocked page answers late, and the call takes effect then.
	brief, giveUp := context.WithTimeout(ctx, frameWait)
	defer giveUp()
	_ = proto.PageEnable{}.Call(session.With(brief))
	return nil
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

// endEarlier ends the chosen workers among those that began before the tap, and so escape it.
// ServiceWorker.stopAllWorkers would end Alcove's companion extension too.
func (t *tap) endEarlier(chosen func(worker target, home origin.Origin) bool) {
	var ending []proto.TargetTargetID
	t.mu.Lock()
	for id, worker := range t.earlier {
		if home, err := origin.Parse(strings.TrimPrefix(worker.URL, "blob:")); err == nil && chosen(worker, home) {
			ending = append(ending, proto.TargetTargetID(id))
			delete(t.earlier, id)
		}
	}
	t.mu.Unlock()
	for _, id := range ending {
		_ = t.call("Target.closeTarget", proto.TargetCloseTarget{TargetID: id}, nil) // it may have ended by itself
	}
}
