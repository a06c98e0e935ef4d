package shell

import (
	"context"
	"slices"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
)

// The window that last had the keyboard is the front one, and "the active Space" and "the active
// tab" are its own. So no command needs to know that there are others.

var (
	errInOtherWindow = problem.New("this tab is showing in another window").WithHint("click here to bring it back")
	errPrivateInUse  = problem.New("this Private Space is showing in another window").WithHint("click here to bring it back")
)

// outlook is what a window is turned to. App.turning guards it.
type outlook struct {
	space *spaces.Space
	tab   string
	// leads says that no window before it has the same Space, so its tab is that Space's active one.
	leads bool
	shown []string // its tab, and the one beside that
}

// sight is what a window is to draw now.
type sight struct {
	space *spaces.Space
	tab   spaces.Tab
	front bool
	// taken are the tabs of its Space that windows before it show.
	taken []spaces.Tab
	leads bool
}

// openWindows lists them from the front one back.
func (a *App) openWindows() []*chrome {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.windows)
}

// look gives what the window is to draw, having made it the front one if it has the keyboard.
func (c *chrome) look() sight {
	c.followFocus()
	a := c.app
	a.turning.Lock()
	defer a.turning.Unlock()
	a.settleOutlooks()
	v := sight{space: c.outlook.space, leads: c.outlook.leads, front: c == a.currentWindow()}
	v.tab, _ = v.space.Tab(c.outlook.tab)
	for _, before := range a.openWindows() {
		if before == c {
			break
		}
		for _, id := range before.outlook.shown {
			if tab, err := v.space.Tab(id); err == nil {
				v.taken = append(v.taken, tab)
			}
		}
	}
	return v
}

func (c *chrome) followFocus() {
	if c.frame.Focused() && c != c.app.currentWindow() {
		c.app.reorderWindows(func(others []*chrome) []*chrome {
			if at := slices.Index(others, c); at > 0 {
				return slices.Insert(slices.Delete(others, at, at+1), 0, c)
			}
			return others
		})
	}
}

// reorderWindows hands the active Space and tab to whichever window is then at the front.
func (a *App) reorderWindows(reorder func([]*chrome) []*chrome) {
	a.turning.Lock()
	defer a.turning.Unlock()
	a.settleOutlooks()
	before := a.currentWindow()
	a.change(func() { a.windows = reorder(a.windows) })
	if front := a.currentWindow(); front != nil && front != before {
		a.activate(front.outlook.space)
	}
	a.settleOutlooks()
}

// settleOutlooks brings every window's outlook up to date. The caller holds a.turning.
func (a *App) settleOutlooks() {
	var led []*spaces.Space
	var shown, aside []string
	for i, c := range a.openWindows() {
		o, space := &c.outlook, c.outlook.space
		if i == 0 {
			space = a.activeSpace()
		} else if !slices.Contains(a.spaces.List(), space) {
			space = a.lastingSpace()
		}
		leads := !slices.Contains(led, space)
		if leads && !o.leads && space == o.space {
			space.Resume(o.tab)
		}
		o.space, o.leads, led = space, leads, append(led, space)
		tab, _ := space.Tab(o.tab)
		if leads {
			tab, _ = space.ActiveTab()
		}
		o.tab, o.shown = tab.ID, []string{tab.ID, tab.Beside}
		if shown = append(shown, o.shown...); !leads {
			aside = append(aside, o.shown...)
		}
	}
	a.spaces.Showing(shown...)
	a.spaces.ShowingAside(aside...)
}

// turnAwayFrom takes tabs that are about to hibernate off show in the windows that do not follow
// their Space's active tab, as a window wakes what it shows.
func (a *App) turnAwayFrom(space *spaces.Space, ids []string) {
	a.turning.Lock()
	defer a.turning.Unlock()
	a.settleOutlooks()
	for _, c := range a.openWindows() {
		o := &c.outlook
		if o.space != space || o.leads {
			continue
		}
		tab, _ := space.Tab(o.tab)
		if slices.Contains(ids, tab.ID) {
			if o.tab = tab.Beside; slices.Contains(ids, tab.Beside) {
				o.tab = ""
			}
		}
		if o.tab != "" && slices.Contains(ids, tab.ID) != slices.Contains(ids, tab.Beside) {
			_ = space.Unsplit(o.tab) // it fails only for a tab that has closed
		}
	}
	a.changed()
}

// yields gives way to a window before this one that shows the same tab, or has the same pane.
func (c *chrome) yields(v sight, tab spaces.Tab) (api.Stage, bool) {
	if !v.leads && v.space.Info().Private { // its pages cannot move to another pane without loading again
		return api.Stage{Shows: api.ShowsProblem, Problem: errPrivateInUse}, true
	}
	if slices.Contains(idsOf(v.taken), tab.ID) {
		return api.Stage{Shows: api.ShowsProblem, Problem: errInOtherWindow}, true
	}
	for _, other := range v.taken {
		if tab.Target != "" && other.Pane == tab.Pane {
			c.separate(v.space, tab, other)
			return api.Stage{Shows: api.ShowsStarting}, true
		}
	}
	return api.Stage{}, false
}

func (c *chrome) separate(space *spaces.Space, tab, from spaces.Tab) {
	c.ready(space, func() {
		if err := space.Separate(c.life, tab.ID, from.ID); err != nil && c.life.Err() == nil {
			c.app.report(err)
		}
	})
}

// newWindow opens one on the active Space, with no tab and the command dock ready.
func (a *App) newWindow(context.Context, api.None) error {
	space := a.activeSpace()
	if space.Info().Private {
		space = a.lastingSpace()
	}
	a.opening.Lock()
	defer a.opening.Unlock()
	return a.addWindow(a.life, outlook{space: space}, api.NewTabDock)
}

// leave closes a window for the person.
func (c *chrome) leave() {
	if c.closeIfOpen() {
		c.app.leftLastWindow()
	}
}

func (c *chrome) closeIfOpen() (wasLast bool) {
	c.app.opening.Lock()
	defer c.app.opening.Unlock()
	open := c.app.openWindows()
	if !slices.Contains(open, c) {
		return false
	}
	c.close()
	return len(open) == 1
}
