package shell

import (
	"context"
	"slices"
	"strings"
	"sync"

	"alcove/agent"
	"alcove/origin"
	"alcove/shell/api"
	"alcove/shell/window"
	"alcove/spaces"
)

var handoffSize = window.Size{Width: 1280, Height: 800}

// guestWindow shows the tab that a guest works in, for as long as it has one.
type guestWindow struct {
	guest     *guest
	headless  bool
	life      context.Context
	answering sync.WaitGroup // for the frame, which must not be kept waiting

	// Only draw and close use these.
	fitted    window.Size
	raisedFor *handoff
	earlier   map[string]bool // the guest's tabs, as far as that handoff has seen

	mu      sync.Mutex  // guards the fields below
	frame   window.View // nil while there is nothing to show
	shown   spaces.Tab
	trail   []string // the tabs that have been worked in, the latest last
	putAway bool     // the person closed it after a handoff, and the agent has yet to resume
}

// start keeps the window up to date until stop is called, which closes it.
func (w *guestWindow) start() (stop func()) {
	if w.headless {
		return func() {}
	}
	var end context.CancelFunc
	w.life, end = context.WithCancel(w.guest.app.life)
	var drawing sync.WaitGroup
	drawing.Go(func() { w.guest.app.stale.keepDrawn(w.life, w.draw) })
	return func() {
		end()
		drawing.Wait()
		w.close()
		w.answering.Wait()
	}
}

// follow makes a tab the one to show, if it is the guest's own.
func (w *guestWindow) follow(tab string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.trail = append(slices.DeleteFunc(w.trail, func(id string) bool { return id == tab }), tab)
	w.guest.app.changed()
}

func (w *guestWindow) restore() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.putAway {
		w.putAway = false
		w.guest.app.changed()
	}
}

func (w *guestWindow) current() (window.View, spaces.Tab) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.frame, w.shown
}

// raise reports whether there is a window.
func (w *guestWindow) raise() bool {
	frame, _ := w.current()
	if frame != nil {
		frame.Raise()
	}
	return frame != nil
}

func (w *guestWindow) draw() {
	g := w.guest
	desktop, h := g.app.currentDesktop(), g.openHandoff()
	if desktop == nil || g.space.Headless() {
		return
	}
	if h != nil && h != w.raisedFor {
		// A new window is the one way to the front, from anywhere, that leaves the keyboard alone.
		w.close()
		w.restore()
		w.raisedFor, w.earlier = h, nil
	}
	if h == nil && g.app.isAsking(g.agent.ID) { // it lies where the card does
		w.close()
		return
	}
	tab, found := w.choose(h != nil)
	if !found {
		w.close()
		if h != nil {
			h.end()
		}
		return
	}
	scale := desktop.ScaleOf(tab.Pane)
	if scale == 0 {
		return // its pane is on its way
	}
	scene := window.Scene{
		Title: guestTitle(g.space.Info(), tab, h, g.agent.Hold()), Layout: api.Layout{Scale: scale},
		Panes: []window.Placement{{Pane: tab.Pane, Width: 1, Height: 1}},
	}
	frame, before := w.current()
	if frame == nil && h == nil {
		frame = desktop.OpenViewer(w, scene, g.app.preferences().AgentWindow())
	} else if frame == nil {
		frame = desktop.OpenViewer(w, scene, handoffSize)
	}
	w.mu.Lock()
	w.frame, w.shown = frame, tab
	w.mu.Unlock()
	frame.Show(scene)
	if size := frame.Size(); size != w.fitted {
		w.fitted = size
		g.agent.Fit(size.Width, size.Height)
	}
	if before.ID == tab.ID && before.Pane == tab.Pane {
		return
	}
	g.app.changed() // the main window may have to let the pane go, or may now have the last one
	if h != nil {
		ctx, cancel := context.WithTimeout(w.life, raiseWait)
		defer cancel()
		// As for any tab that is shown to be typed in. These fail only for one that is going.
		_ = g.space.Raise(ctx, tab.ID)
		_ = g.space.Focus(ctx, tab.ID)
	}
}

// choose gives the live tab that was worked in last, or else the guest's newest.
func (w *guestWindow) choose(handedOff bool) (chosen spaces.Tab, found bool) {
	tabs := slices.DeleteFunc(w.guest.space.Tabs(), func(t spaces.Tab) bool { return t.Target == "" })
	if handedOff {
		w.followPopups(tabs)
	}
	tabs = slices.DeleteFunc(tabs, func(t spaces.Tab) bool { return t.Owner != w.guest.agent.ID && (!handedOff || !w.earlier[t.ID]) })
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(tabs) == 0 || w.putAway {
		return chosen, false
	}
	for _, id := range slices.Backward(w.trail) {
		if i := slices.IndexFunc(tabs, func(t spaces.Tab) bool { return t.ID == id }); i >= 0 {
			return tabs[i], true
		}
	}
	return tabs[len(tabs)-1], true
}

// followPopups goes with the person into the tabs that their sign-in opens. It goes by openers
// too, because once the client has left, a tab that they touch is no longer the guest's.
func (w *guestWindow) followPopups(tabs []spaces.Tab) {
	begun := w.earlier != nil
	if !begun {
		w.earlier = map[string]bool{}
	}
	for _, t := range tabs {
		if !w.earlier[t.ID] && (t.Owner == w.guest.agent.ID || w.earlier[t.Opener]) {
			if w.earlier[t.ID] = true; begun {
				w.follow(t.ID)
			}
		}
	}
}

func (w *guestWindow) close() {
	w.mu.Lock()
	frame := w.frame
	w.frame, w.shown = nil, spaces.Tab{}
	w.mu.Unlock()
	if frame != nil {
		frame.Close()
		w.guest.app.changed()
	}
}

var holdTitles = map[agent.Hold]string{
	agent.Free: "An agent is browsing", agent.Paused: "The agent is paused", agent.TakenOver: "Yours until you hand back", agent.Stopped: "The agent is stopped",
}

// guestTitle names the site only for a handoff, when the person must know who asks for their
// password. The model's reason comes last, where it cannot pose as the site.
func guestTitle(space spaces.Info, tab spaces.Tab, h *handoff, hold agent.Hold) string {
	if h == nil {
		return holdTitles[hold] + " – " + space.Name + " – Alcove"
	}
	site := "a page with no address"
	if o, err := origin.Parse(tab.URL); err == nil {
		site = o.String()
	}
	const longestReason = 120
	reason := []rune(strings.Join(strings.Fields(h.reason), " "))
	return "Your turn at " + site + " – the agent says: " + string(reason[:min(len(reason), longestReason)])
}

// inGuestWindow says whether a tab's pane is taken. A pane can be in only one frame.
func (a *App) inGuestWindow(space *spaces.Space, tab spaces.Tab) bool {
	return slices.ContainsFunc(a.guestsIn(space), func(g *guest) bool {
		frame, shown := g.window.current()
		return frame != nil && shown.Pane == tab.Pane
	})
}
