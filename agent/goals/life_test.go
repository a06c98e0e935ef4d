package goals_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"alcove/agent/gate"
	"alcove/agent/goals"
	"alcove/tests/rig"
)

var (
	daily       = goals.Plan{Every: new("1d")}
	errLimited  = errors.New("the model is being rate-limited")
	rateLimited = ends(goals.Outcome{Err: errLimited, Wait: time.Minute})
	anOrder     = gate.Sent{Request: "POST https://shop.example/order", Sum: "1", Site: "shop.example"}
)

func TestARepeatingGoalRunsAtOnceAndSleepsWhenATurnEndsWithAnAnswer(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{Every: new("0 8 * * mon")}, answers("Three saved"), answers("Three more"))
		f.want("sleeping until Mar 31 08:00", 1)
		f.pass(7*day - 2*time.Hour - time.Second) // the clocks go forward on Sunday
		f.want("sleeping until Mar 31 08:00", 1)
		f.pass(time.Second)
		f.want("sleeping until Apr 7 08:00", 2)
		f.wantWords(f.latest().Situation, "turn 2", "scheduled time", "Monday, 2031-03-31 08:00 (+02:00)")

		var timeline []string
		for _, event := range f.goal().Timeline[:4] {
			timeline = append(timeline, event.Text)
		}
		if goal := f.goal(); goal.Result != "Three more" || goal.Spent != (goals.Spending{Turns: 2, Tokens: 200}) ||
			!slices.Equal(timeline, []string{"sleeping", "Three more", "Its scheduled time has come.", "sleeping"}) {
			f.t.Errorf("got %+v", goal)
		}
		f.wantTold()
	})
}

func TestMissedWakesFireOnce(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(daily, slices.Repeat([]act{answers("Done")}, 9)...)
		f.pass(3*day + time.Hour) // as when the machine sleeps
		f.want("sleeping until Mar 28 09:00", 2)
		f.restart(time.Hour)
		f.want("sleeping until Mar 28 09:00", 2)
		f.restart(10 * day)
		f.want("sleeping until Apr 7 09:00", 3)
	})
}

func TestOnlyEvidenceCompletesAGoal(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{}, answers("Done!"), f.declares(checkpoint("one saved")), answers("Done!"), answers("Done!"), answers("Done!"))
		f.want("waiting", 5)
		f.must(f.Resume(f.id, ""))
		for words, d := range map[string]goals.Declaration{
			"needs evidence":   {Action: "met", Text: "Done"},
			"needs text":       {Action: "failed", Text: " "},
			"needs until":      {Action: "sleep"},
			"is not a time":    {Action: "sleep", Until: "later"},
			"has passed":       {Action: "sleep", Until: "2031-03-24 08:00"},
			"a minute or more": {Action: "watch", Every: "5s"},
			"at most 8192":     checkpoint(strings.Repeat("a", 8193)),
			"no action":        {Action: "done", Text: "Done"},
		} {
			f.wantRefusal(words, f.declare(f.latest(), d))
		}
		rig.Check(f.t, f.declare(f.latest(), met))
		f.wantRefusal("already said", f.declare(f.latest(), goals.Declaration{Action: "sleep", Until: "1h"}))
		f.crash() // before the turn's end
		f.want("completed", 6)
		if goal := f.goal(); goal.Result != met.Text || goal.Evidence != met.Evidence {
			f.t.Errorf("got %+v", goal)
		}
	})
}

func TestTheLastTurnLeavesAGoalExhaustedUntilItsBudgetIsRaised(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{Turns: new(2)}, answers("Done!"), answers("Done!"), f.declares(met))
		f.want("exhausted", 2)
		f.wantWords(f.goal().Reason, "turns (2)")
		f.wantRefusal("turns (2)", refusal(f.Resume(f.id, "")))
		f.must(f.Edit(f.id, goals.Plan{Turns: new(3)}))
		f.must(f.Resume(f.id, ""))
		f.want("completed", 3)
		f.wantTold(goals.Exhausted, goals.Completed)
	})
}

func TestTheLastTokenEndsATurnAndNoLaterWordMakesThatASuccess(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{Tokens: new(int64(1000))}, func(ctx context.Context, turn *goals.Turn) goals.Outcome {
			turn.Spend(999)
			if ctx.Err() != nil {
				f.t.Error("it was stopped with a token left")
			}
			turn.Spend(1)
			f.wantRefusal("budget", f.declare(turn, met))
			return hangs(ctx, turn)
		})
		f.want("exhausted", 1)
		f.wantWords(f.goal().Reason, "1000 tokens")
		f.wantTold(goals.Exhausted)
	})
}

func TestTheEndTimeExhaustsAGoalWhateverItIsDoing(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		plan := goals.Plan{Until: new("2d")}
		f.create(plan, hangs)
		f.create(plan, f.declares(goals.Declaration{Action: "sleep", Until: "3d"}))
		f.create(plan, f.declares(goals.Declaration{Action: "watch"}))
		f.create(plan, f.declares(goals.Declaration{Action: "ask", Text: "Which?"}))
		f.pass(2 * day)
		f.want("exhausted", 4)
		f.wantTold(goals.Waiting, goals.Exhausted, goals.Exhausted, goals.Exhausted, goals.Exhausted)
	})
}

func TestRateLimitsMakeAGoalWaitLongerEachTimeAndCostNoTurn(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{Every: new("1w"), Turns: new(3)}, slices.Repeat([]act{rateLimited}, 10)...)
		f.then(answers("Done"), rateLimited)
		var waits []float64
		for range 10 {
			f.wantWords(f.goal().Reason, "rate-limited")
			wait := f.goal().Wakes.Sub(f.clock.Now())
			waits = append(waits, wait.Minutes())
			f.pass(wait)
		}
		if !slices.Equal(waits, []float64{1, 2, 4, 8, 16, 32, 64, 128, 240, 240}) || f.goal().Spent.Turns != 1 {
			f.t.Errorf("it waited %v minutes, and spent %+v", waits, f.goal().Spent)
		}
		f.want("sleeping until Mar 31 09:00", 11)
		f.pass(f.goal().Wakes.Sub(f.clock.Now()))
		f.want("sleeping until Mar 31 09:01", 12)
		f.must(f.Edit(f.id, daily)) // which does not drop the run that is owed
		f.want("sleeping until Mar 31 09:01", 12)
		f.wantTold()
	})
}

func TestAGoalWhoseTurnsKeepFailingGivesUp(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{}, slices.Repeat([]act{ends(goals.Outcome{Err: errors.New("it broke")})}, 9)...)
		f.want("sleeping until Mar 24 09:05", 1)
		f.pass(5 * time.Minute)
		f.pass(10 * time.Minute)
		f.want("failed", 3)
		f.wantWords(f.goal().Reason, "it broke")
		f.wantTold(goals.Failed)
	})
}

func TestAWatchCostsNoTurnUntilItsPartChanges(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		shows := func(parts ...string) {
			f.page = func() (string, error) {
				part := parts[0]
				parts = parts[min(1, len(parts)-1):]
				return part, nil
			}
		}
		f.create(goals.Plan{}, f.declares(goals.Declaration{Action: "watch", Text: "Kettle", Every: "1h"}), f.declares(met))
		shows("Sold out", "", "Sold out") // once it is slow to fill in
		for range 6 {
			f.pass(30 * time.Minute)
		}
		f.restart(5 * day)
		if f.want("sleeping", 1); f.looks != 5 {
			f.t.Errorf("it looked %d times", f.looks)
		}
		shows("In stock")
		f.pass(time.Hour)
		f.want("completed", 2)
		f.wantWords(f.latest().Why, "has changed")
	})
}

func TestAWatchEndsAtItsLatestTimeOrWhenItsPageStaysDown(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.page = func() (string, error) { return "", errors.New("status 503") }
		f.create(goals.Plan{}, f.declares(goals.Declaration{Action: "watch", Until: "20m"}), f.declares(goals.Declaration{Action: "watch"}))
		f.pass(15 * time.Minute)
		f.want("sleeping until Mar 24 09:20", 1)
		f.wantWords(f.goal().Watch.Fault, "status 503")
		f.pass(5 * time.Minute)
		for range 12 {
			f.want("sleeping", 2)
			f.pass(15 * time.Minute)
		}
		f.want("running", 3)
		f.wantWords(f.latest().Why, "has not loaded")
	})
}

func TestAfterACrashATurnGoesOnFromTheCheckpointAndKnowsWhatWasDone(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(daily, f.declares(checkpoint("water is saved")))
		f.pass(day)
		rig.Check(f.t, f.latest().Sending(anOrder))
		f.latest().Saved("/out/power.pdf")
		f.then(hangs, answers("Done"))
		f.crash()
		f.restart(time.Hour)
		f.want("sleeping until Mar 26 09:00", 4)
		again := f.latest()
		// Without both times, yesterday's checkpoint would pass for today's.
		f.wantWords(again.Notes, "water is saved", "2031-03-24 09:00")
		f.wantWords(again.Traces, anOrder.Request, "/out/power.pdf")
		f.wantWords(again.Situation, "cut short", "This run began on Tuesday, 2031-03-25 09:00")
		if !slices.Equal(again.Sent, []gate.Sent{anOrder}) || again.Since.IsZero() {
			f.t.Errorf("the turn carries on from %v since %v", again.Sent, again.Since)
		}

		f.pass(day)
		if fresh := f.latest(); len(fresh.Sent) > 0 || !fresh.Since.IsZero() || fresh.Traces != "" {
			f.t.Errorf("the next run carries on from %+v", fresh)
		}
	})
}

func TestSleepingInTheMiddleOfARunForgetsNoEffectThatACrashLeftInDoubt(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(daily)
		rig.Check(f.t, f.latest().Sending(anOrder))
		poll := gate.Sent{Request: "POST https://shop.example/status", Sum: "2"}
		f.then(func(ctx context.Context, turn *goals.Turn) goals.Outcome {
			_ = turn.Sending(poll)
			return f.declares(goals.Declaration{Action: "sleep", Until: "1h"})(ctx, turn)
		}, answers("Done"))
		f.crash()
		f.pass(time.Hour)
		if f.want("sleeping until Mar 25 09:00", 3); !slices.Equal(f.latest().Sent, []gate.Sent{anOrder}) {
			f.t.Errorf("after its sleep it guards %v", f.latest().Sent)
		}
		if f.pass(day); len(f.latest().Sent) > 0 {
			f.t.Errorf("the next run guards %v", f.latest().Sent)
		}
	})
}

func TestAnEffectIsOutOfDoubtOnceThePersonHasLetItGoAgain(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{})
		rig.Check(f.t, f.latest().Sending(anOrder))
		nap := f.declares(goals.Declaration{Action: "sleep", Until: "1d"})
		f.then(nap, func(ctx context.Context, turn *goals.Turn) goals.Outcome {
			_ = turn.Sending(anOrder)
			return nap(ctx, turn)
		})
		f.crash()
		f.pass(day)
		f.pass(day)
		if f.want("running", 4); len(f.turns[2].Sent) != 1 || len(f.turns[2].Doubted) != 1 || len(f.turns[3].Sent)+len(f.turns[3].Doubted) != 0 {
			f.t.Errorf("it guarded %v, and then %v", f.turns[2].Sent, f.turns[3].Sent)
		}
	})
}

func TestADamagedGoalCostsOnlyItself(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(daily, answers("Done"))
		damaged := f.id
		f.create(daily, answers("Done"), answers("Done"))
		f.store(damaged, "{")
		f.close()
		f.wantRefusal(damaged+" is damaged", f.open())
		f.pass(day)
		f.want("sleeping until Mar 26 09:00", 3)
	})
}

func TestOnlyAFewGoalsWorkAtOnce(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		for range 4 {
			f.create(goals.Plan{})
		}
		f.want("running", 3)
		f.must(f.Cancel(f.turns[0].Goal.ID))
		f.want("running", 4)
	})
}

func TestAGoalThatMayNotWorkWaitsForThePerson(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.barred = errors.New("the Space is closed to agents")
		f.create(goals.Plan{}, ends(goals.Outcome{Err: errors.New("Codex is signed out"), NeedsPerson: true}))
		f.want("waiting", 0)
		f.barred = nil
		f.must(f.Resume(f.id, ""))
		f.restart(day)
		if f.want("waiting", 1); f.goal().Reason != "Codex is signed out" || f.goal().Spent.Turns != 0 {
			f.t.Errorf("got %+v", f.goal())
		}
		f.wantTold(goals.Waiting, goals.Waiting)
	})
}

func TestAQuestionInMidTurnIsAskedAgainAfterACrash(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{})
		first, second := f.latest().AwaitPerson("it needs your approval"), f.latest().AwaitPerson("it needs you to sign in")
		first()
		f.want("waiting", 1)
		second()
		f.want("running", 1)
		f.latest().AwaitPerson("it needs your approval")
		f.wantTold(goals.Waiting, goals.Waiting)
		f.crash()
		f.want("running", 2)
	})
}

func TestAScheduledTimeThatPassesWhileARunIsHeldUpFiresOnceAfterIt(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{Every: new("1w")}, f.sends(anOrder, hangs), answers("Last week's"), answers("This week's"))
		f.restart(15 * day)
		if f.want("sleeping until Apr 14 09:00", 3); len(f.turns[1].Sent) != 1 || len(f.turns[2].Sent) != 0 {
			f.t.Errorf("it guarded %v, and then %v", f.turns[1].Sent, f.turns[2].Sent)
		}
		f.then(rateLimited, answers("Done")) // a run that never began is not made twice
		f.pass(7 * day)
		f.pass(7 * day)
		f.want("sleeping until Apr 28 09:00", 5)
	})
}

func TestAGoalIsNotMetByAResponseThatOverdrawsItsTokens(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{Tokens: new(int64(100))}, f.declares(met)) // whose usage comes after its call
		f.want("exhausted", 1)
		f.wantWords(f.goal().Reason, "100 tokens")
	})
}

func TestGoalsThatWaitForThePersonHoldUpNoOtherAndTurnsHoldUpNoWatch(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.page = func() (string, error) { return "Sold out", nil }
		f.create(goals.Plan{}, f.declares(goals.Declaration{Action: "watch"}))
		for range 5 {
			f.create(goals.Plan{})
		}
		if f.pass(time.Hour); f.looks != 1 {
			f.t.Errorf("it looked %d times", f.looks)
		}
		answered := f.latest().AwaitPerson("it needs your approval")
		f.want("running", 5)
		answered()
		f.must(f.Cancel(f.turns[3].Goal.ID)) // which has no slot to give back
		f.want("running", 5)
	})
}
