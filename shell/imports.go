package shell

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"alcove/plural"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/spaces/bookmarks"
	"alcove/spaces/history"
	"alcove/spaces/imports"
)

func importCommands() table {
	return table{
		{Name: "import.form", Help: "Import bookmarks and history…", Listed: true, action: cues(api.ImportForm)},
		{Name: "import.list", Help: "List the profiles of installed browsers", action: does((*App).listProfiles)},
		{Name: "import.profile", Help: "Import a profile's bookmarks and history", action: importing(importProfile)},
		{Name: "import.decline", Help: "Withdraw the first start's offer of an import", action: simply((*App).withdrawImportOffer)},
		{Name: "bookmark.import", Help: "Import a file of bookmarks", action: importing(importFile)},
		{Name: "bookmark.export", Help: "Write the bookmarks as HTML; with no path, in the download folder", action: inSpace(exportBookmarks)},
		{Name: "chrome.picked-file", Help: "Give the path of the file that was last chosen in the chrome", WindowOnly: true, action: does((*App).pickedFile)},
	}
}

// importing is inLibrary for an import, which answers the first start's offer.
func importing(bring func(context.Context, *spaces.Space, api.Path) (api.Imported, error)) action {
	bringing := inLibrary(bring)
	run := bringing.run
	bringing.run = func(a *App, ctx context.Context, raw json.RawMessage) (any, error) {
		report, err := run(a, ctx, raw)
		if err == nil {
			a.withdrawImportOffer()
		}
		return report, err
	}
	return bringing
}

func (a *App) withdrawImportOffer() {
	a.rearrange(func(r *arrangement) { r.View.OffersImport = false })
}

func (*App) listProfiles(context.Context, api.None) ([]imports.Profile, error) {
	return imports.Profiles(), nil
}

func importFile(ctx context.Context, s *spaces.Space, file api.Path) (api.Imported, error) {
	items, err := imports.File(file.Path)
	if err != nil {
		return api.Imported{}, err
	}
	return importInto(ctx, s, items, nil)
}

func importProfile(ctx context.Context, s *spaces.Space, profile api.Path) (api.Imported, error) {
	items, visits, err := imports.ReadProfile(ctx, profile.Path, os.TempDir())
	if err != nil {
		return api.Imported{}, err
	}
	return importInto(ctx, s, items, visits)
}

func importInto(ctx context.Context, s *spaces.Space, items []*bookmarks.Item, visits []history.Visit) (api.Imported, error) {
	if s.Info().Private {
		visits = nil // it keeps no history
	}
	var links bookmarks.Count
	pages, err := s.History().Import(ctx, visits, func(tx *sql.Tx) (err error) {
		links, err = bookmarks.Import(ctx, tx, items)
		return err
	})
	if err != nil {
		return api.Imported{}, fmt.Errorf("nothing was imported: %w", err)
	}
	summary := "Added " + plural.Of(links.Added, "bookmark") + " and " + plural.Of(links.Folders, "folder") + skipped(links.Known, links.NotWeb)
	if visits != nil {
		summary += " Added " + plural.Of(pages.Added, "page") + " to the history" + skipped(pages.Known, pages.NotWeb)
	}
	return api.Imported{
		Added: links.Added, Skipped: links.Known + links.NotWeb, Folders: links.Folders,
		Pages: pages.Added, PagesSkipped: pages.Known + pages.NotWeb, Summary: summary,
	}, nil
}

func skipped(known, notWeb int) string {
	var reasons []string
	if known > 0 {
		reasons = append(reasons, fmt.Sprint(known, " already here"))
	}
	if notWeb > 0 {
		reasons = append(reasons, fmt.Sprint(notWeb, " with no web address"))
	}
	if reasons == nil {
		return "."
	}
	return "; skipped " + strings.Join(reasons, " and ") + "."
}

func exportBookmarks(ctx context.Context, s *spaces.Space, file api.Path) (done api.Exported, err error) {
	done.Path = exportPath(s, file.Path, "bookmarks", ".html")
	err = writeExport(done.Path, problem.Failed, func(to io.Writer) (err error) {
		done.Bookmarks, err = s.Bookmarks().Export(ctx, to)
		return err
	})
	return done, err
}

// pickedFile exists because a page is never told where a chosen file lies.
func (*App) pickedFile(ctx context.Context, _ api.None) (picked api.Path, err error) {
	c := sender(ctx)
	c.mu.Lock()
	webview := c.webview
	c.mu.Unlock()
	picked.Path, err = webview.PathOf(ctx, "pickedFile")
	return picked, err
}
