package tests

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"alcove/shell/api"
	"alcove/tests/model"
	"alcove/tests/rig"
)

const clientsAtOnce = 8

// together has every client's call under way before it reads any reply.
func together(t *testing.T, clients []*client, tool string, args func(int, *client) model.Args) (replies []string) {
	t.Helper()
	var calls []int
	for i, c := range clients {
		calls = append(calls, c.begin(tool, args(i, c)))
	}
	for i, c := range clients {
		reply := c.finish(calls[i])
		if reply.IsError {
			t.Fatalf("client %d, %s: %s", i, tool, reply.text())
		}
		replies = append(replies, reply.text())
	}
	return replies
}

func TestSoakEightMCPClientsAtOnceKeepApartAndLeaveNothing(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	a.start("--headless", s.URL+"/titled?title=Own")
	a.awaitTitle("Own")
	a.run("space", "grant", "Personal", "--mode", "full")
	base := a.holdings()
	for round := range *soakRounds {
		// In the short form most share a Space, since each Private one costs a Chromium.
		private := min(2+round, clientsAtOnce)
		var clients []*client
		for i := range clientsAtOnce {
			if i < private {
				clients = append(clients, a.mcp())
			} else {
				clients = append(clients, a.mcp("--space", "Personal", "--mode", "full"))
			}
		}
		name := func(i int) string { return fmt.Sprintf("client%d-%d", round, i) }
		together(t, clients, "navigate", func(int, *client) model.Args { return model.Args{"url": s.URL + "/shown"} })
		together(t, clients, "type", func(i int, c *client) model.Args { return model.Args{"ref": c.ref("textbox", "User"), "text": name(i)} })
		for i, reply := range together(t, clients, "click", func(_ int, c *client) model.Args { return model.Args{"ref": c.ref("button", "Sign in")} }) {
			if !strings.Contains(reply, "Signed in as "+name(i)) || strings.Count(reply, "client") != strings.Count(reply, name(i)) {
				t.Errorf("%s sees %s", name(i), reply)
			}
		}
		for i, c := range clients {
			if i%2 == 0 {
				c.leave()
				continue
			}
			c.begin("wait", model.Args{"text": "never shown"})
			rig.Check(t, c.process.Process.Signal(syscall.SIGKILL))
		}
		rig.Becomes(t, "Spaces", 2, func() int { return len(query[[]api.Space](a, "space.list", nil)) })
		a.awaitTabs("Personal active Own")
		a.awaitFlat(base)
	}
}
