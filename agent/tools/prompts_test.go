package tools_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/tests/rig"
)

// consents answers yes, after filling in what that covers.
func (b *bench) consents(fill func(gate.Question)) {
	b.answers(func(context.Context) bool {
		asked := b.asked("")
		fill(asked[len(asked)-1])
		return true
	})
}

func (b *bench) wantQuestions(count int) {
	b.t.Helper()
	if asked := b.asked(""); len(asked) != count {
		b.t.Fatalf("want %d questions, got %+v", count, asked)
	}
}

func TestRequestsThatComeTogetherShareAPromptAndBeaconsNeedNone(t *testing.T) {
	b := newBench(t).begin(policy.Guided)
	other := b.site.as("other.test")
	b.show(`<button onclick="post('/sink/draft'); post('` + other + `/sink/stranger'); post('/sink/send'); navigator.sendBeacon('` + other + `/sink/beacon')">Send</button>
		<script>const post = (url) => fetch(url, { method: 'POST', body: 'to=ann' })</script>`)
	b.consents(func(q gate.Question) {
		for i, part := range q.Parts {
			if part.Doubtful {
				q.Consent.Skipped = append(q.Consent.Skipped, i)
			}
		}
	})
	has(t, b.click("Send").Text, "/sink/stranger was not sent")
	b.awaitHit("/sink/draft")
	b.awaitHit("/sink/send")
	b.wantQuestions(1)
	b.wantNoHit("/sink/stranger")
	b.wantNoHit("/sink/beacon")
}

func TestAYesCanStandForAnAddressOrASiteUntilTheTaskEnds(t *testing.T) {
	b := newBench(t).begin(policy.Guided)
	const page = `<input aria-label=Find onkeydown="fetch('/sink/find?at=' + Date.now(), { method: 'POST' })">
		<button onclick="fetch('/sink/buy', { method: 'POST' })">Buy</button>`
	b.show(page)
	b.consents(func(q gate.Question) { q.Consent.Reach = policy.ThisAddress })
	b.press("textbox", "Find")
	if result := b.call("press", args{"keys": "Enter"}); result.Verdict != tools.Approved || b.asked("")[0].Cause != `Press Enter in textbox "Find"` {
		t.Errorf("got %+v after %+v", result, b.asked(""))
	}
	if result := b.call("press", args{"keys": "Enter"}); result.Verdict != tools.Allowed {
		t.Errorf("got %+v", result)
	}
	rig.Until(t, "both searches", func() bool { return len(b.site.got("/sink/find")) == 2 })
	b.wantQuestions(1)

	b.consents(func(q gate.Question) { q.Consent.Reach = policy.ThisSite })
	b.click("Buy")
	b.show(`<button onclick="fetch('/sink/pay', { method: 'PUT' })">Pay</button>`)
	b.click("Pay")
	b.awaitHit("/sink/pay")
	b.wantQuestions(2)

	b.end()
	b.answers(nil)
	b.begin(policy.Guided).show(page)
	refused(t, b.click("Buy"))
}

func TestSitesNamedInWordsAreConfirmedInOneCard(t *testing.T) {
	b := newBench(t)
	for _, host := range []string{"postbox.test", "firstbank.test", "diary.test"} {
		b.personOpens(b.site.as(host) + "/signin")
	}
	b.begin(policy.Observe).task.Steer(gate.Terms{Words: policy.WordsIn("Does the bill in my Postbox match First Bank?")})
	b.answers(yes)
	refused(t, b.call("navigate", args{"url": b.site.as("postbox.example") + "/sink/look-alike"}))
	b.do("navigate", args{"url": b.site.as("postbox.test") + "/sight.html"})
	b.do("navigate", args{"url": b.site.as("www.firstbank.test") + "/sight.html"})
	refused(t, b.call("navigate", args{"url": b.site.as("diary.test") + "/sink/diary"}))
	if b.wantQuestions(1); len(b.asked("postbox.test, firstbank.test")) != 1 {
		t.Errorf("the person was asked %+v", b.asked(""))
	}
}

func TestAChangeOfScopeHoldsAtOnce(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	other := b.site.as("other.test")
	amend := func(mode policy.Mode, scope policy.Scope) { b.task.Amend(policy.Leave{Mode: mode, Scope: scope}) }

	b.each("from Full to Guided, and back while a question is open", func(t *testing.T) {
		b.open("/sockets.html")
		amend(policy.Guided, policy.Scope{})
		b.answers(func(ctx context.Context) bool {
			b.wantNoHit("WS ")
			amend(policy.Full, policy.Scope{})
			<-ctx.Done()
			if !errors.Is(context.Cause(ctx), gate.ErrMoot) {
				t.Error(context.Cause(ctx))
			}
			return false
		})
		has(t, b.click("bound").Text, "reloaded")
		b.awaitHit("WS bound")
		b.wantQuestions(1)
	})
	b.each("a site, after a redirect and in a frame, an image or a pop-up", func(t *testing.T) {
		amend(policy.Full, policy.Scope{Sites: policy.List{Out: []string{"other.test"}}})
		refused(t, b.call("navigate", args{"url": b.site.URL + "/redirect?to=" + other + "/sink/a"}))
		b.show(`<iframe src="` + other + `/sink/b"></iframe><img src="` + other + `/sink/c"><button onclick="window.open('` + other + `/sink/d')">Open</button>`)
		refused(t, b.click("Open"))
		b.wantNoHit("/sink/")
	})
	b.each("the person's tabs", func(t *testing.T) {
		shown, hidden := b.personOpens(b.site.URL+"/sight.html"), b.personOpens(b.site.URL+"/order.html")
		amend(policy.Full, policy.Scope{Tabs: policy.List{Only: true, In: []string{shown.ID}}})
		b.do("read", args{"tab": shown.ID})
		lacks(t, b.do("tabs", args{"action": "list"}), hidden.ID)
		refused(t, b.call("read", args{"tab": hidden.ID}))
		refused(t, b.call("tabs", args{"action": "clone", "tab": hidden.ID}))
		refused(t, b.call("tabs", args{"action": "close", "tab": hidden.ID}))
	})
	b.each("the number of tabs, pop-ups included", func(t *testing.T) {
		own := func() int { return strings.Count(b.do("tabs", args{"action": "list"}), "\n") + 1 }
		amend(policy.Full, policy.Scope{Tabs: policy.List{Only: true}})
		b.show(`<button onclick="window.open('/sink/popup')">Open</button>`)
		before := own()
		amend(policy.Full, policy.Scope{Tabs: policy.List{Only: true}, TabCount: before})
		refused(t, b.call("tabs", args{"action": "new"}))
		has(t, b.click("Open").Text, "as many tabs")
		rig.Until(t, "the pop-up has closed", func() bool { return own() == before })
		b.wantNoHit("/sink/")
	})
	b.each("actions and the vault", func(t *testing.T) {
		amend(policy.Full, policy.Scope{Barred: []policy.Kind{"send", "type"}, NoVault: true})
		b.open("/order.html")
		refused(t, b.call("type", args{"ref": b.ref("textbox", "Name"), "text": "x"}))
		refused(t, b.call("logins", nil))
		refused(t, b.click("Buy"))
		b.wantNoHit("/sink/")
	})
}
