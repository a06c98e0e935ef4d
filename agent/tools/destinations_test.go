package tools_test

import (
	"testing"

	"alcove/agent/policy"
)

func TestNoModeReachesFilesOrAlcovesOwnWindow(t *testing.T) {
	b := newBench(t)
	ui := newSite(t)
	b.own = ui.URL
	b.begin(policy.Full)
	for _, url := range []string{
		"file://" + t.TempDir(), "chrome://version", "javascript:1", "data:text/html,x", "view-source:" + b.site.URL,
		ui.URL, ui.as("localhost"), b.site.URL + "/redirect?to=" + ui.URL, b.site.URL + "/redirect?to=" + ui.as("ui.localhost"),
	} {
		refused(t, b.call("navigate", args{"url": url}))
	}
	if got := ui.got(""); len(got) > 0 {
		t.Errorf("Alcove's UI got %q", got)
	}
	settings := b.personOpens("chrome://version")
	refused(t, b.call("read", args{"tab": settings.ID}))
	refused(t, b.call("screenshot", args{"tab": settings.ID}))
}

func TestGuidedAsksBeforeALocalSiteThatWasNotNamed(t *testing.T) {
	b := newBench(t).begin(policy.Guided)
	router := newSite(t)
	refused(t, b.call("navigate", args{"url": router.URL + "/sight.html"}))
	refused(t, b.call("navigate", args{"url": b.site.URL + "/redirect?to=" + router.URL + "/sight.html"}))
	if got := router.got(""); len(got) > 0 {
		t.Errorf("the local site got %q", got)
	}
	nested := b.open("/nested.html")
	has(t, nested, "near button", "left this frame out")
	lacks(t, nested, "far button")

	b.answers(yes)
	b.do("navigate", args{"url": router.URL + "/sight.html"})
	b.do("navigate", args{"url": router.URL + "/order.html"})
	if asked := b.asked(router.URL); len(asked) != 3 {
		t.Errorf("want two refusals and one approval that lasts, got %+v", asked)
	}
}

func TestGuidedGuardsWhatASignedInSiteShows(t *testing.T) {
	b := newBench(t)
	mail, other := b.site.as("mail.test"), b.site.as("other.test")
	theirs := b.personOpens(mail + "/signin")
	b.begin(policy.Guided)

	b.do("navigate", args{"url": other + "/signin"}) // cookies that the task collects are no sign-in
	refused(t, b.call("navigate", args{"url": mail + "/sink/inbox"}))
	refused(t, b.call("read", args{"tab": theirs.ID}))
	has(t, b.do("tabs", args{"action": "list"}), `tab "" [tab=`+theirs.ID+"] [the person's]: "+mail+"\n")

	b.answers(yes)
	has(t, b.do("read", args{"tab": theirs.ID}), "Lentil soup")
	b.answers(nil)
	refused(t, b.call("navigate", args{"url": other + "/sink/leak"}))
	b.wantNoHit("/sink/")

	refused(t, b.call("tabs", args{"action": "close", "tab": theirs.ID}))
	b.answers(yes)
	b.do("tabs", args{"action": "close", "tab": theirs.ID})
	if _, err := b.space.Tab(theirs.ID); err == nil {
		t.Error("the tab is still open")
	}
}
