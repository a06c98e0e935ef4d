package tests

import (
	"strings"
	"testing"

	"alcove/tests/model"
	"alcove/tests/rig"
)

func TestAHungPageCanBeReloadedLeftOrClosed(t *testing.T) {
	t.Parallel()
	const loop, dialogs, guardedLoop = "for (;;);", "for (;;) alert(1)", "onbeforeunload = () => true; for (;;);"
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	w := a.startWindow(d, s.URL+"/titled?title=Quiet")
	a.awaitTitle("Quiet")
	awaitHang := func(p *probe) {
		rig.Until(t, "the page hangs", func() bool { return p.tryEval("1", rig.Patience/60) == "no answer" })
	}
	// Each is on a site of its own, and so has a process to itself.
	hung := func(name, fault string) *probe {
		p := s.probe(name)
		w.goTo("ctrl+t", strings.Replace(p.URL, "127.0.0.1", name+".test", 1))
		w.awaitTyping(p)
		p.eval("onkeydown = () => {" + fault + "}")
		w.press("x")
		awaitHang(p)
		return p
	}
	closes := func() {
		t.Helper()
		w.press("ctrl+w")
		a.awaitTabs("Personal active Quiet")
	}

	hung("guarded", guardedLoop)
	closes()

	hung("flood", dialogs)
	w.press("ctrl+r")
	closes()

	reloaded := hung("reloaded", guardedLoop)
	w.press("ctrl+r")
	w.awaitText(labelled("Page problem"), "not responding")
	w.picture("hung")
	w.click(labelled("Reload page"))
	w.awaitTyping(reloaded)
	closes()

	hung("left", loop)
	sameSite := s.on("left.test", "Elsewhere")
	w.goTo("ctrl+l", sameSite)
	w.awaitText(labelled("Page problem"), "not responding")
	w.goTo("ctrl+l", sameSite)
	a.awaitTabs("Personal background Quiet", "Personal active Elsewhere")

	// An agent's sessions stay attached, so Chromium never gives up on its page.
	driven, c := s.probe("driven"), a.mcp()
	c.navigate(driven.URL)
	driven.eval("onclick = () => {" + guardedLoop + "}")
	c.begin("click", model.Args{"ref": c.ref("textbox", "Field")})
	awaitHang(driven)
	a.run("tab", "activate", a.tabs()[2].ID)
	w.awaitText(labelled("Page problem"), "agent's own window")
	w.press("ctrl+w")
	a.awaitTabs("Personal background Quiet", "Personal active Elsewhere")
}
