package gate

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"alcove/agent/policy"
	"alcove/agent/secret"
)

var errNotRunning = errors.New("the task is not running")

// Terms are what the person allows for one turn.
type Terms struct {
	Mode  policy.Mode
	Named policy.Sites
	Shown policy.Site
	Scope policy.Scope
	Words policy.Words // of the prompt, by which it may mean more sites

	// These carry a Goal's earlier turns over.
	Seen     policy.Sites
	Standing []policy.Approval
	Sent     []Sent
	Doubted  policy.Sites // where any effect may repeat one of those
}

// Hooks connect a turn to the rest of Alcove.
type Hooks struct {
	Ask       func(context.Context, Question) bool // cancelling the context withdraws the question
	OwnOrigin func() string
	// Used, if set, gives the sites that the person uses, beside those that have cookies.
	Used func(context.Context) policy.Sites
	// Approved, if set, hears what each yes would allow if it stood, and the site that it names. Either may be empty.
	Approved func(policy.Approval, policy.Site)
	// Sending, if set, must return nil before an effect goes.
	Sending func(Sent) error
}

// Refusal is the error of an action that the policy or the person did not allow.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return r.Reason }

// Task is one thread's standing with the gate. Between turns it allows the agent nothing, and its
// pages only what needs no question.
type Task struct {
	Secrets secret.Masker

	home   *Gate
	asking chan struct{} // holds a token while a question is open, so that they come one by one

	mu        sync.Mutex     // guards the fields below
	gate      *Gate          // of the Space that it works in now
	entered   map[*Gate]bool // every one that it has worked in; true for a Space that was made for it
	facts     policy.Task
	amended   chan struct{} // closed and replaced when the person changes the facts
	turn      *turn         // nil between turns
	last      *turn         // the latest
	pleas     []*plea       // that wait for the person
	undecided int           // requests
	rulings   []Ruling
	read      []policy.Provenance
	approvals int
}

type turn struct {
	Hooks
	cookies
	ctx    context.Context
	cancel context.CancelFunc
	busy   sync.WaitGroup // the requests being judged

	// Task.mu guards these.
	words                    policy.Words
	declined                 policy.Sites             // on a card of the sites that words may mean
	cause                    string                   // the agent's latest action
	refused                  map[policy.Approval]bool // true if that outlasts the agent's next action
	account                  string                   // the username of the latest login that it was let fill
	earlier, warned, trusted []Sent
	doubted                  policy.Sites
}

// Task makes a task, for as many turns as its thread has.
func (g *Gate) Task() *Task {
	return &Task{home: g, gate: g, entered: map[*Gate]bool{g: false}, asking: make(chan struct{}, 1), amended: make(chan struct{})}
}

// Begin starts a turn. Cancelling ctx fails what is held; End must follow.
func (t *Task) Begin(ctx context.Context, terms Terms, hooks Hooks) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.facts.Mode, t.facts.Shown, t.facts.Scope, t.facts.Named = terms.Mode, terms.Shown, terms.Scope, t.facts.Named.With(terms.Named...)
	t.facts.Seen, t.facts.Standing = t.facts.Seen.With(terms.Seen...), terms.Standing
	t.turn = &turn{Hooks: hooks, earlier: terms.Sent, doubted: terms.Doubted, words: policy.Words{}, refused: map[policy.Approval]bool{}}
	t.last, t.rulings = t.turn, nil
	maps.Copy(t.turn.words, terms.Words)
	t.turn.ctx, t.turn.cancel = context.WithCancel(ctx)
}

// Steer takes the terms of a message to a running turn, and gives the mode that then holds.
// Such a message can narrow the mode, but never widen it, and leaves the scope alone.
func (t *Task) Steer(terms Terms) (mode policy.Mode) {
	t.amend(func(facts *policy.Task) {
		if terms.Mode != "" && facts.Mode.Exceeds(terms.Mode) {
			facts.Mode = terms.Mode
		}
		mode, facts.Shown, facts.Named = facts.Mode, cmp.Or(terms.Shown, facts.Shown), facts.Named.With(terms.Named...)
		if t.turn != nil {
			maps.Copy(t.turn.words, terms.Words)
		}
	})
	return mode
}

// Amend is the person's change of mode or scope. It holds at once, for open questions too.
func (t *Task) Amend(leave policy.Leave) {
	t.amend(func(facts *policy.Task) {
		facts.Mode, facts.Scope = leave.Mode, leave.Scope
		facts.Named = slices.DeleteFunc(slices.Clone(facts.Named), leave.Forget.Has)
		facts.Standing = slices.DeleteFunc(slices.Clone(facts.Standing), leave.Withdraws)
	})
}

// Facts says what the task may do now.
func (t *Task) Facts() policy.Task {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.facts
}

func (t *Task) amend(change func(*policy.Task)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change(&t.facts)
	close(t.amended)
	t.amended = make(chan struct{})
}

// End fails every held request, and ends the standing approvals. Pages that the agent acted on, or
// opened in Observe, stay gated until they close or Gate.Release frees them.
func (t *Task) End() {
	t.mu.Lock()
	ended, gates := t.turn, slices.Collect(maps.Keys(t.entered))
	t.turn, t.facts.Standing = nil, nil
	t.mu.Unlock()
	if ended == nil {
		return
	}
	ended.cancel()
	ended.busy.Wait()
	for _, g := range gates {
		if tap := g.current(); tap != nil {
			tap.leave(t)
		}
	}
}

// Enter has the task work in a Space from now on, if its scope has that Space. made says that it is
// a Private one that was made for the task.
func (t *Task) Enter(g *Gate, made bool) error {
	if err := t.Reaches(g, made); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.gate, t.entered[g] = g, t.entered[g] || made
	return nil
}

// GoHome has the task work in its own Space again.
func (t *Task) GoHome() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.gate = t.home
}

// Reaches is Enter without the entering. A nil g asks about a Private Space that has yet to be made.
func (t *Task) Reaches(g *Gate, made bool) error {
	place := policy.Place{Space: "new", Private: true}
	if g != nil {
		place = t.placeIn(g, policy.Place{})
	}
	place.Made = place.Made || made
	if verdict := t.verdict(policy.Action{Class: policy.Read, URL: "about:blank", Place: place}); verdict.Decision != policy.Allow {
		return &Refusal{verdict.Reason}
	}
	return nil
}

// placeIn adds a gate's Space to a place.
func (t *Task) placeIn(g *Gate, place policy.Place) policy.Place {
	var space Space
	if g.Describe != nil {
		space = g.Describe()
	}
	if place.Closed = space.Closed; g != t.home {
		t.mu.Lock()
		defer t.mu.Unlock()
		place.Space, place.Private, place.Made = space.ID, space.Private, t.entered[g]
	}
	return place
}

func (t *Task) current() *Gate {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.gate
}

func (t *Task) running() *turn {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.turn
}

// holdsEffects says whether the gate must see all that the task's pages send.
func (t *Task) holdsEffects() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.facts.Mode != policy.Full || t.facts.Scope.LimitsRequests() || t.last != nil && t.last.Sending != nil
}

// outlasts says whether a page must stay gated after the turn.
func (t *Task) outlasts(actedOn bool) bool {
	facts := t.Facts()
	return facts.Mode == policy.Observe || facts.Scope.LimitsRequests() || facts.Mode == policy.Guided && actedOn
}
