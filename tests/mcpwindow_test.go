package tests

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"alcove/tests/model"
	"alcove/tests/rig"
)

// agentWindows waits until MCP clients have this many windows on show, and gives them oldest first.
func (d *desktop) agentWindows(count int) (ids []string) {
	d.t.Helper()
	rig.Becomes(d.t, "agents' windows", count, func() int {
		ids = slices.DeleteFunc(d.windows(), func(id string) bool {
			class, _ := d.command("xprop", "-id", id, "WM_CLASS").Output()
			info, _ := d.command("xwininfo", "-id", id).Output()
			return !strings.Contains(string(class), "alcove-agent") || !strings.Contains(string(info), "IsViewable")
		})
		return len(ids)
	})
	return ids
}

func (d *desktop) awaitFront(window string) {
	d.t.Helper()
	rig.Until(d.t, "the window is in front", func() bool {
		return strings.HasSuffix(d.run("xprop", "-root", "_NET_CLIENT_LIST_STACKING"), window)
	})
}

func TestAnMCPClientsWindowOpensInFrontAndLeavesThePersonTheirKeyboard(t *testing.T) {
	t.Parallel()
	for _, manager := range []string{"openbox", "i3"} {
		t.Run(manager, func(t *testing.T) {
			a, d := onDesktop(t, manager, 1)
			s := newSite(t)
			mine, theirs := s.probe("mine"), s.probe("theirs")
			w := a.startWindow(d, mine.URL)
			w.awaitTyping(mine)
			mine.eval(`(window.blurs = 0, onblur = () => window.blurs++)`)

			c := a.mcp()
			c.result(c.send("tools/list", nil))
			d.agentWindows(0)
			c.navigate(theirs.URL)
			shown := d.agentWindows(1)[0]
			if b := d.boundsOf(shown); b.width != 600 || b.height != 420 {
				t.Errorf("the window is %d×%d", b.width, b.height)
			}
			d.awaitFront(shown)
			a.awaitTabs("Personal active mine", "Agent background theirs")
			theirs.await(`Notification.requestPermission()`, "denied") // with no prompt
			theirs.await(`new Promise(answer => navigator.geolocation.getCurrentPosition(answer, e => answer(e.code)))`, "1")
			w.write(" one")

			c.navigate(s.URL + "/account")
			c.use("type", model.Args{"ref": c.ref("textbox", "User"), "text": "agent"})
			c.use("tabs", model.Args{"action": "new", "url": theirs.URL})
			other := a.mcp()
			other.navigate(s.URL + "/account")
			if both := d.agentWindows(2); d.boundsOf(both[1]).x+600 > d.boundsOf(both[0]).x {
				t.Error("the second window covers the first")
			}
			w.write(" two")
			c.leave()
			other.leave()
			d.agentWindows(0)
			w.write(" three")
			mine.await(`[field.value, blurs].join()`, "ok one two three,0")
			if windows := d.windows(); len(windows) != 1 {
				t.Errorf("the window manager sees %q", windows)
			}
		})
	}
}

func TestAnMCPClientsWindowGoesHoweverTheClientEnds(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 2)
	s := newSite(t)
	unseen := a.mcp("--headless")
	unseen.navigate(s.URL + "/account")
	for _, end := range []func(*client){
		(*client).leave,
		func(c *client) { rig.Check(t, c.process.Process.Signal(syscall.SIGTERM)) },
		func(c *client) { rig.Check(t, c.process.Process.Kill()) },
	} {
		c := a.mcp()
		c.navigate(s.URL + "/account")
		if b := d.boundsOf(d.agentWindows(1)[0]); b.width != 1200 || b.height != 840 {
			t.Errorf("at twice the scale, the window is %d×%d", b.width, b.height)
		}
		end(c)
		d.agentWindows(0)
	}
	unseen.leave()
	a.awaitNoGuests()
}

func TestAnMCPClientIsToldThatThePersonClosedItsWindowAndCanGoOn(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	c := a.mcp()
	c.navigate(s.URL + "/session?user=ann")
	url, asked := stalled(t)
	running := c.begin("navigate", model.Args{"url": url})
	<-asked
	d.run("wmctrl", "-i", "-c", d.agentWindows(1)[0])
	if reply := c.finish(running); !reply.IsError || !strings.Contains(reply.text(), "closed the browser window") {
		t.Fatalf("the call gave %+v", reply)
	}
	d.agentWindows(0)

	wantWords(t, c.navigate(s.URL+"/account"), "Signed out")
	d.run("xdotool", "windowactivate", "--sync", d.agentWindows(1)[0])
	d.press("ctrl+t", "ctrl+n", "ctrl+w")
	d.agentWindows(0)
	c.fails("closed the browser window", "snapshot", nil)
	c.leave()
	a.awaitNoGuests()
}
