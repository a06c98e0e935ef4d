package shell

import (
	"cmp"
	"context"
	"strings"
	"time"

	"alcove/origin"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/spaces/history"
)

func historyCommands() table {
	return table{
		{Name: "history.show", Help: "Show history", Listed: true, PoliteKeys: keys{"Ctrl+H"}, action: cues(api.HistoryDrawer)},
		{Name: "history.clear-form", Help: "Clear history…", Listed: true, Keys: keys{"Ctrl+Shift+Delete"}, action: cues(api.ClearHistoryForm)},
		{Name: "history.search", Help: "List or search a Space's history, the latest first", action: inSpace(searchHistory)},
		{Name: "history.delete", Help: "Erase visits by address, site or time", action: inLibrary(deleteHistory)},
		{Name: "dock.suggest", Help: "Give the bookmarks and visited pages that typed text may mean", action: inSpace(suggest)},
	}
}

func searchHistory(ctx context.Context, s *spaces.Space, search api.Search) ([]history.Entry, error) {
	if search.Limit < 0 {
		return nil, problem.Bad("the limit cannot be below 0")
	}
	return s.History().Search(ctx, search.Text, search.Limit)
}

func deleteHistory(ctx context.Context, s *spaces.Space, f api.Forget) (gone api.Forgotten, err error) {
	picked := history.Selection{URL: f.URL, Since: *cmp.Or(f.Since, &time.Time{}), Until: *cmp.Or(f.Until, &time.Time{})}
	if f.URL != "" && !strings.Contains(f.URL, "://") {
		return gone, problem.Bad("%q is not a whole address", f.URL).WithHint("write it as the history lists it, or name a site")
	}
	if f.Site != "" {
		if !strings.Contains(f.Site, "://") {
			f.Site = "https://" + f.Site
		}
		site, err := origin.Parse(f.Site)
		if err != nil {
			return gone, problem.Bad("%q is not a site", f.Site)
		}
		picked.Host = site.Host
	}
	if f.Since != nil && f.Until != nil && !f.Since.Before(*f.Until) {
		return gone, problem.Bad("the range ends before it begins")
	}
	if picked == (history.Selection{}) && !f.All {
		return gone, problem.Bad("say which history to delete: an address, a site, a time, or all")
	}
	gone.Pages, err = s.EraseHistory(ctx, picked)
	return gone, err
}

func suggest(ctx context.Context, s *spaces.Space, typed api.Search) (found api.Suggestions, err error) {
	const mostBookmarks, mostPages = 4, 8
	if found.Bookmarks, err = s.Bookmarks().Suggest(ctx, typed.Text, mostBookmarks); err != nil {
		return found, err
	}
	found.History, err = s.History().Suggest(ctx, typed.Text, mostPages)
	return found, err
}
