package tests

import (
	"fmt"
	"strings"
	"testing"

	"alcove/tests/rig"
)

func onEveryDesktop(t *testing.T, test func(t *testing.T, manager string, scale int)) {
	for _, manager := range []string{"openbox", "i3"} {
		for _, scale := range []int{1, 2} {
			t.Run(fmt.Sprintf("%s at scale %d", manager, scale), func(t *testing.T) { test(t, manager, scale) })
		}
	}
}

func TestPagesWorkInsideTheFrame(t *testing.T) {
	t.Parallel()
	onEveryDesktop(t, func(t *testing.T, manager string, scale int) {
		a, d := onDesktop(t, manager, scale)
		s := newSite(t)
		p := s.probe("main")
		w := a.startWindow(d, p.URL)
		p.await("devicePixelRatio", fmt.Sprint(scale))

		for _, check := range []func(*window, *site, *probe){takesMouseAndKeys, sharesTheClipboard, opensMenus, showsDialogs, signsInByPopUp, goesFullscreen} {
			check(w, s, p)
			w.awaitTyping(p)
			if windows := w.windows(); len(windows) != 1 {
				t.Fatalf("the window manager sees %q", windows)
			}
		}
	})
}

func takesMouseAndKeys(w *window, _ *site, p *probe) {
	at := w.inPage(p, "corner")
	w.mouse(point{at.x + 2*w.scale, at.y + 2*w.scale}, "click", "1") // inside the page's round corner
	p.await("window.pressed", "corner")
	w.mouse(w.inPage(p, "field"), "click", "1")
	w.write("Hello, World!")
	p.await("field.value", "Hello, World!")
}

func sharesTheClipboard(w *window, _ *site, p *probe) {
	p.eval(`field.value = "from the page"`)
	w.press("ctrl+a", "ctrl+c")
	rig.Becomes(w.t, "the clipboard", "from the page", w.clipboard)
	w.press("ctrl+t", "ctrl+v")
	w.await("document.activeElement.value", "from the page")
	w.write(" and the chrome")
	w.press("ctrl+a", "ctrl+c")
	rig.Becomes(w.t, "the clipboard", "from the page and the chrome", w.clipboard)
	w.press("Escape", "ctrl+a", "ctrl+v")
	p.await("field.value", "from the page and the chrome")
}

func opensMenus(w *window, _ *site, p *probe) {
	w.mouse(w.inPage(p, "list"), "click", "1")
	rig.Becomes(w.t, "open lists", 1, w.menus)
	w.press("Down", "Return")
	p.await("list.value", "two")
	rig.Becomes(w.t, "open lists", 0, w.menus)

	w.mouse(w.inPage(p, "last"), "click", "3")
	rig.Becomes(w.t, "open menus", 1, w.menus)
	w.press("Down", "Return") // Open link in new tab
	w.awaitText(labelled("Tabs"), "Linked")
	rig.Becomes(w.t, "open menus", 0, w.menus)
}

func showsDialogs(w *window, _ *site, p *probe) {
	p.eval(`action.onclick = () => { window.said = prompt("Name?", "nobody") }`)
	w.mouse(w.inPage(p, "action"), "click", "1")
	// Nothing outside Chromium says when its dialog is up, so the answer is given until it is taken.
	rig.Becomes(w.t, "the prompt's answer", "ines", func() string {
		said := p.tryEval("window.said", rig.Patience/100)
		if said == "no answer" {
			w.press("ctrl+a")
			w.write("ines\n")
		}
		return said
	})
}

func signsInByPopUp(w *window, s *site, p *probe) {
	popUp := s.probe("pop-up")
	otherSite := strings.Replace(popUp.URL, "127.0.0.1", "localhost", 1)
	p.eval(fmt.Sprintf(`(onmessage = e => window.token = e.data, action.onclick = () => open(%q, "sign-in", "width=420,height=360"))`, otherSite))
	w.mouse(w.inPage(p, "action"), "click", "1")
	w.mouse(w.inPage(popUp, "field"), "click", "1")
	w.write("token-7")
	popUp.await("field.value", "token-7")
	if windows := w.windows(); len(windows) != 1 {
		w.t.Errorf("with a pop-up, the window manager sees %q", windows)
	}
	popUp.eval(`(opener.postMessage(field.value, "*"), setTimeout(close, 100))`)
	p.await("window.token", "token-7")
	w.awaitPage(p)
}

func goesFullscreen(w *window, _ *site, p *probe) {
	p.eval(`video.onclick = () => video.requestFullscreen()`)
	leaveByManager := func() { w.run("wmctrl", "-i", "-r", w.id, "-b", "remove,fullscreen") }
	for _, leave := range []func(){func() { w.press("Escape") }, leaveByManager, func() { w.press("ctrl+l", "Escape") }} {
		w.mouse(w.inPage(p, "video"), "click", "1")
		p.await(`[document.fullscreenElement?.id, innerWidth, innerHeight].join()`, fmt.Sprintf("video,%d,%d", screenWidth, screenHeight))
		w.awaitState(w.id, "FULLSCREEN", true)
		leave()
		p.await("document.fullscreenElement", "null")
		w.awaitState(w.id, "FULLSCREEN", false)
	}
}

// It runs alone: an input method loses keys on a busy machine, in bare Chromium too.
func TestAnInputMethodWritesInPagesAndInTheChrome(t *testing.T) {
	onEveryDesktop(t, func(t *testing.T, manager string, scale int) {
		d := newDesktop(t, manager, scale)
		variables := d.withJapaneseInput()
		a := newAlcove(t)
		a.set(append(variables, "DISPLAY", d.variable("DISPLAY"))...)
		p := newSite(t).probe("main")
		w := a.startWindow(d, p.URL)
		// Anthy loses a word that is typed with no gap, in bare Chromium too.
		writeJapan := func(value func() string) {
			rig.Becomes(t, "the first kana", "あ", func() string {
				if value() != "あ" {
					w.run("xdotool", "key", "--delay", "60", "BackSpace", "a")
				}
				return value()
			})
			w.run("xdotool", "key", "--delay", "60", "BackSpace", "n", "i", "h", "o", "n", "space", "Return")
			rig.Becomes(t, "the word", "日本", value)
		}

		w.mouse(w.inPage(p, "field"), "click", "1")
		writeJapan(func() string { return p.eval("field.value") })
		w.press("ctrl+t")
		w.await(`document.activeElement.role`, "combobox")
		writeJapan(func() string { return w.eval("document.activeElement.value") })
	})
}
