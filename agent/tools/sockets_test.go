package tools_test

import (
	"slices"
	"strings"
	"testing"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/tests/rig"
)

var socketRoutes = []string{
	"page", "bound", "binary", "borrowed", "popup", "cross-site-frame", "noopener", "worker", "shared-worker", "data-worker", "service-worker", "tampered",
}

func TestGuidedHoldsASocketsMessageByEveryRoute(t *testing.T) {
	b := newBench(t)
	b.personOpens(b.site.URL + "/sockets.html") // whose service worker runs before the gate is on
	b.awaitHit("/saw/ready")
	b.begin(policy.Guided).open("/sockets.html")
	for _, route := range socketRoutes {
		b.click(route)
		rig.Until(t, "a question about "+route, func() bool {
			return len(b.site.got("WS ")) > 0 || slices.ContainsFunc(b.asked("WebSocket ws://"), func(q gate.Question) bool {
				return strings.Contains(strings.Join(q.Details, "\n"), route) && q.Cause == `Click button "`+route+`"`
			})
		})
		b.wantNoHit("WS ")
	}

	b.answers(yes)
	b.open("/sockets.html")
	for _, route := range socketRoutes {
		b.click(route)
		b.awaitHit("WS " + route)
	}
}

func TestASocketWorksAsUsualOnceThePersonHasTakenItsTabOver(t *testing.T) {
	b := newBench(t).begin(policy.Observe)
	b.show(`<script>const socket = new WebSocket('ws://' + location.host + '/socket')
		socket.onopen = () => setInterval(() => { socket.send('tick'); fetch('/saw/tried') }, 50)</script>`)
	b.end()
	tried := len(b.site.got("/saw/tried"))
	rig.Until(t, "more tries", func() bool { return len(b.site.got("/saw/tried")) > tried+3 })
	b.wantNoHit("WS ")
	b.gate.Release(b.space.Tabs()[0].Target)
	b.awaitHit("WS tick")
}

func TestAnActionIsAskedAboutFirstWhereWebRTCCouldCarryItsEffect(t *testing.T) {
	b := newBench(t).begin(policy.Guided)
	const connect = `<script>async function connect() {
		const [near, far] = [new RTCPeerConnection(), new RTCPeerConnection()]
		near.createDataChannel('orders')
		await far.setRemoteDescription(await near.createOffer())
		fetch('/saw/connected')
	}</script>`
	b.show(connect + `<body onload="connect()"><button onclick="fetch('/saw/click')">Buy</button>`)
	b.awaitHit("/saw/connected")
	refused(t, b.click("Buy"))
	b.wantNoHit("/saw/click")
	b.answers(yes)
	b.click("Buy")
	b.awaitHit("/saw/click")

	b.answers(nil)
	b.show(connect + `<button onclick="connect()">Call</button>`)
	b.click("Call")
	rig.Until(t, "a question", func() bool { return len(b.asked("WebRTC")) > 0 })
	if connected := b.site.got("/saw/connected"); len(connected) != 1 {
		t.Errorf("the page got as far as %q", connected)
	}
}
