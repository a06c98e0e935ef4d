package tests

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"alcove/spaces/history"
	"alcove/tests/rig"
)

// drag goes in steps until done, because a window manager begins a drag some time after the press.
func (w *window) drag(from point, done func() bool) {
	w.t.Helper()
	w.mouse(from, "mousedown", "1")
	rig.Until(w.t, "the drag has an effect", func() bool {
		from.x, from.y = from.x-3, from.y-1
		w.mouse(from)
		return done()
	})
	w.run("xdotool", "mouseup", "1")
}

func TestTheWindowMovesResizesMaximisesAndGoesFullscreen(t *testing.T) {
	t.Parallel()
	for _, manager := range []string{"openbox", "i3"} {
		t.Run(manager, func(t *testing.T) {
			a, d := onDesktop(t, manager, 1)
			p := newSite(t).probe("main")
			w := a.startWindow(d, p.URL)
			if manager == "i3" { // which moves only floating windows, and maximises none
				w.run("i3-msg", "floating enable, resize set 1000 640, move position center")
				rig.Until(t, "it floats", func() bool { return w.boundsOf(w.id).width <= 1000 })
			}
			w.awaitPage(p)

			before := w.boundsOf(w.id)
			w.drag(w.box(`[data-grip="move"]`).centre(), func() bool { return w.boundsOf(w.id).x < before.x-20 })
			rig.Until(t, "the page knows where it is", func() bool { return p.eval("screenX") == fmt.Sprint(w.box("[data-stage]").x) })
			w.drag(w.box(`[data-grip="se"]`).centre(), func() bool { return w.boundsOf(w.id).width < before.width-20 })
			w.awaitPage(p)

			if manager == "openbox" {
				w.mouse(w.box(`[data-grip="move"]`).centre(), "click", "--repeat", "2", "--delay", "80", "1")
				w.awaitState(w.id, "MAXIMIZED_VERT", true)
				w.await("innerWidth", fmt.Sprint(screenWidth))
				w.awaitPage(p)
				w.click(labelled("Restore"))
				w.awaitState(w.id, "MAXIMIZED_VERT", false)
				w.await(fmt.Sprintf("innerWidth < %d", screenWidth), "true")

				w.click(labelled("Minimise"))
				p.await("document.visibilityState", "hidden")
				a.run() // a second launch brings it back
				w.awaitPage(p)
			}
			w.press("F11")
			w.awaitState(w.id, "FULLSCREEN", true)
			w.await("innerHeight", fmt.Sprint(screenHeight))
			w.awaitPage(p)
			w.press("F11")
			w.awaitState(w.id, "FULLSCREEN", false)
			w.awaitTyping(p)
		})
	}
}

func TestAnOrdinaryUserGetsTheSandboxAndAWholePage(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	p := newSite(t).probe("main")
	w := a.asOrdinaryUser().startWindow(d, p.URL)
	w.awaitPage(p) // so no warning bar takes room
	w.awaitTyping(p)
	if webdriver := p.eval("navigator.webdriver"); webdriver != "false" {
		t.Errorf("navigator.webdriver is %s", webdriver)
	}
	for _, process := range a.processes() {
		if strings.Contains(process.command, "--no-sandbox") {
			t.Errorf("no sandbox: %s", process.command)
		}
	}
	for _, renderer := range a.matching("--type=renderer") {
		if status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", renderer.pid)); err == nil && !strings.Contains(string(status), "Seccomp:\t2") {
			t.Errorf("renderer %d has no system-call filter", renderer.pid)
		}
	}
}

func TestATitleThatHoldsHTMLStaysText(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	const title = `<img src=x id=injected onerror=alert(1)><b>bold</b>`
	p := newSite(t).probe("main")
	w := a.startWindow(d, p.URL)
	p.eval(fmt.Sprintf("document.title = %q", title))
	w.awaitText(labelled("Tabs"), title)
	a.run("space", "new", "<i id=injected>")
	w.press("ctrl+shift+a", "alt+3", "ctrl+t")
	w.write("bold")
	w.awaitText(labelled("Suggestions"), title)
	w.awaitText(labelled("Tabs in Personal"), title)
	if injected := w.eval(element("#injected")); injected != "null" {
		t.Errorf("the chrome holds %s", injected)
	}
}

func TestTheRunningUIServerWantsATokenThatNoCommandLineHolds(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	w := a.startWindow(d)
	response, err := http.Get(w.eval("location.href"))
	rig.Check(t, err)
	response.Body.Close()
	if response.StatusCode != http.StatusUnauthorized {
		t.Errorf("with no token: %s", response.Status)
	}
	cookies, err := w.chrome.Cookies(nil)
	rig.Check(t, err)
	for _, p := range a.processes() {
		if strings.Contains(p.command, cookies[0].Value) {
			t.Errorf("the token is in %s", p.command)
		}
	}
}

func TestTheWindowCarriesOnWhenAPageItsBrowserOrTheChromeIsKilled(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	p := newSite(t).probe("main")
	w := a.startWindow(d, p.URL)
	w.awaitTyping(p)

	a.signal(syscall.SIGKILL, "--type=renderer", a.home, "!--extension-process")
	w.awaitText(labelled("Page problem"), "crashed")
	w.press("ctrl+r")
	w.awaitPage(p)
	w.awaitTyping(p)

	a.signal(syscall.SIGKILL, "--remote-debugging-pipe", a.home, "!--type=")
	w.awaitText(labelled("Page problem"), "ended unexpectedly")
	rig.Until(t, "a notice says so", func() bool { return strings.Contains(a.notices(), "ended unexpectedly") })
	w.click(labelled("Reload page"))
	w.awaitTyping(p)
	rig.Becomes(t, "the notices", "", a.notices)

	p.eval(`window.kept = "yes"`)
	a.signal(syscall.SIGKILL, "--app=", "!--type=")
	w = a.window(d)
	w.awaitText(labelled("Tabs"), "main")
	w.awaitTyping(p)
	p.await("window.kept", "yes")
}

func TestAPlainLaunchGivesAHeadlessInstanceItsWindow(t *testing.T) {
	t.Parallel()
	d := newDesktop(t, "openbox", 1)
	a, s := newAlcove(t), newSite(t)
	p := s.probe("main")
	a.start("--headless") // with no display at all
	a.run("space", "new", "Secret", "--private")
	for _, space := range []string{"Personal", "Secret"} {
		a.open(s.URL+"/session?user=in"+space, space)
	}
	a.open(p.URL, "Personal")

	a.set("DISPLAY", d.variable("DISPLAY"))
	a.run()
	w := a.window(d)
	w.awaitPage(p)
	w.awaitTyping(p)
	w.press("ctrl+1")
	a.awaitTabs("Personal active Signed in as inPersonal", "Personal background main", "Secret active Signed in as inSecret")
	w.press("alt+3")
	w.await(element(`[data-stage="page"]`)+` !== null && `+element(labelled("Tabs"))+`.innerText.includes("inSecret")`, "true")
	if tab := a.open(s.URL+"/account", "Secret"); tab.Title != "Signed in as inSecret" {
		t.Errorf("the Private Space now sees %q", tab.Title)
	}
}

// stallChrome keeps the chrome's Chromium from starting until release.
func (a *alcove) stallChrome() (release func()) {
	stalling := filepath.Join(rig.Folder(a.t), "browser")
	rig.Check(a.t, syscall.Mkfifo(stalling+".go", 0o600))
	rig.Check(a.t, os.Symlink(rig.Chromium(a.t), stalling+".real"))
	script := "#!/bin/sh\ncase \"$*\" in *--app=*) read -r _ <\"$0.go\" ;; esac\nexec \"$(readlink \"$0.real\")\" \"$@\"\n"
	rig.Check(a.t, os.WriteFile(stalling, []byte(script), 0o755))
	a.set("ALCOVE_CHROMIUM", stalling)
	return func() { rig.Check(a.t, os.WriteFile(stalling+".go", []byte("\n"), 0o600)) }
}

func TestAnAddressTypedBeforeTheChromeHasStartedOpens(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s, release := newSite(t), a.stallChrome()
	a.start()
	rig.Until(t, "the window has the keyboard", func() bool { return d.activeWindow() != "0x0" })
	d.write(s.URL + "/titled?title=Early\n")
	release()
	a.awaitTabs("Personal active Early")

	d.press("alt+2")
	rig.Until(t, "the empty Space shows", func() bool { return strings.Contains(d.run("wmctrl", "-l"), "Work – Alcove") })
	a.signal(syscall.SIGKILL, "--app=", "!--type=")
	rig.Until(t, "the next chrome is stalled", func() bool {
		return slices.ContainsFunc(a.processes(), func(p process) bool { return p.matches([]string{"/bin/sh", "--app="}) })
	})
	d.write(s.URL + "/titled?title=Again\n")
	release()
	a.awaitTabs("Personal active Early", "Work active Again")
}

// startWithoutChrome starts Alcove with a chrome that never comes, and types in the page.
func startWithoutChrome(a *alcove, d *desktop, p *probe, args ...string) {
	a.t.Helper()
	a.stallChrome()
	a.start(args...)
	p.await(painted+` && (field.focus(), document.hasFocus())`, "true")
	d.write("ok")
	p.await("field.value", "ok")
}

func TestAPageIsInUseBeforeTheChromeHasStarted(t *testing.T) {
	t.Parallel()
	const place = `[innerWidth, innerHeight, screenX, screenY, history.length].join()`
	const awayFromDeck = `[screenY, screenX + innerWidth, screenY + innerHeight].join()` // the deck narrows with the window
	a, d := onDesktop(t, "openbox", 2)
	p := newSite(t).probe("main")
	w := a.startWindow(d, p.URL)
	w.awaitPage(p)
	besideDeck, inNewHome := p.eval(place), p.eval(awayFromDeck)
	// Its window was built before the companion could report, and still its load is heard of.
	rig.Becomes(t, "pages in the history", 1, func() int { return len(ask[[]history.Entry](a, "history", "search")) })
	d.press("ctrl+shift+b")
	rig.Until(t, "the page has the deck's room", func() bool { return p.eval(place) != besideDeck })
	w.awaitPage(p)
	asLeft := p.eval(place)
	a.quit()

	startWithoutChrome(a, d, p)
	p.await(place, asLeft)
	a.quit()

	fresh := newAlcove(t)
	fresh.set("DISPLAY", d.variable("DISPLAY"))
	startWithoutChrome(fresh, d, p, p.URL)
	p.await(awayFromDeck, inNewHome)
}
