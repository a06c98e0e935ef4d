package agent_test

import (
	"strings"
	"testing"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/spaces"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func (f *fixture) openIn(space string) model.Step {
	return model.Call("tabs", model.Args{"action": "new", "space": space, "url": f.shop})
}

func TestANarrowedScopeSettlesWhatIsHeldAndOutlastsARestart(t *testing.T) {
	f := newFixture(t, model.Ready)
	id := f.start(agent.Request{Space: f.work, Prompt: f.shop}, model.Navigate(f.shop), model.Click("button", "Order"), model.Echo())
	f.awaitQuestion()
	f.order(id, "/deny send")
	first := f.finish(id)

	f.close()
	f.open()
	second := f.finish(f.start(agent.Request{Thread: id, Prompt: "Again", Mode: policy.Full}, model.Navigate(f.shop), model.Click("button", "Order"), model.Echo()))
	if want := `"send" is outside`; f.orders.Load() != 0 || !strings.Contains(first.Answer, want) || !strings.Contains(second.Answer, want) {
		t.Errorf("%d orders. The model heard %q, and then %q", f.orders.Load(), first.Answer, second.Answer)
	}
}

func TestAnotherSpaceIsReachedOnlyWhileInScopeAndOpenToAgents(t *testing.T) {
	f := newFixture(t, model.Ready)
	personal, err := f.spaces.Find("Personal")
	rig.Check(t, err)
	both := &policy.Scope{Spaces: []string{personal.Info().ID}}
	try := func(scope *policy.Scope) string {
		return f.finish(f.start(agent.Request{Space: f.work, Prompt: f.shop, Mode: policy.Full, Scope: scope}, f.openIn("Personal"), model.Echo())).Answer
	}
	if heard := try(nil); !strings.Contains(heard, "outside this task's scope") || len(personal.Tabs()) != 0 {
		t.Errorf("outside the scope: %q", heard)
	}
	if heard := try(both); !strings.Contains(heard, "Kettles") || len(personal.Tabs()) != 1 {
		t.Errorf("inside it: %q", heard)
	}

	working := f.start(agent.Request{Space: f.work, Prompt: f.shop, Scope: both}, f.openIn("Personal"), model.Click("button", "Order"))
	f.awaitQuestion()
	rig.Check(t, f.spaces.Edit(t.Context(), personal, func(info *spaces.Info) { info.ClosedToAgents = true }))
	f.Expel(personal)
	if state := f.finish(working).State; state != transcript.Stopped || f.orders.Load() != 0 {
		t.Errorf("%d orders, and the task that was in there is %s", f.orders.Load(), state)
	}
	if heard := try(both); strings.Contains(heard, "Kettles") {
		t.Errorf("closed: %q", heard)
	}
	_, asTask := f.Start(t.Context(), agent.Request{Space: personal, Prompt: "Look"}, nil)
	_, asGuest := f.Admit(agent.Visit{Space: personal, Mode: policy.Observe})
	if asTask == nil || asGuest == nil {
		t.Errorf("a closed Space answered a task with %v, and a guest with %v", asTask, asGuest)
	}
}

func TestAThreadThatEntersAPrivateSpaceLeavesTheDisk(t *testing.T) {
	f := newFixture(t, model.Ready)
	id := f.start(agent.Request{Space: f.work, Prompt: "marmalade from " + f.shop}, f.openIn("private"), model.Echo())
	if heard := f.finish(id).Answer; !strings.Contains(heard, "Private Spaces are outside") {
		t.Errorf("without private access: %q", heard)
	}
	f.order(id, "/allow private")
	if heard := f.finish(f.start(agent.Request{Thread: id, Prompt: "Again", Typed: true}, f.openIn("private"), model.Echo())).Answer; !strings.Contains(heard, "Kettles") {
		t.Errorf("with it: %q", heard)
	}
	f.wantNotOnDisk("marmalade", "Kettles cost")
}
