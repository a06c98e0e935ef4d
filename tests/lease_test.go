package tests

import (
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"alcove/tests/model"
	"alcove/tests/rig"
)

// notifications is the real dunst, on a desktop and a bus of the test's own.
type notifications struct {
	*desktop
	bus *bus
}

func (a *alcove) withNotifications(d *desktop) notifications {
	b := newBus(a.t)
	a.set("DBUS_SESSION_BUS_ADDRESS", b.address)
	dunst := d.command("dunst", "-config", "-")
	dunst.Env = append(dunst.Env, "DBUS_SESSION_BUS_ADDRESS="+b.address)
	dunst.Stdin = strings.NewReader("[global]\norigin = top-left\nmouse_left_click = do_action\n")
	d.keepRunning(dunst)
	n := notifications{d, b}
	n.await(0)
	return n
}

func (n notifications) daemon() dbus.BusObject {
	return n.bus.Object("org.freedesktop.Notifications", "/org/freedesktop/Notifications")
}

func (n notifications) await(count uint32) {
	n.t.Helper()
	rig.Until(n.t, "so many notifications show", func() bool {
		shown, err := n.daemon().GetProperty("org.dunstproject.cmd0.displayedLength")
		return err == nil && shown.Value() == count
	})
}

// words gives those of the notifications that have been taken down.
func (n notifications) words() (all []string) {
	var history []map[string]dbus.Variant
	rig.Check(n.t, n.daemon().Call("org.dunstproject.cmd0.NotificationListHistory", 0).Store(&history))
	for _, past := range history {
		all = append(all, past["summary"].String()+past["body"].String())
	}
	return all
}

func (n notifications) click() { n.mouse(point{60, 65}, "click", "1") }

// raises minimises a window, and has the notification bring it back.
func (n notifications) raises(window string) {
	n.t.Helper()
	n.await(1)
	n.run("xdotool", "windowminimize", window)
	n.awaitState(window, "HIDDEN", true)
	n.click()
	n.awaitState(window, "HIDDEN", false)
	rig.Until(n.t, "it has the keyboard", func() bool { return strings.HasSuffix(n.run("xprop", "-root", "_NET_ACTIVE_WINDOW"), window) })
}

func TestAHandoffSummonsThePersonAndKeepsTheAgentBlindUntilTheWallHasGone(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	n, s := a.withNotifications(d), newSite(t)
	c := a.mcp()
	wantWords(t, c.navigate(s.URL+"/wall"), "blocked by a password form")
	c.fails("may not type into a password field", "type", model.Args{"ref": c.ref("textbox", "Password"), "text": "guess"})
	wall := a.tabs()[0].ID
	c.use("tabs", model.Args{"action": "new", "url": s.URL + "/titled?title=Plain"})
	c.use("handoff", model.Args{"reason": toSignIn["reason"], "tab": wall})
	c.use("handoff", model.Args{"reason": "Another", "tab": a.tabs()[1].ID}) // which changes nothing
	shown := d.handoffWindow(s.URL)
	n.raises(shown)

	for tool, arguments := range map[string]model.Args{
		"snapshot": nil, "screenshot": nil, "tabs": {"action": "list"}, "navigate": {"url": s.URL + "/account"}, "wait": {"text": "Sign in", "seconds": 0.1},
	} {
		c.fails("the person still has the tab", tool, arguments)
	}
	waiting := c.begin("wait", model.Args{"seconds": 60})
	a.signIn(d, d.boundsOf(shown).centre(), "ann")
	wantWords(t, c.finish(waiting).text(), "has given the tab back", "Kettles")
	a.awaitTabs("Agent background Signed in as ann", "Agent background Plain")
	n.await(0)
	if told := n.words(); len(told) != 1 || strings.Contains(told[0], "127.0.0.1") || strings.Contains(told[0], "shop") || strings.Contains(told[0], "Wall") {
		t.Errorf("the notifications said %q", told)
	}

	typist := a.mcp("--headless", "--type-passwords")
	typist.navigate(s.URL + "/wall")
	typist.use("type", model.Args{"ref": typist.ref("textbox", "Password"), "text": "guess"})
}
