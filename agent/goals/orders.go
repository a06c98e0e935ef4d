package goals

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"
	"weak"

	"alcove/agent/policy"
	"alcove/ident"
	"alcove/problem"
	"alcove/spaces"
)

// This file is what the person does to Goals.

// Seed is a Goal to be made.
type Seed struct {
	Plan
	Draft      bool
	UnderGrant bool
	Model, Out string
	Scope      policy.Scope
	Named      policy.Sites
	Approvals  []policy.Approval
}

// Create sets a Goal running at once, unless it is a draft.
func (k *Keeper) Create(ctx context.Context, space *spaces.Space, seed Seed) (Goal, error) {
	if err := k.Open(ctx, space); err != nil {
		return Goal{}, err
	}
	now := k.Clock.Now()
	r := record{Approvals: seed.Approvals, Start: now, Woke: wokeFirst, Goal: Goal{
		ID: ident.New("o"), State: Running, Mode: policy.Guided, Scope: seed.Scope, Model: seed.Model, Out: seed.Out,
		UnderGrant: seed.UnderGrant, Budget: seed.usualBudget(), Created: now, Updated: now,
	}}
	if r.Scope.Private = false; seed.Draft { // what it read there would reach the disk
		r.State = Draft
	}
	if space.Info().Private && seed.Out == "" && !slices.Contains(r.Scope.Barred, "download") { // a file is on the disk
		r.Scope.Barred = append(slices.Clip(r.Scope.Barred), "download")
	}
	seed.Objective = cmp.Or(seed.Objective, new(""))
	if err := seed.apply(&r, now); err != nil {
		return Goal{}, err
	}
	r.Named = r.Named.With(slices.DeleteFunc(slices.Clone(seed.Named), policy.NamedIn(r.Objective).Has)...)
	if err := writeRecord(space.DB(), r, nil); err != nil {
		return Goal{}, err
	}
	defer k.Changed()
	e := &entry{space: space, record: r}
	made := k.view(e)
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.closed && k.opened[weak.Make(space)] {
		k.entries[r.ID] = e
		k.start(e)
	}
	return made, nil
}

// order interrupts a Goal for a change, unless that is refused. A turn that it cuts short goes on from the checkpoint.
func (k *Keeper) order(id string, edit func(*change) error) (Goal, error) {
	e, err := k.find(id)
	if err != nil {
		return Goal{}, err
	}
	e.control.Lock()
	defer e.control.Unlock()
	if e.gone {
		return Goal{}, unknown(id)
	}
	trial := k.read(e)
	trial.Updated = k.Clock.Now()
	if err := edit(&change{record: &trial}); err != nil {
		return Goal{}, err
	}
	e.stop()
	defer k.start(e)
	var refusal error // it may have ended meanwhile
	err = k.update(e, func(c *change) {
		before := *c.record
		if refusal = edit(c); refusal != nil {
			*c.record, c.events = before, nil
		}
	})
	return k.view(e), cmp.Or(refusal, err)
}

func tooLate(r *record, verb string) error {
	return problem.New("that Goal is %s, so it cannot be %s", r.State, verb)
}

// Edit changes a Goal's plan.
func (k *Keeper) Edit(id string, plan Plan) (Goal, error) {
	return k.order(id, func(c *change) error {
		if c.State == Completed || c.State == Cancelled {
			return tooLate(c.record, "changed")
		}
		for _, text := range plan.Revoke {
			if !slices.Contains(c.standing(k.SpaceName), text) {
				return problem.Bad("the Goal has no standing approval %.100q", text).WithHint("`alcove goal show` lists them")
			}
		}
		usual := (Plan{Every: &c.Every}).usualBudget()
		if plan.Every != nil && (c.State == Draft || c.Every == "") && c.Budget.Turns == usual.Turns && c.Budget.Tokens == usual.Tokens {
			usual = plan.usualBudget()
			c.Budget.Turns, c.Budget.Tokens = usual.Turns, usual.Tokens
		}
		c.revoke(plan.Revoke, k.SpaceName)
		objective := c.Objective
		if err := plan.apply(c.record, c.Updated); err != nil || c.State == Draft {
			return err
		}
		c.events = append(c.events, Event{At: c.Updated, Kind: StateEvent, Text: strings.Join(append([]string{"edited"}, plan.Revoke...), "; withdrawn: ")})
		if c.Objective != objective {
			c.dropOwnWait()
		}
		return nil
	})
}

// dropOwnWait ends a sleep or a watch that the model chose for another objective.
func (c *change) dropOwnWait() {
	if c.Watch == nil && (c.Due.IsZero() || c.Woke != wokeOnTime) {
		return
	}
	c.Woke, c.Due, c.Watch = wokeByEdit, time.Time{}, nil
	if c.State == Sleeping {
		c.become(Running, "")
	}
}

// Amend changes a Goal's mode and scope.
func (k *Keeper) Amend(id string, amend func(policy.Leave, *spaces.Space) (policy.Leave, error)) error {
	e, err := k.find(id)
	if err != nil {
		return err
	}
	_, err = k.order(id, func(c *change) error {
		leave, err := amend(policy.Leave{Mode: c.Mode, Scope: c.Scope}, e.space)
		if err != nil {
			return err
		}
		c.Mode, c.Scope = leave.Mode, leave.Scope
		c.Named = slices.DeleteFunc(slices.Clone(c.Named), leave.Forget.Has)
		c.Approvals = slices.DeleteFunc(slices.Clone(c.Approvals), leave.Withdraws)
		return CheckScope(leave.Scope)
	})
	return err
}

// CheckScope says why a Goal cannot have a scope, if it cannot.
func CheckScope(scope policy.Scope) error {
	if scope.Private {
		return problem.Bad("a Goal cannot enter Private Spaces, since its checkpoint is stored").WithHint("make the Goal in a Private Space instead")
	}
	return nil
}

// Pause keeps the Goal's next wake for Resume.
func (k *Keeper) Pause(id, reason string) (Goal, error) {
	return k.order(id, func(c *change) error {
		if c.State.Ended() || c.State == Draft {
			return tooLate(c.record, "paused")
		}
		if c.State != Paused {
			c.become(Paused, reason)
		}
		return nil
	})
}

// Halt at once cuts short the turns and looks, under way or queued, of a Space's Goals, or with nil of all.
// pause must follow: it waits for them to end, and pauses those Goals.
func (k *Keeper) Halt(space *spaces.Space, reason string) (count int, pause func()) {
	var halted []string
	k.mu.Lock()
	defer k.mu.Unlock()
	for id, e := range k.entries {
		if (space == nil || e.space == space) && (e.record.State == Running || e.working.Load()) {
			(*e.cancel.Load())()
			halted = append(halted, id)
		}
	}
	return len(halted), func() {
		var pausing sync.WaitGroup
		for _, id := range halted {
			pausing.Go(func() { _, _ = k.Pause(id, reason) }) // it may have ended meanwhile
		}
		pausing.Wait()
	}
}

// Resume lets a Goal go on: a paused one where it was, and any other with a turn now. That turn gets the note, if there is one.
func (k *Keeper) Resume(id, note string) (Goal, error) {
	if goal, err := k.Get(id); err != nil || goal.State == Running && note == "" {
		return goal, err
	}
	return k.order(id, func(c *change) (err error) {
		if c.State == Completed || c.State == Cancelled {
			return tooLate(c.record, "resumed")
		}
		if spent := c.spentBudget(c.Updated); spent != "" {
			return problem.New("the Goal cannot go on: %s", spent).WithHint("raise that budget first")
		}
		if note != "" {
			if c.Note, err = checkedText("message", c.Note+"\n"+note); err != nil {
				return err
			}
		}
		c.Stalls, c.Setbacks = 0, 0
		switch {
		case c.State == Paused && note == "" && (!c.Due.IsZero() || c.Watch != nil):
			c.become(Sleeping, "")
		case c.State == Draft:
			c.Start = c.Updated
			c.wake(wokeFirst)
		default:
			c.wake(wokeByPerson)
		}
		return nil
	})
}

// Cancel ends a Goal for good.
func (k *Keeper) Cancel(id string) (Goal, error) {
	return k.order(id, func(c *change) error {
		if c.State == Completed {
			return tooLate(c.record, "cancelled")
		}
		if c.State != Cancelled {
			c.become(Cancelled, "")
		}
		return nil
	})
}

// Delete erases a Goal with its turns. Its files stay.
func (k *Keeper) Delete(ctx context.Context, id string) error {
	e, err := k.find(id)
	if err != nil {
		return err
	}
	defer k.Changed()
	e.control.Lock()
	defer e.control.Unlock()
	k.drop(e)
	return errors.Join(k.Hands.Erase(ctx, e.space, id), deleteRecord(ctx, e.space.DB(), id))
}
