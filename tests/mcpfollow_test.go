package tests

import (
	"fmt"
	"testing"
	"time"

	"alcove/tests/model"
	"alcove/tests/rig"
)

// awaitPointer waits until a page is what lies under the middle of a window.
func (d *desktop) awaitPointer(window string, p *probe) {
	d.t.Helper()
	p.eval(`(window.pointed = false, onmousemove = () => window.pointed = true)`)
	at, step := d.boundsOf(window).centre(), 1
	rig.Becomes(d.t, p.URL+" is under the pointer", "true", func() string {
		at.x, step = at.x+step, -step
		d.mouse(at)
		return p.tryEval("window.pointed", time.Second)
	})
}

func TestAnMCPClientsWindowFollowsItsTabAndSharesNoneWithTheMainWindow(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	first, second := s.probe("first"), s.probe("second")
	w := a.startWindow(d)
	c := a.mcp()
	c.navigate(first.URL)
	shown := d.agentWindows(1)[0]
	d.awaitPointer(shown, first)
	firstTab := a.tabs()[0].ID
	a.run("tab", "activate", firstTab)
	w.awaitText(labelled("Page problem"), "agent's own window")

	c.use("tabs", model.Args{"action": "new", "url": second.URL})
	d.awaitPointer(shown, second)
	w.await(element(`[data-stage="page"]`)+" !== null", "true")
	c.use("tabs", model.Args{"action": "select", "tab": firstTab})
	w.awaitText(labelled("Page problem"), "agent's own window")
	d.awaitPointer(shown, first)

	d.run("wmctrl", "-i", "-c", w.id)
	rig.Until(t, "the main window has closed", func() bool { return !a.status().Window })
	wantWords(t, c.navigate(s.URL+"/account"), "Sign in")
	d.agentWindows(1)
}

func TestAnMCPClientsPageIsLaidOutForADesktopAndScaledToItsWindow(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	p := newSite(t).probe("page")
	a.mcp().navigate(p.URL)
	shown := d.agentWindows(1)[0]
	p.eval(`onmousemove = e => window.across = Math.round(e.clientX / innerWidth * 20)`)
	for _, size := range []bounds{{width: 600, height: 420}, {width: 900, height: 640}} {
		d.run("wmctrl", "-i", "-r", shown, "-e", fmt.Sprintf("0,100,60,%d,%d", size.width, size.height))
		rig.Becomes(t, "the window's width", size.width, func() int { return d.boundsOf(shown).width })
		p.eval("window.across = 0")
		step := 1
		rig.Becomes(t, "twentieths of the page that lie left of the window's three quarters", "15", func() string {
			b := d.boundsOf(shown)
			step = -step
			d.mouse(point{b.x + b.width*3/4 + step, b.y + b.height/2})
			return p.eval("window.across")
		})
		p.await(`[innerWidth, innerHeight].join()`, "1280,800")
	}
}
