package tests

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"alcove/agent/goals"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func (a *alcove) awaitGoalState(id string, state goals.State) (goal goals.Goal) {
	a.t.Helper()
	rig.Becomes(a.t, "the Goal", state, func() goals.State {
		goal = ask[goals.Goal](a, "goal", "show", id)
		return goal.State
	})
	return goal
}

func TestGoalsAreMadeAndManagedByTheCommandLine(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	script, _ := a.withModel(model.Answer("All is quiet."))
	if listed := a.run("goal", "list", "--json"); strings.TrimSpace(listed) != "[]" {
		t.Errorf("with no Goal, the list is %s", listed)
	}
	a.refuses(4, []string{"is empty"}, "goal", "new", " ")
	a.refuses(4, []string{"often", "30m"}, "goal", "new", "Look", "--every", "often")
	a.refuses(4, []string{"--every is empty"}, "goal", "new", "Look", "--every", "")
	a.refuses(4, []string{"root"}, "goal", "new", "Look", "--mode", "root")
	a.refuses(4, []string{"--turns"}, "goal", "new", "Look", "--turns", "many")
	a.refuses(4, []string{"no Space"}, "goal", "new", "Look", "--space", "Absent")
	for _, verb := range []string{"show", "pause", "resume", "cancel", "delete"} {
		a.refuses(4, []string{"no Goal", "goal list"}, "goal", verb, "absent")
	}
	a.refuses(1, []string{"alcove space grant"}, "goal", "new", "Look", "--space", "Work")
	a.run("space", "grant", "Work")
	a.refuses(1, []string{"no further than guided"}, "goal", "new", "Look", "--space", "Work", "--mode", "full")

	var made map[string]json.RawMessage
	rig.Check(t, json.Unmarshal([]byte(a.run("goal", "new", "Look", "--space", "work", "--every", "30m", "--json")), &made))
	if string(made["objective"]) != `"Look"` || string(made["state"]) != `"running"` || string(made["wakes"]) != "null" {
		t.Errorf("got %s", made)
	}
	id := strings.Trim(string(made["id"]), `"`)
	asleep := a.awaitGoalState(id, goals.Sleeping)
	if asleep.Wakes.Sub(asleep.Created) != 30*time.Minute {
		t.Errorf("got %+v", asleep)
	}
	wantWords(t, a.run("goal", "list"), id, "Work", "sleeping", "Look")
	wantWords(t, a.run("goal", "show", id), "every: 30m", "result: All is quiet.", "1 of 500 turns")

	if paused := ask[goals.Goal](a, "goal", "pause", id); paused.State != goals.Paused || paused.Wakes != nil {
		t.Errorf("got %+v", paused)
	}
	a.kill()
	if resumed := ask[goals.Goal](a, "goal", "resume", id); resumed.State != goals.Sleeping || !resumed.Wakes.Equal(*asleep.Wakes) {
		t.Errorf("got %+v", resumed)
	}
	a.run("space", "revoke", "Work")
	a.awaitGoalState(id, goals.Paused)
	a.run("goal", "resume", id, "--message", "Look now")
	wantWords(t, a.awaitGoalState(id, goals.Waiting).Reason, "grant")

	a.run("goal", "cancel", id)
	a.refuses(1, []string{"cancelled"}, "goal", "resume", id)
	if listed := ask[[]goals.Goal](a, "goal", "list"); len(listed) != 1 || listed[0].State != goals.Cancelled || len(script.Requests()) != 1 {
		t.Errorf("after %d requests: %+v", len(script.Requests()), listed)
	}
}

func TestAGoalInAPrivateSpaceLeavesNothingOnDisk(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	_, codexHome := a.withModel(slices.Insert(order(s, "tea"), 1,
		model.Call("goal", model.Args{"action": "checkpoint", "text": "quokka"}), model.Call("save", model.Args{"what": "rows", "rows": [][]string{{"quokka"}}}))...)
	a.run("space", "new", "Secret", "--private")
	id := ask[goals.Goal](a, "goal", "new", "Order marmalade", "--space", "Secret", "--mode", "full", "--every", "1d").ID
	if goal := a.awaitGoalState(id, goals.Sleeping); goal.Checkpoint != "quokka" || !strings.Contains(goal.Result, "Thank you") {
		t.Errorf("got %+v", goal)
	}
	a.kill()
	for _, word := range []string{"marmalade", "quokka", "Thank you", s.URL, id} {
		if files := filesHolding(word, a.disk, codexHome); len(files) > 0 {
			t.Errorf("%q is in %q", word, files)
		}
	}
	if listed := ask[[]goals.Goal](a, "goal", "list"); len(listed) > 0 {
		t.Errorf("it came back: %+v", listed)
	}
}

func TestAGoalWithNoWindowToAskInWaitsAndSendsNothing(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	a.withModel(order(s, "tea")[:3]...)
	a.run("space", "grant", "Personal")
	goal := a.awaitGoalState(ask[goals.Goal](a, "goal", "new", "Order at "+s.URL).ID, goals.Waiting)
	rig.Until(t, "its turn is over", func() bool { return strings.Contains(a.run("goal", "show", goal.ID), "resume it to be asked again") })
	a.quit()
	if a.awaitGoalState(goal.ID, goals.Waiting); len(s.ordered()) > 0 {
		t.Errorf("the shop got %q", s.ordered())
	}
}
