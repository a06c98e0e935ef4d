package gate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"alcove/agent/policy"
	"alcove/agent/secret"
	"alcove/origin"
)

var errNotRunning = errors.New("the task is not running")

// Terms are what the person allows for one turn.
type Terms struct {
	Mode  policy.Mode
	Named policy.Sites
	Shown policy.Site
}

// Question asks the person for one approval.
type Question struct {
	Title, Target string
	Details       []string // with secrets masked
}

// Hooks connect a turn to the rest of Alcove.
type Hooks struct {
	Ask       func(context.Context, Question) bool // cancelling the context withdraws the question
	OwnOrigin func() string
}

// Refusal is the error of an action that the policy or the person did not allow.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return r.Reason }

// Task is one thread's standing with the gate. Between turns it allows nothing.
type Task struct {
	Secrets secret.Masker

	gate   *Gate
	asking chan struct{} // holds a token while a question is open, so that they come one by one

	mu        sync.Mutex // guards the fields below
	facts     policy.Task
	turn      *turn // nil between turns
	held      int   // questions, open or queued
	undecided int   // requests
	rulings   []Ruling
}

type turn struct {
	Hooks
	ctx    context.Context
	cancel context.CancelFunc
	busy   sync.WaitGroup // the requests being judged

	loading sync.Mutex
	cookies map[string]bool // the sites that had any when the turn first asked, and those of Recheck
	visited map[string]bool // whose cookies may be the task's own doing
	stale   bool
}

// Task makes a task, for as many turns as its thread has.
func (g *Gate) Task() *Task { return &Task{gate: g, asking: make(chan struct{}, 1)} }

// Begin starts a turn. Cancelling ctx fails what is held; End must follow.
func (t *Task) Begin(ctx context.Context, terms Terms, hooks Hooks) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.facts.Mode, t.facts.Shown, t.facts.Named = terms.Mode, terms.Shown, t.facts.Named.With(terms.Named...)
	t.turn, t.rulings = &turn{Hooks: hooks, cookies: map[string]bool{}, visited: map[string]bool{}, stale: true}, nil
	t.turn.ctx, t.turn.cancel = context.WithCancel(ctx)
}

// Steer takes the terms of a message to a running turn, and gives the mode that then holds.
// Such a message can narrow the mode, but never widen it.
func (t *Task) Steer(terms Terms) policy.Mode {
	t.mu.Lock()
	defer t.mu.Unlock()
	if terms.Mode != "" && t.facts.Mode.Exceeds(terms.Mode) {
		t.facts.Mode = terms.Mode
	}
	t.facts.Shown, t.facts.Named = cmp.Or(terms.Shown, t.facts.Shown), t.facts.Named.With(terms.Named...)
	return t.facts.Mode
}

// End fails every held request. Pages that the agent acted on stay gated, and their
// state-changing requests fail, until they close or Gate.Release frees them.
func (t *Task) End() {
	t.mu.Lock()
	ended := t.turn
	t.turn = nil
	t.mu.Unlock()
	if ended == nil {
		return
	}
	ended.cancel()
	ended.busy.Wait()
	if tap := t.gate.current(); tap != nil {
		tap.leave(t)
	}
}

// Permit returns nil if the task may do this, asking the person if need be, and otherwise a
// *Refusal. For a class that has no address, target says what the person is asked about.
func (t *Task) Permit(ctx context.Context, class policy.Class, target string) error {
	question := Question{Title: "Let the agent use this site?", Target: t.Secrets.Address(target)}
	if class == policy.CloseUserTab {
		question.Title = "Let the agent close your tab?"
	}
	_, err := t.permit(ctx, class, target, question)
	return err
}

// PermitFiles is Permit for an upload or a download, whose question names the files.
func (t *Task) PermitFiles(ctx context.Context, class policy.Class, url string, files ...string) error {
	question := Question{Title: "Let the agent save this?", Target: t.Secrets.Address(url), Details: files}
	if class == policy.Upload {
		question.Title = "Let the agent upload this?"
	}
	_, err := t.permit(ctx, class, url, question)
	return err
}

// PermitLogin is Permit for filling a saved login, whose question names the account, and the
// tab's own origin if the form is in a frame of another.
func (t *Task) PermitLogin(ctx context.Context, origin, username, page string) error {
	question := Question{Title: "Let the agent fill this login?", Target: origin, Details: []string{oneLine("Username: " + username)}}
	if page != origin {
		question.Details = append(question.Details, "The form is in a frame of "+page)
	}
	_, err := t.permit(ctx, policy.FillLogin, origin, question)
	return err
}

// Readable reports whether the task may read an address without anybody being asked.
func (t *Task) Readable(ctx context.Context, url string) bool {
	verdict, action, err := t.decide(ctx, policy.Read, url)
	if err != nil || verdict.Decision != policy.Allow {
		return false
	}
	t.allowed(verdict, action)
	return true
}

func (t *Task) permit(ctx context.Context, class policy.Class, url string, q Question) (asked bool, err error) {
	verdict, action, err := t.decide(ctx, class, url)
	if err == nil && verdict.Decision == policy.Ask {
		var leave func()
		if leave, err = t.queue(ctx); err != nil {
			return false, err
		}
		defer leave()
		verdict, action, err = t.decide(ctx, class, url) // an earlier answer may have settled it
	}
	running := t.running()
	switch {
	case err != nil:
		return false, err
	case running == nil:
		return false, errNotRunning
	case verdict.Decision == policy.Refuse:
		return false, &Refusal{verdict.Reason}
	case verdict.Decision == policy.Ask:
		if class != policy.Effect {
			q.Details = append(slices.Clip(q.Details), strings.ToUpper(verdict.Reason[:1])+verdict.Reason[1:]+".")
		}
		yes := running.Ask(ctx, q)
		if ctx.Err() != nil {
			return true, context.Cause(ctx)
		}
		if !yes {
			return true, &Refusal{"the person did not approve (" + verdict.Reason + ")"}
		}
	}
	if t.allowed(verdict, action); class == policy.Visit {
		running.visit(url)
	}
	return verdict.Decision == policy.Ask, context.Cause(running.ctx)
}

// queue waits until no other question of this task's is open.
func (t *Task) queue(ctx context.Context) (leave func(), err error) {
	if !t.hold(1) {
		return nil, &Refusal{"too many requests are already waiting for the person"}
	}
	select {
	case t.asking <- struct{}{}:
		return func() { <-t.asking; t.hold(-1) }, nil
	case <-ctx.Done():
		t.hold(-1)
		return nil, context.Cause(ctx)
	}
}

func (t *Task) decide(ctx context.Context, class policy.Class, url string) (policy.Verdict, policy.Action, error) {
	action := policy.Action{Class: class, URL: url}
	running := t.running()
	if running == nil {
		return policy.Verdict{}, action, errNotRunning
	}
	if o, err := origin.Parse(strings.TrimPrefix(url, "blob:")); err == nil {
		if action.SignedIn, err = running.signedIn(ctx, t.gate, o); err != nil {
			return policy.Verdict{}, action, err
		}
	}
	own := running.OwnOrigin()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.facts.Own = own
	return policy.Decide(t.facts, action), action, nil
}

// allowed keeps the facts that later decisions rest on.
func (t *Task) allowed(verdict policy.Verdict, action policy.Action) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if verdict.Names != "" {
		t.facts.Named = t.facts.Named.With(verdict.Names)
	}
	if o, err := origin.Parse(strings.TrimPrefix(action.URL, "blob:")); err == nil && action.Class == policy.Read && action.SignedIn {
		t.facts.Seen = t.facts.Seen.With(policy.SiteOf(o))
	}
}

func (t *Task) running() *turn {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.turn
}
