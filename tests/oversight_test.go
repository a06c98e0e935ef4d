package tests

import (
	"slices"
	"strings"
	"testing"

	"alcove/shell/api"
	"alcove/tests/model"
)

const scopeLine = `[aria-description="Scope"]`

func TestThePersonScopesApprovesWatchesAndStopsATaskInTheDock(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	shop, order := s.URL+"/beacon", model.Click("button", "Order")
	script, _ := a.withModel(model.Navigate("http://elsewhere.test/"), model.Navigate(shop), order, order, model.Navigate(s.URL+"/wall"), model.Click("button", "Sign in"))
	w := a.startWindow(d)

	w.press("alt+a")
	w.awaitText(labelled("What the model gets"), "sends its provider")
	w.write("/deny download\n")
	w.awaitText(scopeLine, "no download")
	w.click(labelled("Scope") + " " + labelled("vault"))
	w.awaitText(scopeLine, "no vault")
	w.click(labelled("Message"))
	w.write("/scope only " + s.URL)
	w.press("shift+Return")
	w.write("Order twice\n")

	w.awaitText(labelled("Approval"), `Click button "Order"`)
	w.awaitText(labelled("Approval"), "item: by beacon")
	w.await(element(labelled("What the model gets")), "null")
	w.await(element("[data-in-use]")+".innerText", "Beacon")
	w.click(labelled("Allow this address"))
	w.awaitText(labelled("Approval"), "/session") // the second order was not asked about, and another address is
	if orders := s.ordered(); len(orders) != 2 {
		t.Errorf("the shop got %q", orders)
	}
	if seen := script.Latest(); strings.Contains(seen.Body, "/deny") || strings.Contains(seen.Body, "/scope") ||
		!strings.Contains(seen.Results[0].Text, "outside this task's scope") {
		t.Errorf("the model got %+v and %q", seen.Messages, seen.Results[0].Text)
	}

	w.click(labelled("Watch"))
	w.await(element("[data-in-use][data-current]")+" !== null", "true")
	w.mouse(w.box("[data-stage]").centre(), "click", "1") // the key works from a page too
	w.press("ctrl+alt+s")
	w.await(element("[data-thread-state]")+".dataset.threadState", "stopped")
	w.await(element(labelled("Approval")), "null")
	w.click(`[data-tool="click"]`)
	w.awaitText(labelled("Conversation"), "You approved it")
	if tabs := a.tabs(); slices.ContainsFunc(tabs, func(tab api.Tab) bool { return tab.Title == "Signed out" }) {
		t.Errorf("the held form was sent: %+v", tabs)
	}
}

func TestAnMCPClientIsShownInTheDockAndOnlyThereLetGoOnAfterAStop(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	w := a.startWindow(d)
	w.press("alt+a")
	c := a.mcp("--headless", "--allow", s.URL)
	c.navigate(s.URL + "/beacon")
	w.click("[data-activity]")
	w.awaitText(labelled("Conversation"), "/beacon")

	w.click(scopeLine)
	w.click(labelled("Scope") + " " + labelled("click"))
	w.awaitText(scopeLine, "no click")
	c.fails("outside this task's scope", "click", model.Args{"ref": c.ref("button", "Order")})

	if stopped := ask[api.Stopped](a, "agent", "stop"); stopped.Stopped != 1 {
		t.Errorf("got %+v", stopped)
	}
	c.fails("stopped every agent", "snapshot", nil)
	a.run("space", "delete", "Agent", "--yes") // a new visit is no way out
	c.fails("tabs and their refs are gone", "snapshot", nil)
	c.fails("stopped every agent", "snapshot", nil)
	w.click("[data-activity]")
	w.awaitText(scopeLine, "no click")
	w.click(labelled("Resume"))
	w.await(element(labelled("Pause"))+" !== null", "true")
	wantWords(t, c.navigate(s.URL+"/beacon"), "Order")
	c.leave()
	w.await(element(labelled("Task controls")), "null")
}

func TestAClosedSpaceLetsNoAgentInAndTheFirstTaskSaysWhatIsSent(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	a.withModel(model.Answer("one"), model.Answer("two"))
	a.start("--headless")
	first, second := a.try("task", "--prompt", "Look"), a.try("task", "--prompt", "Look")
	if !strings.Contains(first.stderr, "sends its provider") || strings.Contains(second.stderr, "provider") {
		t.Errorf("the first task said %q, and the second %q", first.stderr, second.stderr)
	}
	a.run("space", "options", "Work", "--agents", "closed")
	a.refuses(2, []string{"closed to agents"}, "task", "--space", "Work", "--prompt", "Look")
	a.refuses(4, []string{"only in the agent dock"}, "task", "--prompt", "/deny send\nLook")
}
