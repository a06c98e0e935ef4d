package tests

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"alcove/tests/rig"
)

// anotherWindow opens one with its shortcut, and waits until its command dock has the keyboard.
func (a *alcove) anotherWindow(from *window) *window {
	a.t.Helper()
	known, ports := from.windows(), a.chromePorts()
	from.press("ctrl+n")
	w := a.chromeAt(from.desktop, func() []string {
		return slices.DeleteFunc(a.chromePorts(), func(file string) bool { return slices.Contains(ports, file) })
	})
	w.await(`document.hasFocus() && document.activeElement.role`, "combobox")
	w.id = slices.DeleteFunc(w.windows(), func(id string) bool { return slices.Contains(known, id) })[0]
	return w
}

func TestASecondWindowHasASpaceAndATabOfItsOwn(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "i3", 1)
	s := newSite(t)
	one, two, three, work := s.probe("one"), s.probe("two"), s.probe("three"), s.probe("work")
	first := a.startWindow(d, one.URL)
	first.awaitTyping(one)
	a.open(three.URL, "Personal")
	first.awaitTyping(three)
	three.eval(`window.kept = "yes"`)

	second := a.anotherWindow(first)
	second.write(two.URL + "\n")
	second.awaitTyping(two)
	first.awaitPage(three)
	if origin := second.eval("origin"); origin != first.eval("origin") {
		t.Errorf("the second chrome is at %s, which the agent's gate does not know", origin)
	}

	second.press("ctrl+1") // until now, it has shared a pane with the first window's tab
	second.awaitTyping(one)
	first.awaitPage(three)
	first.picture("windows")
	first.mouse(first.inPage(three, "field"), "click", "1")
	a.awaitDeck("one three* two")
	first.awaitTyping(three)
	second.awaitPage(one)

	first.press("ctrl+1")
	first.awaitTyping(one)
	second.awaitText(labelled("Page problem"), "in another window")
	first.press("ctrl+2")
	first.awaitTyping(three)
	second.awaitPage(one)

	first.click(".import-offer")
	first.awaitText(labelled("Import"), "Choose a file")
	second.mouse(second.inPage(one, "field"), "click", "1")
	a.awaitDeck("one* three two")
	marks := filepath.Join(a.disk, "marks.html")
	rig.Check(t, os.WriteFile(marks, []byte(`<DT><A HREF="https://a.test/">From a file</A>`), 0o600))
	first.answerChooser(marks) // which leaves the other window at the front
	first.awaitText(labelled("Import"), "Added 1 bookmark")
	second.await(element(".import-offer"), "null")
	first.click(".dialog-actions button")
	a.awaitDeck("one three* two")

	a.run("tab", "hibernate", a.tabs()[0].ID)
	second.await(element("[data-stage]")+".dataset.stage", "empty")
	if state := a.tabs()[0].State; state != "hibernated" {
		t.Errorf("the tab that the other window showed is %s", state)
	}

	second.click(".rail " + labelled("Work"))
	second.await(element(".deck-head h1")+".textContent", "Work")
	second.goTo("ctrl+t", work.URL)
	second.awaitTyping(work)
	first.await(element(".deck-head h1")+".textContent", "Personal")
	first.awaitPage(three)
	three.await("window.kept", "yes")

	first.click(labelled("Close window"))
	rig.Becomes(t, "windows", 1, func() int { return len(d.windows()) })
	second.awaitTyping(work)
	second.press("alt+1")
	second.awaitTyping(three)
	second.press("ctrl+shift+w")
	rig.Check(t, a.reap())
}

func TestAPrivateSpaceShowsInOneWindowAndOutlivesIt(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "i3", 1)
	p := newSite(t).probe("secret")
	first := a.startWindow(d, "--private", p.URL)
	first.awaitTyping(p)
	p.eval(`window.kept = "yes"`)
	second := a.anotherWindow(first)
	second.await(element(".deck-head h1")+".textContent", "Personal")
	second.press("Escape", "alt+3")
	second.awaitTyping(p)
	first.awaitText(labelled("Page problem"), "in another window")
	second.press("ctrl+shift+w")
	first.awaitTyping(p)
	p.await("window.kept", "yes")
}
