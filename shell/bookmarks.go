package shell

import (
	"context"
	"encoding/json"

	"alcove/shell/address"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/spaces/bookmarks"
)

func bookmarkCommands() table {
	return table{
		{Name: "bookmark.page", Help: "Bookmark this page", Listed: true, PoliteKeys: keys{"Ctrl+D"}, action: cues(api.BookmarkForm)},
		{Name: "bookmark.show", Help: "Show bookmarks", Listed: true, Keys: keys{"Favorites"}, PoliteKeys: keys{"Ctrl+Shift+O"}, action: cues(api.BookmarkDrawer)},
		{Name: "bookmark.list", Help: "List or search a Space's bookmarks", action: inSpace(listBookmarks)},
		{Name: "bookmark.folders", Help: "List its folders of bookmarks", action: inSpace(listFolders)},
		{Name: "bookmark.inside", Help: "List what is in a folder, or with no id at the top", action: inSpace(listInside)},
		{Name: "bookmark.of", Help: "List the bookmarks of an address", action: inSpace(bookmarksOf)},
		{Name: "bookmark.add", Help: "Add a bookmark", action: inLibrary(addBookmark)},
		{Name: "bookmark.new-folder", Help: "Make a folder of bookmarks", action: inLibrary(addFolder)},
		{Name: "bookmark.edit", Help: "Rename or move a bookmark or a folder, or change its address", action: inLibrary(editBookmark)},
		{Name: "bookmark.reorder", Help: "Move a bookmark or a folder up or down in its folder", action: inLibrary(reorderBookmark)},
		{Name: "bookmark.delete", Help: "Delete a bookmark, or a folder with all that is in it", action: inLibrary(deleteBookmark)},
	}
}

// inSpace is does for a function of the Space that the arguments name.
func inSpace[A interface{ Ref() api.SpaceRef }, R any](use func(context.Context, *spaces.Space, A) (R, error)) action {
	return does(func(a *App, ctx context.Context, args A) (result R, err error) {
		space, err := a.space(args.Ref())
		if err != nil {
			return result, err
		}
		return use(ctx, space, args)
	})
}

// inLibrary is inSpace for a change of bookmarks or history, which the chrome must then ask for again.
func inLibrary[A interface{ Ref() api.SpaceRef }, R any](use func(context.Context, *spaces.Space, A) (R, error)) action {
	changing := inSpace(use)
	run := changing.run
	changing.run = func(a *App, ctx context.Context, raw json.RawMessage) (any, error) {
		defer a.changed()
		defer a.libraryEdits.Add(1)
		return run(a, ctx, raw)
	}
	return changing
}

func listBookmarks(ctx context.Context, s *spaces.Space, search api.Search) ([]bookmarks.Bookmark, error) {
	return s.Bookmarks().Links(ctx, search.Text, search.Limit)
}

func listFolders(ctx context.Context, s *spaces.Space, _ api.SpaceRef) ([]bookmarks.Bookmark, error) {
	return s.Bookmarks().Folders(ctx)
}

func listInside(ctx context.Context, s *spaces.Space, folder api.Inside) ([]bookmarks.Bookmark, error) {
	return s.Bookmarks().Inside(ctx, folder.ID, folder.Limit)
}

func bookmarksOf(ctx context.Context, s *spaces.Space, page api.Address) ([]bookmarks.Bookmark, error) {
	return s.Bookmarks().Of(ctx, page.URL)
}

func addBookmark(ctx context.Context, s *spaces.Space, n api.NewBookmark) (bookmarks.Bookmark, error) {
	url, err := address.Parse(n.URL)
	if err != nil {
		return bookmarks.Bookmark{}, err
	}
	return s.Bookmarks().Add(ctx, url, n.Title, n.Folder)
}

func addFolder(ctx context.Context, s *spaces.Space, n api.NewBookmark) (bookmarks.Bookmark, error) {
	return s.Bookmarks().AddFolder(ctx, n.Title, n.Folder)
}

func editBookmark(ctx context.Context, s *spaces.Space, e api.EditBookmark) (_ bookmarks.Bookmark, err error) {
	if e.URL != nil {
		if *e.URL, err = address.Parse(*e.URL); err != nil {
			return bookmarks.Bookmark{}, err
		}
	}
	return s.Bookmarks().Edit(ctx, e.ID, bookmarks.Edit{Title: e.Title, URL: e.URL, Folder: e.Folder})
}

func reorderBookmark(ctx context.Context, s *spaces.Space, r api.ReorderBookmark) (bookmarks.Bookmark, error) {
	return s.Bookmarks().Reorder(ctx, r.ID, r.By)
}

func deleteBookmark(ctx context.Context, s *spaces.Space, ref api.BookmarkRef) (bookmarks.Bookmark, error) {
	return s.Bookmarks().Delete(ctx, ref.ID)
}
