package goals_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"alcove/agent/goals"
	"alcove/agent/policy"
	"alcove/spaces"
	"alcove/tests/rig"
)

const day = 24 * time.Hour

// act is what the Hands do in one turn.
type act func(context.Context, *goals.Turn) goals.Outcome

// fixture is a Keeper on real SQLite, with scripted Hands. It runs in a synctest bubble, so that
// a test can wait until all has come to rest, and then show that something did not happen.
type fixture struct {
	*goals.Keeper
	t      *testing.T
	clock  *rig.Clock
	dir    string
	spaces *spaces.Manager
	space  *spaces.Space
	id     string // of the latest Goal

	mu     sync.Mutex // guards the fields below
	script []act
	turns  []*goals.Turn
	told   []goals.State
	barred error
	looks  int
	page   func() (string, error)
	erased []string
}

// withKeeper begins on Monday, 2031-03-24, at 09:00 in Berlin.
func withKeeper(t *testing.T, test func(*fixture)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{t: t, dir: t.TempDir(), clock: rig.NewClock(time.Date(2031, 3, 24, 9, 0, 0, 0, zone(t, "Europe/Berlin")))}
		rig.Check(t, f.open())
		defer f.close()
		test(f)
	})
}

func (f *fixture) open() (err error) {
	report := func(err error) { f.t.Error(err) }
	f.spaces, err = spaces.Open(context.Background(), spaces.Config{Dir: f.dir, Changed: func() {}, Report: report})
	rig.Check(f.t, err)
	f.space = f.spaces.List()[0]
	f.Keeper = goals.New(goals.Config{
		Hands: hands{f}, Clock: f.clock, Changed: func() {}, Report: report,
		Tell: func(goal goals.Goal) { f.with(func() { f.told = append(f.told, goal.State) }) },
	})
	defer synctest.Wait()
	return f.Open(f.t.Context(), f.space)
}

func (f *fixture) close() {
	f.Close()
	f.spaces.Close()
}

// restart keeps Alcove shut for a while.
func (f *fixture) restart(after time.Duration) {
	f.close()
	f.clock.Pass(after)
	rig.Check(f.t, f.open())
}

// crash starts again with what the disk had before Close could tidy up.
func (f *fixture) crash() {
	var stored string
	rig.Check(f.t, f.space.DB().QueryRow(`SELECT record FROM goals WHERE id = ?`, f.id).Scan(&stored))
	f.Close()
	f.store(f.id, stored)
	f.restart(0)
}

func (f *fixture) store(id, record string) {
	_, err := f.space.DB().Exec(`UPDATE goals SET record = ? WHERE id = ?`, record, id)
	rig.Check(f.t, err)
}

func (f *fixture) with(do func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	do()
}

func (f *fixture) then(script ...act) { f.with(func() { f.script = append(f.script, script...) }) }

func (f *fixture) create(plan goals.Plan, script ...act) {
	f.t.Helper()
	f.sow(goals.Seed{Plan: plan}, script...)
}

func (f *fixture) sow(seed goals.Seed, script ...act) {
	f.t.Helper()
	f.then(script...)
	seed.Objective = new("Fetch the invoices")
	f.id = f.must(f.Create(f.t.Context(), f.space, seed)).ID
}

// must takes the result of an order, and waits for all that follows from it.
func (f *fixture) must(goal goals.Goal, err error) goals.Goal {
	f.t.Helper()
	rig.Check(f.t, err)
	synctest.Wait()
	return goal
}

func (f *fixture) pass(d time.Duration) {
	f.clock.Pass(d)
	synctest.Wait()
}

func (f *fixture) goal() goals.Goal {
	f.t.Helper()
	return f.must(f.Show(f.t.Context(), f.id))
}

// want checks the Goal's state, with its next wake if it has one, and how many turns have begun.
func (f *fixture) want(state string, turns int) {
	f.t.Helper()
	goal := f.goal()
	got := string(goal.State)
	if goal.Wakes != nil {
		got += " until " + goal.Wakes.In(f.clock.Now().Location()).Format("Jan 2 15:04")
	}
	if got != state || len(f.turns) != turns {
		f.t.Fatalf("it is %s (%s) after %d turns; want %s after %d", got, goal.Reason, len(f.turns), state, turns)
	}
}

func (f *fixture) wantTold(states ...goals.State) {
	f.t.Helper()
	if !slices.Equal(f.told, states) {
		f.t.Errorf("the person was told of %q, want %q", f.told, states)
	}
}

func (f *fixture) wantWords(text string, words ...string) {
	f.t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			f.t.Errorf("%q is not in %q", word, text)
		}
	}
}

func (f *fixture) wantRefusal(words string, err error) {
	f.t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		f.t.Errorf("got %v, want an error with %q", err, words)
	}
}

func refusal[T any](_ T, err error) error { return err }

func (f *fixture) latest() *goals.Turn { return f.turns[len(f.turns)-1] }

func answers(text string) act {
	return func(_ context.Context, turn *goals.Turn) goals.Outcome {
		turn.Spend(100)
		return goals.Outcome{Answer: text}
	}
}

func ends(outcome goals.Outcome) act {
	return func(context.Context, *goals.Turn) goals.Outcome { return outcome }
}

// hangs until its turn is stopped. Meanwhile the test can act in the model's place.
func hangs(ctx context.Context, _ *goals.Turn) goals.Outcome {
	<-ctx.Done()
	return goals.Outcome{Err: context.Cause(ctx), Stopped: true}
}

var met = goals.Declaration{Action: "met", Text: "All three are saved", Evidence: "the folder has them"}

func checkpoint(text string) goals.Declaration {
	return goals.Declaration{Action: "checkpoint", Text: text}
}

func (f *fixture) declare(turn *goals.Turn, d goals.Declaration) error {
	return refusal(turn.Declare(d, func(string) (string, string, error) { return "https://shop.example/kettle", "Sold out", nil }))
}

func (f *fixture) declares(declarations ...goals.Declaration) act {
	return func(ctx context.Context, turn *goals.Turn) goals.Outcome {
		for _, d := range declarations {
			if err := f.declare(turn, d); err != nil {
				f.t.Errorf("%+v: %v", d, err)
			}
		}
		return answers("That is all.")(ctx, turn)
	}
}

type hands struct{ *fixture }

func (h hands) Allows(goals.Goal) (err error) {
	h.with(func() { err = h.barred })
	return err
}

func (h hands) Run(ctx context.Context, turn *goals.Turn) goals.Outcome {
	next := hangs
	h.with(func() {
		if h.turns = append(h.turns, turn); len(h.script) > 0 {
			next, h.script = h.script[0], h.script[1:]
		}
	})
	turn.Began("thread")
	return next(ctx, turn)
}

func (h hands) Look(ctx context.Context, _ *spaces.Space, _ policy.Task, _ goals.Watch) (part string, err error) {
	loads := false
	h.with(func() {
		if h.looks, loads = h.looks+1, h.page != nil; loads {
			part, err = h.page()
		}
	})
	if !loads {
		<-ctx.Done()
		return "", ctx.Err()
	}
	return part, err
}

func (h hands) Erase(_ context.Context, _ *spaces.Space, goal string) error {
	h.with(func() { h.erased = append(h.erased, goal) })
	return nil
}
