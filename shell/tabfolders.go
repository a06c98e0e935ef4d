package shell

import (
	"context"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
)

func tabFolderView(space *spaces.Space, f spaces.Folder) api.TabFolder {
	return api.TabFolder{ID: f.ID, SpaceID: space.Info().ID, Name: f.Name, Collapsed: f.Collapsed}
}

func (a *App) tabFolder(ref api.TabFolderRef) (space *spaces.Space, id string, err error) {
	if ref.Folder != "" {
		space, err = a.spaces.FindFolder(ref.Folder)
		return space, ref.Folder, err
	}
	space, tab, err := a.tab(api.TabRef{})
	if err == nil && tab.Folder == "" {
		err = problem.New("this tab is not in a folder")
	}
	return space, tab.Folder, err
}

func (a *App) listFolders(_ context.Context, ref api.SpaceRef) ([]api.TabFolder, error) {
	within, err := a.spacesOrAll(ref)
	views := []api.TabFolder{}
	for _, space := range within {
		for _, folder := range space.Folders() {
			views = append(views, tabFolderView(space, folder))
		}
	}
	return views, err
}

func (a *App) newFolder(_ context.Context, n api.NewTabFolder) (api.TabFolder, error) {
	space, ids, err := a.listedTabs(n.TabList)
	if err != nil {
		return api.TabFolder{}, err
	}
	folder, err := space.NewFolder(n.Name, ids)
	return tabFolderView(space, folder), err
}

func (a *App) editFolder(ref api.TabFolderRef, edit func(*spaces.Folder)) (api.TabFolder, error) {
	space, id, err := a.tabFolder(ref)
	if err != nil {
		return api.TabFolder{}, err
	}
	folder, err := space.EditFolder(id, edit)
	return tabFolderView(space, folder), err
}

func (a *App) renameFolder(_ context.Context, r api.RenameTabFolder) (api.TabFolder, error) {
	return a.editFolder(r.TabFolderRef, func(f *spaces.Folder) { f.Name = r.Name })
}

func (a *App) toggleFolder(_ context.Context, ref api.TabFolderRef) (api.TabFolder, error) {
	return a.editFolder(ref, func(f *spaces.Folder) { f.Collapsed = !f.Collapsed })
}

func (a *App) askFolderName(ctx context.Context, _ api.None) error {
	if _, _, err := a.tabFolder(api.TabFolderRef{}); err != nil {
		return err
	}
	return a.cue(ctx, api.RenameFolderForm)
}

func (a *App) removeFolder(_ context.Context, ref api.TabFolderRef) error {
	space, id, err := a.tabFolder(ref)
	if err != nil {
		return err
	}
	return space.RemoveFolder(id)
}

func (a *App) closeFolder(ctx context.Context, ref api.TabFolderRef) error {
	space, id, err := a.tabFolder(ref)
	if err != nil {
		return err
	}
	return closeTabs(ctx, space, tabsWhere(space, func(t spaces.Tab) bool { return t.Folder == id }))
}
