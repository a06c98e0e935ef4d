package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"alcove/shell/api"
	"alcove/tests/rig"
)

func TestTheSettingsPageEditsTheFileAndEachChangeHoldsAtOnce(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	a.writeSettings("# mine\n[keywords]\nt = '" + s.URL + "/titled?title=%s'\n")
	w := a.startWindow(d)
	file := func() string {
		content, _ := os.ReadFile(filepath.Join(a.home, "settings.toml"))
		return string(content)
	}
	w.goTo("ctrl+t", "t blue kettle")
	a.awaitTabs("Personal active blue kettle")

	w.press("ctrl+comma")
	w.click(labelled("Light"))
	w.await("getComputedStyle(document.documentElement).colorScheme.includes('light')", "true")
	w.click(labelled("Kagi"))
	w.eval(element(labelled("Find a command")) + ".focus()")
	w.write("close tab\t")
	w.write("ctrl+shift+k\n")
	rig.Until(t, "the file has the key", func() bool { return strings.Contains(file(), "ctrl+shift+k") })
	if found := ask[api.Destination](a, "resolve", "tea"); !strings.HasPrefix(file(), "# mine\n") || found.URL != "https://kagi.com/search?q=tea" {
		t.Errorf("a search goes to %s, with:\n%s", found.URL, file())
	}

	w.press("Escape", "ctrl+w")
	w.goTo("ctrl+t", "t second")
	a.awaitTabs("Personal background blue kettle", "Personal active second")
	w.press("ctrl+shift+k")
	a.awaitTabs("Personal active blue kettle")

	// A broken file is named, and the last good settings go on.
	broken := file() + "\n[search\n"
	a.writeSettings(broken)
	w.press("ctrl+shift+k")
	a.awaitTabs()
	w.awaitText(labelled("Notice"), "settings.toml, line")
	w.press("ctrl+comma")
	w.click(labelled("Dark"))
	w.awaitText(".setting .failure", filepath.Join(a.home, "settings.toml")) // as drawn: with no capital
	w.await(element(labelled("Light"))+".checked", "true")
	if file() != broken {
		t.Errorf("the broken file became:\n%s", file())
	}
}
