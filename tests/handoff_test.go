package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"alcove/agent/transcript"
	"alcove/shell"
	"alcove/shell/api"
	"alcove/shell/home"
	"alcove/tests/model"
	"alcove/tests/rig"
)

var toSignIn = model.Args{"reason": "Please sign in to the shop"}

// handoffWindow waits for the one that asks the person to take over at a site.
func (d *desktop) handoffWindow(site string) (id string) {
	d.t.Helper()
	rig.Until(d.t, "a window asks for the person", func() bool {
		listed, _ := d.command("wmctrl", "-l").Output()
		return strings.Contains(string(listed), "Your turn at "+site)
	})
	return d.agentWindows(1)[0]
}

// signIn gets past the shop's /wall as a person would, in the page that lies at a point.
func (a *alcove) signIn(d *desktop, page point, user string) {
	a.t.Helper()
	rig.Until(a.t, "the page takes a click", func() bool {
		d.mouse(page, "click", "1")
		return slices.ContainsFunc(a.tabs(), func(tab api.Tab) bool { return tab.Title == "Ready" })
	})
	d.write(user + "\thunter2\n")
}

func TestAHandoffOverMCPLetsThePersonSignInPastTheGateWhichThenHoldsAgain(t *testing.T) {
	t.Parallel()
	for _, manager := range []string{"openbox", "i3"} {
		t.Run(manager, func(t *testing.T) {
			a, d := onDesktop(t, manager, 1)
			s := newSite(t)
			mine := s.probe("mine")
			w := a.startWindow(d, mine.URL)
			w.awaitTyping(mine)
			c := a.mcp("--mode", "guided", "--allow", s.URL)
			c.navigate(s.URL + "/wall")
			c.use("click", model.Args{"ref": c.ref("textbox", "Password")}) // from now on the gate holds its posts
			d.agentWindows(1)

			c.use("handoff", toSignIn)
			shown := d.handoffWindow(s.URL)
			d.awaitFront(shown)
			w.write(" still")
			mine.await("field.value", "ok still")
			a.signIn(d, d.boundsOf(shown).centre(), "ann")
			a.awaitTabs("Personal active mine", "Agent background Signed in as ann")
			d.run("wmctrl", "-i", "-c", shown) // which says that they are done
			d.agentWindows(0)

			wantWords(t, c.use("snapshot", nil), "Kettles")
			d.agentWindows(1)
			ordering := c.begin("click", model.Args{"ref": c.ref("button", "Order")})
			w.awaitText(labelled("Approval"), "/order")
			d.run("wmctrl", "-i", "-c", w.id)
			if reply := c.finish(ordering); !reply.IsError || len(s.ordered()) > 0 {
				t.Errorf("the shop got %q, and the model %q", s.ordered(), reply.text())
			}
			c.leave()
			d.agentWindows(0)
		})
	}
}

func TestAskingForAHandoffDoesNotOpenTheGate(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	var handedOff atomic.Bool
	late := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method == http.MethodPost:
			t.Error("the page's request was sent")
		case r.URL.Path != "/now":
			page(w, "Late", `<button>Order</button><script>onclick = async () => {
				while (!(await fetch("/now")).ok) await new Promise(go => setTimeout(go, 700))
				document.title = await fetch("/", {method: "POST"}).then(() => "Sent", () => "Stopped")
			}</script>`)
		case !handedOff.Load():
			w.WriteHeader(http.StatusTooEarly)
		}
	}))
	t.Cleanup(late.Close)
	c := a.mcp("--mode", "guided", "--allow", late.URL)
	c.navigate(late.URL)
	c.use("click", model.Args{"ref": c.ref("button", "Order")})
	c.use("handoff", toSignIn)
	d.handoffWindow(late.URL)
	handedOff.Store(true)
	a.awaitTabs("Agent background Stopped")
}

func TestAnOpenHandoffKeepsTheSignInForTheNextClient(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	c := a.mcp()
	c.navigate(s.URL + "/wall")
	c.use("handoff", toSignIn)
	shown := d.handoffWindow(s.URL)
	c.leave()
	a.signIn(d, d.boundsOf(shown).centre(), "ann")
	a.awaitTabs("Agent background Signed in as ann")

	next := a.mcp("--space", "Agent", "--allow", s.URL)
	wantWords(t, next.navigate(s.URL+"/account"), "Signed in as ann")
	d.agentWindows(2)
	d.run("wmctrl", "-i", "-c", shown)
	d.agentWindows(1)
	wantWords(t, next.navigate(s.URL+"/account"), "Signed in as ann")
	next.leave()
	a.awaitNoGuests()
}

func TestAHandoffFollowsThePersonIntoAPopUpAndBack(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s, provider := newSite(t), newSite(t)
	opener, popup := s.probe("opener"), provider.probe("popup")
	c := a.mcp()
	c.navigate(opener.URL)
	c.use("handoff", toSignIn)
	shown := d.handoffWindow(s.URL)
	d.awaitPointer(shown, opener)
	opener.eval(fmt.Sprintf(`onclick = () => open(%q, "", "width=400,height=400")`, popup.URL))
	d.mouse(d.boundsOf(shown).centre(), "click", "1")
	d.awaitPointer(d.handoffWindow(provider.URL), popup)
	popup.await(`(field.focus(), document.hasFocus())`, "true")
	d.write("code")
	popup.await("field.value", "code")
	popup.eval("setTimeout(close, 100)")
	d.awaitPointer(d.handoffWindow(s.URL), opener)
}

func TestAHandoffThatNobodyAnswersRunsOut(t *testing.T) {
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	a.withModel(model.Navigate(s.URL+"/wall"), model.Call("handoff", toSignIn), model.Answer("It went on."))
	for _, variable := range a.env {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	app, err := shell.Start(t.Context(), shell.Config{Home: home.Home{Data: a.home, Config: a.home}, HandoffLife: 3 * time.Second, Log: t.Output()})
	rig.Check(t, err)
	defer app.Wait()
	defer app.Quit()

	headless := a.mcp("--headless")
	headless.navigate(s.URL + "/wall")
	headless.fails("no window", "handoff", toSignIn)
	headless.leave()

	slow := a.mcp()
	slow.navigate(s.URL + "/wall")
	slow.use("handoff", toSignIn)
	slow.fails("the time for that ran out", "wait", model.Args{"seconds": 60})
	slow.leave()

	c := a.mcp()
	c.navigate(s.URL + "/wall")
	asked := time.Now()
	c.use("handoff", toSignIn)
	rig.Check(t, c.process.Process.Kill())
	rig.Becomes(t, "Spaces", 2, func() int { return len(a.spaceNames()) })
	if kept := time.Since(asked); kept < 3*time.Second {
		t.Errorf("the Space was kept for only %v", kept)
	}
	d.agentWindows(0)

	a.run() // a task's handoff is a card in the window
	a.refuses(1, []string{"the time for that ran out"}, "task", "--prompt", "Sign in")
}

func TestATaskInTheDockWaitsOnACardWhileThePersonSignsIn(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	script, _ := a.withModel(
		model.Navigate(s.URL+"/wall"), model.Click("textbox", "Password"), model.Call("handoff", toSignIn), model.Call("handoff", toSignIn),
		model.Call("snapshot", nil), model.Click("button", "Order"), model.Answer("Ordered."))
	n := a.withNotifications(d)
	w := a.startWindow(d)
	w.press("alt+a")
	w.write("Order at " + s.URL + "\n")
	card := labelled("Handoff")
	w.awaitText(card, "Please sign in to the shop")
	w.click(labelled("Not now"))
	rig.Until(t, "the model hears of that", func() bool { return strings.Contains(script.Latest().Last(), "did not take over") })

	w.awaitText(card, s.URL)
	w.click(labelled("Done"))
	w.awaitText(card, "still shows a password form")
	n.raises(w.id)
	w.box(labelled("Done"))
	a.signIn(d, w.box(`[data-stage="page"]`).centre(), "ann")
	a.awaitTabs("Personal active Signed in as ann")
	w.click(labelled("Done"))
	w.awaitText(labelled("Approval"), "/order")
	w.click(labelled("Allow once"))
	a.run("thread", "wait", ask[[]transcript.Summary](a, "thread", "list")[0].ID)
	if orders := s.ordered(); !slices.Equal(orders, []string{"ann: "}) || strings.Contains(script.Latest().Body, "hunter2") {
		t.Errorf("the shop got %q, and the model %s", orders, script.Latest().Last())
	}
}
