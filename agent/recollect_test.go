package agent_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent"
	"alcove/agent/goals"
	"alcove/agent/memory"
	"alcove/agent/policy"
	"alcove/origin"
	"alcove/spaces"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func (f *fixture) recalled(space *spaces.Space, scope policy.Scope, query string) string {
	f.t.Helper()
	request := agent.Request{Space: space, Prompt: "Remember", Mode: policy.Full, Scope: &scope}
	f.finish(f.start(request, model.Call("memory_search", model.Args{"query": query}), model.Answer("Well.")))
	return f.model.Latest().Last()
}

func TestMemorySearchRecallsOnlyWhatIsInScopeAndNotDeleted(t *testing.T) {
	const nothing = "Nothing that this task may read"
	f := newFixture(t, model.Ready)
	personal, err := f.spaces.Find("Personal")
	rig.Check(t, err)
	first := f.finish(f.start(agent.Request{Space: f.work, Prompt: "Price marmalade at " + f.shop}, model.Navigate(f.shop), model.Answer("Dear."))).ID

	if heard := f.recalled(f.work, policy.Scope{}, "marmalade"); !strings.Contains(heard, first+": what the person wrote") || !strings.Contains(heard, "Price marmalade") {
		t.Errorf("the person's words: %q", heard)
	}
	fenced := regexp.MustCompile(`a page's words\n<page-text-\w+>\n` + f.shop + `[^<]*Kettles cost 40[^<]*</page-text-\w+>`)
	if heard := f.recalled(personal, policy.Scope{Spaces: []string{f.work.Info().ID}}, "kettles"); !fenced.MatchString(heard) {
		t.Errorf("a page's words, from a Space in scope: %q", heard)
	}
	if heard := f.recalled(personal, policy.Scope{}, "kettles"); !strings.Contains(heard, nothing) {
		t.Errorf("from a Space out of scope: %q", heard)
	}
	elsewhere, err := policy.Leave{}.After("/scope only elsewhere.test", policy.Surroundings{})
	rig.Check(t, err)
	if heard := f.recalled(f.work, elsewhere.Scope, "kettles"); !strings.Contains(heard, nothing) {
		t.Errorf("from a site out of scope: %q", heard)
	}
	rig.Check(t, f.Delete(t.Context(), first))
	if heard := f.recalled(f.work, policy.Scope{}, "kettles"); !strings.Contains(heard, nothing) {
		t.Errorf("from a deleted thread: %q", heard)
	}
	f.wantNotOnDisk("Price marmalade")
}

func TestAGoalsTurnsAreRememberedUntilItIsDeleted(t *testing.T) {
	f := newFixture(t, model.Ready)
	id := f.pursue("Buy quinces at "+f.shop, goals.Plan{Every: new("1d")}, model.Navigate(f.shop), model.Answer("Looked."), model.Answer("木梨は売り切れです"))
	f.awaitGoal(id, "sleeping for 24h0m0s")
	f.clock.Pass(24 * time.Hour)
	f.awaitGoal(id, "sleeping for 24h0m0s")
	if heard := f.recalled(f.work, policy.Scope{Sites: policy.List{Only: true}}, "売り切れ"); strings.Contains(heard, "木梨") {
		t.Errorf("an answer from an earlier turn's reading left its scope: %q", heard)
	}
	if heard := f.recalled(f.work, policy.Scope{}, "売り切れ"); !strings.Contains(heard, "木梨") {
		t.Errorf("got %q", heard)
	}
	rig.Check(t, f.Goals().Delete(t.Context(), id))
	if hits, err := f.Search(t.Context(), f.work, "木梨", 10); err != nil || len(hits) > 0 {
		t.Errorf("got %+v, %v", hits, err)
	}
	f.wantNotOnDisk("quinces", "木梨は")
}

func TestAPageIsRecalledByTheSpaceAndSignInThatItWasReadWith(t *testing.T) {
	f := newFixture(t, model.Ready)
	personal, err := f.spaces.Find("Personal")
	rig.Check(t, err)
	shop, err := origin.Parse(f.shop)
	rig.Check(t, err)
	browser, err := f.work.Browser(t.Context())
	rig.Check(t, err)
	root := browser.Conn.Root().With(t.Context())
	rig.Check(t, proto.StorageSetCookies{BrowserContextID: browser.Context, Cookies: []*proto.NetworkCookieParam{{Name: "id", Value: "1", URL: f.shop}}}.Call(root))
	both := policy.Scope{Spaces: []string{f.work.Info().ID}}
	f.finish(f.start(agent.Request{Space: personal, Prompt: "Price it", Mode: policy.Full, Scope: &both},
		model.Call("tabs", model.Args{"action": "new", "space": "Work", "url": f.shop}), model.Answer("Dear.")))
	rig.Check(t, proto.StorageClearCookies{BrowserContextID: browser.Context}.Call(root))
	found := func() bool { return strings.Contains(f.recalled(personal, both, "kettles"), "Kettles cost") }
	closeToAgents := func(closed bool) {
		rig.Check(t, f.spaces.Edit(t.Context(), f.work, func(info *spaces.Info) { info.ClosedToAgents = closed }))
	}

	var seen policy.Sites
	f.finish(f.start(agent.Request{Space: personal, Prompt: "Remember", Mode: policy.Full, Scope: &both},
		model.Call("memory_search", model.Args{"query": "kettles"}), func(r model.Request) model.Reply {
			seen = f.Activities()[0].Facts.Seen
			return model.Answer("Well.")(r)
		}))
	if !seen.Has(policy.SiteOf(shop)) {
		t.Errorf("it counts %q as read while signed in, after %q", seen, f.model.Latest().Last())
	}
	if closeToAgents(true); found() {
		t.Error("it was recalled from a Space that is closed to agents")
	}
	closeToAgents(false)
	if rig.Check(t, f.ForgetSite(t.Context(), f.work, shop)); found() {
		t.Error("it was recalled after its site was forgotten")
	}
}

func TestATurnThatACrashKeptFromTheArchiveGetsThereBeforeItIsClearedAway(t *testing.T) {
	f := newFixture(t, model.Ready)
	id := f.pursue("Count", goals.Plan{Every: new("1d")}, model.Answer("Quinces are in."))
	first := f.awaitGoal(id, "sleeping for 24h0m0s").Thread
	archive, err := memory.Open(t.Context(), f.work.DB())
	rig.Check(t, err)
	rig.Check(t, archive.Clear(t.Context()))
	for range 20 {
		f.model.Then(model.Answer("No news."))
		f.clock.Pass(24 * time.Hour)
		f.awaitGoal(id, "sleeping for 24h0m0s")
	}
	_, gone := f.Thread(first)
	if hits, err := f.Search(t.Context(), f.work, "quinces", 10); gone == nil || len(hits) != 1 {
		t.Errorf("got %+v, %v, %v", hits, err, gone)
	}
}
