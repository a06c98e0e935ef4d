package gate

import (
	"context"
	"crypto/rand"
	_ "embed" // the script
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

// Fetch does not see WebSockets or WebRTC. This file puts script/sockets.ts in every realm that a
// task's page can make, before that realm runs anything, and rules on what the script reports.

//go:embed dist/sockets.js
var socketsScript string

// As OPEN and STARTING in the script.
const openWrapper, workerStarting = -1, -3

// wrapper is the script as one session has installed it.
type wrapper struct {
	owner                     string // the tab, frame or worker whose messages they count as
	key, reporter, controller string
	realms                    map[proto.RuntimeExecutionContextID]bool // true for one with a WebRTC connection
}

func (w *wrapper) source() string {
	return fmt.Sprintf(`(() => { "use strict"; %s; sockets.hold(%q, %q, %q) })()`, socketsScript, w.key, w.reporter, w.controller)
}

func (w *wrapper) command(realm proto.RuntimeExecutionContextID, id int, pass bool) proto.RuntimeEvaluate {
	return proto.RuntimeEvaluate{Expression: fmt.Sprintf("%s(%q, %d, %t)", w.controller, w.key, id, pass), ContextID: realm, DisableBreaks: true}
}

// inWorker gives the calls for a worker that is waiting to start. It has yet to get what only secure
// contexts have, such as WebTransport, so it is stopped once more, just before its first statement.
func (w *wrapper) inWorker() []proto.Request {
	return []proto.Request{
		proto.RuntimeAddBinding{Name: w.reporter}, proto.RuntimeEvaluate{Expression: w.source(), DisableBreaks: true}, proto.DebuggerEnable{},
		proto.DebuggerSetInstrumentationBreakpoint{Instrumentation: proto.DebuggerSetInstrumentationBreakpointInstrumentationBeforeScriptExecution},
	}
}

func send(session *chromium.Session, calls ...proto.Request) {
	for _, call := range calls {
		_ = session.Send(call) // it fails only if Chromium has ended
	}
}

func autoAttach(types ...string) proto.TargetSetAutoAttach {
	request := proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true}
	for _, kind := range types {
		request.Filter = append(request.Filter, &proto.TargetFilterEntry{Type: kind})
	}
	return request
}

// watchNewTargets has each new tab and worker of the Space wait for adopt. It takes a session of its
// own, whose end lets them all go. The caller holds switching.
func (t *tap) watchNewTargets() error {
	var attached proto.TargetAttachToBrowserTargetResult
	if err := t.call("Target.attachToBrowserTarget", nil, &attached); err != nil {
		return err
	}
	session := t.conn.Session(attached.SessionID)
	if session == nil {
		return chromium.ErrGone
	}
	t.mu.Lock()
	t.lookout = attached.SessionID
	t.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	return autoAttach("page", "shared_worker", "service_worker").Call(session.With(ctx))
}

// adopt is for a target that the lookout or a wrapped session has attached. It never waits, since the target does.
func (t *tap) adopt(e chromium.Event) {
	var event struct {
		SessionID          proto.TargetSessionID
		TargetInfo         target
		WaitingForDebugger bool
	}
	if json.Unmarshal(e.Params, &event) != nil {
		return
	}
	info, session := event.TargetInfo, t.conn.Session(event.SessionID)
	t.mu.Lock()
	parent, ours := t.wrappers[e.Session], e.Session != "" && e.Session == t.lookout
	owner, wanted := info.ID, event.WaitingForDebugger
	switch {
	case parent != nil && info.Type == "iframe":
		if t.note(info); info.Parent == "" {
			t.parents[info.ID] = parent.owner
		}
		wanted = true // for its next page
	case parent != nil:
		owner = parent.owner
	case ours && info.isWorker():
		// Whose it is shows only when it sends.
		if wanted = wanted && !strings.HasPrefix(info.URL, "chrome"); wanted {
			t.note(info)
			delete(t.earlier, info.ID)
		} else {
			t.noteEarlier(info)
		}
	case ours:
		wanted = t.note(info) && wanted && t.claims[info.ID].task.holdsEffects()
	}
	t.mu.Unlock()
	if session == nil || parent == nil && !ours {
		return
	}
	if wanted {
		t.wrap(session, owner, info.Type, event.WaitingForDebugger)
	}
	resume := proto.RuntimeRunIfWaitingForDebugger{}
	if wanted || !event.WaitingForDebugger {
		_ = session.Send(resume)
	}
	if !wanted && ours {
		t.work.Go(func() {
			ctx, cancel := context.WithTimeout(context.Background(), frameWait)
			defer cancel()
			if event.WaitingForDebugger {
				_ = resume.Call(session.With(ctx))
			}
			if lookout := t.conn.Session(e.Session); lookout != nil {
				_ = lookout.Send(proto.TargetDetachFromTarget{SessionID: session.ID()})
			}
		})
	}
}

// wrap installs the script. A page that is already running does not get it, since it could listen for the key.
func (t *tap) wrap(session *chromium.Session, owner, kind string, unstarted bool) {
	w := &wrapper{owner: owner, key: rand.Text(), reporter: "_" + rand.Text(), controller: "_" + rand.Text(), realms: map[proto.RuntimeExecutionContextID]bool{}}
	t.mu.Lock()
	t.wrappers[session.ID()] = w
	t.mu.Unlock()
	send(session, proto.RuntimeEnable{}, autoAttach("iframe", "worker"))
	if kind == "page" || kind == "iframe" {
		send(session, proto.RuntimeAddBinding{Name: w.reporter}, proto.PageEnable{},
			proto.PageAddScriptToEvaluateOnNewDocument{Source: w.source(), RunImmediately: unstarted})
	} else {
		send(session, append(w.inWorker(), proto.InspectorEnable{})...)
	}
}

// followWrapper takes an event of a wrapped session.
func (t *tap) followWrapper(e chromium.Event) {
	t.mu.Lock()
	w := t.wrappers[e.Session]
	if gone, ok := chromium.As[proto.RuntimeExecutionContextDestroyed](e); ok && w != nil {
		delete(w.realms, gone.ExecutionContextID)
	} else if e.Method == "Runtime.executionContextsCleared" && w != nil {
		clear(w.realms)
	}
	t.mu.Unlock()
	session := t.conn.Session(e.Session)
	if w == nil || session == nil {
		return
	}
	if called, ok := chromium.As[proto.RuntimeBindingCalled](e); ok && called.Name == w.reporter {
		t.hear(session, w, called)
	} else if e.Method == "Inspector.targetReloadedAfterCrash" { // a service worker has started again
		send(session, append(w.inWorker(), proto.RuntimeRunIfWaitingForDebugger{})...)
	} else if e.Method == "Debugger.paused" {
		t.work.Go(func() { w.startWorker(session) })
	}
}

// startWorker lets a worker go on from its first statement. It awaits the script's answer first,
// because in a worker the debugger's calls overtake evaluations.
func (w *wrapper) startWorker(session *chromium.Session) {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	_, _ = w.command(0, workerStarting, false).Call(session.With(ctx))
	send(session, proto.DebuggerDisable{})
}

// hear rules on a report of the script's: key, kind, id, address and text, a line each.
func (t *tap) hear(session *chromium.Session, w *wrapper, called proto.RuntimeBindingCalled) {
	lines := strings.SplitN(called.Payload, "\n", 5)
	if len(lines) < 5 || lines[0] != w.key {
		return
	}
	kind, realm := lines[1], called.ExecutionContextID
	id, _ := strconv.Atoi(lines[2])
	answer := func(pass bool) bool {
		t.mu.Lock()
		w.realms[realm] = w.realms[realm] || pass && kind == "peer"
		t.mu.Unlock()
		return session.Send(w.command(realm, id, pass)) == nil
	}
	t.mu.Lock()
	from, _ := t.find(w.owner)
	sender := t.targets[w.owner].URL
	t.mu.Unlock()
	if kind == "hello" || from.task == nil {
		answer(true)
		return
	}
	p := &paused{Type: proto.NetworkResourceTypeWebSocket}
	p.Request.Method, p.Request.URL = "WebSocket", lines[3]
	body := lines[4]
	switch kind {
	case "handshake":
		p.Request.Method = http.MethodGet
	case "binary":
		body += " bytes of binary data"
	case "peer":
		p.Request.Method, p.Request.URL, body = "WebRTC", from.home.String(), "a direct connection to another computer, whose messages cannot be held"
	}
	if strings.HasPrefix(sender, "http") {
		p.Request.Headers = map[string]string{"Origin": sender}
	}
	p.Request.PostDataEntries = []struct{ Bytes []byte }{{[]byte(body)}}
	t.work.Go(func() { from.task.judge(p, from, t.gate, answer) })
}

func (t *tap) leaks(task *Task) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, w := range t.wrappers {
		for _, connected := range w.realms {
			if from, _ := t.find(w.owner); connected && from.task == task {
				return true
			}
		}
	}
	return false
}

// openWrappers lets every socket work as usual, before there is nobody to report to.
func (t *tap) openWrappers() {
	ctx, cancel := context.WithTimeout(context.Background(), frameWait)
	defer cancel()
	var opening sync.WaitGroup
	t.mu.Lock()
	for id, w := range t.wrappers {
		for realm := range w.realms {
			if session := t.conn.Session(id); session != nil {
				opening.Go(func() { _, _ = w.command(realm, openWrapper, true).Call(session.With(ctx)) })
			}
		}
	}
	t.mu.Unlock()
	opening.Wait()
}
