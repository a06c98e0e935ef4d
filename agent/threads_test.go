package agent_test

import (
	"strings"
	"testing"

	"alcove/agent"
	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func TestAnAnswerStreamsAndCanBeSteeredOrStopped(t *testing.T) {
	f := newFixture(t, model.Ready)
	resume := make(chan struct{})
	id := f.start(agent.Request{Space: f.work, Prompt: "Count"}, model.AnswerSlowly(resume, "One", ", two"))
	f.awaitStory(id, "running", "user: Count", "assistant: One")
	f.start(agent.Request{Thread: id, Prompt: "In French"}, model.Answer("Un, deux"))
	close(resume)
	if thread := f.finish(id); thread.Answer != "Un, deux" || f.model.Latest().Prompt() != "In French" || thread.Items[2].Text != "In French" {
		t.Errorf("got %+v", thread)
	}

	id = f.start(agent.Request{Space: f.work, Prompt: "Count"}, model.AnswerSlowly(make(chan struct{}), "One", ", two"))
	f.awaitStory(id, "running", "user: Count", "assistant: One")
	rig.Check(t, f.Stop(id))
	f.awaitStory(id, "stopped", "user: Count", "assistant: One", "notice: Stopped.")
}

func TestClosingStopsARunningThreadAndDeletingRemovesIt(t *testing.T) {
	f := newFixture(t, model.Ready)
	id := f.start(agent.Request{Space: f.work, Prompt: "Count"}, model.AnswerSlowly(make(chan struct{}), "One", ", two"))
	f.awaitStory(id, "running", "user: Count", "assistant: One")
	f.close()
	f.open()
	f.awaitStory(id, "stopped", "user: Count", "assistant: One", "notice: Stopped, because Alcove closed.")

	f.start(agent.Request{Thread: id, Prompt: "Again"}, model.AnswerSlowly(make(chan struct{}), "One", ", two"))
	rig.Check(t, f.Delete(t.Context(), id))
	if list, err := f.Threads(f.work); err != nil || len(list) != 0 || f.Running(f.work) != 0 {
		t.Errorf("got %+v, %v", list, err)
	}
}

func TestAPromptArrivesExactly(t *testing.T) {
	f := newFixture(t, model.Ready)
	for _, prompt := range []string{"  $(a) `b` \"c\" <d> \\n é 日本 🙂 ", "one\r\n\ttwo\n", strings.Repeat("long ", agent.MaxPrompt/5)} {
		f.finish(f.start(agent.Request{Space: f.work, Prompt: prompt, Model: "gpt-6-luna"}, model.Answer("ok")))
		if got := f.model.Latest(); got.Prompt() != prompt || got.Model != "gpt-6-luna" {
			t.Errorf("sent %.40q, and %s got %.40q", prompt, got.Model, got.Prompt())
		}
	}
}

func TestAPromptThatNeverReachedCodexLeavesAFailedThreadThatCanGoOn(t *testing.T) {
	f := newFixture(t, model.SignedOut)
	var recorded string
	thread, err := f.Start(t.Context(), agent.Request{Space: f.work, Prompt: "Hello"}, func(id string) { recorded = id })
	if err == nil || thread.ID != recorded || thread.State != transcript.Failed || !strings.Contains(thread.Hint, "codex login") {
		t.Fatalf("got %+v, %v", thread, err)
	}
	f.model.Configure(f.folders.codex, model.Ready)
	if thread = f.finish(f.start(agent.Request{Thread: thread.ID, Prompt: "Again"}, model.Answer("Hi"))); thread.Answer != "Hi" || thread.Error != "" {
		t.Errorf("after signing in: %+v", thread)
	}
}

func TestABadRequestRecordsNothing(t *testing.T) {
	f := newFixture(t, model.Ready)
	for name, request := range map[string]agent.Request{
		"empty":          {Space: f.work, Prompt: " \n"},
		"too long":       {Space: f.work, Prompt: strings.Repeat("a", agent.MaxPrompt+1)},
		"not text":       {Space: f.work, Prompt: "\xff"},
		"no Space":       {Prompt: "Hi"},
		"unknown thread": {Thread: "absent", Prompt: "Hi"},
		"unknown mode":   {Space: f.work, Prompt: "Hi", Mode: "root"},
		"bad site":       {Space: f.work, Prompt: "Hi", Allow: []string{"not a site"}},
	} {
		if _, err := f.Start(t.Context(), request, nil); err == nil || problem.From(err).Kind != problem.BadArgument {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if list, _ := f.Threads(f.work); len(list) > 0 || f.Stop("absent") == nil || f.Delete(t.Context(), "absent") == nil {
		t.Errorf("threads: %+v", list)
	}
}
