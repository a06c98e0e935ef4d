// Package goals keeps objectives that outlast a turn. A Keeper wakes each Goal when its time comes or
// its page changes, has its Hands run a turn from the checkpoint, and holds it to its budgets.
package goals

import (
	"fmt"
	"time"

	"alcove/agent/policy"
)

// State is where a Goal stands.
type State string

// The states.
const (
	Draft     State = "draft"
	Running   State = "running"
	Sleeping  State = "sleeping"
	Waiting   State = "waiting" // for the person
	Paused    State = "paused"
	Completed State = "completed"
	Exhausted State = "exhausted" // a budget ran out
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// Active says whether the Goal will go on with no word from the person.
func (s State) Active() bool { return s == Running || s == Sleeping }

// Ended says whether it has come to an end, good or bad.
func (s State) Ended() bool { return s == Completed || s == Exhausted || s == Failed || s == Cancelled }

// Budget is the most that a Goal may spend in its whole life.
type Budget struct {
	Turns  int        `json:"turns"`
	Tokens int64      `json:"tokens"`
	Until  *time.Time `json:"until"`
}

// Spending is what it has spent.
type Spending struct {
	Turns  int   `json:"turns"`
	Tokens int64 `json:"tokens"`
}

// Watch is a part of a page whose change wakes a Goal.
type Watch struct {
	URL   string    `json:"url"`
	Text  string    `json:"text,omitempty"`  // the part is the lines around it; with none, the page's main text
	Alone bool      `json:"alone,omitempty"` // the part is only the lines that have Text
	Every string    `json:"every"`
	Next  time.Time `json:"next"`            // look
	Fault string    `json:"fault,omitempty"` // of the last look, if it failed
}

// Goal is as the person sees it. Checkpoint, Result and Evidence are the model's words, and Reason may be.
type Goal struct {
	ID        string       `json:"id"`
	Objective string       `json:"objective"`
	Space     string       `json:"space"` // its name
	SpaceID   string       `json:"spaceId"`
	State     State        `json:"state"`
	Reason    string       `json:"reason,omitempty"` // for the state
	Wakes     *time.Time   `json:"wakes"`
	Watch     *Watch       `json:"watch,omitempty"`
	Every     string       `json:"every,omitempty"`
	Mode      policy.Mode  `json:"mode"`
	Scope     policy.Scope `json:"scope"`
	Standing  []string     `json:"standing,omitempty"` // what it may do without asking
	Model     string       `json:"model,omitempty"`    // by default, the one in the settings
	Out       string       `json:"out,omitempty"`      // by default, the Space's download folder
	// UnderGrant says that another program made it, so that it runs only while its Space's grant covers it.
	UnderGrant bool `json:"underGrant,omitempty"`

	Budget     Budget    `json:"budget"`
	Spent      Spending  `json:"spent"`
	Checkpoint string    `json:"checkpoint,omitempty"`
	Result     string    `json:"result,omitempty"` // the latest
	Evidence   string    `json:"evidence,omitempty"`
	Thread     string    `json:"thread,omitempty"` // of its latest turn
	Created    time.Time `json:"created"`
	Updated    time.Time `json:"updated"`
	Timeline   []Event   `json:"timeline,omitempty"` // the latest first; only Show gives it
}

// Event is an entry of a timeline.
type Event struct {
	At     time.Time `json:"at"`
	Kind   EventKind `json:"kind"`
	Text   string    `json:"text"` // for a file, its path
	Thread string    `json:"thread,omitempty"`
}

// EventKind is what an Event tells of.
type EventKind string

// The kinds of event.
const (
	StateEvent      EventKind = "state"
	TurnEvent       EventKind = "turn"
	CheckpointEvent EventKind = "checkpoint"
	SentEvent       EventKind = "sent"
	FileEvent       EventKind = "file"
	ResultEvent     EventKind = "result"
)

// record is a Goal as it is stored.
type record struct {
	Goal
	Named     policy.Sites        `json:"named,omitempty"` // beside those in the objective
	Seen      policy.Sites        `json:"seen,omitempty"`  // the checkpoint can carry what was read there
	Approvals []policy.Approval   `json:"approvals,omitempty"`
	From      []policy.Provenance `json:"from,omitempty"` // all that its turns have read, which its notes may repeat

	Start time.Time `json:"start,omitzero"`  // from which Every counts
	Due   time.Time `json:"due,omitzero"`    // the end of its sleep, kept through a pause
	Woke  string    `json:"woke,omitempty"`  // why, in Alcove's words
	Note  string    `json:"note,omitempty"`  // the person's, until a turn has ended with it
	Asked string    `json:"asked,omitempty"` // by the model, for as long

	RunBegan time.Time `json:"runBegan,omitzero"` // zero while it waits for its schedule
	Noted    time.Time `json:"noted,omitzero"`    // when the checkpoint was written
	Overdue  bool      `json:"overdue,omitempty"` // the next run's time passed while this one was held up

	Sight  string `json:"sight,omitempty"`  // the sum of the watched part
	Misses int    `json:"misses,omitempty"` // looks in a row that failed
	// WatchNamed were in the message of the turn that set the watch, and count only for its looks.
	WatchNamed policy.Sites `json:"watchNamed,omitempty"`

	Stint    stint    `json:"stint,omitzero"`
	Tabs     []string `json:"tabs,omitempty"`   // of the turn under way
	Asking   bool     `json:"asking,omitempty"` // it is Waiting in the middle of a turn
	Ending   *ending  `json:"ending,omitempty"`
	Setbacks int      `json:"setbacks,omitempty"` // turns in a row that the model's service turned away
	Stalls   int      `json:"stalls,omitempty"`   // turns in a row that got no further
}

// ending is what the model has declared. It is stored at once, and holds when the turn is over.
type ending struct {
	State  State  `json:"state"`
	Reason string `json:"reason,omitempty"`
}

func (r *record) leave() policy.Task {
	return policy.Task{Mode: r.Mode, Scope: r.Scope, Named: r.Named.With(policy.NamedIn(r.Objective)...), Seen: r.Seen, Standing: r.Approvals}
}

// spentBudget names the budget that allows no further turn, if one does not.
func (r *record) spentBudget(now time.Time) string {
	if r.Spent.Turns >= r.Budget.Turns && r.overdrawn(now) == "" {
		return fmt.Sprintf("its budget of turns (%d) ran out before it was met", r.Budget.Turns)
	}
	return r.overdrawn(now)
}

// overdrawn names one that also ends the turn under way.
func (r *record) overdrawn(now time.Time) string {
	switch {
	case r.Budget.Until != nil && !now.Before(*r.Budget.Until):
		return "its end time came before it was met"
	case r.Spent.Tokens >= r.Budget.Tokens:
		return fmt.Sprintf("its budget of %d tokens ran out before it was met", r.Budget.Tokens)
	}
	return ""
}

func (r *record) nextOnSchedule(now time.Time) (time.Time, bool) {
	schedule, err := ParseSchedule(r.Every)
	if err != nil {
		return time.Time{}, false
	}
	return schedule.Next(r.Start, now), true
}

// awaitSchedule ends a run.
func (r *record) awaitSchedule(next time.Time) {
	r.Due, r.Woke, r.Stint, r.RunBegan, r.Overdue = next, wokeOnSchedule, stint{}, time.Time{}, false
}

// noteOverdue is for when a run goes on after a break. A time that passes during a turn is skipped, or a slow Goal would never rest.
func (c *change) noteOverdue() {
	if next, repeats := c.nextOnSchedule(c.RunBegan.In(c.Updated.Location())); repeats && !c.RunBegan.IsZero() {
		c.Overdue = !next.After(c.Updated) && next.After(c.Start)
	}
}

// reopen readies a record that was stored in the middle of a turn.
func (r *record) reopen() {
	if r.Asking {
		r.State, r.Reason, r.Asking = Running, "", false
	}
	if r.State == Running && r.Ending == nil {
		r.Stint.interrupt()
	}
}

// earliest leaves out zero times.
func earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if !t.IsZero() && (first.IsZero() || t.Before(first)) {
			first = t
		}
	}
	return first
}

func (r *record) endTime() time.Time {
	if r.Budget.Until == nil {
		return time.Time{}
	}
	return *r.Budget.Until
}
