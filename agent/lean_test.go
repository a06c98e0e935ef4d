package agent_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"alcove/agent"
	"alcove/tests/model"
)

func TestNoReplyNamesAResultFromBeforeACompactionOrFromAnEarlierTurn(t *testing.T) {
	f := newFixture(t, model.Ready)
	orders := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<!doctype html>")
		for i := range 60 {
			fmt.Fprintf(w, "<p>Order %d is on its way</p>", 7000+i)
		}
	}))
	defer orders.Close()
	wantWhole := func(when string, want bool) {
		t.Helper()
		if last := f.model.Latest().Last(); strings.Contains(last, "Order 7030") != want || strings.Contains(last, " as in r") == want {
			t.Errorf("%s, the model got:\n%s", when, last)
		}
	}
	snapshot := model.Call("snapshot", nil)
	fillsContext := model.Use("snapshot", nil)
	fillsContext.Tokens = 10_000_000

	id := f.start(agent.Request{Space: f.work, Prompt: "Look at " + orders.URL}, model.Navigate(orders.URL), snapshot, model.Answer("ok"))
	f.finish(id)
	wantWhole("within a turn", false)

	f.finish(f.start(agent.Request{Thread: id, Prompt: "Again"}, snapshot, model.Answer("ok")))
	wantWhole("in a new turn", true)

	f.finish(f.start(agent.Request{Thread: id, Prompt: "Again"}, model.Always(fillsContext), model.Answer("A summary"), snapshot, model.Answer("ok")))
	if results := f.model.Latest().Results; len(results) != 1 {
		t.Fatalf("Codex did not compact: it has %d results", len(results))
	}
	wantWhole("after a compaction", true)
}
