package tests

import (
	"fmt"
	"testing"
	"time"

	"alcove/tests/rig"
)

func side(name string) string { return labelled(name+" page") + " [data-side]" }

// awaitSides waits until each page exactly fills its side.
func (w *window) awaitSides(left, right *probe) {
	w.t.Helper()
	for name, p := range map[string]*probe{"Left": left, "Right": right} {
		rig.Becomes(w.t, name+" page against its side", "the same", func() string {
			area := w.eval(fmt.Sprintf(`(r => ["visible", screenX + r.x, r.width, r.height].join())(%s.getBoundingClientRect())`, element(side(name))))
			if got := p.tryEval(`[document.visibilityState, screenX, innerWidth, innerHeight].join()`, time.Second); got != area {
				return got + " against " + area
			}
			return "the same"
		})
		p.await(painted, "true")
	}
}

func (w *window) awaitKeysIn(p *probe) {
	w.t.Helper()
	p.await(`(field.value = "", field.focus(), document.hasFocus())`, "true")
	w.write("ok")
	p.await("field.value", "ok")
}

func TestSplitViewShowsTwoTabsAndEachTakesTheKeyboard(t *testing.T) {
	t.Parallel()
	for _, space := range []string{"Personal", "Secret"} {
		t.Run(space, func(t *testing.T) {
			a, d := onDesktop(t, "openbox", 1)
			s := newSite(t)
			one, two, three := s.probe("one"), s.probe("two"), s.probe("three")
			w := a.startWindow(d)
			a.run("space", "new", "Secret", "--private")
			a.run("space", "activate", space)
			a.open(two.URL, space)
			a.open(one.URL, space)
			one.eval(`window.kept = "yes"`)
			w.press("alt+shift+n")
			w.write("two\n")
			w.awaitSides(one, two)
			w.awaitKeysIn(two)
			one.await("document.hasFocus()", "false")
			w.passesAxe()
			w.picture("split")
			if kept := one.eval("window.kept"); kept != "yes" {
				t.Error("a page was loaded again")
			}

			w.mouse(w.box(side("Left")).centre(), "click", "1")
			a.awaitDeck("one* two")
			w.awaitKeysIn(one)
			w.press("alt+shift+o")
			a.awaitDeck("one two*")
			w.awaitKeysIn(two)

			divider := w.box(".split-divider").centre()
			w.mouse(divider, "mousedown", "1")
			w.mouse(point{divider.x - 600, divider.y})
			w.await(element(".split-divider")+".ariaValueNow", "20")
			w.run("xdotool", "mouseup", "1")
			w.awaitSides(one, two)

			w.mouse(w.box(side("Left")).centre(), "click", "1")
			w.awaitKeysIn(one)
			one.eval(`void navigator.mediaDevices.getDisplayMedia().catch(() => {})`)
			one.await("innerWidth", "500") // room for the prompt
			w.press("Escape")
			w.awaitSides(one, two)
			w.press("alt+shift+o")
			w.awaitKeysIn(two)

			w.goTo("ctrl+t", three.URL)
			w.awaitTyping(three)
			w.press("ctrl+1")
			w.awaitSides(one, two)
			if space == "Personal" {
				a.quit()
				w = a.startWindow(d)
				w.awaitSides(one, two)
				w.await(element(".split-divider")+".ariaValueNow", "20")
			}
			w.press("ctrl+w")
			w.awaitTyping(two)

			w.press("alt+shift+n")
			w.write(one.URL + "\n")
			w.awaitSides(two, one)
			w.click(labelled("Swap sides"))
			w.awaitSides(one, two)
			w.press("alt+shift+n")
			w.awaitTyping(one)
			a.awaitDeck("two one* three")

			four := s.probe("four")
			one.eval(fmt.Sprintf("last.href = %q", four.URL))
			w.mouse(w.inPage(one, "last"), "click", "3")
			rig.Becomes(t, "open menus", 1, d.menus)
			w.press("Down", "Down", "Down", "Return") // Open link in split view
			w.awaitSides(one, four)
			w.press("alt+shift+n")
			w.awaitTyping(four)
			w.press("ctrl+2")
			w.awaitTyping(one)
		})
	}
}
