package tests

import (
	"path/filepath"
	"strings"
	"testing"

	"alcove/agent/goals"
	"alcove/tests/model"
	"alcove/tests/rig"
)

const goalState = `.goal [role="status"]`

func (a *alcove) awaitOnlyGoal(state goals.State, turns int) (goal goals.Goal) {
	a.t.Helper()
	rig.Until(a.t, "the Goal is "+string(state), func() bool {
		goal = ask[[]goals.Goal](a, "goal", "list")[0]
		return goal.State == state && goal.Spent.Turns == turns
	})
	return goal
}

func TestAThreadIsRepeatedAsAGoalWhoseApprovalsStandUntilRevoked(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	n, s := a.withNotifications(d), newSite(t)
	ordering := []model.Step{model.Navigate(s.URL + "/beacon"), model.Click("button", "Order"), model.Answer("Ordered a kettle, 水壶一个.")}
	script, _ := a.withModel(ordering...)
	w := a.startWindow(d)
	w.press("alt+a")
	w.awaitText(labelled("What the model gets"), "provider")
	w.write("Order from " + s.URL + "\n")
	w.awaitText(labelled("Approval"), "/order")
	w.click(labelled("Allow once"))
	w.click(labelled("Repeat this"))
	w.awaitText(labelled("Goal form"), "/order")
	w.picture("goal-form")
	w.passesAxe()

	script.Then(ordering...)
	w.click(labelled("Start Goal"))
	w.awaitText(goalState, "Sleeping until")
	w.awaitText(labelled("Latest result"), "Ordered a kettle")
	w.awaitText(labelled("Timeline"), "/order")
	w.awaitText(labelled("Schedule and spending"), "1 of 500")
	if orders := s.ordered(); len(orders) != 2 {
		t.Errorf("the shop got %q", orders)
	}
	w.passesAxe()

	script.Then(ordering[0], ordering[1], model.Call("goal", model.Args{"action": "met", "text": "Enough kettles", "evidence": "Three orders"}), model.Answer("Done"))
	w.click(labelled("Without asking") + ` [aria-label*="/order"]`)
	w.await(element(labelled("Without asking")+` [aria-label*="/order"]`), "null")
	w.click(labelled("Run now"))
	w.awaitText(goalState, "Needs you")
	w.awaitText(labelled("Approval"), "rest of this Goal")
	n.raises(d.windows()[0])
	w.click(labelled("Allow once"))
	w.awaitText(labelled("The agent’s evidence"), "Three orders")
	n.await(1)
	if told := strings.Join(n.words(), "\n"); !strings.Contains(told, "A Goal needs you") || len(s.ordered()) != 3 {
		t.Errorf("the notifications said %q, and the shop got %q", told, s.ordered())
	}

	w.click(labelled("Threads"))
	w.write("kettle")
	w.awaitText(labelled("Search results"), "水壶一个")
	w.passesAxe()
	w.click(labelled("Search results") + " [data-thread]")
	w.awaitText(labelled("Conversation"), "Ordered a kettle")
}

func TestAGoalMadeInTheDockGoesOnWithNoWindowAndAtLogin(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	script, _ := a.withModel(model.Call("goal", model.Args{"action": "ask", "text": "Which size?"}), model.Answer("Asked"), model.Answer("Noted"))
	w := a.startWindow(d)
	w.press("alt+a")
	w.click(labelled("Goals"))
	w.click(labelled("New Goal"))
	w.write("Watch the boots")
	w.click(labelled("Or every"))
	w.write("often\n")
	w.awaitText(labelled("Goal form")+" .failure", "often")
	w.click(labelled("Daily"))
	w.click(labelled("Start Goal"))
	w.awaitText(goalState, "Which size?")
	w.click(labelled("Message"))
	w.write("Size 44\n")
	w.awaitText(goalState, "Sleeping until")
	if !strings.Contains(script.Latest().Body, "Size 44") {
		t.Error("the model was not given the answer")
	}
	w.click(labelled("Edit Goal"))
	w.click(labelled("Most turns"))
	w.press("ctrl+a")
	w.write("7\n")
	w.awaitText(labelled("Schedule and spending"), "2 of 7")
	w.click(labelled("Pause Goal"))
	a.refuses(1, []string{"made in the window"}, "goal", "resume", a.awaitOnlyGoal(goals.Paused, 2).ID)
	w.click(labelled("Back to Goals"))
	w.awaitText(labelled("Goals in this Space"), "Paused · Daily")
	w.click("[data-goal]")
	w.click(labelled("Resume"))
	w.awaitText(goalState, "Sleeping until")

	w.press("ctrl+comma")
	w.click(labelled("Start at login") + " " + labelled("On"))
	var entries []string
	rig.Until(t, "there is an autostart entry", func() bool {
		entries, _ = filepath.Glob(filepath.Join(a.disk, ".config", "autostart", "alcove*.desktop"))
		return len(entries) == 1
	})
	a.quit()
	rig.Check(t, a.command(t.Context(), "gio", "launch", entries[0]).Run()) // as a desktop does at login
	rig.Until(t, "Alcove runs", func() bool { return a.status().Running })
	if goal := a.awaitOnlyGoal(goals.Sleeping, 2); goal.Wakes == nil || len(d.windows()) > 0 {
		t.Errorf("got %+v and the windows %q", goal, d.windows())
	}
}

func TestAGoalThatWaitsMarksItsSpaceAndItsNotificationOpensIt(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	n := a.withNotifications(d)
	script, _ := a.withModel(model.Call("goal", model.Args{"action": "ask", "text": "Which size?"}), model.Answer("Asked"))
	w := a.startWindow(d)
	a.run("space", "grant", "Work")
	a.run("goal", "new", "Buy boots", "--space", "Work")
	w.box(labelled("Work") + ` [data-waits="true"]`)
	n.await(1)
	w.picture("goal-waits")
	n.click()
	w.awaitText(goalState, "Which size?")

	rig.Check(t, n.daemon().Call("org.dunstproject.cmd0.NotificationCloseAll", 0).Err)
	n.await(0)
	script.Then(model.Call("goal", model.Args{"action": "met", "text": "No rain", "evidence": "the sky"}), model.Answer("Done"))
	a.run("goal", "new", "Check the weather", "--space", "Work")
	n.raises(w.id)
	w.awaitText(labelled("Result"), "No rain")
	w.click(labelled("Back to Goals"))
	w.awaitText("[data-goal]", "Buy boots") // the first
	w.picture("goal-list")
}
