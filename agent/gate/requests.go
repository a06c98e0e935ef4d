package gate

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent/policy"
	"alcove/origin"
)

const (
	mostHeld    = 32 // a page cannot bury the person in questions
	mostRulings = 20
	heldPoll    = 20 * time.Millisecond
)

// Ruling is what became of a request that the gate held or stopped.
type Ruling struct {
	Request string // method and address, with secrets masked
	Sent    bool
	Reason  string // why not
	// Essential marks a page load or an action's effect, without which the action has failed.
	Essential bool
}

// Watch has the gate see the Space's requests until the turn ends. It slows every tab a
// little, so call it only when the task is about to load a page or act in one.
func (t *Task) Watch(ctx context.Context) error {
	tap, err := t.gate.open(ctx)
	if err != nil {
		return err
	}
	return tap.join(t)
}

// Guard makes a tab's requests the task's, with those of its frames, pop-ups and workers. It
// reports whether the gate sees them all: it misses those of a page that loaded before Watch.
// fresh is the caller's word that the tab is empty, or has loaded its page since then.
func (t *Task) Guard(ctx context.Context, tab proto.TargetTargetID, fresh bool) (covered bool, err error) {
	tap, err := t.gate.open(ctx)
	if err != nil {
		return false, err
	}
	if err := tap.join(t); err != nil {
		return false, err
	}
	covered, err = tap.claim(t, tab, fresh)
	return covered || !t.holdsEffects(), err
}

// Acting must come before each click or key in a guarded tab. From then on the tab's
// state-changing requests count as the agent's.
func (t *Task) Acting(tab proto.TargetTargetID) {
	if tap := t.gate.current(); tap != nil && t.holdsEffects() {
		tap.arm(tab)
	}
}

func (t *Task) holdsEffects() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.facts.Mode != policy.Full
}

// Holding reports whether something is waiting for the person.
func (t *Task) Holding() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.held > 0
}

// Await returns once every request so far is ruled on, and reports whether one was held.
func (t *Task) Await(ctx context.Context) (waited bool) {
	for t.deciding(0) > 0 && ctx.Err() == nil {
		waited = waited || t.Holding()
		select {
		case <-ctx.Done():
		case <-time.After(heldPoll):
		}
	}
	return waited
}

// Rulings gives those made since it was last called.
func (t *Task) Rulings() []Ruling {
	t.mu.Lock()
	defer t.mu.Unlock()
	rulings := t.rulings
	t.rulings = nil
	return rulings
}

func (t *Task) deciding(change int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.undecided += change
	return t.undecided
}

func (t *Task) hold(change int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.held+change > mostHeld {
		return false
	}
	t.held += change
	return true
}

// paused is a request that Chromium is waiting to send.
type paused struct {
	ID      proto.FetchRequestID      `json:"requestId"`
	Frame   string                    `json:"frameId"` // or the id of a shared or service worker
	Type    proto.NetworkResourceType `json:"resourceType"`
	Request struct {
		URL, Method     string
		Headers         map[string]string
		HasPostData     bool
		PostDataEntries []struct{ Bytes []byte }
	}
}

func (p *paused) changesState() bool {
	method := p.Request.Method
	return method != http.MethodGet && method != http.MethodHead && method != http.MethodOptions
}

// harmless needs no owner: the policy lets every page read from anywhere but Alcove's own UI.
func (p *paused) harmless() bool {
	o, err := origin.Parse(p.Request.URL)
	return !p.changesState() && p.Type != proto.NetworkResourceTypeDocument && (err != nil || !o.Loopback())
}

func (p *paused) classes(from source) (classes []policy.Class) {
	if p.Type == proto.NetworkResourceTypeDocument && from.top {
		classes = append(classes, policy.Visit)
	}
	switch {
	case !p.changesState():
		return append(classes, policy.Fetch)
	case from.armed || p.Type == proto.NetworkResourceTypeDocument && from.top:
		// A tab's own form counts even so: a reload or a step back can send it again.
		return append(classes, policy.Effect)
	default:
		return append(classes, policy.OwnEffect)
	}
}

// judge calls answer once, with whether the request may go. answer reports whether it went.
func (t *Task) judge(p *paused, from source, answer func(pass bool) bool) {
	t.mu.Lock()
	running := t.turn
	if running != nil {
		running.busy.Add(1)
		defer running.busy.Done()
	}
	t.mu.Unlock()
	if running == nil {
		answer(!from.armed || !p.changesState())
		return
	}

	target := p.Request.Method + " " + t.Secrets.Address(p.Request.URL)
	everAsked := false
	t.deciding(1) // until the ruling is there for whoever awaits it
	defer t.deciding(-1)
	for _, class := range p.classes(from) {
		question := Question{Title: "Let the agent use this site?", Target: target}
		if class == policy.Effect {
			question.Title, question.Details = "Let the agent send this?", describeBody(p, &t.Secrets)
		}
		asked, err := t.permit(running.ctx, class, p.Request.URL, question)
		if err != nil {
			t.rule(Ruling{Request: target, Reason: reasonFor(err), Essential: class == policy.Visit || class == policy.Effect})
			answer(false)
			return
		}
		everAsked = everAsked || asked
	}
	if sent := answer(true); everAsked && sent {
		t.rule(Ruling{Request: target, Sent: true})
	} else if everAsked {
		t.rule(Ruling{Request: target, Reason: "the person approved, but the page had given up waiting"})
	}
}

func (t *Task) rule(r Ruling) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.rulings) < mostRulings {
		t.rulings = append(t.rulings, r)
	}
}

func reasonFor(err error) string {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Reason
	}
	return "Alcove could not check it: " + err.Error()
}
