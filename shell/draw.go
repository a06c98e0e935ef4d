package shell

import (
	"cmp"
	"context"
	"reflect"
	"strings"
	"time"

	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/shell/window"
	"alcove/spaces"
)

// raiseWait keeps a Chromium that has hung from freezing the window.
const raiseWait = time.Second

var (
	errHeadlessTask  = problem.New("a task is working in this Space without a window").WithHint("its pages will show here when it has ended")
	errInGuestWindow = problem.New("this tab is in an agent's own window").WithHint("watch it or use it there")
)

// drawn is what the window was last given.
type drawn struct {
	state       api.State
	preferences *preferences
	focused     focusedPage
	prompts     promptWatch
	waking      map[*spaces.Space]bool
}

// focusedPage changes whenever Chromium may have put its focus in the hidden toolbar: when a
// page comes on show, when it has first loaded, and when it turns blank.
type focusedPage struct {
	target        string
	blank, loaded bool
}

func (before focusedPage) then(tab spaces.Tab) focusedPage {
	now := focusedPage{string(tab.Target), tab.URL == "about:blank" || strings.HasPrefix(tab.URL, "chrome://new"), before.loaded}
	now.loaded = !tab.Loading || now == before && before.loaded
	return now
}

// draw makes the frame and the chrome show the present state.
func (c *chrome) draw() {
	c.drawing.Lock()
	defer c.drawing.Unlock()
	if c.life.Err() != nil {
		return
	}
	if now := c.app.preferences(); now != c.drawn.preferences {
		c.drawn.preferences = now
		c.server.Send(api.Message{Commands: now.keys.palette()})
	}
	v := c.look()
	space, tab := v.space, v.tab
	stage := c.prepare(v)

	c.mu.Lock()
	scene := window.Scene{Title: windowTitle(space.Info(), tab), Layout: c.layout, Veiled: !c.laidOut}
	c.mu.Unlock()
	if stage.Shows == api.ShowsPage {
		scene.Panes = []window.Placement{{Pane: tab.Pane, Width: 1, Height: 1}}
	}
	if split, ok := space.SplitOf(tab.ID); ok {
		c.drawSplit(v, split, &stage, &scene)
	}
	c.makeRoomForPrompt(tab, &scene)
	c.frame.Show(scene)

	state, frame := c.app.state(space, c.drawn.preferences), c.frame.State()
	state.ActiveTab, state.Stage = tab.ID, stage
	state.Window = api.Window{Maximized: frame.Maximized, Fullscreen: frame.Fullscreen, Beside: frame.Column > 0}
	if !reflect.DeepEqual(state, c.drawn.state) {
		c.drawn.state = state
		c.server.Send(api.Message{State: &state})
	}
}

// prepare takes the next step towards showing a tab, and says what can be shown now.
func (c *chrome) prepare(v sight) api.Stage {
	space, tab, before := v.space, v.tab, c.drawn.focused
	c.drawn.focused = focusedPage{}
	if stage, yielded := c.yields(v, tab); yielded {
		return stage
	}
	switch {
	case tab.ID == "":
		return api.Stage{Shows: api.ShowsEmpty}
	case tab.Crash != nil:
		return api.Stage{Shows: api.ShowsProblem, Problem: tab.Crash}
	case space.Headless() && c.app.agent.Running(space) > 0:
		return api.Stage{Shows: api.ShowsProblem, Problem: errHeadlessTask}
	case c.app.inGuestWindow(space, tab):
		return api.Stage{Shows: api.ShowsProblem, Problem: errInGuestWindow}
	case space.Headless() || tab.State == spaces.Hibernated:
		c.wake(space, tab)
		return api.Stage{Shows: api.ShowsStarting}
	}
	ctx, cancel := context.WithTimeout(c.life, raiseWait)
	defer cancel()
	// These fail only for a tab that is going, which brings another drawing.
	_ = space.Raise(ctx, tab.ID)
	if v.front {
		if c.drawn.focused = before.then(tab); c.drawn.focused != before {
			_ = space.Focus(ctx, tab.ID)
		}
	}
	return api.Stage{Shows: api.ShowsPage, CanGoBack: tab.CanGoBack, CanGoForward: tab.CanGoForward}
}

// wake brings a tab to life in the background. If that fails, the tab is marked as crashed.
func (c *chrome) wake(space *spaces.Space, tab spaces.Tab) {
	c.ready(space, func() {
		if space.Headless() {
			if err := space.Restart(c.life); err != nil {
				c.app.report(err)
			}
		}
		_, _ = space.Wake(c.life, tab.ID)
	})
}

// ready takes a slow step towards showing a Space's page, unless one is under way, and draws again.
func (c *chrome) ready(space *spaces.Space, step func()) {
	if c.drawn.waking[space] {
		return
	}
	if c.drawn.waking == nil {
		c.drawn.waking = map[*spaces.Space]bool{}
	}
	c.drawn.waking[space] = true
	c.app.spawn(func() {
		step()
		c.drawing.Lock()
		delete(c.drawn.waking, space)
		c.drawing.Unlock()
		c.app.changed()
	})
}

// windowTitle leaves out a Private Space's page, as desktops keep lists of window titles.
func windowTitle(space spaces.Info, tab spaces.Tab) string {
	if space.Private {
		return "Private – Alcove"
	}
	if tab.Title == "" {
		return space.Name + " – Alcove"
	}
	return tab.Title + " – " + space.Name + " – Alcove"
}

// state is all that the chrome draws, apart from what concerns the frame.
func (a *App) state(active *spaces.Space, chosen *preferences) api.State {
	var s api.State
	s.Settings = a.settingsView(chosen)
	s.Spaces, _ = a.listSpaces(a.life, api.None{})
	for i := range s.Spaces {
		s.Spaces[i].Active = s.Spaces[i].ID == active.Info().ID // in this window
	}
	s.Tabs, _ = a.listTabs(a.life, api.SpaceRef{})
	s.Folders, _ = a.listFolders(a.life, api.SpaceRef{})
	s.Vault, s.Offer = a.vault.Status(), a.offerView(active)
	s.Downloads = downloadViews(active)
	threads, _ := a.agent.Threads(active)
	s.Threads = append([]transcript.Summary{}, threads...)
	s.Goals = a.agent.Goals().List(active)
	s.Activities, s.Scope = a.activities(), a.draftScope(active)
	if thread, err := a.agent.Thread(a.dockThread(active)); err == nil {
		s.Thread, s.Scope = &thread, thread.Scope
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	s.View, s.Model, s.WaitingLinks = a.arrangement.View, s.Settings.Model, append([]string{}, a.waitingLinks...)
	s.View.Mode = cmp.Or(string(a.dockModes[active]), s.View.Mode)
	if !a.arrangement.DisclosedInWindow {
		s.Disclosure = disclosure
	}
	s.LibraryEdits = a.libraryEdits.Load()
	s.Notices, s.Approvals = append([]api.Notice{}, a.notices...), []api.Approval{}
	for _, q := range a.questions {
		s.Approvals = append(s.Approvals, q.Approval)
	}
	return s
}
