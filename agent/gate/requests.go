package gate

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent/policy"
	"alcove/origin"
)

const (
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

// paused is a request that Chromium is waiting to send, or a message that a page's socket is.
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

func (p *paused) header(name string) string {
	for key, value := range p.Request.Headers {
		if strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

func (p *paused) changesState() bool {
	method := p.Request.Method
	return method != http.MethodGet && method != http.MethodHead && method != http.MethodOptions
}

func (p *paused) isDocument() bool { return p.Type == proto.NetworkResourceTypeDocument }

// isBeacon says whether it is of a kind that no page waits for.
func (p *paused) isBeacon() bool {
	return p.Type == proto.NetworkResourceTypePing || p.Type == proto.NetworkResourceTypeCSPViolationReport ||
		strings.HasPrefix(p.header("Sec-Purpose"), "prefetch")
}

// harmless needs no owner: unless a scope shuts sites out, every page may read from any public one.
func (p *paused) harmless() bool {
	o, err := origin.Parse(p.Request.URL)
	return !p.changesState() && !p.isDocument() && !p.isBeacon() && (err != nil || !o.Local())
}

// leaves says whether it goes to another site than its tab's.
func (p *paused) leaves(from source) bool {
	to, err := origin.Parse(p.Request.URL)
	return err != nil || policy.SiteOf(to) != policy.SiteOf(from.home)
}

func (p *paused) classes(from source) (classes []policy.Class) {
	top := p.isDocument() && from.top
	if top {
		classes = append(classes, policy.Visit)
	} else if p.isDocument() {
		classes = append(classes, policy.Embed)
	}
	switch {
	case p.isBeacon() && !p.isDocument() && p.leaves(from):
		classes = append(classes, policy.Beacon)
	case p.changesState() && (from.armed || top):
		// A tab's own form counts even so: a reload or a step back can send it again.
		classes = append(classes, policy.Effect)
	case p.changesState():
		classes = append(classes, policy.OwnEffect)
	case !p.isDocument():
		classes = append(classes, policy.Fetch)
	}
	if from.rank > 0 {
		classes = append(classes, policy.OpenTab)
	}
	return classes
}

func (t *Task) pleaFor(p *paused, from source, g *Gate, in *turn) *plea {
	// A page cannot forge the header, and its tab may have moved on by the time that its last requests come.
	sender := p.header("Origin")
	if (sender == "" || !p.changesState()) && from.home.Host != "" {
		sender = from.home.String()
	}
	asked := &plea{turn: in, gate: g, title: siteTitle, beacon: p.isBeacon(), stranger: p.leaves(from)}
	for _, class := range p.classes(from) {
		asked.actions = append(asked.actions, policy.Action{
			Class: class, URL: p.Request.URL, Method: p.Request.Method, Sender: sender, Place: policy.Place{Tabs: from.rank},
		})
	}
	if asked.sends() {
		asked.title = "Let the agent send this?"
	}
	asked.part = func() Part { return Part{Target: t.describe(p), Details: describeBody(p, &t.Secrets)} }
	return asked
}

func (t *Task) describe(p *paused) string {
	return oneLine(p.Request.Method + " " + t.Secrets.Address(p.Request.URL))
}

// judge calls answer once, with whether the request may go. answer reports whether it went.
func (t *Task) judge(p *paused, from source, g *Gate, answer func(pass bool) bool) {
	t.mu.Lock()
	running, last := t.turn, t.last
	if running != nil {
		running.busy.Add(1)
		defer running.busy.Done()
	}
	t.mu.Unlock()
	if running == nil {
		answer(last != nil && t.passesLate(t.pleaFor(p, from, g, last)))
		return
	}

	t.deciding(1) // until the ruling is there for whoever awaits it
	defer t.deciding(-1)
	asked := t.pleaFor(p, from, g, running)
	if err := t.permitOnce(running.ctx, asked, p); err != nil {
		if asked.actions[0].Class != policy.Beacon {
			essential := slices.ContainsFunc(asked.actions, func(a policy.Action) bool { return a.Class == policy.Visit || a.Class == policy.Effect })
			t.rule(Ruling{Request: t.describe(p), Reason: reasonFor(err), Essential: essential && !asked.beacon})
		}
		answer(false)
	} else if sent := answer(true); asked.asked && sent {
		t.rule(Ruling{Request: t.describe(p), Sent: true})
	} else if asked.asked {
		t.rule(Ruling{Request: t.describe(p), Reason: "the person approved, but the page had given up waiting"})
	}
}

// passesLate is for a request after the turn, when there is nobody to ask.
func (t *Task) passesLate(p *plea) bool {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	return (p.turn.Sending == nil || !p.sends()) && p.prepare(ctx) == nil && t.passes(p) // nor to record it
}

// admitsPopup says whether a page may have opened one more tab than the task had.
func (t *Task) admitsPopup(g *Gate, had int) bool {
	verdict := t.verdict(policy.Action{Class: policy.OpenTab, Place: t.placeIn(g, policy.Place{Tabs: had})})
	if verdict.Decision != policy.Allow {
		t.rule(Ruling{Request: "A pop-up was closed, and its request", Reason: verdict.Reason})
	}
	return verdict.Decision == policy.Allow
}

// rule keeps each once, since pages repeat themselves.
func (t *Task) rule(r Ruling) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if r.Sent || !slices.Contains(t.rulings, r) {
		t.rulings = append(t.rulings, r)
	}
	if len(t.rulings) > mostRulings {
		least := max(0, slices.IndexFunc(t.rulings, func(r Ruling) bool { return !r.Essential && !r.Sent }))
		t.rulings = slices.Delete(t.rulings, least, least+1)
	}
}

func reasonFor(err error) string {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Reason
	}
	return "Alcove could not check it: " + err.Error()
}
