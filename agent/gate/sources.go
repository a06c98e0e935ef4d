package gate

import (
	"cmp"
	"encoding/json"
	"maps"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/origin"
	"alcove/spaces/chromium"
)

// target is Target.TargetInfo, with a field that lib/proto lacks.
type target struct {
	ID     string `json:"targetId"`
	Type   string `json:"type"`
	URL    string `json:"url"`
	Opener string `json:"openerId"`
	Parent string `json:"parentFrameId"`
}

func (t target) isWorker() bool { return t.Type == "service_worker" || t.Type == "shared_worker" }

func (t target) origin() (origin.Origin, error) {
	return origin.Parse(strings.TrimPrefix(t.URL, "blob:"))
}

// claim is a task's hold on one tab. It outlives the tab, whose last requests come late.
type claim struct {
	task    *Task // nil once the person has taken the tab over
	armed   bool  // the agent has acted in it, or in its opener
	covered bool  // its page loaded while the tap was on, and its sockets wrapped
	// inherited says that it once was not covered, and so could go back to such a page.
	inherited bool
	rank      int           // of a pop-up that has yet to be admitted: how many tabs the task had
	shown     origin.Origin // of its page, or while it is empty of its opener's
	coming    origin.Origin // of the latest page that it was let load
	origins   map[origin.Origin]bool
	closed    time.Time
	retired   bool // it has closed, and nothing of it can still send
}

func (c *claim) lives() bool { return c.task != nil && !c.retired }

// binds says whether the tab's effects must be held even when no turn is running.
func (c *claim) binds() bool { return c.lives() && c.task.outlasts(c.armed) }

// home is the origin that the tab's requests come from. Between two pages it is the public one.
func (c *claim) home() origin.Origin {
	if c.coming.Host != "" && (c.shown.Host == "" || c.shown.Local() && !c.coming.Local()) {
		return c.coming
	}
	return c.shown
}

// sources is what the tap knows of where requests come from. Frames and targets share ids.
type sources struct {
	targets  map[string]target
	parents  map[string]string // of frames; "" for one that is known to be nobody's
	claims   map[string]*claim // by tab
	sessions map[proto.TargetSessionID]string
	earlier  map[string]target // workers that began before the tap
	lookout  proto.TargetSessionID
	wrappers map[proto.TargetSessionID]*wrapper
}

func newSources() sources {
	return sources{
		targets: map[string]target{}, parents: map[string]string{}, claims: map[string]*claim{},
		sessions: map[proto.TargetSessionID]string{}, earlier: map[string]target{}, wrappers: map[proto.TargetSessionID]*wrapper{},
	}
}

// source is whose request something is.
type source struct {
	task       *Task // nil for the person's
	claim      *claim
	armed, top bool
	rank       int
	home       origin.Origin
}

func (s *sources) noteEarlier(info target) {
	s.note(info)
	if info.isWorker() {
		s.earlier[info.ID] = info
	}
}

// note gives a pop-up to its opener's task, and reports whether the target is a task's.
func (s *sources) note(info target) (claimed bool) {
	s.targets[info.ID] = info
	if info.Parent != "" {
		s.parents[info.ID] = info.Parent
	}
	if opener, _ := s.find(info.Opener); info.Type == "page" && s.claims[info.ID] == nil && opener.task != nil {
		s.claims[info.ID] = &claim{
			task: opener.task, armed: opener.armed, covered: true, rank: s.tabsOf(opener.task), shown: opener.home, origins: maps.Clone(opener.claim.origins),
		}
	}
	from, _ := s.find(info.ID)
	if o, err := origin.Parse(info.URL); err == nil && from.task != nil && !info.isWorker() {
		if from.claim.origins[o] = true; from.top {
			from.claim.shown = o
		}
	}
	return from.task != nil && (info.Type == "page" || info.Type == "iframe")
}

func (s *sources) tabsOf(task *Task) (count int) {
	for _, c := range s.claims {
		if c.task == task && c.closed.IsZero() {
			count++
		}
	}
	return count
}

func (s *sources) find(id string) (from source, known bool) {
	if info := s.targets[id]; info.isWorker() {
		return s.findWorker(info), true
	}
	for top := true; id != ""; top = false {
		if c := s.claims[id]; c != nil {
			return source{task: c.task, claim: c, armed: c.armed, top: top, rank: c.rank, home: c.home()}, true
		}
		if s.targets[id].Type == "page" {
			return source{}, true
		}
		if id, known = s.parents[id]; !known {
			return source{}, false
		}
	}
	return source{}, true
}

// reaches says whether the tab could have started a worker. One that has no origin, as one from a
// data: address, could be any page's.
func (c *claim) reaches(worker target) bool {
	o, _ := worker.origin()
	return c.origins[o] || strings.HasPrefix(worker.URL, "data:") || strings.HasPrefix(worker.URL, "blob:null")
}

// findWorker goes by origin, because a shared or service worker's request names no tab. Where
// several tasks have that origin open, one that acted there answers for it.
func (s *sources) findWorker(worker target) (from source) {
	o, _ := worker.origin()
	for _, c := range s.claims {
		if !c.lives() || !c.reaches(worker) {
			continue
		}
		running := c.task.running() != nil
		if from.task == nil && (running || c.task.outlasts(false)) || c.armed && (running || !from.armed) {
			from = source{task: c.task, claim: c, armed: c.armed, home: cmp.Or(o, c.home())}
		}
	}
	return from
}

func (t *tap) track(e chromium.Event) {
	switch e.Method {
	case "Target.targetCreated", "Target.targetInfoChanged", "Target.targetDestroyed", "Target.detachedFromTarget", "Page.frameAttached", "Page.frameNavigated":
	default:
		return
	}
	var event struct {
		TargetInfo                       target
		TargetID, FrameID, ParentFrameID string
		Frame                            struct{ ID string }
		Type                             proto.PageNavigationType
	}
	if json.Unmarshal(e.Params, &event) != nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	switch e.Method {
	case "Page.frameAttached":
		t.parents[event.FrameID] = event.ParentFrameID
	case "Page.frameNavigated":
		if c := t.claims[event.Frame.ID]; c != nil && c.inherited && event.Type == proto.PageNavigationTypeBackForwardCacheRestore {
			c.covered = false
		}
	case "Target.detachedFromTarget":
		maps.DeleteFunc(t.wrappers, func(id proto.TargetSessionID, _ *wrapper) bool { return t.conn.Session(id) == nil })
	case "Target.targetDestroyed":
		if c := t.claims[event.TargetID]; c != nil && c.closed.IsZero() {
			c.closed = time.Now()
			time.AfterFunc(linger, func() { t.retire(c, true) })
		} else if from, _ := t.find(event.TargetID); from.claim == nil && !t.targets[event.TargetID].isWorker() {
			delete(t.targets, event.TargetID) // the person's, of which a long task sees many
			t.parents[event.TargetID] = ""
		}
	default:
		if t.note(event.TargetInfo) && e.Method == "Target.targetCreated" {
			t.work.Go(func() { t.welcome(event.TargetInfo.ID) })
		}
	}
}

// trace finds whose request p is.
func (t *tap) trace(p *paused) source {
	t.mu.Lock()
	from, known := t.find(p.Frame)
	t.mu.Unlock()
	if known {
		return from
	}
	var described struct{ TargetInfo target }
	if t.call("Target.getTargetInfo", proto.TargetGetTargetInfo{TargetID: proto.TargetTargetID(p.Frame)}, &described) == nil {
		t.mu.Lock()
		t.note(described.TargetInfo)
		from, known = t.find(p.Frame)
		t.mu.Unlock()
	}
	if known {
		return from
	}
	complete := t.listFrames()
	t.mu.Lock()
	defer t.mu.Unlock()
	from, known = t.find(p.Frame)
	if _, listed := t.parents[p.Frame]; !known && !listed && complete {
		t.parents[p.Frame] = ""
	}
	return from
}

// loading notes a document that a task's tab or frame is about to get.
func (t *tap) loading(p *paused, from source) {
	o, err := origin.Parse(p.Request.URL)
	if err != nil {
		return
	}
	t.mu.Lock()
	if from.claim.origins[o] = true; from.top {
		from.claim.coming = o
	}
	t.mu.Unlock()
	if from.task.holdsEffects() {
		t.endEarlier(func(_ target, home origin.Origin) bool { return home == o })
	}
}
