package gate

import (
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

// claim is a task's hold on one tab. It outlives the tab, whose last requests come late.
type claim struct {
	task    *Task // nil once the person has taken the tab over
	armed   bool  // the agent has acted in it, or in its opener
	covered bool  // its page loaded while the tap was on
	origins map[origin.Origin]bool
	closed  time.Time
}

// sources is what the tap knows of where requests come from. Frames and targets share ids.
type sources struct {
	targets  map[string]target
	parents  map[string]string // of frames; "" for one that is known to be nobody's
	claims   map[string]*claim // by tab
	sessions map[proto.TargetSessionID]string
	earlier  map[string]target // workers that began before the tap
}

func newSources() sources {
	return sources{
		targets: map[string]target{}, parents: map[string]string{}, claims: map[string]*claim{},
		sessions: map[proto.TargetSessionID]string{}, earlier: map[string]target{},
	}
}

// source is whose request something is.
type source struct {
	task       *Task // nil for the person's
	claim      *claim
	armed, top bool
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
		s.claims[info.ID] = &claim{task: opener.task, armed: opener.armed, covered: true, origins: maps.Clone(opener.claim.origins)}
	}
	from, _ := s.find(info.ID)
	if o, err := origin.Parse(info.URL); err == nil && from.task != nil && !info.isWorker() {
		from.claim.origins[o] = true
	}
	return from.task != nil && (info.Type == "page" || info.Type == "iframe")
}

func (s *sources) find(id string) (from source, known bool) {
	if info := s.targets[id]; info.isWorker() {
		return s.findWorker(info), true
	}
	for top := true; id != ""; top = false {
		if c := s.claims[id]; c != nil {
			return source{task: c.task, claim: c, armed: c.armed, top: top}, true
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

// findWorker goes by origin, because a shared or service worker's request names no tab. Where
// several tasks have that origin open, one that acted there answers for it.
func (s *sources) findWorker(worker target) (from source) {
	o, _ := origin.Parse(strings.TrimPrefix(worker.URL, "blob:"))
	for _, c := range s.claims {
		if c.task == nil || !c.origins[o] || !c.closed.IsZero() && time.Since(c.closed) > linger {
			continue
		}
		running := c.task.running() != nil
		if from.task == nil && running || c.armed && (running || !from.armed) {
			from = source{task: c.task, claim: c, armed: c.armed}
		}
	}
	return from
}

func (t *tap) track(e chromium.Event) {
	switch e.Method {
	case "Target.targetCreated", "Target.targetInfoChanged", "Target.targetDestroyed", "Page.frameAttached":
	default:
		return
	}
	var event struct {
		TargetInfo                       target
		TargetID, FrameID, ParentFrameID string
	}
	if json.Unmarshal(e.Params, &event) != nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	switch e.Method {
	case "Page.frameAttached":
		t.parents[event.FrameID] = event.ParentFrameID
	case "Target.targetDestroyed":
		if c := t.claims[event.TargetID]; c != nil && c.closed.IsZero() {
			c.closed = time.Now()
			time.AfterFunc(linger, t.review)
		}
	default:
		if t.note(event.TargetInfo) && e.Method == "Target.targetCreated" {
			t.work.Go(func() { _ = t.listen(event.TargetInfo.ID) })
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
	from.claim.origins[o] = true
	t.mu.Unlock()
	if from.task.holdsEffects() {
		t.endEarlier(func(_ target, home origin.Origin) bool { return home == o })
	}
}
