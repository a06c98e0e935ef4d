package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"alcove/shell/api"
	"alcove/spaces/bookmarks"
	"alcove/spaces/imports"
)

func bookmarkRow(b bookmarks.Bookmark) []string { return []string{b.ID, b.Folder, b.Title, b.URL} }

func importedRow(i api.Imported) []string { return []string{i.Summary} }

// inOneSpace gives each command a --space.
func inOneSpace(space *api.SpaceRef, commands ...*cobra.Command) []*cobra.Command {
	for _, command := range commands {
		spaceFlag(command, &space.Space, "use this Space (default: the active one)")
	}
	return commands
}

// onPath is a command whose argument is a path, which the instance gets as an absolute one.
func onPath[T any](c *cli, use, short, command string, space *api.SpaceRef, row func(T) []string) *cobra.Command {
	return leaf(use, short, 1, func(ctx context.Context, args []string) error {
		path, err := wholePath(args[0])
		if err != nil {
			return err
		}
		return showOne(ctx, c, command, api.Path{SpaceRef: *space, Path: path}, row)
	})
}

// searching lets a command take the words to search for.
func searching(use, short string, run func(ctx context.Context, text string) error) *cobra.Command {
	return &cobra.Command{Use: use + " [TEXT]", Short: short, RunE: func(command *cobra.Command, args []string) error {
		return run(command.Context(), strings.Join(args, " "))
	}}
}

func (c *cli) bookmarkCommand() *cobra.Command {
	var space api.SpaceRef
	list := searching("list", "List bookmarks, or those that have every word", func(ctx context.Context, text string) error {
		return showAll(ctx, c, "bookmark.list", api.Search{SpaceRef: space, Text: text}, bookmarkRow)
	})
	folders := leaf("folders", "List the folders", 0, func(ctx context.Context, _ []string) error {
		return showAll(ctx, c, "bookmark.folders", space, bookmarkRow)
	})

	var adding api.NewBookmark
	add := leaf("add URL", "Add a bookmark", 1, func(ctx context.Context, args []string) error {
		adding.SpaceRef, adding.URL = space, args[0]
		return showOne(ctx, c, "bookmark.add", adding, bookmarkRow)
	})
	add.Flags().StringVar(&adding.Title, "title", "", "its title (default: its address)")
	add.Flags().StringVar(&adding.Folder, "folder", "", "its folder, such as Work/Tools, which is made if need be")

	var editing api.EditBookmark
	edit := leaf("edit ID", "Rename or move a bookmark or a folder", 1, func(ctx context.Context, args []string) error {
		editing.BookmarkRef = api.BookmarkRef{SpaceRef: space, ID: args[0]}
		return showOne(ctx, c, "bookmark.edit", editing, bookmarkRow)
	})
	for name, into := range map[string]**string{"title": &editing.Title, "url": &editing.URL, "folder": &editing.Folder} {
		edit.Flags().Func(name, "its new `"+name+"`", func(value string) error { *into = &value; return nil })
	}
	edit.MarkFlagsOneRequired("title", "url", "folder")

	var by int
	reorder := leaf("reorder ID", "Move a bookmark or a folder up or down in its folder", 1, func(ctx context.Context, args []string) error {
		return showOne(ctx, c, "bookmark.reorder", api.ReorderBookmark{BookmarkRef: api.BookmarkRef{SpaceRef: space, ID: args[0]}, By: by}, bookmarkRow)
	})
	reorder.Flags().IntVar(&by, "by", 0, "how many `places` down; less than zero is up")
	reorder.MarkFlagsOneRequired("by")

	remove := leaf("delete ID", "Delete a bookmark, or a folder with all that is in it", 1, func(ctx context.Context, args []string) error {
		return showOne(ctx, c, "bookmark.delete", api.BookmarkRef{SpaceRef: space, ID: args[0]}, bookmarkRow)
	})
	exportedRow := func(e api.Exported) []string {
		return []string{fmt.Sprintf("Bookmarks written to %s: %d", e.Path, e.Bookmarks)}
	}
	return group("bookmark", "List, edit, import and export bookmarks", inOneSpace(&space, list, folders, add, edit, reorder, remove,
		onPath(c, "import FILE", "Import bookmark HTML, Chromium's Bookmarks or Arc's sidebar", "bookmark.import", &space, importedRow),
		onPath(c, "export FILE", "Write the bookmarks as HTML", "bookmark.export", &space, exportedRow),
	)...)
}

func (c *cli) importCommand() *cobra.Command {
	var space api.SpaceRef
	list := leaf("list", "List the profiles of installed browsers", 0, func(context.Context, []string) error {
		found := imports.Profiles()
		return c.show(found, func() {
			printRows(found, func(p imports.Profile) []string { return []string{p.Browser, p.Name, p.Path} })
		})
	})
	profile := onPath(c, "profile FOLDER", "Import a profile's bookmarks and history", "import.profile", &space, importedRow)
	return group("import", "Move in from another browser", append(inOneSpace(&space, profile), list)...)
}
