package goals

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"alcove/agent/policy"
	"alcove/spaces"
)

// mostMisses are the looks in a row at a watched page that may fail before the model is told.
const mostMisses = 12

// Why a turn begins, as the model and the timeline are told.
const (
	wokeFirst      = "The Goal has begun."
	wokeOnSchedule = "Its scheduled time has come."
	wokeOnTime     = "The time that it slept until has come."
	wokeByChange   = "The part of the page that it watched has changed."
	wokeByMisses   = "The page that it watched has not loaded for many tries."
	wokeByPerson   = "It was resumed."
	wokeByEdit     = "Its objective was changed."
	wokeAgain      = "The last turn was cut short."
	wokeUndeclared = "The last turn ended without saying how the Goal stands."
)

// Hands do a Goal's work in its Space.
type Hands interface {
	// Allows says why the Goal may not work now, if it may not.
	Allows(Goal) error
	// Run returns once the turn is over. Cancelling ctx stops it.
	Run(ctx context.Context, turn *Turn) Outcome
	// Look gives a watched part as it is now, without a model.
	Look(ctx context.Context, space *spaces.Space, leave policy.Task, watch Watch) (string, error)
	// Erase removes all that is kept of a Goal's turns.
	Erase(ctx context.Context, space *spaces.Space, goal string) error
}

// live is a Goal's goroutine. It returns once only the person can move the Goal on.
func (k *Keeper) live(ctx context.Context, e *entry) {
	if k.read(e).Ending != nil { // Alcove was killed between the model's word and the turn's end
		k.settle(e, func(c *change) {
			c.noteOverdue()
			c.conclude()
		})
	}
	for ctx.Err() == nil {
		r := k.read(e)
		if !r.State.Active() && r.State != Waiting {
			return
		}
		if spent := r.spentBudget(k.Clock.Now()); spent != "" {
			k.settle(e, func(c *change) { c.become(Exhausted, spent) })
			return
		}
		switch {
		case r.State == Running:
			k.work(ctx, e, k.turns, func(s *slot) { k.runTurn(ctx, e, s) })
		case r.State == Sleeping:
			k.sleep(ctx, e, r)
		case r.Budget.Until == nil:
			return
		default:
			k.Clock.WaitUntil(ctx, r.endTime())
		}
	}
}

// settle is record for a change that the person may need to hear of.
func (k *Keeper) settle(e *entry, edit func(*change)) {
	before := k.read(e).State
	k.record(e, edit)
	if goal := k.view(e); goal.State != before && (goal.State.Ended() || goal.State == Waiting) {
		k.Tell(goal)
	}
}

// work waits for a slot, and then does something in the Goal's Space if it still may.
func (k *Keeper) work(ctx context.Context, e *entry, among slots, do func(*slot)) {
	e.working.Store(true)
	defer e.working.Store(false)
	s := among.take(ctx)
	if s == nil {
		return
	}
	defer s.yield(true)
	r := k.read(e) // which waits for a Halt to reach every Goal
	if ctx.Err() != nil {
		return
	}
	if err := k.Hands.Allows(k.view(e)); err != nil {
		k.settle(e, func(c *change) { c.become(Waiting, explained(err)) })
	} else if r.spentBudget(k.Clock.Now()) == "" {
		do(s)
	}
}

// sleep returns at the Goal's next moment, however long ago that was. So missed wakes make one.
func (k *Keeper) sleep(ctx context.Context, e *entry, r record) {
	moment := earliest(r.Due, r.endTime())
	if r.Watch != nil {
		moment = earliest(moment, r.Watch.Next)
	}
	if !k.Clock.WaitUntil(ctx, moment) {
		return
	}
	switch now := k.Clock.Now(); {
	case r.spentBudget(now) != "":
	case r.Watch == nil || !r.Due.IsZero() && !now.Before(r.Due):
		k.record(e, func(c *change) { c.wake(c.Woke) })
	default:
		k.work(ctx, e, k.looks, func(*slot) { k.look(ctx, e, r) })
	}
}

func (c *change) wake(why string) {
	c.Woke, c.Due, c.Watch = why, time.Time{}, nil
	c.become(Running, "")
}

func (k *Keeper) look(ctx context.Context, e *entry, r record) {
	leave := r.leave()
	leave.Named = leave.Named.With(r.WatchNamed...)
	part, err := k.Hands.Look(ctx, e.space, leave, *r.Watch)
	if err == nil && sumOf(part) != r.Sight { // a page that was slow to fill in has not changed
		part, err = k.Hands.Look(ctx, e.space, leave, *r.Watch)
	}
	if ctx.Err() != nil {
		return
	}
	k.record(e, func(c *change) {
		if c.Misses++; err == nil {
			c.Misses = 0
		}
		switch {
		case err == nil && sumOf(part) != c.Sight:
			c.wake(wokeByChange)
		case c.Misses >= mostMisses:
			c.wake(wokeByMisses)
		default:
			if c.Watch = c.Watch.after(c.Updated); err != nil {
				c.Watch.Fault = shortened(explained(err), longestReason)
			}
		}
	})
}

func (w Watch) after(look time.Time) *Watch {
	every, _ := parseSpan(w.Every)
	w.Next, w.Fault = look.Add(max(every.roughly(), shortestWait)), ""
	return &w
}

func sumOf(part string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(part))) }
