package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces"
	"alcove/tests/rig"
)

const (
	playTone       = `(window.sound = new AudioContext(), (o => (o.connect(sound.destination), o.start()))(sound.createOscillator()), true)`
	openMicrophone = `navigator.mediaDevices.getUserMedia({audio: true}).then(m => (window.microphone = m.getTracks()[0], true))`
	// startCall has a page call itself over loopback.
	startCall = `(async () => {
		const [a, b] = window.ends = [new RTCPeerConnection(), new RTCPeerConnection()];
		const tell = other => e => e.candidate?.address == "127.0.0.1" && other.addIceCandidate(e.candidate);
		a.onicecandidate = tell(b), b.onicecandidate = tell(a), a.addTrack(microphone);
		await a.setLocalDescription(), await b.setRemoteDescription(a.localDescription);
		await b.setLocalDescription(), await a.setRemoteDescription(b.localDescription);
		return true })()`
	packetsHeard = `ends[1].getStats().then(all => [...all.values()].find(s => s.type == "inbound-rtp")?.packetsReceived ?? 0)`
	// ring gives a page a call that it has yet to answer, which needs no network.
	ring = `(async () => {
		const [a, b] = window.ends = [new RTCPeerConnection(), new RTCPeerConnection()];
		a.createDataChannel("line"), await b.setRemoteDescription(await a.createOffer());
		return true })()`
)

// chromiumWithMicrophone is rig.Chromium with a pretend microphone that every page may use.
func chromiumWithMicrophone(t *testing.T) string {
	path := filepath.Join(rig.Folder(t), "browser")
	rig.Check(t, os.Symlink(rig.Chromium(t), path+".plain"))
	rig.Check(t, os.WriteFile(path, []byte(`#!/bin/sh
exec "$(readlink "$0.plain")" --use-fake-device-for-media-stream --use-fake-ui-for-media-stream --allow-loopback-in-peer-connection "$@"
`), 0o755))
	return path
}

func TestHibernationKeepsIdentityHistoryAndScroll(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, space, what string }{
		{"a tab", "Personal", "tab"}, {"a Private tab", "Secret", "tab"}, {"a Space", "Personal", "space"},
	} {
		t.Run(c.name, func(t *testing.T) {
			a, d := onDesktop(t, "i3", 1)
			s := newSite(t)
			first, long := s.probe("first"), s.probe("long")
			long.URL = s.URL + "/long.html?long"
			w := a.startWindow(d)
			a.run("space", "new", "Secret", "--private")
			a.run("space", "activate", c.space)
			tab := a.open(first.URL, c.space)
			w.awaitTyping(first)
			w.goTo("ctrl+l", long.URL)
			w.awaitPage(long)
			long.await(`(window.alive = true, scrollTo(0, 1234), scrollY)`, "1234")
			rig.Until(t, "it has an icon", func() bool { return a.tabs()[0].Icon != "" })
			before := a.tabs()[0]

			a.run(c.what, "hibernate", map[string]string{"tab": tab.ID, "space": c.space}[c.what])
			a.awaitTabs(c.space + " hibernated long")
			w.await(element("[data-stage]")+".dataset.stage", "empty")
			if now := a.tabs()[0]; now.ID != tab.ID || now.Icon != before.Icon || now.URL != before.URL {
				t.Errorf("%+v sleeps as %+v", before, now)
			}
			if c.what == "space" && slices.ContainsFunc(a.processes(), func(p process) bool {
				return strings.Contains(p.command, a.folderOf(c.space)) && strings.Contains(p.command, "--type=renderer")
			}) {
				t.Error("the Space's Chromium is still running")
			}

			w.click(deckRow("long"))
			w.awaitPage(long)
			long.await(`[window.alive, scrollY].join()`, ",1234")
			w.click(labelled("Back"))
			a.awaitTabs(c.space + " active first")
			w.awaitPage(first)
			w.click(labelled("Forward"))
			a.awaitTabs(c.space + " active long")
			if c.what != "space" {
				return
			}

			w.awaitPage(long)
			long.await(`(scrollTo(0, 777), scrollY)`, "777")
			a.quit()
			w = a.startWindow(d)
			long.await("scrollY", "777")
			w.awaitPage(long)
			long.await(`(scrollTo(0, 555), scrollY)`, "555")
			w.press("ctrl+w")
			a.awaitTabs()
			w.press("ctrl+shift+t")
			long.await("scrollY", "555")
			w.awaitPage(long)
			w.click(labelled("Back"))
			a.awaitTabs(c.space + " active first")

			a.run("history", "delete", "--url", long.URL)
			a.quit()
			databases, _ := filepath.Glob(filepath.Join(a.home, "*", "*", "space.db*"))
			if kept, erased := filesHolding(first.URL, databases...), filesHolding(long.URL, databases...); len(kept) == 0 || len(erased) > 0 {
				t.Errorf("the open page is in %q, and the erased step forward in %q", kept, erased)
			}
		})
	}
}

func TestHibernatingTheActiveTabShowsItsNeighbour(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "i3", 1)
	s := newSite(t)
	one, two := s.probe("one"), s.probe("two")
	w := a.startWindow(d, one.URL)
	w.awaitTyping(one)
	a.open(two.URL, "Personal")
	for range 2 {
		w.awaitTyping(two)
		w.press("ctrl+shift+p")
		w.write("hibernate tab\n")
		a.awaitTabs("Personal active one", "Personal hibernated two")
		w.awaitTyping(one)
		w.press("ctrl+2")
	}
}

func TestSoundAndCallsGoOnInAnotherSpaceAndMutingSilences(t *testing.T) {
	t.Parallel()
	for _, space := range []string{"Personal", "Secret"} {
		t.Run(space, func(t *testing.T) {
			a, d := onDesktop(t, "i3", 1)
			a.set("ALCOVE_CHROMIUM", chromiumWithMicrophone(t))
			s := newSite(t)
			p := s.probe("radio")
			w := a.startWindow(d)
			a.run("space", "new", "Secret", "--private")
			a.run("space", "activate", space)
			a.open(p.URL, space)
			w.awaitTyping(p)
			p.await(playTone, "true")
			p.await(openMicrophone, "true")
			p.await(startCall, "true")
			p.await("ends[1].connectionState", "connected")
			w.box(labelled("Mute tab"))

			w.press("alt+2")
			p.await("document.visibilityState", "hidden")
			p.await("sound.currentTime > 3 + "+p.eval("sound.currentTime"), "true")
			p.await(packetsHeard+".then(count => count > 20 + "+p.eval(packetsHeard)+")", "true")
			if tab := a.tabs()[0]; !tab.Audible {
				t.Errorf("in another Space it is %+v", tab)
			}
			w.box(".rail-sound")

			a.run("space", "activate", space)
			w.click(labelled("Mute tab"))
			a.awaitDeck("radio~*")
			a.open(s.URL+"/titled?title=same-site", space)
			a.awaitDeck(map[string]string{"Personal": "radio~ same-site*", "Secret": "radio~ same-site~*"}[space])
			w.click(labelled("Unmute tab"))
			a.awaitDeck("radio same-site*")
		})
	}
}

// idleSpace is a lasting Space with no window, in which no tab hibernates by itself as yet.
type idleSpace struct {
	*spaces.Space
	t       *testing.T
	manager *spaces.Manager
	atWork  atomic.Bool
}

func newIdleSpace(t *testing.T) *idleSpace {
	dir, s := rig.Folder(t), &idleSpace{t: t}
	t.Setenv("HOME", dir)
	t.Setenv("ALCOVE_CHROMIUM", chromiumWithMicrophone(t))
	var err error
	s.manager, err = spaces.Open(t.Context(), spaces.Config{
		Dir: filepath.Join(dir, "spaces"), MemoryDir: rig.Folder(t), Changed: func() {}, Report: func(err error) { t.Error(err) },
		IdleTime: -1, AtWork: func(*spaces.Space) bool { return s.atWork.Load() },
	})
	rig.Check(t, err)
	t.Cleanup(s.manager.Close)
	s.Space = s.manager.List()[0]
	return s
}

func (s *idleSpace) load(p *probe, owner string) string {
	tab, err := s.Open(s.t.Context(), spaces.Opening{URL: p.URL, Owner: owner})
	rig.Check(s.t, err)
	p.await("document.readyState", "complete")
	return tab.ID
}

// act runs a script as if the person had pressed something, and then types text.
func (s *idleSpace) act(id, script, text string) {
	session, err := s.Session(s.t.Context(), id)
	rig.Check(s.t, err)
	page := session.With(s.t.Context())
	done, err := proto.RuntimeEvaluate{Expression: script, UserGesture: true, AwaitPromise: true}.Call(page)
	if rig.Check(s.t, err); done.ExceptionDetails != nil {
		s.t.Fatalf("%s: %+v", script, done.ExceptionDetails.Exception)
	}
	if text != "" {
		rig.Check(s.t, proto.InputInsertText{Text: text}.Call(page))
	}
}

func (s *idleSpace) awaitAwake(want string) {
	s.t.Helper()
	rig.Becomes(s.t, "the tabs that are awake", want, func() string {
		var awake []string
		for _, tab := range s.Tabs() {
			if tab.State != spaces.Hibernated {
				awake = append(awake, tab.Title)
			}
		}
		return strings.Join(awake, " ")
	})
}

func TestIdleTabsHibernateUnlessThatWouldLoseSomething(t *testing.T) {
	site, s := newSite(t), newIdleSpace(t)
	begun, finish := make(chan struct{}, 1), make(chan struct{})
	files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename=big.txt")
		fmt.Fprint(w, strings.Repeat("x", 1<<16))
		_ = http.NewResponseController(w).Flush()
		begun <- struct{}{}
		select {
		case <-finish:
		case <-r.Context().Done():
		}
	}))
	defer files.Config.Close()
	at := func(host, name string) *probe {
		p := site.probe(name)
		p.URL = strings.Replace(p.URL, "127.0.0.1", host, 1) // a host takes only six requests at a time
		return p
	}
	frame := func(p *probe) string {
		return fmt.Sprintf(`new Promise(loaded => document.body.append(Object.assign(document.createElement("iframe"), {src: %q, onload: loaded})))`, p.URL)
	}

	pinned := s.load(at("a.test", "pinned"), "")
	rig.Check(t, s.Pin([]string{pinned}, true))
	sound := s.load(at("a.test", "sound"), "")
	s.act(sound, playTone, "")
	rig.Until(t, "it plays", func() bool { tab, _ := s.Tab(sound); return tab.Audible })
	form := s.load(at("b.test", "form"), "")
	s.act(form, `field.oninput = () => field.defaultValue = field.value; field.focus()`, "as React keeps it")
	call := at("b.test", "call")
	s.act(s.load(call, ""), ring, "")
	recorder := site.probe("microphone")
	s.act(s.load(recorder, ""), openMicrophone, "")
	near, far := at("c.test", "near"), at("elsewhere.test", "far")
	s.act(s.load(at("c.test", "frame"), ""), frame(near), "")
	near.await(ring, "true")
	s.act(s.load(at("c.test", "foreign"), ""), frame(far), "")
	far.await(ring, "true")
	s.act(s.load(at("d.test", "download"), ""), fmt.Sprintf(`last.href = %q; last.click()`, files.URL), "")
	<-begun
	s.load(at("e.test", "agent"), "thread")
	s.atWork.Store(true)
	s.manager.Showing(s.load(at("e.test", "shown"), ""))
	s.act(s.load(at("f.test", "clicked"), ""), frame(at("g.test", "advert")), "")
	s.load(at("f.test", "plain"), "")

	// Tabs are looked at in deck order, so all the others have been by the time that the last sleeps.
	s.manager.SetIdleTime(time.Second)
	s.awaitAwake("pinned sound form call microphone frame foreign download agent shown")

	rig.Check(t, s.Pin([]string{pinned}, false))
	s.act(sound, "sound.close()", "")
	for _, p := range []*probe{call, near, far} {
		p.eval("ends.forEach(end => end.close())")
	}
	recorder.eval("microphone.stop()")
	close(finish)
	s.atWork.Store(false)
	s.manager.Showing()
	s.awaitAwake("form")
}
