package tests

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"alcove/agent/transcript"
	"alcove/shell/control"
	"alcove/shell/home"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func sessionOf(t *testing.T, stdout string) string {
	t.Helper()
	match := regexp.MustCompile(`^SESSION: (\w+)\n`).FindStringSubmatch(stdout)
	if match == nil {
		t.Fatalf("no session in %q", stdout)
	}
	return match[1]
}

func order(s *site, item string) []model.Step {
	return []model.Step{model.Navigate(s.URL + "/session?user=agent"), model.Type("textbox", "Item", item), model.Click("button", "Order"), model.Echo()}
}

func TestATaskWorksInAPrivateSpaceOfItsOwnAndPrintsItsAnswer(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	script, _ := a.withModel(order(s, "tea")...)
	const prompt = "Order \"tea\" $HOME\n\t'日本'"
	stdout := a.run("task", "--prompt", prompt)
	id := sessionOf(t, stdout)
	if !strings.Contains(stdout, "\nANSWER:\n") || !strings.Contains(stdout, "Thank you") || !slices.Equal(s.ordered(), []string{"agent: tea"}) {
		t.Errorf("the shop got %q, and the task printed %q", s.ordered(), stdout)
	}
	if got := script.Requests()[0].Prompt(); !strings.Contains(got, prompt) {
		t.Errorf("the model got %q", got)
	}
	if names := a.spaceNames(); len(names) != 2 {
		t.Errorf("the task left the Spaces %q", names)
	}
	if thread := ask[transcript.Thread](a, "thread", "show", id); thread.State != transcript.Done || thread.Mode != "full" {
		t.Errorf("the thread is %+v", thread)
	}
}

func TestATaskInALastingSpaceNeedsAGrantAndStaysWithinIt(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	script, _ := a.withModel()
	task := []string{"task", "--prompt", "Order at " + s.URL, "--space", "Work"}
	a.refuses(2, []string{"alcove space grant"}, task...)
	a.run("space", "grant", "Work")
	a.refuses(2, []string{"no further than guided"}, append(task, "--mode", "full")...)

	script.Then(order(s, "held")...)
	id := sessionOf(t, a.run(task...))
	if orders := s.ordered(); len(orders) > 0 {
		t.Errorf("with nobody to approve, the shop got %q", orders)
	}

	a.run("space", "grant", "Work", "--mode", "full")
	a.quit()
	script.Then(order(s, "sent")...)
	a.run("task", "--prompt", "Try again", "--thread", id, "--mode", "full")
	if orders := s.ordered(); !slices.Equal(orders, []string{"agent: sent"}) {
		t.Errorf("in Full, the shop got %q", orders)
	}

	a.run("space", "revoke", "Work")
	a.refuses(2, []string{"no grant"}, "task", "--prompt", "Again", "--thread", id)
	a.run("thread", "delete", id)
	if threads := ask[[]transcript.Summary](a, "thread", "list"); len(threads) > 0 {
		t.Errorf("the threads are %+v", threads)
	}
}

func TestATaskThatTimesOutGoesOnAndCtrlCStopsOne(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	resume := make(chan struct{})
	script, _ := a.withModel(model.AnswerSlowly(resume, "slow ", "answer"))
	got := a.try("task", "--prompt", "Think", "--timeout", "0.2")
	if got.code != 3 {
		t.Fatalf("a slow task gave %+v", got)
	}
	close(resume)
	if answer := a.run("thread", "wait", sessionOf(t, got.stdout)); answer != "ANSWER:\nslow answer\n" {
		t.Errorf("waiting gave %q", answer)
	}

	script.Then(model.AnswerSlowly(make(chan struct{}), "never ", "ends"))
	interrupted := a.command(context.Background(), program, "task", "--prompt", "Think")
	stdout, err := interrupted.StdoutPipe()
	rig.Check(t, err)
	rig.Check(t, interrupted.Start())
	line := make([]byte, 64)
	n, _ := stdout.Read(line)
	rig.Check(t, interrupted.Process.Signal(os.Interrupt))
	_ = interrupted.Wait()
	if thread := ask[transcript.Thread](a, "thread", "show", sessionOf(t, string(line[:n]))); thread.State != transcript.Stopped {
		t.Errorf("after Ctrl+C the thread is %s", thread.State)
	}
}

func TestATaskUsesTheModelInTheSettingsOrNone(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	script, _ := a.withModel(model.Answer("ok"), model.Fail(http.StatusTooManyRequests))
	a.run("space", "list")
	settings := filepath.Join(a.home, "settings.toml")
	rig.Check(t, os.WriteFile(settings, []byte("[agent]\nmodle = \"gpt-6-luna\"\n"), 0o600))
	a.refuses(2, []string{"line 2", "agent.modle"}, "task", "--prompt", "Hi")

	rig.Check(t, os.WriteFile(settings, []byte("[agent]\nmodel = \"gpt-6-luna\"\n"), 0o600))
	a.run("task", "--prompt", "Hi")
	if used := script.Latest().Model; used != "gpt-6-luna" {
		t.Errorf("the task ran on %s", used)
	}
	a.refuses(1, []string{"rate", "hint:"}, "task", "--prompt", "Hi")
}

func TestTheDockStopsAtOnceExplainsFailuresAndTheBrowserCarriesOn(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	p := s.probe("main")
	script, codexHome := a.withModel()
	script.Configure(codexHome, model.SignedOut)
	w := a.startWindow(d, p.URL)
	conversation := labelled("Conversation")
	say := func(words string, steps ...model.Step) {
		script.Then(steps...)
		w.press("alt+a")
		w.write(words + "\n")
	}

	say("Hello")
	w.awaitText(conversation, "codex login")
	script.Configure(codexHome, model.Ready)
	say("Hello again", model.AnswerSlowly(make(chan struct{}), `<img src=x id=injected> thinking`, " on"))
	w.awaitText(conversation, "<img src=x id=injected> thinking")
	a.signal(syscall.SIGKILL, "app-server")
	w.await(element("[data-thread-state]")+".dataset.threadState", "failed")

	say("Order at "+s.URL, order(s, "unwanted")[:3]...)
	w.awaitText(labelled("Approval"), "unwanted")
	w.click(labelled("Stop"))
	w.await(element("[data-thread-state]")+".dataset.threadState", "stopped")
	w.await(element(labelled("Approval")), "null")

	w.mouse(w.inPage(p, "field"), "click", "1")
	w.awaitTyping(p)
	a.quit()
	if orders := s.ordered(); len(orders) > 0 {
		t.Errorf("after Stop, the shop got %q", orders)
	}
}

func TestThePersonGrantsAnOutsideTaskInTheWindow(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	a.withModel(model.Answer("ok"))
	w := a.startWindow(d)
	for _, answer := range []struct {
		button string
		code   int
	}{{"Don't allow", 2}, {"Always allow", 0}} {
		ended := make(chan outcome)
		go func() { ended <- a.try("task", "--prompt", "Hi", "--space", "Work") }()
		w.awaitText(labelled("Approval"), "Work")
		w.click(labelled(answer.button))
		if got := <-ended; got.code != answer.code {
			t.Errorf("after %q: %+v", answer.button, got)
		}
		w.await(element(labelled("Approval")), "null")
	}
}

func TestTheAgentWorksOutOfSightWhileThePersonKeepsTheirTabAndKeyboard(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	shown, other := s.probe("shown"), s.probe("other")
	switched := make(chan struct{})
	script, _ := a.withModel(
		func(model.Request) model.Reply { <-switched; return model.Use("screenshot", nil) }, // of the person's tab, now hidden
		model.Navigate(s.URL+"/account"), model.Type("textbox", "User", "agent"), model.Call("screenshot", nil), model.Answer("Seen."))
	w := a.startWindow(d, shown.URL)
	a.open(other.URL, "Work")
	w.awaitTyping(shown)
	w.press("alt+a")
	w.write("Look at this page\n")
	w.awaitText(labelled("Conversation"), "Look at this page")
	w.press("alt+2")
	w.awaitTyping(other)
	shown.await("document.visibilityState", "hidden")
	w.write(" before")
	close(switched)
	a.run("thread", "wait", ask[[]transcript.Summary](a, "thread", "list")[0].ID)
	w.write(" after")
	other.await("field.value", "ok before after")
	if results := script.Latest().Results; len(results[0].Images) != 1 || len(results[3].Images) != 1 || !strings.Contains(results[2].Text, "agent") {
		t.Errorf("the model got %q, %q and %q", results[0].Text, results[2].Text, results[3].Text)
	}
	a.awaitTabs("Personal active shown", "Personal background Signed out", "Work active other")
	if windows := w.windows(); len(windows) != 1 {
		t.Errorf("the window manager sees %q", windows)
	}
}

func TestAHeldRequestIsNotSentWhenAlcoveIsKilledOrItsWindowClosed(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	script, _ := a.withModel()
	// Like Brave's, this launcher stays as the browser's parent.
	launcher := rig.Chromium(t)
	content, err := os.ReadFile(launcher)
	rig.Check(t, err)
	rig.Check(t, os.WriteFile(launcher, []byte(strings.Replace(string(content), "\nexec ", "\n", 1)+"exit\n"), 0o700))
	a.set("ALCOVE_CHROMIUM", launcher)
	hold := func(then ...model.Step) *window {
		script.Then(append([]model.Step{model.Navigate(s.URL + "/beacon"), model.Click("button", "Order")}, then...)...)
		w := a.startWindow(d)
		w.press("alt+a")
		w.write("Order at " + s.URL + "\n")
		w.awaitText(labelled("Approval"), "by beacon")
		return w
	}
	hold()
	a.kill()
	hold(model.Answer("Refused.")).press("ctrl+shift+w")
	a.run("thread", "wait", ask[[]transcript.Summary](a, "thread", "list")[0].ID)
	a.quit()
	if orders := s.ordered(); len(orders) > 0 {
		t.Fatalf("the shop got %q", orders)
	}

	hold(model.Answer("Sent.")).click(labelled("Allow once"))
	rig.Becomes(t, "orders once allowed", 1, func() int { return len(s.ordered()) })
}

func TestARunningTaskCannotBeWidenedAndEndsWithItsGrant(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	never := make(chan struct{})
	script, _ := a.withModel(model.AnswerSlowly(never, "one ", "two"), model.AnswerSlowly(never, "three ", "four"))
	a.run("space", "grant", "Work", "--mode", "full")
	id := sessionOf(t, a.run("task", "--prompt", "Think", "--space", "Work", "--mode", "guided", "--detach"))
	rig.Until(t, "the model has the prompt", func() bool { return len(script.Requests()) > 0 })
	a.run("task", "--prompt", "Harder", "--thread", id, "--mode", "full", "--detach")
	a.run("space", "grant", "Work", "--mode", "guided")
	if thread := ask[transcript.Thread](a, "thread", "show", id); thread.Mode != "guided" || thread.State != transcript.Running {
		t.Errorf("after steering, the thread is %s in %s", thread.State, thread.Mode)
	}
	a.run("space", "revoke", "Work")
	if thread := ask[transcript.Thread](a, "thread", "show", id); thread.State != transcript.Stopped {
		t.Errorf("with no grant, the thread is %s", thread.State)
	}
}

func TestStopDoesNotWaitForABrowserThatIsSlowToStart(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	stuck := filepath.Join(rig.Folder(t), "stuck")
	rig.Check(t, os.WriteFile(stuck, []byte("#!/bin/sh\ncat <&3 >/dev/null\n"), 0o700))
	a.set("ALCOVE_CHROMIUM", stuck)
	a.withModel(model.Navigate("http://shop.test/"))
	id := sessionOf(t, a.run("task", "--prompt", "Look", "--detach"))
	rig.Until(t, "the browser is starting", func() bool {
		return slices.ContainsFunc(a.processes(), func(p process) bool { return strings.Contains(p.command, "stuck") })
	})
	a.run("thread", "stop", id)
	if thread := ask[transcript.Thread](a, "thread", "show", id); thread.State != transcript.Stopped || thread.Items[1].Outcome == transcript.Pending {
		t.Errorf("the thread is %+v", thread)
	}
}

func TestAPrivateSpaceOutlivesTheWindowOnlyUntilItsTaskEnds(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	resume := make(chan struct{})
	a.withModel(model.AnswerSlowly(resume, "one ", "two"))
	w := a.startWindow(d, "--private")
	w.press("alt+a")
	w.write("Think\n")
	w.awaitText(labelled("Conversation"), "one")
	// With no client, the instance could end with the task, in the middle of a look at its Spaces.
	client, err := control.Dial(home.Home{Data: a.home}.Socket())
	rig.Check(t, err)
	defer client.Close()
	w.press("ctrl+shift+w")
	rig.Until(t, "the window has closed", func() bool { return !a.status().Window })
	if names := a.spaceNames(); len(names) != 3 {
		t.Errorf("with its task running, the Spaces are %q", names)
	}
	close(resume)
	rig.Becomes(t, "Spaces", 2, func() int { return len(a.spaceNames()) })
}
