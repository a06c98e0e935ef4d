package page

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

const (
	// slowRequest is the age at which a request is taken for a long poll, and no longer awaited.
	slowRequest = 5 * time.Second
	// bodyLimit is the wait for a body. No event ends one that the page never reads, or a stream.
	bodyLimit = 400 * time.Millisecond
	// partsLimit is the wait for pictures and frames, once a page's own document is complete.
	partsLimit = 2 * time.Second
	// hugeDocument is the size in bytes past which Chromium takes most of a second to lay a page out.
	hugeDocument = 800_000
	mostFailures = 200
	mostRequests = 2000
)

// Happenings are what a tab did that its outline does not show.
type Happenings struct {
	Notes    []string
	Popups   int  // windows that it tried to open
	Download bool // one seems to be on its way
	Status   int  // of the tab's document, if that was an error
	// Calls are the requests of its scripts that changed state or failed. Reason is how each ended.
	Calls []Failure
}

// Failure is a request that got an error or no answer.
type Failure struct {
	Method, URL, Reason string
	Frame               string // the address of the document that made it
}

type request struct {
	frame         string
	method, url   string
	top           bool // it is for the tab's own document
	scripted      bool
	answered      bool      // with a body
	began, giveUp time.Time // giveUp is zero for one that is not awaited
}

// chooser is a file input that is waiting for its files.
type chooser struct {
	session proto.TargetSessionID
	proto.PageFileChooserOpened
}

// activity follows a driven tab's events.
type activity struct {
	top     proto.PageFrameID
	crashed chan struct{}
	crash   sync.Once

	mu              sync.Mutex // guards the fields below
	sessions        map[proto.TargetSessionID]bool
	popupSessions   map[proto.TargetSessionID]bool
	frames          map[proto.PageFrameID]bool
	loading         bool
	parsed          time.Time // when the document that is loading was complete
	loads           int       // documents that the tab has shown
	asked           int       // requests that were worth awaiting
	lastSent        time.Time // of any request
	requests        map[string]request
	failures        []Failure
	calls           []call
	status          int
	popups          int
	download, print bool
	size            int // of the top document, in bytes so far
	chooser         *chooser
	drag            *proto.InputDragData
	dialog          *Dialog
	interrupt       map[*func()]bool // called when a dialog opens
}

func newActivity(top proto.PageFrameID) *activity {
	return &activity{
		top: top, crashed: make(chan struct{}), frames: map[proto.PageFrameID]bool{top: true},
		popupSessions: map[proto.TargetSessionID]bool{},
		sessions:      map[proto.TargetSessionID]bool{}, requests: map[string]request{}, interrupt: map[*func()]bool{},
	}
}

func (a *activity) follow(session proto.TargetSessionID) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sessions[session] = true
}

func (a *activity) follows(session proto.TargetSessionID) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.sessions[session]
}

func (a *activity) handle(e chromium.Event) {
	if crash, ok := chromium.As[proto.TargetTargetCrashed](e); ok && string(crash.TargetID) == string(a.top) {
		a.crash.Do(func() { close(a.crashed) })
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case a.popupSessions[e.Session] && strings.HasPrefix(e.Method, "Page.javascriptDialog"):
		a.handlePage(e)
	case !a.sessions[e.Session]:
	case strings.HasPrefix(e.Method, "Network."):
		a.handleRequest(e)
	default:
		a.handlePage(e)
	}
}

func (a *activity) handlePage(e chromium.Event) {
	var event struct {
		FrameID     proto.PageFrameID
		Frame       struct{ ID proto.PageFrameID }
		Disposition string
		Data        *proto.InputDragData
	}
	_ = json.Unmarshal(e.Params, &event)
	switch e.Method {
	case "Page.frameAttached", "Page.downloadWillBegin":
		a.frames[event.FrameID] = true
	case "Page.frameStartedLoading", "Page.frameStoppedLoading":
		if event.FrameID == a.top {
			a.loading, a.parsed = e.Method == "Page.frameStartedLoading", time.Time{}
		}
	case "Page.frameNavigated":
		if event.Frame.ID == a.top {
			a.loads++
		}
	case "Page.domContentEventFired":
		a.parsed = time.Now()
	case "Page.windowOpen":
		a.popups++
	case "Page.frameRequestedNavigation": // a middle click opens a tab with no windowOpen
		if strings.HasPrefix(event.Disposition, "new") {
			a.popups = max(a.popups, 1)
		}
	case "Page.fileChooserOpened":
		opened, _ := chromium.As[proto.PageFileChooserOpened](e)
		a.chooser = &chooser{e.Session, opened}
	case "Input.dragIntercepted":
		a.drag = event.Data
	case "Page.javascriptDialogOpening":
		opening, _ := chromium.As[proto.PageJavascriptDialogOpening](e)
		a.dialog = &Dialog{Kind: string(opening.Type), Message: opening.Message, Default: opening.DefaultPrompt, URL: opening.URL, session: e.Session}
		for interrupt := range a.interrupt {
			(*interrupt)()
		}
	case "Page.javascriptDialogClosed":
		a.dialog = nil
	}
}

func (a *activity) handleRequest(e chromium.Event) {
	var event struct {
		FrameID                                             proto.PageFrameID
		RequestID, LoaderID, Type, ErrorText, BlockedReason string
		DocumentURL                                         string
		DataLength                                          int
		Canceled                                            bool
		Request                                             struct{ Method, URL string }
		Response                                            struct{ Status int }
		CorsErrorStatus                                     struct{ CorsError string }
	}
	_ = json.Unmarshal(e.Params, &event)
	r, known := a.requests[event.RequestID]
	switch e.Method {
	case "Network.requestWillBeSent":
		if event.Type == "Document" && event.FrameID == a.top || len(a.requests) > mostRequests {
			a.failures, a.size = nil, 0
			clear(a.requests)
		}
		r = request{method: event.Request.Method, url: event.Request.URL, frame: event.DocumentURL, began: time.Now()}
		r.top = event.Type == "Document" && event.FrameID == a.top
		r.scripted = event.Type == "Fetch" || event.Type == "XHR"
		// One with no loader is a worker's script, whose end is reported elsewhere.
		if event.LoaderID != "" && slices.Contains([]string{"Fetch", "XHR", "Document", "Script", "Stylesheet"}, event.Type) {
			r.giveUp, a.asked = r.began.Add(slowRequest), a.asked+1
		}
		a.requests[event.RequestID], a.lastSent = r, r.began
	case "Network.responseReceived":
		r.answered = event.Response.Status == http.StatusOK
		failed := event.Response.Status >= http.StatusBadRequest
		if failed || r.method != http.MethodGet {
			a.noteCall(r, fmt.Sprint("status ", event.Response.Status))
		}
		if failed && r.top {
			a.status = event.Response.Status
		}
		if known && failed {
			a.fail(r, fmt.Sprint("status ", event.Response.Status))
			r.url = "" // it has been told
		}
		if !r.giveUp.IsZero() {
			r.giveUp = time.Now().Add(bodyLimit)
		}
		if known {
			a.requests[event.RequestID] = r
		}
	case "Network.dataReceived":
		if r.top {
			a.size += event.DataLength
		}
		if !r.giveUp.IsZero() && time.Since(r.began) < slowRequest {
			r.giveUp = time.Now().Add(bodyLimit)
			a.requests[event.RequestID] = r
		}
	case "Network.loadingFailed":
		a.download = a.download || event.Type == "Document" && event.Canceled && r.answered
		if known && !event.Canceled {
			a.noteCall(r, event.ErrorText)
			a.fail(r, strings.TrimSpace(event.ErrorText+" "+event.BlockedReason+event.CorsErrorStatus.CorsError))
		}
		delete(a.requests, event.RequestID)
	case "Network.loadingFinished":
		delete(a.requests, event.RequestID)
	}
}

type call struct {
	Failure
	began time.Time
}

func (a *activity) noteCall(r request, outcome string) {
	if r.scripted && r.url != "" && len(a.calls) < mostFailures {
		a.calls = append(a.calls, call{Failure{r.method, r.url, outcome, r.frame}, r.began})
	}
}

func (a *activity) fail(r request, reason string) {
	if r.url != "" && !strings.HasSuffix(r.url, "/favicon.ico") && len(a.failures) < mostFailures {
		a.failures = append(a.failures, Failure{r.method, r.url, reason, r.frame})
	}
}

// busy counts only requests that began in a span of time, so that a polling page comes to rest.
func (a *activity) busy(from, until time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, r := range a.requests {
		if time.Now().Before(r.giveUp) && r.began.After(from) && r.began.Before(until) {
			return true
		}
	}
	return a.loading && (a.parsed.IsZero() || time.Since(a.parsed) < partsLimit)
}

// parsingHuge reports whether only Chromium's own work on a huge document is left to wait for.
func (a *activity) parsingHuge() bool {
	for _, r := range a.requests {
		if !r.top && time.Now().Before(r.giveUp) {
			return false
		}
	}
	return a.loading && a.size > hugeDocument
}

// reading runs read once every event so far has been handled.
func (p *Page) reading(read func(*activity)) {
	p.catchUp()
	p.activity.mu.Lock()
	defer p.activity.mu.Unlock()
	read(p.activity)
}

// Happenings gives those since it was last called.
func (p *Page) Happenings() (happened Happenings) {
	p.reading(func(a *activity) {
		if a.dialog != nil {
			return // they are told with the rest of the action, once that is answered
		}
		happened.Popups, a.popups = a.popups, 0
		happened.Download, a.download = a.download, false
		for _, c := range a.calls {
			if c.began.After(p.began.at) {
				happened.Calls = append(happened.Calls, c.Failure)
			}
		}
		happened.Status, a.status, a.calls = a.status, 0, nil
		if a.chooser != nil {
			happened.Notes = append(happened.Notes, "The page asked for a file. To give one, call upload with the same ref.")
		}
		if a.print {
			happened.Notes = append(happened.Notes, "The page asked to print, and nothing was printed. save can make a PDF of it.")
		}
		a.chooser, a.print = nil, false
	})
	return happened
}

// Failures lists the requests that have failed since the tab's page began to load.
func (p *Page) Failures() (failures []Failure) {
	p.reading(func(a *activity) { failures = slices.Clone(a.failures) })
	return failures
}

// Holds reports whether a frame is this tab's, or a pop-up of it. It may be called at any time.
func (p *Page) Holds(frame proto.PageFrameID) (own bool) {
	p.reading(func(a *activity) { own = a.frames[frame] })
	return own
}
