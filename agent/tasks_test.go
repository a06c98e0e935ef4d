package agent_test

import (
	"slices"
	"strings"
	"testing"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/spaces"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func TestATaskReadsFillsAFormAndAnswersAndItsThreadSurvivesARestart(t *testing.T) {
	f := newFixture(t, model.Ready)
	id := f.start(agent.Request{Space: f.work, Prompt: "Order at " + f.shop},
		model.Navigate(f.shop), model.Call("read", nil), model.Call("screenshot", nil),
		model.Type("textbox", "Name", "Ines"), model.Click("button", "Order"), model.Answer("**Ordered**", "."))

	q := f.awaitQuestion()
	if q.Thread != id || q.Space != "Work" || q.Target != "POST "+f.shop+"/order" || !slices.Equal(q.Details, []string{"name: Ines"}) {
		t.Errorf("the person was asked %+v", q)
	}
	if story := f.story(id); f.orders.Load() != 0 || !strings.HasSuffix(story, `Click button "Order" pending`) {
		t.Errorf("%d orders before the answer, with the thread at:\n%s", f.orders.Load(), story)
	}
	f.answers <- true
	thread, seen := f.finish(id), f.model.Latest()
	if thread.Answer != "**Ordered**." || f.orders.Load() != 1 || !strings.Contains(seen.Last(), "Thank you") ||
		!strings.Contains(seen.Results[1].Text, "# Kettles cost 40") || len(seen.Results[2].Images) != 1 {
		t.Errorf("%d orders, answer %q, last result:\n%s", f.orders.Load(), thread.Answer, seen.Last())
	}
	for _, tool := range []string{"navigate", "snapshot", "read", "click", "type", "tabs", "screenshot"} {
		if !slices.Contains(seen.Tools, "alcove."+tool) {
			t.Errorf("%s is not among %q", tool, seen.Tools)
		}
	}

	f.close()
	f.open()
	f.awaitStory(id, "done", "user: Order at SHOP", "tool: Open SHOP succeeded", `tool: Read "Shop" succeeded`,
		"tool: Take a screenshot succeeded", `tool: Type "Ines" into textbox "Name" succeeded`, `tool: Click button "Order" succeeded`,
		"notice: Approved: POST SHOP/order succeeded", "assistant: **Ordered**.")
	f.finish(f.start(agent.Request{Thread: id, Prompt: "And the price?"}, model.Navigate(f.shop), model.Answer("40")))
	if seen = f.model.Latest(); !slices.Contains(seen.Messages, model.Message{Role: "assistant", Text: "**Ordered**."}) ||
		!strings.Contains(seen.Last(), "Kettles") || len(f.questions) > 0 {
		t.Errorf("after the restart the model got %+v and:\n%s", seen.Messages, seen.Last())
	}
}

func TestStopFailsWhatIsHeldAndThePersonCanTakeTheTabOver(t *testing.T) {
	f := newFixture(t, model.Ready)
	id := f.start(agent.Request{Space: f.work, Prompt: "Order", Allow: []string{f.shop}}, model.Navigate(f.shop), model.Click("button", "Order"))
	f.awaitQuestion()
	tab := f.work.Tabs()[0].ID
	owner := func() string {
		rig.Check(t, f.work.Choose(tab))
		f.work.Touched()
		return f.work.Tabs()[0].Owner
	}
	if owner() != id {
		t.Error("a running task lost its tab")
	}

	rig.Check(t, f.Stop(id))
	if story := f.story(id); f.Running(nil) != 0 || !strings.HasPrefix(story, "stopped") || strings.Contains(story, "pending") {
		t.Errorf("after Stop:\n%s", story)
	}
	if thread := f.finish(f.start(agent.Request{Thread: id, Prompt: "Look"}, model.Call("snapshot", nil), model.Echo())); !strings.Contains(thread.Answer, "Kettles") {
		t.Errorf("the next turn: %+v", thread)
	}
	if owner() != "" || f.orders.Load() != 0 {
		t.Errorf("%d orders, and the tab is %q's", f.orders.Load(), owner())
	}
}

func TestTwoTasksInOneSpaceEachKeepTheirOwnMode(t *testing.T) {
	f := newFixture(t, model.Ready)
	guided := f.start(agent.Request{Space: f.work, Prompt: f.shop}, model.Navigate(f.shop), model.Click("button", "Order"))
	f.awaitQuestion()
	f.finish(f.start(agent.Request{Space: f.work, Prompt: "Order", Mode: policy.Full},
		model.Navigate(f.shop), model.Click("button", "Order"), model.Answer("done"), model.Echo()))
	f.answers <- false
	if thread := f.finish(guided); f.orders.Load() != 1 || !strings.HasPrefix(thread.Answer, "Refused") {
		t.Errorf("%d orders, and the Guided task heard %q", f.orders.Load(), thread.Answer)
	}
}

func TestADockTaskReadsThePageInFrontOfThePerson(t *testing.T) {
	f := newFixture(t, model.Ready)
	tab, err := f.work.Open(t.Context(), spaces.Opening{URL: f.shop})
	rig.Check(t, err)
	_, err = f.work.Loaded(t.Context(), tab)
	rig.Check(t, err)
	thread := f.finish(f.start(agent.Request{Space: f.work, Prompt: "Summarise this page", Mode: policy.Observe, Tab: tab.ID},
		model.Call("read", nil), model.Echo()))
	if !strings.Contains(thread.Answer, "Kettles cost 40") || len(f.work.Tabs()) != 1 || thread.Items[1].Tab != tab.ID {
		t.Errorf("got %+v", thread)
	}
}

func TestAPrivateTaskLeavesNoTextOnDisk(t *testing.T) {
	f := newFixture(t, model.Ready)
	private, err := f.spaces.Create(t.Context(), spaces.Options{Name: "Private", Private: true})
	rig.Check(t, err)
	f.answers <- true
	id := f.start(agent.Request{Space: private, Prompt: "marmalade from " + f.shop}, model.Navigate(f.shop),
		model.Type("textbox", "Name", "marmalade"), model.Click("button", "Order"), model.Answer("marmalade ordered"))
	if thread := f.finish(id); thread.State != transcript.Done || f.orders.Load() != 1 || len(f.questions) != 1 {
		t.Fatalf("got %+v", thread)
	}
	f.wantNotOnDisk("marmalade", "Kettles cost")

	f.Forget(private)
	rig.Check(t, f.spaces.Delete(private, func() {}))
	if _, err := f.Thread(id); err == nil {
		t.Error("the thread outlived its Space")
	}
	f.Close() // Codex writes its logs as it ends
	f.wantNotOnDisk("marmalade", "Kettles cost")
}
