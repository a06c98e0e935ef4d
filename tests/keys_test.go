package tests

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"alcove/tests/rig"
)

func TestTheShortcutsThatPeopleKnowWork(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	one, two, three := s.probe("one"), s.probe("two"), s.probe("three")
	w := a.startWindow(d)
	for _, space := range []struct{ key, name string }{{"alt+1", "Personal"}, {"ctrl+shift+n", "Private"}} {
		awaitTabs := func(tabs ...string) {
			t.Helper()
			for i := range tabs {
				tabs[i] = space.name + " " + tabs[i]
			}
			a.awaitTabs(tabs...)
		}
		w.press(space.key)
		w.goTo("ctrl+t", one.URL)
		w.goTo("ctrl+t", two.URL)
		awaitTabs("background one", "active two")
		w.awaitTyping(two)

		w.press("ctrl+Tab")
		awaitTabs("active one", "background two")
		w.awaitTyping(one)
		w.press("ctrl+shift+Tab")
		w.goTo("ctrl+l", three.URL)
		awaitTabs("background one", "active three")
		w.press("alt+Left")
		awaitTabs("background one", "active two")
		w.press("alt+Right")
		awaitTabs("background one", "active three")

		three.await(`window.loadedOnce = true`, "true")
		w.press("ctrl+r")
		three.await("window.loadedOnce", "undefined")

		w.press("ctrl+w")
		awaitTabs("active one")
		w.awaitTyping(one)
		w.press("ctrl+shift+t")
		awaitTabs("background one", "active three")
		w.awaitTyping(three)
		w.press("ctrl+w", "ctrl+w")
		awaitTabs()
		w.awaitText("[data-stage]", space.name)
	}
}

func TestSwitchingSpaceMovesTheKeyboardAndRestsTheHiddenPage(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	personal, work := s.probe("personal"), s.probe("work")
	w := a.startWindow(d, personal.URL)
	a.open(work.URL, "Work")
	w.awaitTyping(personal)
	w.press("alt+Next")
	w.awaitTyping(work)
	personal.await("document.visibilityState", "hidden")
	w.press("alt+1")
	w.write(" again")
	personal.await("field.value", "ok again")
}

func TestShortcutsAndTypingWorkInAnyLayout(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	d.run("setxkbmap", "-layout", "ru,us")
	p := newSite(t).probe("main")
	w := a.startWindow(d, p.URL)
	p.await("document.hasFocus()", "true")
	const keyA, keyT, control = "38", "28", "37" // by position, as a keyboard sends them
	w.press(keyA)
	p.await("field.value", "ф")
	w.press(control+"+"+keyT, keyA)
	w.await("document.activeElement.value", "ф")

	const keyW, codeA, codeP, ctrl, alt, shift = "25", 38, 33, 37, 64, 50
	for _, switching := range []struct {
		option, opens      string
		first, second, key byte
	}{
		{"grp:alt_shift_toggle", "Search tabs", alt, shift, codeA},
		{"grp:alt_shift_toggle", "Search tabs", shift, alt, codeA},
		{"grp:ctrl_shift_toggle", "Command dock", ctrl, shift, codeP},
	} {
		w.press("Escape")
		d.run("setxkbmap", "-layout", "ru,us", "-option", "", "-option", switching.option)
		d.pressTogether(switching.first, switching.second, switching.key)
		w.await(element(labelled(switching.opens)+" input")+" === document.activeElement", "true")
		for range 2 {
			d.pressTogether(codeA)
			d.pressTogether(switching.first, switching.second) // by themselves, they still switch
		}
		w.await(`document.activeElement.value.replace(">", "")`, "фa")
	}

	w.press("Escape")
	d.run("setxkbmap", "-layout", "ru", "-option", "")
	w.press(control+"+"+keyT, keyA)
	w.await("document.activeElement.value", "ф")
	w.press("Escape")
	d.run("setxkbmap", "-layout", "il") // which has an apostrophe there
	w.press(control + "+" + keyW)
	a.awaitTabs()
}

func TestTabWalksFromThePageToTheChromeAndBack(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	p := newSite(t).probe("main")
	w := a.startWindow(d, p.URL)
	inChrome := `document.hasFocus() && document.activeElement.matches(":focus-visible")`
	for range 3 {
		w.awaitTyping(p)
		w.press("Tab")
		p.await("document.activeElement.id", "list")
		p.eval("last.focus()")
		w.press("Tab")
		w.await(inChrome, "true")
		w.press("shift+Tab")

		w.awaitTyping(p)
		w.press("shift+Tab")
		w.await(inChrome, "true")
		w.press("Escape")
	}
}

func TestAPoliteKeyIsThePagesIfItWantsItAndElseAlcoves(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	p := newSite(t).probe("main")
	w := a.startWindow(d, p.URL)
	w.awaitTyping(p)
	w.press("ctrl+k")
	w.await(`document.hasFocus() && document.activeElement.role`, "combobox")
	w.press("Escape")

	w.awaitTyping(p)
	p.eval(`onkeydown = e => { if (e.ctrlKey && e.key == "k") { e.preventDefault(); field.value = "taken" } }`)
	w.press("ctrl+k")
	w.write("!")
	p.await("field.value", "taken!")

	// As in a document editor, the keys go to a frame, which stops them all and uses one.
	p.eval(`(frame => {
		frame.contentDocument.body.innerHTML = "<input>";
		frame.contentDocument.body.onkeydown = e => { e.stopPropagation(); if (e.key == "d") e.preventDefault(), field.value = "filled down" };
		(window.inner = frame.contentDocument.querySelector("input")).focus();
	})(document.body.appendChild(document.createElement("iframe")))`)
	w.press("ctrl+d", "x")
	p.await("[field.value, inner.value].join()", "filled down,x")
	w.press("ctrl+h")
	w.awaitText("[role=dialog]", "History")
	a.awaitTabs("Personal active main") // and not Chromium's own history
}

func TestABlankTabDoesNotTypeIntoTheHiddenAddressBar(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	p, next := s.probe("main"), s.probe("next")
	w := a.startWindow(d, p.URL)
	w.awaitTyping(p)
	a.open("about:blank", "Personal")
	w.awaitText(labelled("Tabs"), "about:blank")
	w.write(s.URL + "/titled?title=Unseen\n")
	w.goTo("ctrl+l", next.URL)
	w.awaitTyping(next)
	if entries := next.eval("history.length"); entries != "2" {
		t.Errorf("the tab has %s history entries: the typing went somewhere", entries)
	}
}

// visibleChords do something that the person can see, so the keyboard may rightly leave the page.
const visibleChords = ` ctrl+d ctrl+e ctrl+f ctrl+g ctrl+h ctrl+j ctrl+k ctrl+l ctrl+n ctrl+o ctrl+p ctrl+r ctrl+s ctrl+t ctrl+u ctrl+w
 ctrl+shift+c ctrl+shift+e ctrl+shift+g ctrl+shift+i ctrl+shift+j ctrl+shift+l ctrl+shift+n ctrl+shift+o ctrl+shift+p ctrl+shift+q ctrl+shift+r ctrl+shift+u ctrl+shift+w
 alt+shift+a alt+shift+n alt+shift+p alt+shift+t
 alt+a alt+d ctrl+alt+a ctrl+alt+i ctrl+alt+p F1 F3 F5 F6 F7 F11 F12 shift+F3 shift+F5 shift+F10 ctrl+F4 ctrl+F5 alt+F4 `

func TestNoChordLosesTheKeyboard(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "i3", 1) // whose test configuration binds no key
	p := newSite(t).probe("main")
	w := a.startWindow(d, p.URL)
	w.awaitTyping(p)

	chords := []string{"Alt_L", "Alt_R", "Super_L", "alt+Home", "XF86HomePage", "XF86Search", "ctrl+shift+Next", "ctrl+shift+Prior"}
	for _, modifiers := range []string{"ctrl+", "ctrl+shift+", "alt+", "alt+shift+", "ctrl+alt+"} {
		for letter := 'a'; letter <= 'z'; letter++ {
			chords = append(chords, modifiers+string(letter))
		}
	}
	for _, modifiers := range []string{"", "shift+", "ctrl+"} {
		for n := 1; n <= 12; n++ {
			chords = append(chords, fmt.Sprint(modifiers, "F", n))
		}
	}
	for _, chord := range chords {
		if strings.Contains(strings.ReplaceAll(visibleChords, "\n", " "), " "+chord+" ") {
			continue
		}
		// Chromium acts on a chord once the page has declined it, so one key may still slip in.
		p.eval(`field.value = ""`)
		w.press(chord)
		for _, key := range []string{"1", "2"} {
			w.press(key)
			rig.Becomes(t, "typing after "+chord, "true", func() string {
				return p.tryEval(`field.value.endsWith("`+key+`") && document.hasFocus()`, time.Second)
			})
		}
	}
	if tabs := a.tabs(); len(tabs) != 1 {
		t.Errorf("the tabs are now %+v", tabs)
	}
	w.awaitPage(p)
}
