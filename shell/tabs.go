package shell

import (
	"context"
	"errors"
	"slices"
	"time"

	"alcove/problem"
	"alcove/shell/address"
	"alcove/shell/api"
	"alcove/shell/server"
	"alcove/spaces"
)

const (
	// loadWait is how long the command line waits for a page, which may never finish loading.
	loadWait = 30 * time.Second
	// closeWait is how long a closing tab holds up the keys. Past it, the page is asking something.
	closeWait = time.Second
	lastPlace = 9
)

func tabView(space spaces.Info, t spaces.Tab) api.Tab {
	view := api.Tab{
		ID: t.ID, Space: space.Name, SpaceID: space.ID, URL: t.URL, Title: t.Title, State: string(t.State),
		Loading: t.Loading, Audible: t.Audible, Popup: t.Popup, Thread: t.Owner, Error: t.Error,
		Pinned: t.Pinned, Muted: t.Muted, Selected: t.Selected, Folder: t.Folder, Beside: t.Beside,
	}
	if t.Icon != "" {
		view.Icon = server.IconPath(space.ID, t.Icon)
	}
	return view
}

// onTab runs change on the tab that ref names, and describes the tab that results.
func (a *App) onTab(ref api.TabRef, change func(*spaces.Space, spaces.Tab) (spaces.Tab, error)) (api.Tab, error) {
	space, tab, err := a.tab(ref)
	if err != nil {
		return api.Tab{}, err
	}
	tab, err = change(space, tab)
	return tabView(space.Info(), tab), err
}

var errNoTab = problem.New("no tab is open")

func (a *App) tab(ref api.TabRef) (*spaces.Space, spaces.Tab, error) {
	if ref.Tab == "" {
		space := a.activeSpace()
		if tab, ok := space.ActiveTab(); ok {
			return space, tab, nil
		}
		return nil, spaces.Tab{}, errNoTab
	}
	space, err := a.spaces.FindTab(ref.Tab)
	if err != nil {
		return nil, spaces.Tab{}, err
	}
	tab, err := space.Tab(ref.Tab)
	return space, tab, err
}

// settled waits for a page on behalf of the command line. The window shows the loading itself.
func settled(ctx context.Context, space *spaces.Space, tab spaces.Tab, err error) (spaces.Tab, error) {
	if err != nil || fromWindow(ctx) {
		return tab, err
	}
	ctx, cancel := context.WithTimeout(ctx, loadWait)
	defer cancel()
	if tab, err = space.Loaded(ctx, tab); errors.Is(err, context.DeadlineExceeded) {
		return tab, nil
	}
	return tab, err
}

func (a *App) listTabs(_ context.Context, ref api.SpaceRef) ([]api.Tab, error) {
	within, err := a.spacesOrAll(ref)
	views := []api.Tab{}
	for _, space := range within {
		info := space.Info()
		for _, tab := range space.Tabs() {
			views = append(views, tabView(info, tab))
		}
	}
	return views, err
}

func (a *App) resolve(_ context.Context, typed api.Text) (api.Resolved, error) {
	destination, engine, err := a.preferences().searches.Resolve(typed.Text)
	return api.Resolved{Destination: api.Destination(destination), Engine: engine.Name}, err
}

func (a *App) goTo(ctx context.Context, typed api.Go) (api.Tab, error) {
	destination, _, err := a.preferences().searches.Resolve(typed.Text)
	if err != nil {
		return api.Tab{}, err
	}
	space, err := a.space(typed.SpaceRef)
	if err != nil {
		return api.Tab{}, err
	}
	if claimant := a.claimant(space, destination.URL); claimant != space {
		space, typed.NewTab = claimant, true
		a.activate(space)
	}
	// A task's tab is not taken from it by typing an address.
	tab, ok := space.ActiveTab()
	switch {
	case ok && !typed.NewTab && tab.Owner == "":
		tab, err = space.Navigate(ctx, tab.ID, destination.URL)
	case address.LeavesBrowser(destination.URL): // as a tab's own address, it would load for ever, and again at each start
		if tab, err = space.Open(ctx, spaces.Opening{URL: "about:blank"}); err == nil {
			tab, err = space.Navigate(ctx, tab.ID, destination.URL)
		}
	default:
		tab, err = space.Open(ctx, spaces.Opening{URL: destination.URL})
	}
	return tabView(space.Info(), tab), err
}

func (a *App) openTab(ctx context.Context, open api.OpenTab) (api.Tab, error) {
	url, err := address.Parse(open.URL)
	if err != nil {
		return api.Tab{}, err
	}
	space, err := a.space(open.SpaceRef)
	if err != nil {
		return api.Tab{}, err
	}
	if claimant := a.claimant(space, url); claimant != space && (open.Space == "" || fromWindow(ctx)) {
		if space = claimant; fromWindow(ctx) && !open.Background {
			a.activate(space)
		}
	}
	tab, err := space.Open(ctx, spaces.Opening{URL: url, Background: open.Background})
	if !open.Background {
		tab, err = settled(ctx, space, tab, err)
	}
	view := tabView(space.Info(), tab)
	_, gone := space.Tab(tab.ID)
	view.Closed = gone != nil
	return view, err
}

func (a *App) activateTab(ctx context.Context, ref api.TabRef) (api.Tab, error) {
	return a.onTab(ref, func(space *spaces.Space, tab spaces.Tab) (spaces.Tab, error) {
		if err := space.Choose(tab.ID); err != nil { // first, so that the Space's last tab is not woken
			return tab, err
		}
		a.activate(space)
		woken, err := space.Activate(ctx, tab.ID)
		if tab.Target != "" {
			return woken, err
		}
		return settled(ctx, space, woken, err)
	})
}

func (a *App) closeTab(ctx context.Context, ref api.TabRef) (api.Tab, error) {
	return a.onTabs(ref, func(space *spaces.Space, tabs []spaces.Tab) error { return closeTabs(ctx, space, tabs) })
}

func closeTabs(ctx context.Context, space *spaces.Space, tabs []spaces.Tab) (err error) {
	if len(tabs) > 1 {
		err = space.LookAwayFrom(idsOf(tabs))
	}
	// From the last, so that reopening them one by one puts each back in its place.
	for _, tab := range slices.Backward(tabs) {
		if fromWindow(ctx) {
			err = errors.Join(err, space.AskToClose(ctx, tab.ID, closeWait))
		} else {
			err = errors.Join(err, space.Close(ctx, tab.ID))
		}
	}
	return err
}

func (a *App) reopenTab(context.Context, api.None) error { return a.activeSpace().Reopen() }

func (a *App) cloneTab(ctx context.Context, ref api.TabRef) (api.Tab, error) {
	return a.onTab(ref, func(space *spaces.Space, tab spaces.Tab) (spaces.Tab, error) {
		clone, err := space.Clone(ctx, tab.ID)
		return settled(ctx, space, clone, err)
	})
}

func (a *App) hibernateTab(ctx context.Context, ref api.TabRef) (api.Tab, error) {
	return a.onTabs(ref, func(space *spaces.Space, tabs []spaces.Tab) error {
		a.turnAwayFrom(space, idsOf(tabs))
		return space.HibernateTabs(ctx, idsOf(tabs))
	})
}

// moveTab takes only the address along. Cookies and storage belong to the Space.
func (a *App) moveTab(ctx context.Context, move api.MoveTab) (last api.Tab, err error) {
	_, tabs, err := a.movedTabs(move)
	for _, tab := range tabs {
		if last, err = a.moveOneTab(ctx, tab, move.Space); err != nil {
			break
		}
	}
	return last, err
}

func (a *App) movedTabs(move api.MoveTab) (*spaces.Space, []spaces.Tab, error) {
	if len(move.Tabs) == 0 {
		return a.chosenTabs(move.TabRef)
	}
	space, err := a.spaces.FindTab(move.Tabs[0])
	if err != nil {
		return nil, nil, err
	}
	return space, tabsWhere(space, func(t spaces.Tab) bool { return slices.Contains(move.Tabs, t.ID) }), nil
}

func (a *App) moveOneTab(ctx context.Context, tab spaces.Tab, space string) (api.Tab, error) {
	from, err := a.spaces.FindTab(tab.ID)
	if err != nil {
		return api.Tab{}, err
	}
	to, err := a.space(api.SpaceRef{Space: space})
	if err != nil || to == from {
		return tabView(from.Info(), tab), err
	}
	moved, err := to.Open(ctx, spaces.Opening{URL: tab.URL})
	if err != nil {
		return api.Tab{}, err
	}
	if fromWindow(ctx) && tab.Active {
		a.activate(to)
	}
	moved, err = settled(ctx, to, moved, from.Close(ctx, tab.ID))
	return tabView(to.Info(), moved), err
}

func (a *App) stopLoading(ctx context.Context, ref api.TabRef) error {
	space, tab, err := a.tab(ref)
	if err != nil || !tab.Loading {
		return err
	}
	return space.Stop(ctx, tab.ID)
}

// touch makes what a command from the window does in a task's tab the person's doing, as a click there is.
func touch(ctx context.Context, space *spaces.Space, tab spaces.Tab) {
	if fromWindow(ctx) {
		space.TouchedTab(tab.ID)
	}
}

func travels(steps int) action {
	return acts(func(a *App, ctx context.Context, ref api.TabRef) error {
		space, tab, err := a.tab(ref)
		if err != nil {
			return err
		}
		touch(ctx, space, tab)
		return space.Travel(ctx, tab.ID, steps)
	})
}

func reloads(fresh bool) action {
	return acts(func(a *App, ctx context.Context, ref api.TabRef) error {
		space, tabs, err := a.chosenTabs(ref)
		for _, tab := range tabs {
			touch(ctx, space, tab)
			err = errors.Join(err, space.Reload(ctx, tab.ID, fresh))
		}
		return err
	})
}

func stepsTab(step int) action {
	return acts(func(a *App, _ context.Context, _ api.None) error {
		space := a.activeSpace()
		tabs := space.Tabs()
		if len(tabs) == 0 {
			return errNoTab
		}
		at := slices.IndexFunc(tabs, func(t spaces.Tab) bool { return t.Active })
		return space.Choose(around(tabs, at+step).ID)
	})
}

func (a *App) nthTab(_ context.Context, p api.Position) error {
	space := a.activeSpace()
	if tab, ok := nth(space.Tabs(), p); ok {
		return space.Choose(tab.ID)
	}
	return nil
}

// around goes round from either end of a list to the other.
func around[T any](list []T, i int) T { return list[(i%len(list)+len(list))%len(list)] }

func nth[T any](list []T, p api.Position) (item T, ok bool) {
	if p.Position == lastPlace {
		p.Position = len(list)
	}
	if p.Position < 1 || p.Position > len(list) {
		return item, false
	}
	return list[p.Position-1], true
}
