package shell

import (
	"context"
	"slices"

	"alcove/shell/api"
	"alcove/spaces"
)

// deckCommands arrange tabs. Most act on the selected tabs, or else on the active one.
func deckCommands() table {
	return table{
		{Name: "tab.search", Help: "Search tabs…", Listed: true, Keys: keys{"Alt+Shift+A"}, action: cues(api.TabSearch)},
		{Name: "tab.focus-deck", Help: "Go to the tab deck", Listed: true, Keys: keys{"Alt+Shift+T"}, action: inWindow((*chrome).focusDeck)},
		{Name: "tab.menu", Help: "Show the tab's menu", Listed: true, action: cuesForTab(api.TabMenu)},
		{Name: "tab.copy-address", Help: "Copy address", Listed: true, action: cuesForTab(api.AddressCopier)},
		{Name: "tab.pin", Help: "Pin or unpin tab", Listed: true, Keys: keys{"Alt+P"}, action: does((*App).pinTabs)},
		{Name: "tab.mute", Help: "Mute or unmute tab", Listed: true, PoliteKeys: keys{"Ctrl+M"}, action: does((*App).muteTabs)},
		{Name: "tab.move-up", Help: "Move tab up", Listed: true, Keys: keys{"Ctrl+Shift+PageUp"}, action: shiftsTabs(false)},
		{Name: "tab.move-down", Help: "Move tab down", Listed: true, Keys: keys{"Ctrl+Shift+PageDown"}, action: shiftsTabs(true)},
		{Name: "tab.place", Help: "Put tabs at a place in the deck", action: acts((*App).placeTabs)},
		{Name: "tab.select", Help: "Select tabs, for commands to act on together", action: acts((*App).selectTabs)},
		{Name: "tab.select-all", Help: "Select all tabs", Listed: true, action: acts((*App).selectAllTabs)},
		{Name: "tab.select-none", Help: "Clear the selection of tabs", Listed: true, action: acts((*App).selectNoTabs)},
		{Name: "tab.close-others", Help: "Close other tabs, except pinned ones", Listed: true, showsPage: true, action: acts((*App).closeOtherTabs)},
		{Name: "folder.list", Help: "List the tab folders of a Space, or of all", action: does((*App).listFolders)},
		{Name: "folder.new-form", Help: "New tab folder…", Listed: true, Keys: keys{"Alt+Shift+P"}, action: cuesForTab(api.NewFolderForm)},
		{Name: "folder.new", Help: "Gather tabs in a new folder", action: does((*App).newFolder)},
		{Name: "folder.rename-form", Help: "Rename tab folder…", Listed: true, action: acts((*App).askFolderName)},
		{Name: "folder.rename", Help: "Rename a tab folder", action: does((*App).renameFolder)},
		{Name: "folder.toggle", Help: "Collapse or expand tab folder", Listed: true, action: does((*App).toggleFolder)},
		{Name: "folder.remove", Help: "Remove tab folder, and keep its tabs", Listed: true, action: acts((*App).removeFolder)},
		{Name: "folder.close", Help: "Close tab folder and its tabs", Listed: true, showsPage: true, action: acts((*App).closeFolder)},
		{Name: "space.hibernate", Help: "Hibernate this Space", Listed: true, action: does((*App).hibernateSpace)},
	}
}

// chosenTabs is the tab that ref names, or else the selected tabs, or else the active one.
func (a *App) chosenTabs(ref api.TabRef) (*spaces.Space, []spaces.Tab, error) {
	if ref.Tab == "" {
		space := a.activeSpace()
		if selected := tabsWhere(space, func(t spaces.Tab) bool { return t.Selected }); len(selected) > 0 {
			return space, selected, nil
		}
	}
	space, tab, err := a.tab(ref)
	if err != nil {
		return nil, nil, err
	}
	return space, []spaces.Tab{tab}, nil
}

func (a *App) listedTabs(list api.TabList) (*spaces.Space, []string, error) {
	if len(list.Tabs) == 0 {
		space, tabs, err := a.chosenTabs(api.TabRef{})
		return space, idsOf(tabs), err
	}
	space, err := a.spaces.FindTab(list.Tabs[0])
	return space, list.Tabs, err
}

// onTabs runs change on the chosen tabs, and describes the first.
func (a *App) onTabs(ref api.TabRef, change func(*spaces.Space, []spaces.Tab) error) (api.Tab, error) {
	space, tabs, err := a.chosenTabs(ref)
	if err != nil {
		return api.Tab{}, err
	}
	err = change(space, tabs)
	if now, gone := space.Tab(tabs[0].ID); gone == nil {
		return tabView(space.Info(), now), err
	}
	return tabView(space.Info(), tabs[0]), err
}

func tabsWhere(space *spaces.Space, holds func(spaces.Tab) bool) []spaces.Tab {
	return slices.DeleteFunc(space.Tabs(), func(t spaces.Tab) bool { return !holds(t) })
}

func idsOf(tabs []spaces.Tab) []string {
	ids := make([]string, len(tabs))
	for i, tab := range tabs {
		ids[i] = tab.ID
	}
	return ids
}

func turnsOn(s api.TabSwitch, tabs []spaces.Tab, isOn func(spaces.Tab) bool) bool {
	if s.On != nil {
		return *s.On
	}
	return slices.ContainsFunc(tabs, func(t spaces.Tab) bool { return !isOn(t) })
}

func (a *App) pinTabs(_ context.Context, s api.TabSwitch) (api.Tab, error) {
	return a.onTabs(s.TabRef, func(space *spaces.Space, tabs []spaces.Tab) error {
		return space.Pin(idsOf(tabs), turnsOn(s, tabs, func(t spaces.Tab) bool { return t.Pinned }))
	})
}

func (a *App) muteTabs(ctx context.Context, s api.TabSwitch) (api.Tab, error) {
	return a.onTabs(s.TabRef, func(space *spaces.Space, tabs []spaces.Tab) error {
		return space.Mute(ctx, idsOf(tabs), turnsOn(s, tabs, func(t spaces.Tab) bool { return t.Muted }))
	})
}

func shiftsTabs(down bool) action {
	return acts(func(a *App, _ context.Context, list api.TabList) error {
		space, ids, err := a.listedTabs(list)
		if err != nil {
			return err
		}
		return space.Shift(ids, down)
	})
}

func (a *App) placeTabs(_ context.Context, p api.PlaceTabs) error {
	space, ids, err := a.listedTabs(p.TabList)
	if err != nil {
		return err
	}
	return space.Put(ids, spaces.Place{Before: p.Before, Folder: p.Folder, Pinned: p.Pinned})
}

func (a *App) selectTabs(_ context.Context, s api.Selection) error {
	return a.activeSpace().Select(s.Tabs)
}

func (a *App) selectNoTabs(context.Context, api.None) error { return a.activeSpace().Select(nil) }

func (a *App) selectAllTabs(context.Context, api.None) error {
	space := a.activeSpace()
	return space.Select(idsOf(space.Tabs()))
}

func (a *App) closeOtherTabs(ctx context.Context, ref api.TabRef) error {
	space, tabs, err := a.chosenTabs(ref)
	if err != nil {
		return err
	}
	kept, atWork := idsOf(tabs), a.atWork(space)
	return closeTabs(ctx, space, tabsWhere(space, func(t spaces.Tab) bool {
		return !t.Pinned && !slices.Contains(kept, t.ID) && (t.Owner == "" || !atWork)
	}))
}

func (a *App) hibernateSpace(ctx context.Context, ref api.SpaceRef) (api.Space, error) {
	return a.onSpace(ref, func(s *spaces.Space) error {
		atWork := a.atWork(s)
		a.turnAwayFrom(s, idsOf(tabsWhere(s, func(t spaces.Tab) bool { return t.Owner == "" || !atWork })))
		return s.HibernateAll(ctx)
	})
}

// atWork says whether a task or an MCP client is using a Space.
func (a *App) atWork(s *spaces.Space) bool { return a.agent.Running(s) > 0 }

func (c *chrome) focusDeck(api.None) {
	c.app.rearrange(func(r *arrangement) { r.View.DeckHidden = false })
	c.cue(api.DeckRows)
}

// cuesForTab is cues for a control that has nothing to show without a tab.
func cuesForTab(control api.Control) action {
	return acts(func(a *App, ctx context.Context, _ api.None) error {
		if _, _, err := a.chosenTabs(api.TabRef{}); err != nil {
			return err
		}
		return a.cue(ctx, control)
	})
}

func (a *App) cue(ctx context.Context, control api.Control) error {
	_, err := cues(control).run(a, ctx, nil)
	return err
}
