package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"alcove/tests/model"
	"alcove/tests/rig"
)

const chromeTitle, pageTitle = "– Alcove", " - Chromium"

// startBeside opens Alcove with its windows side by side. The window's id is the chrome's.
func (a *alcove) startBeside(d *desktop, args ...string) *window {
	a.t.Helper()
	a.set("ALCOVE_WINDOWS", "side-by-side")
	a.start(args...)
	w := a.chromeAt(d, a.chromePorts)
	w.id = d.titled(chromeTitle)
	return w
}

// titled waits for the window whose title ends so.
func (d *desktop) titled(ending string) (id string) {
	d.t.Helper()
	rig.Until(d.t, "a window is titled "+ending, func() bool {
		listed, _ := d.command("wmctrl", "-l").Output()
		for line := range strings.Lines(string(listed)) {
			if strings.HasSuffix(strings.TrimSpace(line), ending) {
				id = "0x" + strings.TrimLeft(strings.Fields(line)[0], "0x")
			}
		}
		return id != ""
	})
	return id
}

// awaitBeside waits until a page's window adjoins the chrome's.
func (w *window) awaitBeside(page string) {
	w.t.Helper()
	w.awaitState(page, "HIDDEN", false)
	rig.Becomes(w.t, "the page's window", "beside the chrome", func() string {
		left, right := w.boundsOf(w.id), w.boundsOf(page)
		if right.x != left.x+left.width || right.y != left.y || right.height != left.height {
			return fmt.Sprint(right, " and the chrome ", left)
		}
		return "beside the chrome"
	})
}

func (d *desktop) awaitKeyboard(id string) {
	d.t.Helper()
	rig.Until(d.t, id+" has the keyboard", func() bool { return strings.HasSuffix(d.run("xprop", "-root", "_NET_ACTIVE_WINDOW"), id) })
}

// summon presses a shortcut that leads to a text field. No key waits for that in this mode.
func (w *window) summon(shortcut string) {
	w.t.Helper()
	w.press(shortcut)
	w.awaitKeyboard(w.id) // Chromium believes that it has the focus before the desktop has given it
	w.await(painted+` && document.hasFocus() && document.activeElement.matches("input, textarea")`, "true")
}

func (w *window) typesIn(p *probe) {
	w.t.Helper()
	p.await(painted+` && (field.value = "", field.focus(), document.hasFocus())`, "true")
	w.write("ok")
	p.await("field.value", "ok")
}

// leads has the person's own move of a window answered by the other. It tries again, since a move
// that comes just after one of Alcove's is taken back.
func (d *desktop) leads(what string, done func() bool, move ...string) {
	d.t.Helper()
	rig.Until(d.t, what, func() bool {
		if !done() {
			d.run("wmctrl", append([]string{"-i", "-r"}, move...)...)
		}
		return done()
	})
}

func TestSideBySideWindowsKeepTogetherAndCarryTheShortcuts(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	home, second, work := s.probe("home"), s.probe("second"), s.probe("work")
	w := a.startBeside(d, home.URL)
	personal := d.titled("home" + pageTitle)
	w.awaitBeside(personal)
	w.typesIn(home)

	// Keys in the page: one that Chromium keeps from pages, and one that no extension's command can have.
	w.summon("ctrl+t")
	w.write(second.URL + "\n")
	w.typesIn(second)
	a.awaitTabs("Personal background home", "Personal active second")
	w.press("F1")
	w.awaitText("[data-overlay]", "Reopen closed tab")
	d.awaitKeyboard(w.id)
	w.press("Escape")
	d.awaitKeyboard(personal)
	w.press("ctrl+w")
	a.awaitTabs("Personal active home")

	// When a pop-up closes the keyboard falls to the chrome's window, and must go on to the opener.
	home.eval(fmt.Sprintf(`onkeydown = () => { onkeydown = null; open(%q, "", "popup") }`, second.URL))
	w.press("x")
	w.awaitState(personal, "HIDDEN", true)
	popup := d.titled("second" + pageTitle)
	d.leads("the chrome follows the pop-up", func() bool { return d.boundsOf(w.id).height == 620 }, popup, "-e", "0,-1,-1,-1,620")
	w.typesIn(second)
	second.eval(`onkeydown = () => close()`)
	w.press("x")
	w.awaitBeside(personal)
	w.typesIn(home)

	// Another Space takes the page's place. Bringing back a window that was put away turns to it.
	w.press("alt+2")
	w.awaitState(personal, "HIDDEN", true)
	d.awaitKeyboard(w.id)
	w.summon("ctrl+t")
	w.write(work.URL + "\n")
	other := d.titled("work" + pageTitle)
	w.awaitBeside(other)
	w.typesIn(work)
	rig.Until(t, "Personal is back", func() bool {
		d.run("wmctrl", "-i", "-a", personal)
		return strings.Contains(w.eval("document.title"), "Personal")
	})
	w.awaitState(other, "HIDDEN", true)
	w.awaitBeside(personal)

	// Either window leads the other.
	d.leads("the page follows the chrome", func() bool { return d.boundsOf(personal).height == 600 }, w.id, "-e", "0,60,50,420,600")
	w.awaitBeside(personal)
	d.leads("the chrome follows the page", func() bool { return d.boundsOf(w.id).height == 640 }, personal, "-e", "0,-1,-1,-1,640")
	w.awaitBeside(personal)
	d.run("xdotool", "windowminimize", w.id)
	w.awaitState(personal, "HIDDEN", true)
	a.run() // a second launch brings both back
	w.awaitState(w.id, "HIDDEN", false)
	w.awaitBeside(personal)

	// The palette reaches Chromium's own commands.
	d.awaitKeyboard(personal)
	w.summon("ctrl+shift+p")
	w.write("zoom in\n")
	home.await("devicePixelRatio > 1", "true")

	// Closing the page's window closes Alcove's, and loses no tab.
	d.run("wmctrl", "-i", "-c", personal)
	rig.Check(t, a.reap())
	a.awaitTabs("Personal hibernated home", "Work hibernated work")

	a.quit()
	a.set("ALCOVE_WINDOWS", "")
	w = a.startWindow(d)
	w.awaitText(labelled("Tabs"), "home")
	w.await(element(".app")+".className", "app") // a frame again, and not a column
}

func TestSideBySideAnAgentWorksOutOfSightAndOnlyThePersonCountsAsOne(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	mine := s.probe("mine")
	a.withModel(
		model.Navigate(s.URL+"/beacon"), model.Call("screenshot", nil), model.Call("press", model.Args{"keys": "Control+Alt+P"}),
		model.Click("button", "Order"), model.Answer("It is ordered."))
	w := a.startBeside(d, mine.URL)
	page := d.titled("mine" + pageTitle)
	w.typesIn(mine)

	w.summon("alt+a")
	w.write("Order at " + s.URL + "/beacon\n")
	w.awaitText(labelled("Approval"), "by beacon")
	w.picture("beside")
	w.awaitState(d.titled("Beacon"+pageTitle), "HIDDEN", true)
	if shown := w.eval("document.body.innerText"); strings.Contains(shown, "Your own click") || w.eval(element(".drawer")) != "null" {
		t.Errorf("the agent's input was taken for the person's: %s", shown)
	}
	w.click(labelled("Allow once"))
	w.awaitText(labelled("Conversation"), "It is ordered.")
	rig.Until(t, "the shop has the order", func() bool { return slices.Equal(s.ordered(), []string{": by beacon"}) })

	// The vault offers to save a sign-in, and takes back what it has copied.
	a.runWith(passphrase, "vault", "init", "--passphrase-stdin")
	d.run("wmctrl", "-i", "-a", page)
	w.typesIn(mine)
	mine.eval(fmt.Sprintf("setTimeout(() => location = %q)", s.URL+"/account?announce"))
	d.titled("Ready" + pageTitle)
	w.write("ines\tcorrect horse\n")
	w.awaitText(offerCard, "Save password?")
	w.click(offerCard + " " + labelled("Save"))
	a.wantLogins("Personal", s.URL+" ines")
	d.awaitKeyboard(page)
	w.summon("ctrl+alt+p")
	w.awaitText(".drawer", "ines")
	w.write("ines\n")
	w.await("document.activeElement.ariaLabel", "Copy password")
	w.press("Return")
	rig.Becomes(t, "the clipboard", "correct horse", w.clipboard)
	d.run("wmctrl", "-i", "-a", page)
	a.run("vault", "lock")
	rig.Becomes(t, "the clipboard", "", w.clipboard)

	d.run("wmctrl", "-i", "-c", w.id)
	rig.Check(t, a.reap())
}

func TestSideBySideAnMCPClientHasAWindowOfItsOwnAndCanHandOver(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	a.set("ALCOVE_WINDOWS", "side-by-side")
	s := newSite(t)
	c := a.mcp("--mode", "guided", "--allow", s.URL)
	c.navigate(s.URL + "/wall")
	c.use("click", model.Args{"ref": c.ref("textbox", "Password")}) // from now on the gate holds its posts
	c.use("handoff", toSignIn)
	shown := d.titled("Wall" + pageTitle)
	rig.Until(t, "the window has a handoff's size", func() bool { return d.boundsOf(shown).width == 1280 })
	d.awaitState(shown, "HIDDEN", false)
	a.signIn(d, d.boundsOf(shown).centre(), "ann")
	a.awaitTabs("Agent background Signed in as ann")

	d.run("wmctrl", "-i", "-c", shown) // which says that they are done
	rig.Until(t, "the window has gone", func() bool { return !slices.Contains(d.windows(), shown) })
	rig.Becomes(t, "open handoffs", 0, func() int { return len(ask[overview](a, "status").Handoffs) })
	wantWords(t, c.use("snapshot", nil), "Kettles")
	c.leave()
}
