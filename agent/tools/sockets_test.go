package tools_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/spaces/chromium"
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

func TestASocketToAnotherHostOpensOnlyIfTheScopeHasIt(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.task.Amend(policy.Leave{Mode: policy.Full, Scope: policy.Scope{Sites: policy.List{Out: []string{"out.test"}}}})
	b.show(`<script>class Chat extends WebSocket { send(text) { super.send('say ' + text) } }
		function chat(name, url) {
			const socket = new Chat(url), seen = [socket.readyState]
			socket.binaryType = 'arraybuffer'
			try { socket.send('early') } catch (error) { seen.push(error.name) }
			socket.onopen = () => { seen.push(socket.readyState, socket.binaryType); socket.send(name); socket.close() }
			socket.onerror = () => seen.push('error')
			socket.addEventListener('close', (event) => fetch('/saw/' + [name, ...seen, event.target.readyState]))
			return socket
		}
		chat('in', '` + b.site.as("in.test") + `/socket'); chat('out', '` + b.site.as("out.test") + `/socket')
		chat('dropped', '` + b.site.as("in.test") + `/socket').close()</script>`)
	b.awaitHit("WS say in")
	b.awaitHit("/saw/in,0,InvalidStateError,1,arraybuffer,3")
	b.awaitHit("/saw/out,0,InvalidStateError,error,3")
	b.awaitHit("/saw/dropped,0,InvalidStateError,error,3")
}

func TestNoWorkerHasARouteThatCannotBeHeldLikeASocket(t *testing.T) {
	b := newBench(t).begin(policy.Guided)
	b.show(`<script src="/unheld-routes.js"></script><script>
		new Worker('/unheld-routes.js?worker'); new Worker('/unheld-routes.js?module', { type: 'module' })
		new SharedWorker('/unheld-routes.js?shared'); navigator.serviceWorker.register('/unheld-routes.js?service', { scope: '/made/' })</script>
		<button onclick="navigator.serviceWorker.ready.then((r) => r.active.postMessage(''))">Wake</button>`)
	rig.Until(t, "a report from each", func() bool { return len(b.site.got("/saw/")) == 5 })
	b.stopServiceWorker()
	b.click("Wake")
	rig.Until(t, "one from the restarted worker", func() bool { return len(b.site.got("/saw/service")) == 2 })
	if len(b.site.got(" []")) != 6 {
		t.Errorf("the routes left are %q", b.site.got("/saw/"))
	}
}

func TestAServiceWorkersSocketIsHeldAfterItRestarts(t *testing.T) {
	b := newBench(t).begin(policy.Guided)
	b.open("/sockets.html")
	b.awaitHit("/saw/ready")
	for restarts := 1; restarts <= 2; restarts++ {
		b.stopServiceWorker()
		b.click("service-worker")
		rig.Until(t, "a question", func() bool { return len(b.asked("WebSocket"))+len(b.site.got("WS ")) == restarts })
		b.wantNoHit("WS ")
	}
	b.answers(yes)
	b.click("service-worker")
	b.awaitHit("WS service-worker")
}

// stopServiceWorker does to the site's what Chromium does to an idle one.
func (b *bench) stopServiceWorker() {
	ctx := b.t.Context()
	browser, err := b.space.Browser(ctx)
	rig.Check(b.t, err)
	session, err := browser.Attach(ctx, b.space.Tabs()[0].Target)
	rig.Check(b.t, err)
	var version atomic.Pointer[proto.ServiceWorkerServiceWorkerVersion]
	defer browser.Subscribe(func(e chromium.Event) {
		updated, _ := chromium.As[proto.ServiceWorkerWorkerVersionUpdated](e)
		for _, v := range updated.Versions {
			if strings.HasPrefix(v.ScriptURL, b.site.URL) && v.Status == "activated" {
				version.Store(v)
			}
		}
	})()
	rig.Check(b.t, proto.ServiceWorkerEnable{}.Call(session.With(ctx)))
	rig.Until(b.t, "the worker is active", func() bool { return version.Load() != nil })
	rig.Check(b.t, proto.ServiceWorkerStopWorker{VersionID: version.Load().VersionID}.Call(session.With(ctx)))
	rig.Until(b.t, "the worker has stopped", func() bool { return version.Load().RunningStatus == "stopped" })
	rig.Check(b.t, session.Detach(ctx))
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
