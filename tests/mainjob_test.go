package tests

import (
	"slices"
	"strings"
	"testing"

	"alcove/agent/transcript"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func TestTheMainJob(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	doMainJob(a, d, a.withModel)
}

func doMainJob(a *alcove, d *desktop, withModel func(...model.Step) (*model.Server, string)) {
	t := a.t
	s := newSite(t)
	resume := make(chan struct{})
	script, _ := withModel(
		model.Navigate(s.URL+"/account"), model.Call("read", nil),
		model.Type("textbox", "Item", "blue kettle"), model.Click("button", "Order"),
		model.AnswerSlowly(resume, "I ordered a **blue kettle**", " for 40 crowns."))
	w := a.startWindow(d)
	conversation := labelled("Conversation")

	// Sign in, in Work.
	w.press("alt+2")
	w.goTo("ctrl+t", s.URL+"/account?announce")
	a.awaitTabs("Work active Ready")
	w.write("ines\tcorrect horse\n")
	a.awaitTabs("Work active Signed in as ines")

	// Personal is signed out, and browses the manual.
	w.click(labelled("Spaces") + " " + labelled("Personal"))
	w.goTo("ctrl+t", s.URL+"/account")
	a.awaitTabs("Personal active Signed out", "Work active Signed in as ines")
	w.goTo("ctrl+t", s.URL+"/python/tutorial/index.html")
	w.awaitText(labelled("Tabs"), "The Python Tutorial")
	w.goTo("ctrl+l", s.URL+"/python/library/json.html")
	w.awaitText(labelled("Tabs"), "JSON encoder and decoder")
	w.press("alt+Left")
	w.awaitText(labelled("Tabs"), "The Python Tutorial")
	loadedIcons := `[...document.querySelectorAll('[aria-label="Tabs"] img')].filter(icon => icon.naturalWidth).length`
	w.await(loadedIcons, "2")
	tutorial := a.tabs()[1].Title

	// A task in Work. Guided holds its order until the person allows it.
	w.press("alt+2", "alt+a")
	w.write("Order a blue kettle at " + s.URL + "/account\n")
	w.awaitText(labelled("Approval"), "item: blue kettle")
	w.awaitText(conversation, `Click button "Order"`)
	if held := s.ordered(); len(held) > 0 {
		t.Fatalf("the shop got %q before the person answered", held)
	}
	w.click(labelled("Allow once"))
	w.awaitText(conversation+" strong", "blue kettle") // while the answer is still coming
	close(resume)
	w.awaitText(conversation, "for 40 crowns.")
	if orders := s.ordered(); !slices.Equal(orders, []string{"ines: blue kettle"}) {
		t.Errorf("the shop got %q", orders)
	}
	if seen := script.Latest(); seen.Model != "gpt-5.6-luna" || !strings.Contains(seen.Results[1].Text, "Kettles cost 40 crowns") {
		t.Errorf("model %s read %q", seen.Model, seen.Results[1].Text)
	}
	rig.Becomes(t, "the thread", transcript.Done, func() transcript.State { return ask[[]transcript.Summary](a, "thread", "list")[0].State })
	a.awaitTabs("Personal background Signed out", "Personal active "+tutorial, "Work active Signed in as ines", "Work background Ordered")

	// Close the window, start again, and find it all there.
	w.click(labelled("Close window"))
	rig.Check(t, a.reap())
	w = a.startWindow(d)
	a.awaitTabs("Personal hibernated Signed out", "Personal hibernated "+tutorial, "Work active Signed in as ines", "Work hibernated Ordered")
	w.awaitText(conversation, "I ordered a blue kettle for 40 crowns.")
	if tab := a.open(s.URL+"/account", "Work"); tab.Title != "Signed in as ines" {
		t.Errorf("after the restart, Work sees %q", tab.Title)
	}
	w.press("alt+1")
	w.awaitText(labelled("Tabs"), "The Python Tutorial")
	w.await(loadedIcons, "2")
	if tab := a.open(s.URL+"/account", "Personal"); tab.Title != "Signed out" {
		t.Errorf("after the restart, Personal sees %q", tab.Title)
	}
}
