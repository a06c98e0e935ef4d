package agent_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func (f *fixture) admit(mode policy.Mode) *agent.Guest {
	f.t.Helper()
	guest, err := f.Admit(agent.Visit{Space: f.work, Mode: mode, Allow: []string{f.shop}})
	rig.Check(f.t, err)
	return guest
}

func use(ctx context.Context, guest *agent.Guest, tool string, args model.Args) string {
	encoded, _ := json.Marshal(args)
	result, _ := guest.Call(ctx, tool, encoded)
	return result.Text
}

func TestAPausedTaskWaitsAndThenGoesOn(t *testing.T) {
	f := newFixture(t, model.Ready)
	paused := make(chan struct{})
	id := f.start(agent.Request{Space: f.work, Prompt: f.shop, Mode: policy.Full},
		model.Navigate(f.shop), after(paused, model.Click("button", "Order")))
	f.awaitRequests(2)
	rig.Check(t, f.SetHold(id, agent.Paused))
	close(paused)

	// A whole other task passes meanwhile, which the click would not have outlasted.
	f.finish(f.start(agent.Request{Space: f.work, Prompt: f.shop}, model.Navigate(f.shop), model.Answer("seen")))
	if at := f.Activities(); f.orders.Load() != 0 || len(at) != 1 || at[0].Hold != agent.Paused || at[0].Tab != f.work.Tabs()[0].ID {
		t.Errorf("%d orders, with %+v", f.orders.Load(), at)
	}
	f.model.Then(model.Echo())
	rig.Check(t, f.SetHold(id, agent.Free))
	if thread := f.finish(id); f.orders.Load() != 1 || !strings.Contains(thread.Answer, "Thank you") {
		t.Errorf("%d orders, and the answer %q", f.orders.Load(), thread.Answer)
	}
}

func TestTakingOverFailsWhatIsHeldAndTheGateHoldsAgainAfterTheHandBack(t *testing.T) {
	f := newFixture(t, model.Ready)
	id := f.start(agent.Request{Space: f.work, Prompt: f.shop},
		model.Navigate(f.shop), model.Click("button", "Order"), model.Navigate(f.shop), model.Click("button", "Order"), model.Echo())
	f.awaitQuestion()
	rig.Check(t, f.SetHold(id, agent.TakenOver))
	rig.Check(t, f.work.Choose(f.work.Tabs()[0].ID))
	f.work.Touched()
	rig.Check(t, f.SetHold(id, agent.Free))

	f.awaitQuestion()
	f.answers <- false
	f.finish(id)
	if heard, story := f.model.Latest().Results[1].Text, f.story(id); f.orders.Load() != 0 || !strings.Contains(heard, "handed back") ||
		!strings.Contains(story, "You took over.") || !strings.Contains(story, "You handed back.") {
		t.Errorf("%d orders. The model heard %q, in:\n%s", f.orders.Load(), heard, story)
	}
}

func TestOneStopEndsThreadsAndGuestsWithWhatTheyHold(t *testing.T) {
	f := newFixture(t, model.Ready)
	id := f.start(agent.Request{Space: f.work, Prompt: f.shop}, model.Navigate(f.shop), model.Click("button", "Order"))
	f.awaitQuestion()
	guest, clicked := f.admit(policy.Guided), make(chan string, 1)
	seen := model.Request{Results: []model.Result{{Text: use(t.Context(), guest, "navigate", model.Args{"url": f.shop})}}}
	go func() { clicked <- use(t.Context(), guest, "click", model.Args{"ref": seen.Ref("button", "Order")}) }()
	f.awaitQuestion()

	if count := f.StopAll(); count != 2 || f.finish(id).State != transcript.Stopped {
		t.Errorf("%d stopped, with the thread at:\n%s", count, f.story(id))
	}
	<-clicked
	if reply := use(t.Context(), guest, "navigate", model.Args{"url": f.shop}); !strings.Contains(reply, "stopped every agent") {
		t.Errorf("a stopped guest got %q", reply)
	}
	rig.Check(t, f.SetHold(guest.ID, agent.Free))
	if reply := use(t.Context(), guest, "navigate", model.Args{"url": f.shop}); !strings.Contains(reply, "Kettles") || f.orders.Load() != 0 {
		t.Errorf("%d orders, and the guest got %q", f.orders.Load(), reply)
	}
}

func TestATaskThatRepeatsItselfIsWarnedAndThenEnded(t *testing.T) {
	f := newFixture(t, model.Ready)
	round := []model.Step{model.Call("read", nil), model.Call("find", model.Args{"text": "teapot"})}
	id := f.start(agent.Request{Space: f.work, Prompt: f.shop}, append([]model.Step{model.Navigate(f.shop)}, slices.Repeat(round, 10)...)...)
	thread := f.finish(id)
	if thread.State != transcript.Failed || !strings.Contains(thread.Error, "the same 6 times") || !strings.Contains(f.model.Latest().Body, "Try another way") {
		t.Errorf("it ended with %q:\n%s", thread.Error, f.story(id))
	}
}

func TestATaskEndsAtItsStepLimit(t *testing.T) {
	f := newFixture(t, model.Ready)
	var calls []model.ToolCall
	for i := range 210 {
		calls = append(calls, model.Use("tabs", model.Args{"action": "select", "tab": fmt.Sprint("t", i)}).Calls...)
	}
	thread := f.finish(f.start(agent.Request{Space: f.work, Prompt: "Go"}, model.Always(model.Reply{Calls: calls})))
	if thread.State != transcript.Failed || !strings.Contains(thread.Error, "limit of 200 steps") {
		t.Errorf("it ended %s with %q", thread.State, thread.Error)
	}
}

func TestAStepLeavesEvidenceThatGoesWithItsThread(t *testing.T) {
	f := newFixture(t, model.Ready)
	f.answers <- true
	pictured := make(chan struct{})
	id := f.start(agent.Request{Space: f.work, Prompt: f.shop},
		model.Navigate(f.shop), after(pictured, model.Click("button", "Order")), model.Navigate("file:///etc/passwd"), model.Answer("done"))
	rig.Until(t, "the first step has its thumbnail", func() bool {
		thread, _ := f.Thread(id)
		return len(thread.Items) > 1 && thread.Items[1].Thumbnail
	})
	close(pictured)
	f.finish(id)
	f.close()
	f.open()

	thread, err := f.Thread(id)
	rig.Check(t, err)
	var verdicts []string
	for _, item := range thread.Items {
		if item.Kind == transcript.Tool {
			verdicts = append(verdicts, item.Verdict)
		}
	}
	if first := thread.Items[1]; !slices.Equal(verdicts, []string{"allowed", "approved", "refused"}) || !strings.HasPrefix(first.Where, f.shop) {
		t.Errorf("the verdicts are %q, and the first step is %+v", verdicts, first)
	}
	picture, err := f.Thumbnail(t.Context(), id, thread.Items[1].ID)
	rig.Check(t, err)
	if size, err := jpeg.DecodeConfig(bytes.NewReader(picture)); err != nil || size.Width > 400 {
		t.Errorf("the thumbnail is %+v: %v", size, err)
	}
	rig.Check(t, f.Delete(t.Context(), id))
	f.wantNotOnDisk(string(picture[len(picture)-200:]))
}

func TestWhatATabSendsAsALaterTurnClosesItStaysHeld(t *testing.T) {
	f := newFixture(t, model.Ready)
	id := f.start(agent.Request{Space: f.work, Prompt: f.shop}, model.Navigate(f.shop+"/parting"), model.Click("button", "Arm"), model.Answer("armed"))
	f.finish(id)
	f.start(agent.Request{Thread: id, Prompt: "Close it"}, model.Call("tabs", model.Args{"action": "close"}), model.Call("wait", model.Args{"seconds": 4}), model.Answer("closed"))
	f.awaitQuestion()
	if f.finish(id); f.orders.Load() != 0 { // by now the closed tab's claim has run out
		t.Errorf("the shop got the beacon:\n%s", f.story(id))
	}
}
