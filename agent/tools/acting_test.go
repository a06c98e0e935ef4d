package tools_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/spaces"
	"alcove/tests/rig"
)

func TestRealInputReachesShadowRootsAndFrames(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.open("/nested.html")
	rig.Check(t, b.click("Shadow button").Err)
	b.awaitHit("/saw/shadow")
	for _, frame := range []string{"far", "near"} {
		b.do("type", args{"ref": b.ref("textbox", frame+" field"), "text": "in-" + frame})
		rig.Check(t, b.click(frame+" button").Err)
		b.awaitHit("/saw/in-" + frame)
	}
	b.wantNoHit("forged")
}

func TestCoveredDisabledAndStaleElementsGetNoInput(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	has(t, b.open("/obstacles.html"), "[disabled]")
	has(t, b.click("Change").Text, `+ button "Delete"`, `- button "Archive"`)
	for button, why := range map[string]string{
		"Disabled": "disabled", "Covered": `covered by dialog "Cookies"`, "Archive": `is now button "Delete"`,
		"Removed": "no longer on the page", "Faded": "not visible",
	} {
		has(t, b.click(button).Text, "Failed: ", why)
	}
	has(t, b.call("type", args{"ref": b.ref("textbox", "Fixed"), "text": "x"}).Text, "read-only")

	old := b.ref("button", "Change")
	b.do("navigate", args{"go": "reload"})
	has(t, b.call("click", args{"ref": old}).Text, "Failed: ")
	b.wantNoHit("/saw/trap")
}

func TestTypingSaysWhatEachKindOfFieldHolds(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.open("/fields.html")
	for _, c := range []struct {
		role, name, text string
		appends          bool
		want             string
	}{
		{"textbox", "Short", "ABCDEFG", false, `the field holds "ABCD"`},
		{"textbox", "Mail", "shop.example", true, "]: old@shop.example"},
		{"textbox", "Mail", "new@shop.example", false, "]: new@shop.example"},
		{"textbox", "Notes", "!", true, `]: one\ntwo!`},
		{"textbox", "Notes", "", false, `+ textbox "Notes"`},
		{"textbox", "Day", "2031-03-14", false, "]: 2031-03-14"},
		{"textbox", "Day", "tomorrow", false, "ISO"},
		{"combobox", "Country", "Guinea", false, "]: Guinea"},
		{"textbox", "Message", "See you", false, "]: See you"},
	} {
		has(t, b.call("type", args{"ref": b.ref(c.role, c.name), "text": c.text, "append": c.appends}).Text, c.want)
	}
	has(t, b.do("click", args{"ref": b.ref("checkbox", "Gift wrap")}), "[checked]")
	has(t, b.do("type", args{"ref": b.ref("textbox", "Search"), "text": "soup", "submit": true}), "/sight.html?q=soup", "Lentil soup")
	has(t, b.do("navigate", args{"go": "back"}), `tab "Fields"`)
}

func TestAReplyTellsOfDialogsLateAnswersAndNewTabs(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.open("/events.html")
	has(t, b.click("Alert").Text, "Nearly full")
	has(t, b.fails("snapshot", nil), "Nearly full", "Answer it with dialog first")
	has(t, b.do("dialog", args{"accept": true}), `+ text "alerted"`)
	has(t, b.click("Confirm").Text, "Erase all?")
	has(t, b.do("dialog", args{"accept": false}), `+ text "kept"`)
	has(t, b.fails("dialog", args{"accept": true}), "no dialog is open")
	has(t, b.click("Stock").Text, `+ text "37 left"`)
	has(t, b.click("Attach").Text, "asked for a file")

	has(t, b.do("click", args{"ref": b.ref("link", "Recipe")}), "A new tab opened", "/sight.html")
	b.do("tabs", args{"action": "list"})
	has(t, b.do("tabs", args{"action": "select", "tab": b.ref("tab", "Soup")}), "Lentil soup")
	b.do("tabs", args{"action": "close"})
	lacks(t, b.do("tabs", args{"action": "list"}), "Soup")
	has(t, b.do("snapshot", nil), `tab "Events"`)
}

func TestCallsThatComeTogetherOpenOneTab(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	var calls sync.WaitGroup
	for range 3 {
		calls.Go(func() {
			has(t, b.callWith(t.Context(), "navigate", args{"url": b.site.URL + "/sight.html"}).Text, "Lentil soup")
		})
	}
	calls.Wait()
	if tabs := b.space.Tabs(); len(tabs) != 1 {
		t.Errorf("tabs: %+v", tabs)
	}
}

func TestAFrozenPageDoesNotKeepACallFromStoppingAndCanBeLeft(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.open("/events.html")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	arguments := `{"ref":"` + b.ref("button", "Freeze") + `"}`
	ended := make(chan tools.Result)
	go func() { ended <- b.session.Call(ctx, "click", []byte(arguments), func(tools.Summary) {}) }()
	b.awaitHit("/saw/frozen")
	stop()
	if result := <-ended; !errors.Is(result.Err, context.Canceled) {
		t.Errorf("got %s", result.Text)
	}
	has(t, b.show(`<body><script>document.write('Its script ran')</script>`), "Its script ran")
}

func TestACrashedTabIsLoadedAgain(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.open("/sight.html")
	id := b.ref("tab", "Soup")
	session, err := b.space.Session(t.Context(), id)
	rig.Check(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() { _ = session.Call(ctx, "Page.crash", nil, nil) }()
	rig.Becomes(t, "the tab's state", spaces.Crashed, func() spaces.State {
		tab, _ := b.space.Tab(id)
		return tab.State
	})
	has(t, b.do("snapshot", nil), "Lentil soup")
}

func TestThePersonsTabIsReadAsItIsAndActedOnInACopy(t *testing.T) {
	b := newBench(t)
	theirs := b.personOpens(b.site.URL + "/order.html")
	b.begin(policy.Guided).answers(yes)
	b.session.Show(theirs.ID)
	b.do("snapshot", nil)
	if loads := b.site.got("/order.html"); len(loads) != 1 {
		t.Errorf("reading loaded the page again: %q", loads)
	}

	buy := b.ref("button", "Buy")
	has(t, b.do("type", args{"ref": b.ref("textbox", "Name"), "text": "Ines"}), "a copy of it", "]: Ines")
	has(t, b.do("click", args{"ref": buy}), "Thanks")
	b.awaitHit("POST /sink/order name=Ines")

	if untouched := b.do("snapshot", args{"tab": theirs.ID}); strings.Contains(untouched, "Ines") || !strings.Contains(untouched, "Buy") {
		t.Errorf("the person's tab shows:\n%s", untouched)
	}
	if active, _ := b.space.ActiveTab(); active.ID != theirs.ID {
		t.Errorf("the active tab is %+v", active)
	}
}
