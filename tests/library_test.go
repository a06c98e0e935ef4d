package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/shell/api"
	"alcove/spaces/bookmarks"
	"alcove/spaces/chromium"
	"alcove/spaces/history"
	"alcove/spaces/store"
	"alcove/tests/rig"
)

// awaitHistory waits until a Space's history has these titles, the latest first.
func (a *alcove) awaitHistory(space string, want ...string) {
	a.t.Helper()
	rig.Becomes(a.t, "the history", strings.Join(want, "; "), func() string {
		var got []string
		for _, e := range ask[[]history.Entry](a, "history", "search", "--space", space) {
			got = append(got, e.Title)
		}
		return strings.Join(got, "; ")
	})
}

// awaitBookmarks waits until a Space's bookmarks are these, each written as "folder:title".
func (a *alcove) awaitBookmarks(space string, want ...string) {
	a.t.Helper()
	rig.Becomes(a.t, "the bookmarks", strings.Join(want, "; "), func() string {
		var got []string
		for _, b := range ask[[]bookmarks.Bookmark](a, "bookmark", "list", "--space", space) {
			got = append(got, b.Folder+":"+b.Title)
		}
		return strings.Join(got, "; ")
	})
}

// on gives the site's page with a title, under another host.
func (s *site) on(host, title string) string {
	return strings.Replace(s.URL, "127.0.0.1", host, 1) + "/titled?title=" + title
}

func TestBookmarksAreKeptForEachSpaceAndGoThroughAFile(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	added := ask[bookmarks.Bookmark](a, "bookmark", "add", "wiki.test/a b", "--title", "Wiki", "--folder", "Job/Tools", "--space", "work")
	if added.URL != "http://wiki.test/a%20b" || added.Folder != "Job/Tools" {
		t.Errorf("added %+v", added)
	}
	if got := a.run("--json", "bookmark", "list"); got != "[]\n" {
		t.Errorf("Personal has %s", got)
	}
	a.refuses(4, []string{"no bookmark"}, "bookmark", "delete", added.ID)
	a.refuses(4, []string{"no bookmark"}, "bookmark", "reorder", added.ID, "--by", "-1")
	a.run("bookmark", "reorder", added.ID, "--by", "-1", "--space", "Work")
	a.run("bookmark", "edit", added.ID, "--folder", "Job", "--space", "Work")
	a.run("bookmark", "export", "out.html", "--space", "Work")
	wantWords(t, a.run("bookmark", "import", "out.html"), "Added 1 bookmark and 2 folders.")
	if again := ask[api.Imported](a, "bookmark", "import", "out.html"); again.Added != 0 || again.Skipped != 1 {
		t.Errorf("the second import gives %+v", again)
	}
	a.run("bookmark", "delete", added.ID, "--space", "Work")

	rig.Check(t, os.WriteFile(filepath.Join(a.disk, "logins.csv"), []byte("url,username,password\n"), 0o600))
	for words, args := range map[string][]string{
		"javascript":             {"bookmark", "add", "javascript:alert(1)"},
		"not an address":         {"bookmark", "add", "two words"},
		"CSV file of passwords":  {"bookmark", "import", "logins.csv"},
		"there is no file":       {"bookmark", "import", "gone.html"},
		"not an ordinary file":   {"bookmark", "export", "."},
		"at least one of":        {"history", "delete"},
		"write it as":            {"history", "delete", "--since", "01/02/2031"},
		"ends before it begins":  {"history", "delete", "--since", "1h", "--until", "2h"},
		"not a site":             {"history", "delete", "--site", "a b"},
		`no Space called "Play"`: {"history", "search", "--space", "Play"},
		"not a browser's":        {"import", "profile", "."},
	} {
		a.refuses(4, []string{words}, args...)
	}
	a.refuses(1, []string{"cannot write"}, "bookmark", "export", "gone/out.html")
	a.quit()
	a.awaitBookmarks("Personal", "Job:Wiki")
	a.awaitBookmarks("Work")
}

func TestTheHistoryHasThePagesThatThePersonSaw(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	redirects := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/server" {
			http.Redirect(w, r, s.on("a.test", "moved"), http.StatusFound)
		} else {
			page(w, "One moment", fmt.Sprintf(`<script>location.replace(%q)</script>`, s.on("a.test", "sent-on")))
		}
	}))
	defer redirects.Close()
	a.open(redirects.URL+"/server", "Personal")
	a.awaitHistory("Personal", "moved")
	a.open(redirects.URL+"/script", "Personal")
	a.awaitHistory("Personal", "sent-on", "moved")
	redirects.Close()
	if failed := a.open(redirects.URL+"/closed", "Personal"); failed.Error == "" {
		t.Fatal("the page has loaded")
	}

	app := s.probe("app")
	a.open(app.URL, "Personal")
	app.eval(fmt.Sprintf(`document.body.append(Object.assign(document.createElement("iframe"), {src: %q}))`, s.on("a.test", "frame")))
	a.awaitHistory("Personal", "app", "sent-on", "moved")
	app.eval(`(history.pushState(0, "", "?inbox"), document.title = "Inbox")`)
	a.awaitHistory("Personal", "Inbox", "app", "sent-on", "moved")

	a.run("space", "new", "Secret", "--private")
	a.open(s.on("a.test", "private"), "Secret")
	a.run("space", "grant", "Personal", "--mode", "full")
	agent := a.mcp("--space", "Personal", "--mode", "full")
	wantWords(t, agent.navigate(s.on("a.test", "by-agent")), "by-agent")
	agent.leave()
	a.awaitHistory("Secret")
	a.awaitHistory("Work")
	a.quit()
	a.awaitHistory("Personal", "Inbox", "app", "sent-on", "moved")
	if found := ask[[]history.Entry](a, "history", "search", "INBOX"); len(found) != 1 || time.Since(found[0].Visited) > time.Hour {
		t.Errorf("the search finds %+v", found)
	}
}

func TestErasedHistoryIsInNeitherAlcovesDatabaseNorChromiums(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	for _, url := range []string{s.on("www.first.test", "by-site"), s.on("kept.test", "by-address"), s.on("kept.test", "by-time")} {
		a.run("tab", "close", a.open(url, "Personal").ID)
	}
	a.awaitHistory("Personal", "by-time", "by-address", "by-site")
	a.run("history", "delete", "--all", "--space", "Work")
	folder := a.folderOf("Personal")
	traces := func(word string) []string {
		var files []string
		for _, pattern := range []string{"space.db*", "profile/Default/History*", "profile/Default/Favicons*"} {
			found, _ := filepath.Glob(filepath.Join(folder, pattern))
			files = append(files, found...)
		}
		return filesHolding(word, files...)
	}
	erase := func(word string, flags ...string) {
		t.Helper()
		if gone := ask[api.Forgotten](a, append([]string{"history", "delete"}, flags...)...); gone.Pages != 1 {
			t.Errorf("%q erased %d pages", flags, gone.Pages)
		}
		rig.Becomes(t, "traces of "+word, "", func() string { return strings.Join(traces(word), " ") })
	}
	erase("first.test", "--site", "first.test")
	a.quit() // the rest is erased with no Chromium running
	if len(traces("by-time")) < 2 {
		t.Fatal("the search does not find even a kept page in both")
	}
	erase("by-address", "--url", s.on("kept.test", "by-address"))
	erase("by-time", "--since", "1h")
	a.awaitHistory("Personal")
}

func TestAForgottenDownloadIsInNeitherAlcovesListNorChromiums(t *testing.T) {
	a, files := newAlcove(t), fileServer(t)
	a.start("--headless")
	listed := func() []api.Download {
		all, err := tell[[]api.Download](a, "download.list", api.None{})
		rig.Check(t, err)
		return slices.DeleteFunc(all, func(d api.Download) bool { return d.State != "done" })
	}
	other := fileServer(t)
	for i, url := range []string{files + "/whole.zip?by-row", other + "/whole.zip?by-site", files + "/whole.zip?by-clearing"} {
		_, err := tell[api.Tab](a, "tab.open", api.OpenTab{URL: url, Background: true})
		rig.Check(t, err)
		rig.Becomes(t, "downloads", i+1, func() int { return len(listed()) })
	}
	database := filepath.Join(a.folderOf("Personal"), "profile", "Default", "History")
	leaves := func(want string) {
		t.Helper()
		a.quit() // Chromium locks the file
		db, err := store.Open(database)
		rig.Check(t, err)
		var got string
		rig.Check(t, db.QueryRow(`SELECT coalesce(group_concat(substr(url, instr(url, '?') + 1), ' ' ORDER BY id), '') FROM downloads_url_chains`).Scan(&got))
		rig.Check(t, db.Close())
		if got != want {
			t.Errorf("Chromium lists %q, want %q", got, want)
		}
	}
	_, err := tell[api.None](a, "download.forget", api.DownloadRef{Download: listed()[2].ID})
	rig.Check(t, err)
	a.run("site", "forget", other, "--space", "Personal")
	leaves("by-clearing")
	a.start("--headless") // with no Chromium running
	_, err = tell[api.None](a, "download.clear", api.None{})
	rig.Check(t, err)
	leaves("")
}

func TestARunningChromiumsProfileIsFoundAndImported(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	profile := filepath.Join(a.disk, ".config", "chromium")
	browser, err := chromium.Start(t.Context(), chromium.Options{Program: chromium.Program{Path: rig.Chromium(t)}, Profile: profile, Flags: []string{"--headless"}})
	rig.Check(t, err)
	defer browser.Close()
	open := func(url string) proto.TargetTargetID {
		created, err := proto.TargetCreateTarget{URL: url}.Call(browser.Root().With(t.Context()))
		rig.Check(t, err)
		return created.TargetID
	}
	open(s.URL + "/session?user=ann") // which redirects
	manager, err := browser.Attach(t.Context(), open("chrome://bookmarks/"))
	rig.Check(t, err)
	rig.Until(t, "the bookmark is made", func() bool {
		return manager.Invoke(t.Context(), 0, "chrome.bookmarks.create", nil, struct {
			Title string `json:"title"`
			URL   string `json:"url"`
		}{"Café", "https://cafe.test/"}) == nil
	})
	folder := filepath.Join(profile, "Default")
	wantWords(t, a.run("import", "list"), folder)
	// Chromium writes its history every ten seconds.
	rig.Until(t, "the visit is imported", func() bool {
		return strings.Contains(a.try("import", "profile", folder, "--space", "Work").stdout, "Added 1 page")
	})
	if again := ask[api.Imported](a, "import", "profile", folder, "--space", "Work"); again.Added+again.Folders+again.Pages != 0 {
		t.Errorf("the second import gives %+v", again)
	}
	a.awaitHistory("Work", "Signed in as ann")
	a.awaitBookmarks("Work", "Other bookmarks:Café")
	a.awaitHistory("Personal")
}
