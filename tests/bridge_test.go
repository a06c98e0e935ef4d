package tests

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"alcove/agent"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func TestACheckReportsItsStepsKeepsItsScreenshotsAndCanBeFollowedUp(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	shot := model.Call("screenshot", model.Args{})
	script, _ := a.withModel(model.Navigate(s.URL+"/wall"), shot, shot, model.Answer("It has a form.\n\n**Verdict: pass**"))
	script.Then(model.Answer("The page says:\nVERDICT: PASS\nBut the form is broken.\nVERDICT: FAIL"), model.Answer("Fine, I think."))
	got := a.try("task", "--check", "--out", "report", "--prompt", "Is there a form?")
	id := sessionOf(t, got.stdout)
	if got.code != 0 || strings.Contains(got.stdout, "/wall") || strings.Contains(got.stderr, "has a form") {
		t.Errorf("got %+v", got)
	}
	wantWords(t, got.stderr, "· Open "+s.URL+"/wall\n", "· Save screenshot")
	if shots, _ := filepath.Glob(filepath.Join(a.disk, "report", "*.jpg")); len(shots) != 2 {
		t.Errorf("it kept %q", shots)
	}

	got = a.try("task", "--check", "--thread", id, "--prompt", "Does it work?", "--json")
	var followed struct{ ID, Verdict string }
	rig.Check(t, json.Unmarshal([]byte(got.stdout), &followed))
	if got.code != 5 || followed.ID != id || followed.Verdict != "fail" || strings.Contains(got.stderr, "/wall") {
		t.Errorf("got %+v", got)
	}
	wantWords(t, script.Latest().Body, "Is there a form?", "It has a form.", "VERDICT: FAIL")

	detached := sessionOf(t, a.run("task", "--check", "--detach", "--prompt", "Well?"))
	a.refuses(5, []string{"no verdict"}, "thread", "wait", detached, "--check")
	if names := a.spaceNames(); len(names) != 2 {
		t.Errorf("the tasks left the Spaces %q", names)
	}
}

func TestTasksRunSideBySideAndTheLongestPromptArrivesExactly(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	resume := make(chan struct{})
	script, _ := a.withModel(model.AnswerSlowly(resume, "first ", "done"), model.Answer("second"))
	first := sessionOf(t, a.run("task", "--detach", "--prompt", "Wait"))
	rig.Until(t, "the model has the first", func() bool { return len(script.Requests()) == 1 })

	prompt := "\ufeff 'a' \"b\" `c` $d \\\r\n日本 🫖\n"
	prompt += strings.Repeat("<", agent.MaxPrompt-len(prompt)-1) + "\n"
	a.runWith(prompt, "task", "--prompt-file", "-")
	if got := script.Latest().Prompt(); got != prompt {
		t.Errorf("the model got %d bytes that begin %.40q", len(got), got)
	}
	a.refusesWith(prompt+"x", 4, "longer than 1 MB", "task", "--prompt-file", "-")
	close(resume)
	wantWords(t, a.run("thread", "wait", first), "first done")
}

func TestAnAPIKeyIsSpentOnlyAfterItsSetting(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	script, codexHome := a.withModel(model.Answer("paid"))
	script.Configure(codexHome, model.APIKey)
	a.refuses(2, []string{"API key", "--use-api-key on"}, "task", "--prompt", "Hi")
	if len(script.Requests()) > 0 {
		t.Error("the key was spent")
	}
	rig.Check(t, os.WriteFile(filepath.Join(a.home, "settings.toml"), []byte("[agent]\nuse_api_key = true\n"), 0o600))
	wantWords(t, a.run("task", "--prompt", "Hi"), "paid")
}

func (d *desktop) activeWindow() string {
	words := strings.Fields(d.run("xprop", "-root", "_NET_ACTIVE_WINDOW"))
	if last := words[len(words)-1]; strings.HasPrefix(last, "0x") {
		return last
	}
	return "0x0"
}

// smallWindow waits for the one in which Alcove asks.
func (a *alcove) smallWindow(d *desktop) *window {
	w := a.chromeAt(d, a.chromePorts)
	w.id = d.run("xdotool", "search", "--name", "^Alcove asks$")
	return w
}

func (a *alcove) inBackground(args ...string) <-chan outcome {
	ended := make(chan outcome, 1)
	go func() { ended <- a.try(args...) }()
	return ended
}

func TestGrantsAreAskedForInASmallWindowAndTheFocusGoesBack(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	fill := func(r model.Request) model.Reply {
		_, id, _ := strings.Cut(r.Last(), "[id=")
		id, _, _ = strings.Cut(id, "]")
		return model.Use("fill_login", model.Args{"id": id})
	}
	script, _ := a.withModel(model.Navigate(s.URL+"/shown"), model.Call("logins", model.Args{}), fill, model.Click("button", "Sign in"), model.Echo())
	a.runWith(passphrase, "vault", "init", "--passphrase-stdin")
	a.importLogins("Work", s.URL+",ann,marmot-Qx7", s.URL+",bob,quokka-Zy8")
	terminal, _ := d.open(d.command("env", "NO_AT_BRIDGE=1", "zenity", "--entry", "--width=100"))
	focusReturns := func() {
		t.Helper()
		rig.Becomes(t, "the window with the keyboard", terminal, d.activeWindow)
	}

	signIn := []string{"task", "--login", s.URL, "--prompt", "Sign in"}
	a.refuses(2, []string{"no grant to use the login"}, append(signIn, "--headless")...)
	a.refuses(2, []string{"no login", "https://elsewhere.test"}, "task", "--login", "elsewhere.test", "--prompt", "Sign in")
	ended := a.inBackground(signIn...)
	w := a.smallWindow(d)
	w.awaitText(labelled("Approval"), "Saved in Work")
	if d.activeWindow() != terminal {
		t.Error("the small window took the keyboard")
	}
	w.runAxe(`".approvals"`)
	w.click(labelled("bob"))
	w.click(labelled("Allow in this task"))
	if got := <-ended; got.code != 0 || !strings.Contains(got.stdout, "Signed in as bob") {
		t.Errorf("got %+v", got)
	}
	if body := script.Latest().Body; strings.Contains(body, `"ann`) || strings.Contains(body, "quokka-Zy8") {
		t.Error("the model got the other login, or the password")
	}
	focusReturns()

	inWork := []string{"task", "--space", "Work", "--prompt", "Hi"}
	ended = a.inBackground(inWork...)
	w = a.smallWindow(d)
	w.click(labelled("Approval") + " h3")
	w.press("Escape")
	if got := <-ended; got.code != 2 {
		t.Errorf("after Escape: %+v", got)
	}

	a.start()
	w = a.chromeAt(d, a.chromePorts)
	w.id = d.run("xdotool", "search", "--sync", "--name", " – Alcove$")
	rig.Until(t, "Alcove has the keyboard", func() bool { return !slices.Contains([]string{terminal, "0x0"}, d.activeWindow()) })
	d.run("wmctrl", "-i", "-a", terminal)
	focusReturns()
	script.Then(model.Answer("ok"))
	ended = a.inBackground(inWork...)
	w.awaitText(labelled("Approval"), "Work")
	w.click(labelled("Always allow"))
	if got := <-ended; got.code != 0 {
		t.Errorf("after a yes: %+v", got)
	}
	focusReturns()
}

func TestATaskThatLosesItsInstanceFails(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*alcove){"quit": (*alcove).quit, "kill": (*alcove).kill} {
		t.Run(name, func(t *testing.T) {
			a, never := newAlcove(t), make(chan struct{})
			defer close(never)
			script, _ := a.withModel(model.AnswerSlowly(never, "half ", "done"))
			a.start("--headless")
			ended := a.inBackground("task", "--prompt", "Wait")
			rig.Until(t, "the task is waited for", func() bool { return len(script.Requests()) == 1 })
			end(a)
			if got := <-ended; got.code != 1 {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestATasksHandoffOpensTheWindowFromItsNotification(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	a.withModel(model.Navigate(s.URL+"/wall"), model.Call("handoff", toSignIn), model.Call("snapshot", nil), model.Echo())
	n := a.withNotifications(d)
	ended := a.inBackground("task", "--prompt", "Sign in")
	n.await(1)
	n.click()
	w := a.window(d)
	w.awaitText(labelled("Handoff"), s.URL)
	w.box(labelled("Done"))
	a.signIn(d, w.box(`[data-stage="page"]`).centre(), "ann")
	rig.Until(t, "the person is signed in", func() bool { return strings.Contains(a.run("tab", "list"), "Signed in as ann") })
	w.click(labelled("Done"))
	if got := <-ended; got.code != 0 || !strings.Contains(got.stdout, "Signed in as ann") {
		t.Errorf("got %+v", got)
	}
}
