package page

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

const (
	briefly    = time.Second
	frameLimit = 5 * time.Second
	loadLimit  = 15 * time.Second
	// slowRequest is the age at which a request is taken for a long poll, and no longer awaited.
	slowRequest = 3 * time.Second
	// bodyLimit is the wait for a body. No event ends one that the page never reads, or a stream.
	bodyLimit = 400 * time.Millisecond
	pollEvery = 20 * time.Millisecond
	mostNotes = 5
)

// Happenings are what a tab did that its outline does not show.
type Happenings struct {
	Notes  []string
	Popups int // windows that it tried to open
}

type request struct{ began, giveUp time.Time }

// activity follows a driven tab's events.
type activity struct {
	conn    *chromium.Conn
	top     proto.PageFrameID
	crashed chan struct{}
	crash   sync.Once

	mu       sync.Mutex // guards the fields below
	sessions map[proto.TargetSessionID]bool
	loading  bool
	requests map[string]request // in flight
	happened Happenings
}

func newActivity(conn *chromium.Conn, top proto.PageFrameID) *activity {
	return &activity{
		conn: conn, top: top, crashed: make(chan struct{}),
		sessions: map[proto.TargetSessionID]bool{}, requests: map[string]request{},
	}
}

func (a *activity) follow(session proto.TargetSessionID) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sessions[session] = true
}

func (a *activity) handle(e chromium.Event) {
	if crash, ok := chromium.As[proto.TargetTargetCrashed](e); ok && string(crash.TargetID) == string(a.top) {
		a.crash.Do(func() { close(a.crashed) })
	}
	a.mu.Lock()
	ours := a.sessions[e.Session]
	a.mu.Unlock()
	if !ours {
		return
	}
	if dialog, ok := chromium.As[proto.PageJavascriptDialogOpening](e); ok {
		a.answer(e.Session, dialog)
		return
	}
	var event struct {
		FrameID                   proto.PageFrameID
		RequestID, LoaderID, Type string
	}
	_ = json.Unmarshal(e.Params, &event)
	a.mu.Lock()
	defer a.mu.Unlock()
	switch e.Method {
	case "Page.frameStartedLoading", "Page.frameStoppedLoading":
		if event.FrameID == a.top {
			a.loading = e.Method == "Page.frameStartedLoading"
		}
	case "Network.requestWillBeSent":
		// One with no loader is a worker's script, whose end is reported elsewhere.
		if event.LoaderID != "" && slices.Contains([]string{"Fetch", "XHR", "Document", "Script"}, event.Type) {
			a.requests[event.RequestID] = request{time.Now(), time.Now().Add(slowRequest)}
		}
	case "Network.responseReceived":
		if r, awaited := a.requests[event.RequestID]; awaited {
			a.requests[event.RequestID] = request{r.began, time.Now().Add(bodyLimit)}
		}
	case "Network.loadingFinished", "Network.loadingFailed":
		delete(a.requests, event.RequestID)
	case "Page.windowOpen":
		a.happened.Popups++
	case "Page.fileChooserOpened":
		a.note("The page asked for a file. You cannot upload one; the person must.")
	case "Page.downloadWillBegin":
		a.note("The page started a download.")
	}
}

// answer closes a dialog at once, because it blocks every call to its page.
func (a *activity) answer(from proto.TargetSessionID, dialog proto.PageJavascriptDialogOpening) {
	accept := dialog.Type == proto.PageDialogTypeAlert || dialog.Type == proto.PageDialogTypeBeforeunload
	outcome := "Alcove closed it."
	if !accept {
		outcome = "Alcove answered Cancel: only the person can accept one."
	}
	a.mu.Lock()
	a.note(fmt.Sprintf("The page showed a dialog (%s): %.200q. %s", dialog.Type, dialog.Message, outcome))
	a.mu.Unlock()
	if session := a.conn.Session(from); session != nil {
		ctx, cancel := context.WithTimeout(context.Background(), frameLimit)
		defer cancel()
		_ = proto.PageHandleJavaScriptDialog{Accept: accept}.Call(session.With(ctx))
	}
}

func (a *activity) note(text string) {
	if len(a.happened.Notes) < mostNotes {
		a.happened.Notes = append(a.happened.Notes, text)
	}
}

// busy counts only requests that began before a moment, so that a polling page comes to rest.
func (a *activity) busy(before time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	for id, r := range a.requests {
		if time.Now().After(r.giveUp) {
			delete(a.requests, id)
		} else if r.began.Before(before) {
			return true
		}
	}
	return a.loading
}

// Settle waits until the tab has loaded, its requests are answered and its document is still.
// A page that never rests is given up on.
func (p *Page) Settle(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	cutoff := time.Now().Add(slowRequest)
	for ctx.Err() == nil && !p.Gone() {
		top, err := enter(ctx, p.session, proto.PageFrameID(p.target))
		if err == nil {
			err = top.call(ctx, "quiet", nil)
		}
		if err == nil && !p.activity.busy(cutoff) {
			return
		}
		for pause(ctx) && p.activity.busy(cutoff) && !p.Gone() {
		}
	}
}

// Happenings gives those since it was last called.
func (p *Page) Happenings() Happenings {
	p.activity.mu.Lock()
	defer p.activity.mu.Unlock()
	happened := p.activity.happened
	p.activity.happened = Happenings{}
	return happened
}

// pause reports whether there is still time.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pollEvery):
		return true
	}
}
