package agent_test

import (
	"regexp"
	"strings"
	"testing"

	"alcove/agent"
	"alcove/agent/goals"
	"alcove/agent/policy"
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
	id := f.pursue("Buy quinces", goals.Plan{Every: new("1d")}, model.Answer("木梨は売り切れです"))
	f.awaitGoal(id, "sleeping for 24h0m0s")
	if heard := f.recalled(f.work, policy.Scope{}, "売り切れ"); !strings.Contains(heard, "木梨") {
		t.Errorf("got %q", heard)
	}
	rig.Check(t, f.Goals().Delete(t.Context(), id))
	if hits, err := f.Search(t.Context(), f.work, "木梨", 10); err != nil || len(hits) > 0 {
		t.Errorf("got %+v, %v", hits, err)
	}
	f.wantNotOnDisk("quinces", "木梨は")
}
