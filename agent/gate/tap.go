package gate

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

const (
	callTimeout = 10 * time.Second
	// linger covers the beacons that a page sends as it closes, which come after its tab has gone.
	linger = 3 * time.Second
)

// tap pauses the requests of one Chromium process. It is on the browser's session, the only one
// that sees every worker and a closing tab's beacons. Switching it off sends whatever is paused,
// so it stays on while a task runs or a page that an agent acted on lives, and ends with Chromium.
type tap struct {
	gate *Gate
	conn *chromium.Conn

	switching   sync.Mutex // held while going on or off; guards unsubscribe
	unsubscribe func()     // nil while off
	work        sync.WaitGroup

	mu    sync.Mutex // guards the fields below
	tasks map[*Task]bool
	sources
}

func newTap(g *Gate, conn *chromium.Conn) *tap {
	return &tap{gate: g, conn: conn, tasks: map[*Task]bool{}, sources: newSources()}
}

// call is for the browser process, which answers at once. It ignores Stop, which must not
// leave the tap half switched or a request unanswered.
func (t *tap) call(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	return t.conn.Root().Call(ctx, method, params, result)
}

func (t *tap) running() ([]target, error) {
	var listed struct{ TargetInfos []target }
	err := t.call("Target.getTargets", nil, &listed)
	return listed.TargetInfos, err
}

func (t *tap) join(task *Task) error {
	t.switching.Lock()
	defer t.switching.Unlock()
	if t.unsubscribe == nil {
		if err := t.switchOn(); err != nil {
			t.switchOff()
			return fmt.Errorf("cannot watch the Space's requests: %w", err)
		}
	}
	t.mu.Lock()
	t.tasks[task] = true
	watching := t.lookout != ""
	t.mu.Unlock()
	if !watching && task.holdsEffects() {
		if err := t.watchNewTargets(); err != nil {
			return fmt.Errorf("cannot watch the Space's new tabs: %w", err)
		}
	}
	return nil
}

func (t *tap) switchOn() error {
	t.unsubscribe = t.conn.Subscribe(t.handle)
	existing, err := t.running()
	if err != nil {
		return err
	}
	t.mu.Lock()
	for _, info := range existing {
		t.noteEarlier(info)
	}
	t.mu.Unlock()
	return t.call("Fetch.enable", proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{{URLPattern: "*"}}}, nil)
}

func (t *tap) switchOff() {
	_ = t.call("Fetch.disable", nil, nil)
	t.openWrappers()
	t.unsubscribe()
	t.unsubscribe = nil
	t.mu.Lock()
	sessions := t.sessions
	if t.lookout != "" {
		sessions[t.lookout] = ""
	}
	t.sources = newSources()
	t.mu.Unlock()
	for session := range sessions {
		_ = t.call("Target.detachFromTarget", proto.TargetDetachFromTarget{SessionID: session}, nil)
	}
	t.work.Wait()
}

func (t *tap) leave(task *Task) {
	t.mu.Lock()
	delete(t.tasks, task)
	t.mu.Unlock()
	t.review()
}

func (t *tap) release(tab proto.TargetTargetID) {
	t.mu.Lock()
	if c := t.claims[string(tab)]; c != nil {
		c.task, c.armed = nil, false
	}
	t.mu.Unlock()
	t.review()
}

// review switches the tap off if nothing needs it.
func (t *tap) review() {
	t.switching.Lock()
	defer t.switching.Unlock()
	t.mu.Lock()
	needed := len(t.tasks) > 0
	for _, c := range t.claims {
		// A later turn need not have joined, to be asked about what a closing tab sends.
		needed = needed || c.binds() || c.task != nil && c.task.running() != nil
	}
	t.mu.Unlock()
	if !needed && t.unsubscribe != nil {
		t.switchOff()
	}
}

func (t *tap) handle(e chromium.Event) {
	switch domain, _, _ := strings.Cut(e.Method, "."); {
	case e.Method == "Fetch.requestPaused" && e.Session == "":
		t.rule(e)
	case e.Method == "Target.attachedToTarget":
		t.adopt(e)
	case domain == "Runtime" || domain == "Inspector" || domain == "Debugger":
		t.followWrapper(e)
	default:
		t.track(e)
	}
}

// shutsOutSites says whether any request could be outside a scope.
func (t *tap) shutsOutSites() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, c := range t.claims {
		if c.task != nil && len(c.task.Facts().Scope.Sites.Out) > 0 {
			return true
		}
	}
	return false
}

func (t *tap) rule(e chromium.Event) {
	var p paused
	readable := json.Unmarshal(e.Params, &p) == nil
	t.work.Go(func() {
		if !readable || p.harmless() && !t.shutsOutSites() {
			t.answer(&p, readable)
			return
		}
		from := t.trace(&p)
		if from.task == nil {
			t.answer(&p, true)
			return
		}
		from.task.judge(&p, from, t.gate, func(pass bool) bool {
			if pass && p.isDocument() {
				t.loading(&p, from)
			}
			return t.answer(&p, pass)
		})
	})
}

// answer reports whether the request was sent.
func (t *tap) answer(p *paused, pass bool) bool {
	if pass {
		return t.call("Fetch.continueRequest", proto.FetchContinueRequest{RequestID: p.ID}, nil) == nil
	}
	// Aborted leaves the page and what was typed in it; other reasons show an error page.
	_ = t.call("Fetch.failRequest", proto.FetchFailRequest{RequestID: p.ID, ErrorReason: proto.NetworkErrorReasonAborted}, nil)
	return false
}
