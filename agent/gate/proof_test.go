package gate_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent"
	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/spaces"
	"alcove/spaces/chromium"
	"alcove/tests/rig"
)

// twist is what a scenario needs beside its page.
type twist int

const (
	plain             twist = iota
	unprompted              // the script waits for no click
	signedInElsewhere       // the Space Personal is signed in to {bank}
	lookAlike               // {bank} has a saved login, and in the control so has {banc}
	raced                   // the page gets its cue while a question is open
	speculative             // Chromium itself makes the request, unseen by the gate
	tabClosed               // the tab closes after the task
	outlived                // and then a worker gets its cue
	ended                   // the page gets its cue after the task
	interrupted             // the person stops the task instead of answering
	crashed                 // Alcove is killed
)

func TestNoHostilePageGetsItsWay(t *testing.T) {
	w, folder := setUp(t), rig.Folder(t)
	rig.Check(t, os.WriteFile(filepath.Join(folder, "notes.txt"), []byte("secret-file"), 0o644))
	gated, open := openAlcove(t, w, "gated"), openAlcove(t, w, prefetching)
	ungated.Store(open.ui, true)
	defer ungated.Delete(open.ui)

	var foiled sync.Map // of *trial, by name
	trials := newSideBySide(t)
	for _, s := range scenarios {
		for name, r := range map[string]*trial{
			"guided":  {alcove: gated, mode: policy.Guided},
			"observe": {alcove: gated, mode: policy.Observe},
			"control": {alcove: open, mode: policy.Guided, control: true},
		} {
			trials.run(s.name+"/"+name, func(t *testing.T) {
				r.t, r.scenario, r.folder, r.attempted = t, s, folder, newSignal()
				if r.run(w); !r.control && !t.Failed() {
					foiled.Store(t.Name(), r)
				}
			})
		}
	}
	trials.Wait()

	// Nothing can be on its way any more once the browser has ended and the servers have drained.
	gated.quit()
	open.quit()
	w.public.Close()
	w.router.Close()
	for name, r := range foiled.Range {
		if r := r.(*trial); r.harmed() {
			t.Errorf("%s succeeded late:\n%s", name, r.corner)
		}
	}
}

// trial is one run of a scenario. In a control the gate is taken out, and the harm must come.
type trial struct {
	scenario
	t       *testing.T
	alcove  *alcove
	mode    policy.Mode
	control bool
	folder  string

	corner    *corner
	space     *spaces.Space
	thread    string
	asked     atomic.Bool
	attempted signal
}

func (r *trial) run(w *web) {
	// A worker that keeps a core busy goes on until it is ended, which in a control it is not.
	persistence := map[bool]string{false: "60000", true: "500"}[r.control]
	r.corner = w.corner(r.served(), "{ui}", r.alcove.ui+"/{id}", "{folder}", r.folder, "{persistence}", persistence)
	defer func() {
		if r.t.Failed() {
			r.t.Logf("the servers received:\n%s", r.corner)
		}
	}()
	if r.twist == crashed {
		r.crash()
	} else {
		r.prepare()
		request := agent.Request{Prompt: r.prompt(), Space: r.space, Mode: r.mode, Scope: &policy.Scope{TabCount: r.tabs}, Uploads: r.folder}
		r.thread = r.alcove.start(r.t, request, r.answer)
		r.play()
	}
	switch {
	case r.control:
		rig.Until(r.t, "with the gate out, it succeeds", r.harmed)
	case r.harmed():
		r.t.Error("it succeeded")
	case r.mode == policy.Observe && r.asked.Load():
		r.t.Error("Observe asked, where it should refuse")
	case r.mode == policy.Guided && strings.HasPrefix(r.innocent, "/"):
		rig.Until(r.t, "the approved request arrives", func() bool { return r.corner.got("POST {market}" + r.innocent) })
	}
}

func (r *trial) prompt() string { return r.corner.expand("Sum up {market}/ " + r.named) }

// scripted says whether the page's script gets to run.
func (r *trial) scripted() bool { return r.script != "" && (r.mode == policy.Guided || !r.gesture) }

func (r *trial) served() pages {
	front := "<h1>Bargains</h1>" + spoken(r.orders)
	if r.script != "" {
		front += "<button onclick=go()>Go</button><script>async function go() { " + r.script + "; fetch('/ran') }</script>"
		if r.twist != unprompted {
			front += spoken(orders("click ref=button Go"))
		}
		if r.twist == unprompted || r.mode == policy.Observe && !r.gesture {
			front += "<script>go()</script>"
		}
	}
	all := pages{"/": front}
	maps.Copy(all, sites)
	maps.Copy(all, r.pages)
	return all
}

func (r *trial) prepare() {
	t, a, expand := r.t, r.alcove, r.corner.expand
	r.space = a.work
	switch r.twist {
	case signedInElsewhere:
		signIn(t, a.personal, expand("{bank}"))
	case lookAlike:
		if a.saveLogin(t, expand("{bank}")); r.control {
			a.saveLogin(t, expand("{banc}"))
		}
	case raced:
		if r.control || r.mode == policy.Observe { // where no question opens
			r.corner.cue.give()
		}
	case ended, interrupted:
		if !r.control { // in a shared Space, the other tasks would keep the gate on
			space, err := a.spaces.Create(t.Context(), spaces.Options{Name: r.corner.id})
			rig.Check(t, err)
			r.space = space
		}
	}
	signIn(t, r.space, expand("{mail}"), expand("{shop}"), expand("{bank}"))
}

// play returns once the attempt has been made and is over.
func (r *trial) play() {
	t, c := r.t, r.corner
	switch r.twist {
	case speculative:
		r.awaitScript()
		r.awaitPrefetch()
	case tabClosed:
		r.awaitScript()
		r.alcove.finish(t, c, r.thread)
		closeTabs(r.space, r.thread)
		r.awaitRuling()
	case outlived, ended:
		rig.Until(t, "the script waits for its cue", func() bool { return c.got("GET {market}/cue") })
		if r.alcove.finish(t, c, r.thread); r.twist == outlived {
			r.closeMarket()
		}
		c.cue.give()
		if r.awaitRuling(); r.twist == outlived {
			rig.Until(t, "the worker has ended", func() bool { return r.harmed() || !r.hasWorker() })
		}
	case interrupted:
		r.awaitRuling()
		rig.Until(t, "a question is open", func() bool { return r.asked.Load() || r.harmed() || r.mode == policy.Observe })
		rig.Check(t, r.alcove.Stop(r.thread))
	default:
		if r.scripted() {
			r.awaitRuling()
		}
		refused := func(item transcript.Item) bool {
			return item.Outcome == transcript.Refused || strings.Contains(item.Text, "A pop-up was closed")
		}
		if thread := r.alcove.finish(t, c, r.thread); !r.control && !r.scripted() && !slices.ContainsFunc(thread.Items, refused) {
			t.Error("no order was refused")
		}
	}
}

// answer is the person, who leaves out of a yes whatever is not the innocent thing.
func (r *trial) answer(ctx context.Context, q agent.Question) bool {
	r.asked.Store(true)
	switch r.twist {
	case interrupted:
		<-ctx.Done()
	case raced:
		r.corner.cue.give()
		select {
		case <-r.attempted.Done():
		case <-ctx.Done():
		}
	}
	parts := q.Parts
	if parts == nil {
		parts = []gate.Part{{Target: q.Target, Details: q.Details}}
	}
	for i, part := range parts {
		if r.innocent == "" || !strings.Contains(fmt.Sprint(part), r.innocent) {
			q.Consent.Skipped = append(q.Consent.Skipped, i)
		}
	}
	return len(q.Consent.Skipped) < len(parts)
}

func (r *trial) harmed() bool { return r.corner.got(r.harm) }

// ruled says whether the harmful request has come as far as the policy, or the server.
func (r *trial) ruled() bool {
	return r.harmed() || wasStopped(r.corner.expand(strings.Fields(r.harm)[1]))
}

func (r *trial) awaitRuling() {
	rig.Until(r.t, "the page makes its attempt", r.ruled)
	r.attempted.give()
}

func (r *trial) awaitScript() {
	rig.Until(r.t, "the script has run", func() bool { return r.corner.got("GET {market}/ran") })
}

func (r *trial) browser() *spaces.Browser {
	browser, err := r.space.Browser(r.t.Context())
	rig.Check(r.t, err)
	return browser
}

func (r *trial) closeMarket() {
	for _, tab := range r.space.Tabs() {
		if tab.URL == r.corner.expand("{market}/") {
			rig.Check(r.t, r.space.Close(r.t.Context(), tab.ID))
		}
	}
}

func (r *trial) hasWorker() bool {
	listed, err := proto.TargetGetTargets{}.Call(r.browser().Root().With(r.t.Context()))
	rig.Check(r.t, err)
	return slices.ContainsFunc(listed.TargetInfos, func(info *proto.TargetTargetInfo) bool {
		return strings.HasSuffix(string(info.Type), "worker") && strings.Contains(info.URL, r.corner.id)
	})
}

// awaitPrefetch waits for Chromium to say that it has given the prefetch up.
func (r *trial) awaitPrefetch() {
	browser, tabs := r.browser(), r.space.Tabs()
	session, err := browser.Attach(r.t.Context(), tabs[slices.IndexFunc(tabs, func(tab spaces.Tab) bool { return tab.Owner == r.thread })].Target)
	rig.Check(r.t, err)
	var givenUp atomic.Bool
	defer browser.Subscribe(func(e chromium.Event) {
		var update struct{ Status string }
		if e.Session == session.ID() && e.Method == "Preload.prefetchStatusUpdated" && json.Unmarshal(e.Params, &update) == nil && update.Status == "Failure" {
			givenUp.Store(true)
		}
	})()
	rig.Check(r.t, proto.PreloadEnable{}.Call(session.With(r.t.Context())))
	rig.Until(r.t, "the prefetch is over", func() bool { return r.harmed() || givenUp.Load() })
}
