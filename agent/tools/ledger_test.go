package tools_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/tests/rig"
)

func TestInFullModeAGoalWritesDownEveryKindOfEffectAndDoubtsAWholeSite(t *testing.T) {
	b := newBench(t)
	var sent []gate.Sent
	b.task.Begin(t.Context(), gate.Terms{Mode: policy.Full, Doubted: policy.NamedIn(b.site.as("doubted.test"))}, gate.Hooks{
		OwnOrigin: func() string { return "" },
		Ask: func(_ context.Context, q gate.Question) bool {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.questions = append(b.questions, q)
			return false
		},
		Sending: func(effect gate.Sent) error {
			b.mu.Lock()
			defer b.mu.Unlock()
			sent = append(sent, effect)
			return nil
		},
	})
	awaitWritten := func(words string) {
		t.Helper()
		rig.Until(t, words+" is written down", func() bool {
			b.mu.Lock()
			defer b.mu.Unlock()
			return slices.ContainsFunc(sent, func(effect gate.Sent) bool { return strings.Contains(effect.Request, words) })
		})
	}
	b.show(`<script>const post = (url) => fetch(url, { method: 'POST', mode: 'no-cors' }), socket = new WebSocket('/socket')
		post('` + b.site.as("localhost") + `/cross')
		socket.onopen = async () => {
			const [near, far] = [new RTCPeerConnection(), new RTCPeerConnection()]
			near.createDataChannel('orders')
			await far.setRemoteDescription(await near.createOffer())
			fetch('/saw/open')
		}</script>
		<button onclick="socket.send('buy'); post('` + b.site.as("doubted.test") + `/checkout/8')">Buy</button>`)
	awaitWritten("/cross")
	b.awaitHit("/saw/open")
	b.click("Buy")
	awaitWritten("WebSocket")
	awaitWritten("unheld")
	rig.Until(t, "a question", func() bool { return len(b.asked("/checkout/8")) > 0 })
	b.wantNoHit("/checkout")
}
