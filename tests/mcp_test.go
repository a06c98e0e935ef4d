package tests

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"alcove/agent/tools"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func wantWords(t *testing.T, text string, all ...string) {
	t.Helper()
	for _, words := range all {
		if !strings.Contains(text, words) {
			t.Fatalf("%q is not in:\n%s", words, text)
		}
	}
}

// awaitNoGuests waits until the instance is all that is left of MCP clients' visits.
func (a *alcove) awaitNoGuests() {
	a.t.Helper()
	instance := a.status().PID
	rig.Becomes(a.t, "what the clients left", "", func() string {
		left, _ := filepath.Glob(filepath.Join(a.memory, "alcove-*", "*"))
		left = append(left, a.spaceNames()[2:]...)
		for _, p := range a.processes() {
			if p.pid != instance {
				left = append(left, p.command)
			}
		}
		return strings.Join(left, "\n")
	})
}

// stalled is an address that never answers, and a channel that hears of each request for it.
func stalled(t *testing.T) (url string, asked <-chan struct{}) {
	requests := make(chan struct{}, 8)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		requests <- struct{}{}
		<-r.Context().Done()
	}))
	t.Cleanup(func() { server.Config.Close() })
	return server.URL, requests
}

func TestAnMCPClientIsOfferedTheWholeTableInTenKilobytes(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	c := a.mcp()
	listing := c.result(c.send("tools/list", nil))
	var offered struct{ Tools []struct{ Name string } }
	rig.Check(t, json.Unmarshal(listing, &offered))
	if len(listing) > 10_000 || len(offered.Tools) != len(tools.Table()) {
		t.Errorf("%d of %d tools are offered, in %d bytes", len(offered.Tools), len(tools.Table()), len(listing))
	}
	c.leave()
	if a.status().Running {
		a.awaitNoGuests()
	}
}

func TestAnMCPClientWorksInAPrivateSpaceThatGoesWithIt(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	c := a.mcp()
	wantWords(t, c.navigate(s.URL+"/session?user=agent"), "Kettles cost 40 crowns")
	c.use("type", model.Args{"ref": c.ref("textbox", "Item"), "text": "tea"})
	wantWords(t, c.use("click", model.Args{"ref": c.ref("button", "Order")}), "Thank you")
	if orders := s.ordered(); !slices.Equal(orders, []string{"agent: tea"}) {
		t.Errorf("the shop got %q", orders)
	}
	a.awaitTabs("Agent background Ordered")

	shot := c.finish(c.begin("screenshot", nil))
	image := shot.Content[len(shot.Content)-1]
	if _, err := jpeg.Decode(bytes.NewReader(image.Data)); err != nil || image.MIMEType != "image/jpeg" {
		t.Errorf("the screenshot is %s: %v", image.MIMEType, err)
	}
	c.fails("Refused", "navigate", model.Args{"url": "file://" + a.disk})
	c.fails("ref", "type", model.Args{"ref": 7})

	c.leave()
	if names := a.spaceNames(); len(names) != 2 {
		t.Errorf("as the server ended, the Spaces were %q", names)
	}
	a.awaitNoGuests()
}

func TestMCPClientsThatStartTogetherShareNothingAndLeaveNothingHoweverTheyEnd(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	clients := []*client{a.mcp(), a.mcp(), a.mcp()}
	for i, c := range clients {
		c.begin("navigate", model.Args{"url": fmt.Sprintf("%s/session?user=u%d", s.URL, i)})
	}
	for _, c := range clients {
		c.finish(c.lastID)
	}
	for i, c := range clients {
		wantWords(t, c.navigate(s.URL+"/account"), fmt.Sprintf("Signed in as u%d", i))
	}

	url, asked := stalled(t)
	for i, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		clients[i].begin("navigate", model.Args{"url": url})
		<-asked
		rig.Check(t, clients[i].process.Process.Signal(signal))
		_ = clients[i].wait()
		rig.Becomes(t, "Spaces", 4-i, func() int { return len(a.spaceNames()) })
	}
	wantWords(t, clients[2].navigate(s.URL+"/account"), "Signed in as u2")
	clients[2].begin("navigate", model.Args{"url": url})
	<-asked
	clients[2].leave()
	a.awaitNoGuests()
}

func TestMCPCallsRunInOrderAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	c := a.mcp()
	var ids []int
	for i := range 8 {
		ids = append(ids, c.begin("navigate", model.Args{"url": fmt.Sprintf("%s/titled?title=Page%d", s.URL, i)}), c.begin("snapshot", nil))
	}
	for i, id := range ids {
		wantWords(t, c.finish(id).text(), fmt.Sprintf("Page%d", i/2))
	}

	url, asked := stalled(t)
	running := c.begin("navigate", model.Args{"url": url})
	queued := c.begin("navigate", model.Args{"url": s.URL + "/session?user=cancelled"})
	last := c.begin("navigate", model.Args{"url": s.URL + "/account"})
	<-asked
	c.result(c.send("ping", nil))
	c.write(rpcRequest{Method: "notifications/cancelled", Params: model.Args{"requestId": queued}})
	c.write(rpcRequest{Method: "notifications/cancelled", Params: model.Args{"requestId": running}})
	reply := c.next()
	for ; reply.ID != last; reply = c.next() {
		if reply.Error == nil {
			t.Errorf("cancelled call %d ran to its end: %s", reply.ID, reply.Result)
		}
	}
	wantWords(t, string(reply.Result), "Signed out")
}

func TestAnMCPClientIsToldWhenAlcoveDiesAndCanStartAfresh(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	c := a.mcp()
	url, asked := stalled(t)
	id := c.begin("navigate", model.Args{"url": url})
	<-asked
	a.crash()
	if reply := c.finish(id); !reply.IsError || !strings.Contains(reply.text(), "Alcove ended") {
		t.Fatalf("the call gave %+v", reply)
	}
	wantWords(t, c.navigate(s.URL+"/account"), "Signed out")

	a.run("quit")
	c.fails("Alcove has quit", "snapshot", nil)
	c.navigate(s.URL + "/account")
	a.run("space", "delete", "Agent", "--yes")
	c.fails("Space has been closed", "snapshot", nil)
}

func TestAnMCPClientInALastingSpaceNeedsAGrantAndStaysWithinIt(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	a.open(s.URL+"/session?user=ann", "Work")
	account := model.Args{"url": s.URL + "/account"}
	c := a.mcp("--space", "work", "--allow", s.URL)
	c.fails("alcove space grant", "navigate", account)

	a.run("space", "grant", "Work")
	a.mcp("--space", "work", "--mode", "full").fails("no further than guided", "navigate", account)
	wantWords(t, c.use("navigate", account), "Signed in as ann")
	c.fails("could not be asked", "click", model.Args{"ref": c.ref("button", "Order")})
	if orders := s.ordered(); len(orders) > 0 {
		t.Errorf("with nobody to approve, the shop got %q", orders)
	}

	a.run("space", "revoke", "Work")
	c.fails("withdrawn the grant", "snapshot", nil)
	a.awaitTabs("Work active Signed in as ann")
}

func TestBadMCPFlagsAreRefusedBeforeTheHandshake(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	file := filepath.Join(a.disk, "file")
	rig.Check(t, os.WriteFile(file, nil, 0o600))
	a.refuses(4, []string{"guided"}, "mcp", "--mode", "wild")
	a.refuses(4, []string{"Personal"}, "mcp", "--space", "Nowhere")
	a.refuses(4, nil, "mcp", "--allow", "not a site")
	a.refuses(4, []string{"cannot save into"}, "mcp", "--out", file)
	a.refuses(4, []string{"cannot save into"}, "task", "--prompt", "Hi", "--out", file)
}
