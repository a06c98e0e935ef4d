package goals_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"alcove/agent/goals"
	"alcove/agent/policy"
	"alcove/spaces"
	"alcove/tests/rig"
)

func TestAPausedGoalKeepsItsWakeAndItsCheckpoint(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(daily, hangs, answers("Done"), answers("Done"))
		rig.Check(f.t, f.declare(f.latest(), checkpoint("water is saved")))
		f.must(f.Pause(f.id, ""))
		f.restart(time.Hour)
		f.want("paused", 1)
		f.must(f.Resume(f.id, ""))
		f.wantWords(f.latest().Notes, "water is saved")

		f.must(f.Pause(f.id, ""))
		f.must(f.Resume(f.id, ""))
		f.want("sleeping until Mar 25 09:00", 2)
		f.must(f.Pause(f.id, ""))
		f.pass(3 * day)
		f.want("paused", 2)
		f.must(f.Resume(f.id, ""))
		f.want("sleeping until Mar 28 09:00", 3)
		f.wantTold()
	})
}

func TestACancelledGoalNeverRunsAgain(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(daily)
		f.must(f.Cancel(f.id))
		f.wantRefusal("cancelled", refusal(f.Resume(f.id, "")))
		f.wantRefusal("cancelled", refusal(f.Pause(f.id, "")))
		f.wantRefusal("cancelled", refusal(f.Edit(f.id, daily)))
		f.restart(3 * day)
		f.want("cancelled", 1)
	})
}

func TestANewScheduleHoldsAtOnceAndABadEditChangesNothing(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{}, f.declares(goals.Declaration{Action: "sleep", Until: "3d"}))
		f.must(f.Edit(f.id, goals.Plan{Every: new("1w")}))
		f.want("sleeping until Mar 27 09:00", 1)
		if budget := f.goal().Budget; budget.Turns != 500 {
			f.t.Errorf("now that it repeats, its budget is %+v", budget)
		}
		f.must(f.Edit(f.id, goals.Plan{Every: new("2h")}))
		f.want("sleeping until Mar 24 11:00", 1)
		f.must(f.Edit(f.id, goals.Plan{Every: new("1d"), Objective: new("Fetch the receipts")}))
		f.want("sleeping until Mar 25 09:00", 1)
		f.pass(day)

		f.wantRefusal("often", refusal(f.Edit(f.id, goals.Plan{Objective: new("Other"), Every: new("often")})))
		f.want("running", 2) // in the same turn
		if goal := f.goal(); f.latest().Prompt != "Fetch the receipts" || goal.Objective != "Fetch the receipts" || goal.Every != "1d" {
			f.t.Errorf("got %+v", goal)
		}
	})
}

func TestANewObjectiveEndsTheWaitThatWasChosenForTheOld(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		watch := f.declares(goals.Declaration{Action: "watch", Text: "Kettle"})
		f.create(goals.Plan{}, watch, f.declares(goals.Declaration{Action: "sleep", Until: "3d"}), watch)
		f.must(f.Edit(f.id, goals.Plan{Objective: new("Fetch the invoices"), Turns: new(9)}))
		f.want("sleeping", 1)
		f.must(f.Edit(f.id, goals.Plan{Objective: new("The toaster"), Until: new("2d")}))
		f.want("sleeping until Mar 27 09:00", 2)
		f.wantWords(f.goal().Reason, "end time comes before")

		f.must(f.Pause(f.id, ""))
		f.must(f.Edit(f.id, goals.Plan{Objective: new("The mug")}))
		f.want("paused", 2)
		f.must(f.Resume(f.id, ""))
		f.want("sleeping", 3)
		f.wantWords(f.latest().Prompt, "The mug")
	})
}

func TestAnAnswerReachesTheNextTurnWithItsQuestion(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(daily, f.declares(goals.Declaration{Action: "ask", Text: "Gas too?"}), rateLimited, answers("Done"))
		f.pass(time.Hour)
		f.want("waiting", 1)
		f.wantWords(f.goal().Reason, "Gas too?")
		f.must(f.Resume(f.id, "Yes, please"))
		f.pass(time.Minute)
		f.wantWords(f.latest().Prompt, "Fetch the invoices", "Yes, please")
		f.wantWords(f.latest().Notes, "Gas too?")
		if f.pass(day); strings.Contains(f.latest().Prompt+f.latest().Notes, "please") || strings.Contains(f.latest().Notes, "Gas") {
			f.t.Errorf("a later run is told %+v", f.latest().Briefing)
		}
	})
}

func TestARevokedApprovalIsGoneAtOnceAndForGood(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		sending, saving := policy.Approval{Class: policy.Effect, Site: "shop.example", Space: "w"}, policy.Approval{Class: policy.Download, Site: "shop.example"}
		f.sow(goals.Seed{Plan: daily, Draft: true, Scope: policy.Scope{Spaces: []string{"w"}}, Named: policy.Sites{"bank.example"}, Approvals: []policy.Approval{sending}})
		f.restart(2 * day)
		f.want("draft", 0)
		f.must(f.Resume(f.id, ""))
		learnt := f.latest().Leave
		learnt.Standing = append(learnt.Standing, saving)
		f.latest().Learn(learnt)
		standing := f.goal().Standing
		if !slices.Equal(standing, []string{
			"Work in the Space w", "Read, click and type on bank.example, even signed in", "Send to shop.example, in the Space w", "Download from shop.example",
		}) {
			f.t.Fatalf("these stand: %q", standing)
		}
		f.wantRefusal("no standing approval", refusal(f.Edit(f.id, goals.Plan{Revoke: []string{"Send to bank.example"}})))
		f.must(f.Edit(f.id, goals.Plan{Revoke: standing[:3]}))
		f.restart(0)
		f.want("running", 3)
		for _, turn := range f.turns[1:] {
			if len(turn.Leave.Named)+len(turn.Leave.Scope.Spaces) > 0 || !slices.Equal(turn.Leave.Standing, []policy.Approval{saving}) {
				f.t.Errorf("a turn may still do %+v", turn.Leave)
			}
		}
	})
}

func TestAGoalCannotBeLetIntoPrivateSpaces(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.sow(goals.Seed{Scope: policy.Scope{Private: true}})
		f.wantRefusal("Private", f.Amend(f.id, func(policy.Leave, *spaces.Space) (policy.Leave, error) {
			return policy.Leave{Mode: policy.Full, Scope: policy.Scope{Private: true}}, nil
		}))
		if goal := f.goal(); goal.Scope.Private || goal.Mode != policy.Guided {
			f.t.Errorf("got %+v", goal)
		}
	})
}

func TestADeletedGoalLeavesNoRow(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(daily, f.declares(checkpoint("water is saved")))
		rig.Check(f.t, f.Delete(f.t.Context(), f.id))
		f.pass(day)
		var rows int
		rig.Check(f.t, f.space.DB().QueryRow(`SELECT (SELECT count(*) FROM goals) + (SELECT count(*) FROM goal_events)`).Scan(&rows))
		if rows > 0 || len(f.turns) != 1 || !slices.Equal(f.erased, []string{f.id}) {
			f.t.Errorf("%d rows, %d turns, and erased %q", rows, len(f.turns), f.erased)
		}
		f.wantRefusal("there is no Goal", refusal(f.Resume(f.id, "")))
	})
}

func TestAnImportedGoalIsADraftWithNoApprovals(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.sow(goals.Seed{Plan: goals.Plan{Mode: new("full"), Allow: []string{"bank.example"}}, Approvals: []policy.Approval{{Class: policy.Effect, Site: "shop.example"}}})
		f.Close()
		rig.Check(f.t, goals.Disarm(f.t.Context(), f.space.DB()))
		f.restart(0)
		if list := f.List(nil); len(list) != 1 || list[0].ID == f.id || list[0].State != goals.Draft || list[0].Mode != policy.Guided || len(list[0].Standing) > 0 {
			f.t.Errorf("got %+v", list)
		}
	})
}

func TestAnAddressInAMessageIsNamedOnlyForThatTurn(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{})
		f.must(f.Resume(f.id, "Look at https://bank.example too"))
		learnt := f.latest().Leave
		learnt.Named = policy.Sites{"bank.example", "approved.example"}
		f.latest().Learn(learnt)
		if standing := f.goal().Standing; len(standing) != 1 || !strings.Contains(standing[0], "approved.example") {
			f.t.Errorf("these stand: %q", standing)
		}
	})
}

func TestAHaltStopsLooksAndLetsNoQueuedGoalStart(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(daily, answers("Done"))
		asleep := f.id
		f.create(goals.Plan{}, f.declares(goals.Declaration{Action: "watch"}))
		f.pass(time.Hour) // its look hangs
		for range 4 {
			f.create(goals.Plan{})
		}
		count, pause := f.Halt(nil, "")
		pause()
		if f.want("paused", 5); count != 5 || f.looks != 1 {
			f.t.Errorf("it halted %d, after %d looks", count, f.looks)
		}
		for _, goal := range f.List(nil) {
			if (goal.State == goals.Paused) == (goal.ID == asleep) {
				f.t.Errorf("got %+v", goal)
			}
		}
	})
}

func TestNoGoalStartsInASpaceThatIsClosing(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{})
		f.Forget(f.space)
		f.wantRefusal("closing", refusal(f.Create(f.t.Context(), f.space, goals.Seed{Plan: goals.Plan{Objective: new("Look")}})))
		if list := f.List(nil); len(list) > 0 {
			f.t.Errorf("got %+v", list)
		}
	})
}
