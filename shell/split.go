package shell

import (
	"context"

	"alcove/problem"
	"alcove/shell/address"
	"alcove/shell/api"
	"alcove/shell/window"
	"alcove/spaces"
)

const shareStep = 10 // percent

func splitCommands() table {
	return table{
		{Name: "split.toggle", Help: "Open or close split view", Listed: true, Keys: keys{"Alt+Shift+N"}, action: acts((*App).toggleSplit)},
		{Name: "split.open", Help: "Show a tab, or an address, beside the active tab", showsPage: true, action: acts((*App).openSplit)},
		{Name: "split.close", Help: "End a tab's split view, and keep both tabs", showsPage: true, action: acts((*App).closeSplit)},
		{Name: "split.other-side", Help: "Go to the other side of the split view", Listed: true, Keys: keys{"Alt+Shift+O"}, showsPage: true, action: acts((*App).otherSide)},
		{Name: "split.swap", Help: "Swap the sides of the split view", Listed: true, showsPage: true, action: onSplit(swapSides)},
		{Name: "split.widen", Help: "Widen this side of the split view", Listed: true, action: onSplit(widensSide(+shareStep))},
		{Name: "split.narrow", Help: "Narrow this side of the split view", Listed: true, action: onSplit(widensSide(-shareStep))},
		{Name: "split.resize", Help: "Set the left side's share of the split view", action: acts((*App).resizeSplit)},
	}
}

// toggleSplit pairs two selected tabs, or ends the active tab's split view, or asks for a partner.
func (a *App) toggleSplit(ctx context.Context, _ api.None) error {
	space, tabs, err := a.chosenTabs(api.TabRef{})
	if err != nil {
		return err
	}
	if len(tabs) == 2 {
		return space.Split(tabs[0].ID, tabs[1].ID)
	}
	if active, _ := space.ActiveTab(); active.Beside != "" {
		return space.Unsplit(active.ID)
	}
	return a.cue(ctx, api.SplitPicker)
}

func (a *App) openSplit(ctx context.Context, s api.SplitTabs) error {
	space, left, err := a.tab(api.TabRef{})
	if err != nil {
		return err
	}
	if s.With != "" {
		if home, err := a.spaces.FindTab(s.With); err == nil && home != space {
			return problem.Bad("a split view shows two tabs of one Space").WithHint("move the tab to this Space first")
		}
		return space.Split(left.ID, s.With)
	}
	destination, _, err := a.preferences().searches.Resolve(s.Text)
	if err != nil {
		return err
	}
	if address.LeavesBrowser(destination.URL) {
		return problem.Bad("that link is for another program, and has no page to show")
	}
	if claimant := a.claimant(space, destination.URL); claimant != space {
		return problem.Bad("a rule opens that address in %q, and a split view shows two tabs of one Space", claimant.Info().Name)
	}
	return space.OpenBeside(left.ID, destination.URL)
}

func (a *App) closeSplit(_ context.Context, ref api.TabRef) error {
	space, tab, err := a.tab(ref)
	if err != nil {
		return err
	}
	return space.Unsplit(tab.ID)
}

func (a *App) otherSide(context.Context, api.None) error {
	space, tab, err := a.tab(api.TabRef{})
	if err != nil || tab.Beside == "" {
		return err
	}
	return space.Choose(tab.Beside)
}

func (a *App) resizeSplit(_ context.Context, s api.SplitShare) error {
	space, tab, err := a.tab(api.TabRef{})
	if err != nil {
		return err
	}
	return space.ShareWidth(tab.ID, s.Share)
}

func onSplit(change func(*spaces.Space, spaces.Split) error) action {
	return acts(func(a *App, _ context.Context, _ api.None) error {
		space, tab, err := a.tab(api.TabRef{})
		if err != nil {
			return err
		}
		split, ok := space.SplitOf(tab.ID)
		if !ok {
			return spaces.ErrNoSplit
		}
		return change(space, split)
	})
}

func swapSides(space *spaces.Space, split spaces.Split) error { return space.SwapSides(split.Left.ID) }

func widensSide(by int) func(*spaces.Space, spaces.Split) error {
	return func(space *spaces.Space, split spaces.Split) error {
		if split.Left.Active {
			return space.ShareWidth(split.Left.ID, split.Share+by)
		}
		return space.ShareWidth(split.Left.ID, split.Share-by)
	}
}

// drawSplit turns the stage and the scene of the active tab alone into those of its split view.
func (c *chrome) drawSplit(v sight, split spaces.Split, stage *api.Stage, scene *window.Scene) {
	stage.Split, scene.Panes = &api.Split{SplitShare: api.SplitShare{Share: split.Share}}, nil
	pair := []spaces.Tab{split.Left, split.Right}
	for i, tab := range pair {
		side := api.Side{Tab: tab.ID, Shows: stage.Shows, Problem: stage.Problem}
		if tab.ID == v.tab.ID {
			scene.Keyboard = tab.Pane
		} else {
			side.Shows, side.Problem = c.prepareBeside(v, tab, pair[1-i])
		}
		stage.Split.Sides = append(stage.Split.Sides, side)
		// The chrome has yet to draw the sides when a split view begins.
		if page, boxes := scene.Layout.Page, scene.Layout.Sides; side.Shows == api.ShowsPage && len(boxes) == len(pair) {
			scene.Panes = append(scene.Panes, window.Placement{
				Pane: tab.Pane, X: (boxes[i].X - page.X) / page.Width, Y: (boxes[i].Y - page.Y) / page.Height,
				Width: boxes[i].Width / page.Width, Height: boxes[i].Height / page.Height,
			})
		}
	}
}

// prepareBeside is prepare for the tab that shows beside the active one.
func (c *chrome) prepareBeside(v sight, tab, active spaces.Tab) (shows string, why *problem.Error) {
	if stage, yielded := c.yields(v, tab); yielded {
		return stage.Shows, stage.Problem
	}
	space := v.space
	switch {
	case tab.Crash != nil:
		return api.ShowsProblem, tab.Crash
	case space.Headless():
		return api.ShowsStarting, nil
	case c.app.inGuestWindow(space, tab):
		return api.ShowsProblem, errInGuestWindow
	case tab.State == spaces.Hibernated:
		c.wake(space, tab)
		return api.ShowsStarting, nil
	case tab.Pane == active.Pane:
		// In a Private Space the page that moves loads again, which should not be the one that was in use.
		if split, _ := space.SplitOf(tab.ID); space.Info().Private && split.Left.ID == tab.ID {
			tab, active = active, tab
		}
		c.separate(space, tab, active)
		return api.ShowsStarting, nil
	}
	ctx, cancel := context.WithTimeout(c.life, raiseWait)
	defer cancel()
	_ = space.Raise(ctx, tab.ID) // it fails only for a tab that is going
	return api.ShowsPage, nil
}

// followPress makes the side of a split view that was clicked the active tab.
func (c *chrome) followPress() {
	space := c.app.activeSpace()
	active, _ := space.ActiveTab()
	if other, err := space.Tab(active.Beside); err == nil && other.Pane != active.Pane && other.Pane == c.frame.Chosen() {
		_ = space.Choose(other.ID)
	}
}
