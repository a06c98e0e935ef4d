package agent_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"alcove/agent"
	"alcove/agent/goals"
	"alcove/agent/policy"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func (f *fixture) pursue(objective string, plan goals.Plan, script ...model.Step) (id string) {
	f.t.Helper()
	f.model.Then(script...)
	plan.Objective = &objective
	goal, err := f.Goals().Create(f.t.Context(), f.work, goals.Seed{Plan: plan})
	rig.Check(f.t, err)
	return goal.ID
}

// awaitGoal waits for a state, followed by how far off the next wake or look is, if there is one.
func (f *fixture) awaitGoal(id, state string) (goal goals.Goal) {
	f.t.Helper()
	rig.Becomes(f.t, "the Goal", state, func() string {
		goal, _ = f.Goals().Get(id)
		switch {
		case goal.Watch != nil:
			return fmt.Sprint("watching in ", goal.Watch.Next.Sub(f.clock.Now()))
		case goal.Wakes != nil:
			return fmt.Sprint(goal.State, " for ", goal.Wakes.Sub(f.clock.Now()))
		}
		return string(goal.State)
	})
	return goal
}

func TestAWatchAsksTheModelNothingUntilItsPartOfThePageChanges(t *testing.T) {
	f := newFixture(t, model.Ready)
	var mu sync.Mutex
	loads, stock := 0, "sold out"
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		loads++
		w.Header().Set("Cache-Control", "max-age=3600")
		fmt.Fprintf(w, `<!doctype html><h1>Shop</h1><p>Visitor %d<table><tr><td>Toaster<td>%[1]d left
			<tr><td><a href="/item?visit=%[1]d">Kettle</a><td>%s<tr><td>Mug<td>%[1]d left</table>`, loads, stock)
	}))
	defer shop.Close()
	id := f.pursue("Tell me when the kettle is back at "+shop.URL, goals.Plan{},
		model.Navigate(shop.URL), model.Call("goal", model.Args{"action": "watch", "text": "Kettle"}), model.Echo())
	if heard := f.awaitGoal(id, "watching in 15m0s").Result; !strings.Contains(heard, "sold out") {
		t.Errorf("the model heard %q", heard)
	}
	f.clock.Pass(time.Hour)
	f.awaitGoal(id, "watching in 15m0s")
	if requests, tabs := len(f.model.Requests()), f.work.Tabs(); requests != 3 || len(tabs) > 0 {
		t.Fatalf("a look made %d requests in all, and left %+v", requests, tabs)
	}

	mu.Lock()
	stock = "in stock"
	mu.Unlock()
	f.model.Then(model.Navigate(shop.URL), func(r model.Request) model.Reply {
		return model.Use("goal", model.Args{"action": "met", "text": "It is back", "evidence": r.Last()})
	}, model.Answer("Done."))
	f.clock.Pass(15 * time.Minute)
	if goal := f.awaitGoal(id, "completed"); !strings.Contains(goal.Evidence, "in stock") {
		t.Errorf("the model saw %q", goal.Evidence)
	}
}

func TestAGoalSleepsThroughRateLimitsAndQuotaAndStopsAtItsLastToken(t *testing.T) {
	f := newFixture(t, model.Ready)
	id := f.pursue("Count", goals.Plan{Tokens: new(int64(1000))}, model.Fail(http.StatusTooManyRequests), model.OutOfQuota())
	f.awaitGoal(id, "sleeping for 1m0s")
	f.clock.Pass(time.Minute)
	if goal := f.awaitGoal(id, "sleeping for 1h0m0s"); !strings.Contains(goal.Reason, "out of quota") || goal.Spent.Turns != 0 || len(f.model.Requests()) != 2 {
		t.Errorf("after %d requests: %+v", len(f.model.Requests()), goal)
	}
	costly := model.Use("goal", model.Args{"action": "checkpoint", "text": "one"})
	costly.Tokens = 600
	f.model.Then(model.Always(costly), model.Always(costly), model.AnswerSlowly(make(chan struct{}), "Never"))
	f.clock.Pass(time.Hour)
	if goal := f.awaitGoal(id, "exhausted"); goal.Spent != (goals.Spending{Turns: 1, Tokens: 1200}) {
		t.Errorf("got %+v", goal)
	}
}

func TestATurnCostsNoMoreAsAGoalAges(t *testing.T) {
	f := newFixture(t, model.Ready)
	const days = 6
	for day := range days {
		words := fmt.Sprint("day ", day, strings.Repeat(" and more", 200))
		f.model.Then(model.Call("goal", model.Args{"action": "checkpoint", "text": "Noted " + words}), model.Answer("Answered "+words))
	}
	id := f.pursue("Keep a diary", goals.Plan{Every: new("1d")})
	for range days - 1 {
		f.awaitGoal(id, "sleeping for 24h0m0s")
		f.clock.Pass(24 * time.Hour)
	}
	f.awaitGoal(id, "sleeping for 24h0m0s")
	requests := f.model.Requests()
	young, old := requests[2].Body, requests[2*(days-1)].Body
	if len(old) > len(young)+50 || !strings.Contains(old, "Noted day 4") { // the names of days differ in length
		t.Errorf("a request grew from %d to %d bytes, or lacks the checkpoint", len(young), len(old))
	}
	if threads, _ := f.Threads(f.work); len(threads) > 0 {
		t.Errorf("its turns are listed as threads: %+v", threads)
	}
}

func TestRepeatThisCarriesAThreadsApprovalsUntilTheyAreRevoked(t *testing.T) {
	f := newFixture(t, model.Ready)
	order := []model.Step{model.Navigate(f.shop), model.Click("button", "Order"), model.Answer("Ordered.")}
	thread := f.start(agent.Request{Space: f.work, Prompt: "Order a kettle", Allow: []string{f.shop}}, order...)
	f.awaitQuestion()
	if _, err := f.Repeat(t.Context(), thread); err == nil {
		t.Error("a running thread was repeated")
	}
	f.answers <- true
	f.finish(thread)
	f.close()
	f.open()

	draft, err := f.Repeat(t.Context(), thread)
	rig.Check(t, err)
	sending := "POST " + f.shop + "/order"
	if draft.State != goals.Draft || draft.Objective != "Order a kettle" || len(draft.Standing) != 2 || draft.Standing[1] != sending {
		t.Fatalf("got %+v", draft)
	}
	f.model.Then(slices.Concat(order, order)...)
	_, err = f.Goals().Resume(draft.ID, "")
	rig.Check(t, err)
	if f.awaitGoal(draft.ID, "sleeping for 168h0m0s"); f.orders.Load() != 2 || len(f.questions) > 0 {
		t.Fatalf("%d orders, and %d questions", f.orders.Load(), len(f.questions))
	}

	_, err = f.Goals().Edit(draft.ID, goals.Plan{Revoke: []string{sending}})
	rig.Check(t, err)
	f.clock.Pass(7 * 24 * time.Hour)
	if q := f.awaitQuestion(); q.Goal != draft.ID || q.Target != sending {
		t.Errorf("it asks %+v", q)
	}
	f.awaitGoal(draft.ID, "waiting")
	f.answers <- false
	if f.awaitGoal(draft.ID, "sleeping for 168h0m0s"); f.orders.Load() != 2 {
		t.Errorf("%d orders", f.orders.Load())
	}
}

func TestEvenInFullModeAnInterruptedGoalSendsNothingAgainWithoutAYes(t *testing.T) {
	f := newFixture(t, model.Ready)
	click := model.Click("button", "Order")
	id := f.pursue("Order at "+f.shop, goals.Plan{Mode: new(string(policy.Full)), Every: new("1d")},
		model.Navigate(f.shop), click, model.AnswerSlowly(make(chan struct{}), "Never"))
	f.awaitRequests(3)
	f.close()
	f.open()
	f.model.Then(model.Navigate(f.shop), click, model.Type("textbox", "Name", "Ann"), click, model.Answer("Ordered."))
	rig.Check(t, f.Goals().Open(t.Context(), f.work))
	if q := f.awaitQuestion(); !strings.Contains(q.Title, "again") || f.orders.Load() != 1 || !strings.Contains(f.model.Latest().Results[1].Text, "already sent") {
		t.Errorf("after %d orders it asks %+v", f.orders.Load(), q)
	}
	if !regexp.MustCompile(`page-text-\w+\S*Requests already sent in this run:\S*POST`).MatchString(f.model.Latest().Body) {
		t.Error("the addresses that a page chose are not marked as its words")
	}
	f.answers <- true
	if f.awaitGoal(id, "sleeping for 24h0m0s"); f.orders.Load() != 2 {
		t.Errorf("%d orders", f.orders.Load())
	}
}

func TestAWatchOfOneLineIgnoresAClockBesideItAndTheResultIsRemembered(t *testing.T) {
	f := newFixture(t, model.Ready)
	var loads atomic.Int32
	var back atomic.Bool
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><p>%s<p>Checked at %d`, map[bool]string{false: "Sold out", true: "Buy"}[back.Load()], loads.Add(1))
	}))
	defer shop.Close()
	id := f.pursue("Tell me when it is back at "+shop.URL, goals.Plan{},
		model.Navigate(shop.URL), model.Call("goal", model.Args{"action": "watch", "text": "Sold out", "alone": true}), model.Echo())
	f.awaitGoal(id, "watching in 15m0s")
	f.clock.Pass(time.Hour)
	if goal := f.awaitGoal(id, "watching in 15m0s"); goal.Spent.Turns != 1 {
		t.Fatalf("got %+v", goal)
	}

	back.Store(true)
	f.model.Then(model.Call("goal", model.Args{"action": "met", "text": "A narwhal", "evidence": "an ocelot"}), model.Answer("Done."))
	f.clock.Pass(15 * time.Minute)
	f.awaitGoal(id, "completed")
	if hits, err := f.Search(t.Context(), f.work, "narwhal ocelot", 5); err != nil || len(hits) != 1 || hits[0].Goal != id {
		t.Errorf("found %+v, %v", hits, err)
	}
}
