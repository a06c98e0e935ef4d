package tests

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"alcove/shell/api"
	"alcove/tests/model"
	"alcove/tests/rig"
)

// unruly is a page of a site of its own, which commits a fault once it has loaded.
func (s *site) unruly(fault string) string {
	return strings.Replace(s.URL, "127.0.0.1", fault+".test", 1) + "/unruly.html?" + fault
}

func (a *alcove) awaitTab(what string, holds func(api.Tab) bool) (tab api.Tab) {
	a.t.Helper()
	rig.Becomes(a.t, "among the tabs", what, func() string {
		tabs := query[[]api.Tab](a, "tab.list", nil)
		if i := slices.IndexFunc(tabs, holds); i >= 0 {
			tab = tabs[i]
			return what
		}
		return fmt.Sprintf("%d tabs: %.2000s", len(tabs), fmt.Sprintf("%+v", tabs))
	})
	return tab
}

func (a *alcove) openUnruly(s *site, fault string) api.Tab {
	a.t.Helper()
	opened := query[api.Tab](a, "tab.open", model.Args{"url": s.unruly(fault)})
	return a.awaitTab("the page is unruly", func(t api.Tab) bool { return t.ID == opened.ID && strings.HasPrefix(t.Title, "Unruly") })
}

func TestSoakAPageThatHangsOrFloodsHoldsUpNothingElse(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	d.run("xset", "r", "off")
	s := newSite(t)
	// Chromium blocks pop-ups that no click asked for, until the person allows them.
	rig.Write(t, filepath.Join(a.folderOf("Personal"), "profile", "Default", "Preferences"), `{"profile":{"default_content_setting_values":{"popups":1}}}`)
	a.quit()
	w := a.startWindow(d, s.URL+"/titled?title=Quiet")
	a.awaitTitle("Quiet")
	base := a.holdings()
	for round := range *soakRounds {
		for _, fault := range []string{"hang", "dialogs", "titles"} {
			t.Log(fault)
			unruly, other := a.openUnruly(s, fault), fmt.Sprint("Beside-", fault, round)
			if fault == "dialogs" {
				d.press("Return", "Return", "Return")
			}
			w.enter("ctrl+t", s.URL+"/titled?title="+other)
			a.awaitTitle(other)
			w.awaitText("body", other)
			d.press("ctrl+w")
			a.awaitTab("the unruly page is on show", func(t api.Tab) bool { return t.ID == unruly.ID && t.State == "active" })
			d.press("ctrl+w")
			a.awaitTabs("Personal active Quiet")
			a.awaitFlat(base)
		}

		opener := a.openUnruly(s, "popups")
		stopped := a.awaitTab("the flood is stopped", func(t api.Tab) bool { return t.ID == opener.ID && t.State == "crashed" })
		wantWords(t, stopped.Error, "pop-ups")
		w.awaitText("body", "more than 30 pop-ups")
		tabs := query[[]api.Tab](a, "tab.list", nil)
		if len(tabs) != 2+30 {
			t.Errorf("there are %d tabs", len(tabs))
		}
		a.do("tab.close-others", api.TabRef{Tab: tabs[0].ID})
		a.awaitFlat(base)
	}
	if *soakRounds > 1 { // it waits out two time limits
		a.signal(syscall.SIGSTOP, "--remote-debugging-pipe", "!--type=", "!--app=")
		a.open(s.URL+"/titled?title=Unfrozen", "Work")
		a.run("space", "hibernate", "Personal")
		a.do("tab.activate", api.TabRef{Tab: a.tabs()[0].ID})
		a.awaitTitle("Quiet")
	}
	a.openUnruly(s, "hang") // nor does it keep Alcove from ending
}
