package goals

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/problem"
	"alcove/spaces"
)

const (
	mostStalls     = 3
	longestSetback = 4 * time.Hour
	longestResult  = 16 << 10
)

var errBudget = errors.New("a budget of the Goal's ran out")

// Turn is one Codex thread's work on a Goal.
type Turn struct {
	Goal  Goal
	Space *spaces.Space
	Leave policy.Task
	Briefing
	// Sent is what the turns that it carries on from have sent, and Since when they began. Both are zero for a fresh start.
	Sent  []gate.Sent
	Since time.Time
	// Doubted are the sites to which a turn that was cut short has sent something.
	Doubted policy.Sites
	// From is where the words of its briefing may come from.
	From []policy.Provenance
	// Leftovers are the tabs of a turn that a crash cut short.
	Leftovers []string

	keeper *Keeper
	entry  *entry
	slot   *slot
	cancel context.CancelCauseFunc

	questions int // that are open; guarded by entry.saving
}

// Outcome is how a turn ended. With no Err, the model ended it.
type Outcome struct {
	Answer string
	Err    error
	// At most one of these says more of Err.
	Stopped     bool          // by the person
	NeedsPerson bool          // to put it right
	Wait        time.Duration // before the model's service may work again
}

func (k *Keeper) runTurn(life context.Context, e *entry, s *slot) {
	ctx, cancel := context.WithCancelCause(life)
	before := k.read(e)
	turn := &Turn{
		Goal: k.view(e), Space: e.space, Leave: before.leave(), Briefing: before.briefing(k.Clock.Now()),
		Sent: before.Stint.Sent, Since: before.Stint.Began, Doubted: before.Stint.Doubted, From: before.From, Leftovers: before.Tabs,
		keeper: k, entry: e, slot: s, cancel: cancel,
	}
	// It is counted first, so that a turn which crashes Alcove cannot do so for ever.
	k.record(e, func(c *change) {
		c.Spent.Turns, c.Woke, c.Stint.Began = c.Spent.Turns+1, wokeAgain, cmp.Or(c.Stint.Began, time.Now())
		c.noteOverdue()
		c.RunBegan = cmp.Or(c.RunBegan, c.Updated)
	})
	var timing sync.WaitGroup
	if before.Budget.Until != nil {
		timing.Go(func() {
			k.Clock.WaitUntil(ctx, before.endTime())
			cancel(errBudget)
		})
	}
	outcome := k.Hands.Run(ctx, turn)
	cut := outcome.Err != nil && ctx.Err() != nil
	cancel(nil)
	timing.Wait()
	k.settle(e, func(c *change) {
		if c.Tabs = nil; c.Asking && !outcome.NeedsPerson {
			c.become(Running, "")
		}
		if c.Ending == nil && outcome.Err != nil && len(c.Stint.Sent)+len(c.Stint.Files) > 0 {
			c.Stint.interrupt()
		}
		switch {
		case c.Ending != nil:
			c.answer(outcome.Answer)
			c.conclude()
		case cut:
		case outcome.Err == nil:
			c.answer(outcome.Answer)
			c.carryOn(c.Checkpoint != before.Checkpoint)
		default:
			c.recover(outcome, before)
		}
	})
}

func (c *change) answer(text string) {
	if text = shortened(text, longestResult); text != "" && (c.Ending == nil || c.Ending.State != Completed) {
		c.Result = text
		c.note(ResultEvent, text)
	}
}

// conclude does what the model has declared.
func (c *change) conclude() {
	declared := *c.Ending
	c.Ending, c.Note, c.Stalls, c.Setbacks = nil, "", 0, 0
	if declared.State != Waiting {
		c.Asked = ""
	}
	if declared.State == Completed && c.Spent.Tokens >= c.Budget.Tokens { // a response's usage can come after its call
		declared = ending{Exhausted, fmt.Sprintf("its budget of %d tokens ran out in the turn that declared it met", c.Budget.Tokens)}
	}
	if declared.State == Sleeping {
		c.Stint, c.Woke = c.Stint.afterSleep(), wokeOnTime
		if next, repeats := c.nextOnSchedule(c.Updated); repeats && earliest(next, c.Due).Equal(next) {
			if c.Overdue {
				next = c.Updated
			}
			c.awaitSchedule(next)
		}
	}
	if c.State != Cancelled {
		c.become(declared.State, declared.Reason)
	}
}

// carryOn follows a turn that the model ended with nothing but an answer.
func (c *change) carryOn(advanced bool) {
	if c.Every != "" {
		c.Ending = &ending{State: Sleeping}
		c.conclude()
		return
	}
	c.Note, c.Asked, c.Setbacks, c.Woke = "", "", 0, wokeUndeclared
	if c.stalled(advanced) {
		c.become(Waiting, "the agent has stopped getting further, and has not declared the Goal met")
	}
}

func (c *change) stalled(advanced bool) bool {
	if c.Stalls++; advanced {
		c.Stalls = 0
	}
	return c.Stalls >= mostStalls
}

// recover follows a turn that ended in an error.
func (c *change) recover(outcome Outcome, before record) {
	advanced := c.Checkpoint != before.Checkpoint
	if c.Spent.Tokens == before.Spent.Tokens && (outcome.Wait > 0 || outcome.NeedsPerson) { // the model never answered
		c.Spent.Turns, c.Woke, c.RunBegan = before.Spent.Turns, before.Woke, before.RunBegan
	}
	switch {
	case outcome.Stopped:
		c.become(Paused, "its turn was stopped")
	case outcome.NeedsPerson:
		c.become(Waiting, explained(outcome.Err))
	case outcome.Wait > 0:
		if advanced {
			c.Setbacks = 0
		}
		c.Due, c.Setbacks = c.Updated.Add(min(outcome.Wait<<min(c.Setbacks, 8), longestSetback)), c.Setbacks+1
		c.become(Sleeping, problem.From(outcome.Err).Message)
	case c.stalled(advanced):
		c.become(Failed, problem.From(outcome.Err).Message)
	case !advanced:
		c.Due = c.Updated.Add(time.Duration(c.Stalls) * 5 * time.Minute)
		c.become(Sleeping, problem.From(outcome.Err).Message)
	}
}

func explained(err error) string {
	p := problem.From(err)
	if p.Hint == "" {
		return p.Message
	}
	return p.Message + " (" + p.Hint + ")"
}

// Began names the turn's thread.
func (t *Turn) Began(thread string) {
	t.keeper.record(t.entry, func(c *change) {
		c.Thread = thread
		c.note(TurnEvent, t.Why)
	})
}

// Spend counts tokens, and ends the turn if they were the last.
func (t *Turn) Spend(tokens int64) {
	t.keeper.record(t.entry, func(c *change) {
		if c.Spent.Tokens += tokens; c.Spent.Tokens >= c.Budget.Tokens {
			t.cancel(errBudget)
		}
	})
}

// Saved notes a file of the Goal's.
func (t *Turn) Saved(path string) {
	t.keeper.record(t.entry, func(c *change) {
		if !slices.Contains(c.Stint.Files, path) {
			c.Stint.Files = append(slices.Clip(c.Stint.Files), path)
			c.note(FileEvent, path)
		}
	})
}

// Uses notes a tab of the turn's, since after a crash it comes back as the person's.
func (t *Turn) Uses(tab string) {
	if !slices.Contains(t.keeper.read(t.entry).Tabs, tab) {
		t.keeper.record(t.entry, func(c *change) { c.Tabs = append(slices.Clip(c.Tabs), tab) })
	}
}

// Learn keeps, for later turns, what the person has allowed and the task has seen.
func (t *Turn) Learn(facts policy.Task) {
	r := t.keeper.read(t.entry)
	learn := func(r *record) {
		r.Mode, r.Scope, r.Seen, r.Approvals = facts.Mode, facts.Scope, facts.Seen, facts.Standing
		written := policy.NamedIn(r.Objective + "\n" + r.Note) // a message names sites only for its own turn
		r.Named = slices.DeleteFunc(slices.Clone(facts.Named), func(site policy.Site) bool { return written.Has(site) && !r.Named.Has(site) })
	}
	after := r
	if learn(&after); !reflect.DeepEqual(after.leave(), r.leave()) {
		t.keeper.record(t.entry, func(c *change) { learn(c.record) })
	}
}

// DrawsOn keeps where the turn's words may come from, since the checkpoint carries them to later ones.
func (t *Turn) DrawsOn(from []policy.Provenance) {
	known := t.keeper.read(t.entry).From
	if len(policy.Merged(known, from)) > len(known) {
		t.keeper.record(t.entry, func(c *change) { c.From = policy.Merged(c.From, from) })
	}
}

// AwaitPerson has the Goal wait, in the middle of its turn, until answered is called. Meanwhile another may work in its place.
func (t *Turn) AwaitPerson(reason string) (answered func()) {
	t.keeper.settle(t.entry, func(c *change) {
		c.become(Waiting, reason)
		c.Asking = true
		t.questions++
		t.slot.yield(false)
	})
	return func() {
		t.keeper.record(t.entry, func(c *change) {
			if t.questions--; t.questions == 0 && c.Asking {
				c.become(Running, "")
				t.slot.retake()
			}
		})
	}
}
