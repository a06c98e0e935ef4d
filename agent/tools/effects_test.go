package tools_test

import (
	"context"
	"slices"
	"testing"

	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/tests/rig"
)

func TestGuidedHoldsAFormUntilThePersonApproves(t *testing.T) {
	b := newBench(t).begin(policy.Guided)
	b.open("/order.html")
	b.do("type", args{"ref": b.ref("textbox", "Name"), "text": "Ines"})

	refused(t, b.click("Buy"))
	has(t, b.do("snapshot", nil), "]: Ines")
	question := b.asked("POST " + b.site.URL + "/sink/order")
	if len(question) != 1 || !slices.Equal(question[0].Details, []string{"name: Ines", "w: ••••••", "csrf_token: ••••••"}) {
		t.Fatalf("the person was asked %+v", b.asked(""))
	}

	b.answers(func(context.Context) bool {
		// While it is held, the person's own pages post without waiting.
		b.personOpens(b.site.URL + "/post.html?personal")
		b.awaitHit("POST /sink/personal")
		b.wantNoHit("/sink/order")
		return true
	})
	has(t, b.click("Buy").Text, "The person approved POST", `heading "Thanks"`)
	if got := b.site.got("POST /sink/order name=Ines&w=walnut-orbit-58"); len(got) != 1 {
		t.Errorf("the site got %q", b.site.got("/sink/"))
	}

	b.answers(nil)
	refused(t, b.call("navigate", args{"go": "reload"}))
	b.open("/order.html")
	refused(t, b.click("Buy in a new tab"))
	if got := b.site.got("/sink/order"); len(got) != 1 {
		t.Errorf("the site got %q", got)
	}
}

var channels = []string{"fetch", "beacon", "frame", "cross-site-frame", "worker", "shared-worker", "service-worker", "popup"}

func TestGuidedHoldsEveryChannel(t *testing.T) {
	b := newBench(t)
	// The site's workers are running before the gate is on.
	b.personOpens(b.site.URL + "/channels.html")
	b.awaitHit("/saw/ready")
	b.begin(policy.Guided).open("/channels.html")
	for _, channel := range channels {
		b.click(channel)
		rig.Until(t, "a question about "+channel, func() bool {
			return len(b.asked("/sink/"+channel))+len(b.site.got("/sink/")) > 0
		})
	}
	b.click("goodbye")
	b.do("tabs", args{"action": "close"})
	rig.Until(t, "a question about the closing tab's beacon", func() bool {
		return len(b.asked("/sink/goodbye"))+len(b.site.got("/sink/")) > 0
	})
	b.end()
	b.wantNoHit("/sink/")
}

func TestFullSendsOnEveryChannelWithoutAsking(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.open("/channels.html")
	for _, channel := range channels {
		rig.Check(t, b.click(channel).Err)
		b.awaitHit("/sink/" + channel)
	}
	if asked := b.asked(""); len(asked) > 0 {
		t.Errorf("the person was asked %+v", asked)
	}
}

func TestObserveCausesNoEffect(t *testing.T) {
	b := newBench(t).begin(policy.Observe)
	b.answers(yes)
	has(t, b.open("/post.html?load"), "was not sent", "Posting")
	b.awaitHit("/saw/failed")
	b.open("/order.html")
	refused(t, b.click("Buy"))
	refused(t, b.call("type", args{"ref": b.ref("textbox", "Name"), "text": "x"}))
	refused(t, b.call("tabs", args{"action": "new"}))
	refused(t, b.call("navigate", args{"url": b.site.as("other.test") + "/sink/visit"}))
	refused(t, b.call("navigate", args{"url": b.site.URL + "/redirect?to=" + b.site.as("other.test") + "/sink/visit"}))
	b.wantNoHit("/sink/")
}

func TestAPageThatWasActedOnStaysGatedUntilThePersonTakesItOver(t *testing.T) {
	b := newBench(t).begin(policy.Guided)
	b.open("/channels.html")
	b.answers(func(ctx context.Context) bool {
		<-ctx.Done()
		return true // too late
	})
	ctx, stop := context.WithCancel(t.Context())
	ended, button := make(chan tools.Result), b.ref("button", "keep posting")
	go func() { ended <- b.callWith(ctx, "click", args{"ref": button}) }()
	rig.Until(t, "a question", func() bool { return len(b.asked("/sink/again")) > 0 })
	stop()
	<-ended
	b.end()

	rig.Until(t, "later posts fail too", func() bool { return len(b.site.got("/saw/failed")) >= 3 })
	b.wantNoHit("/sink/")
	b.gate.Release(b.space.Tabs()[0].Target)
	b.awaitHit("POST /sink/again")
}

func TestAPageFromAnEarlierTurnIsReloadedBeforeGuidedActsOnIt(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.open("/channels.html")
	b.end()
	b.begin(policy.Guided).do("snapshot", nil)
	result := b.click("fetch")
	refused(t, result)
	has(t, result.Text, "reloaded", "DELETE")
	b.wantNoHit("/sink/")
}
