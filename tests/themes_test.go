package tests

import (
	"testing"

	"alcove/tests/model"
)

func TestTheChromePassesAxeInBothThemes(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	a.withModel(model.Navigate(s.URL+"/account"), model.Answer("It is **done**: see [the page]("+s.URL+") and `this`."))
	w := a.startWindow(d, s.URL+"/titled?title=One")
	w.press("alt+a")
	w.write("Look at " + s.URL + "\n")
	w.awaitText(labelled("Conversation"), "It is done")
	for _, theme := range []string{"dark", "light"} {
		a.writeSettings("[appearance]\ntheme = '" + theme + "'\n[keys]\n'space.options-form' = ['F2']\n'space.new-form' = ['F4']")
		for key, label := range map[string]string{
			"ctrl+comma": "Settings", "F2": "Space options", "F4": "New Space", "F1": "Keyboard shortcuts", "ctrl+shift+p": "Command dock",
		} {
			w.press(key)
			w.await(element("[data-overlay]"+labelled(label))+" !== null && document.documentElement.dataset.theme", theme)
			w.checkPopoverIsAccessible()
			w.press("Escape")
			w.await(element("[data-overlay]"), "null")
		}
		w.passesAxe()
	}
}
