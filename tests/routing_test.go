package tests

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"alcove/shell/api"
	"alcove/tests/rig"
	"alcove/whole"
)

// writeSettings writes in one step, since Alcove would take an emptied file for a good one.
func (a *alcove) writeSettings(content string) {
	rig.Check(a.t, os.MkdirAll(a.home, 0o700))
	rig.Check(a.t, whole.WriteFile(filepath.Join(a.home, "settings.toml"), []byte(content), 0o600))
}

func TestARuleAndTheSettingsDecideWhereAnAddressOpens(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	claimed := strings.Replace(s.URL, "127.0.0.1", "work.test", 1) + "/titled?title="
	links := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch to := r.FormValue("to"); r.URL.Path {
		case "/by-server":
			http.Redirect(w, r, to, http.StatusFound)
			return
		case "/by-page":
			page(w, "Wrapper", fmt.Sprintf("<script>location.replace(%q)</script>", to))
			return
		}
		page(w, "Links", `<a href="/by-server?to=`+claimed+`Clicked" style="position:fixed;inset:0">Go</a>
			<script>setInterval(() => { if (`+painted+`) document.title = "Ready" }, 20)</script>`)
	}))
	defer links.Close()
	w := a.startWindow(d)
	a.run("space", "options", "Work", "--rule", "work.test")

	w.goTo("ctrl+t", claimed+"Typed")
	a.awaitTabs("Work active Typed")
	w.press("alt+1")
	w.goTo("ctrl+t", links.URL)
	a.awaitTabs("Personal active Ready", "Work active Typed")
	w.click("[data-stage]")
	rig.Until(t, "the link has moved, and left its tab where it was", func() bool {
		tabs := a.tabs()
		return len(tabs) == 3 && tabs[0].URL == links.URL+"/" && tabs[2].Title == "Clicked"
	})
	strays := func() int { return strings.Count(a.run("history", "search", "--space", "Personal"), "work.test") }
	if strays() > 0 {
		t.Error("the link is in the history of the Space that it left")
	}
	a.run("tab", "close", a.tabs()[0].ID)

	a.writeSettings("[links]\nopen_in = 'personal'")
	a.run(s.URL+"/titled?title=Outside", claimed+"Claimed")
	a.writeSettings("[links]\nopen_in = 'ask'")
	a.run(s.URL + "/titled?title=Asked")
	w.click(labelled("Open in which Space?") + " " + labelled("Work"))
	a.awaitTabs("Personal active Outside",
		"Work background Typed", "Work background Clicked", "Work background Claimed", "Work active Asked")
	if tab := a.open(claimed+"Named", "Personal"); tab.Space != "Personal" {
		t.Errorf("--space gave way to a rule: %+v", tab)
	}

	a.writeSettings("[links]\nopen_in = 'personal'")
	for _, link := range []string{"/by-server?to=" + claimed + "Sent", "/by-page?to=" + claimed + "Wrapped"} {
		before := len(a.tabs())
		a.run(links.URL + link)
		rig.Until(t, link+" has moved to Work", func() bool {
			tabs := a.tabs()
			return len(tabs) == before+1 && strings.HasSuffix(link, "title="+tabs[before].Title) && tabs[before].Space == "Work"
		})
	}
	rig.Becomes(t, "Work's pages in Personal's history, where --space put one", 1, strays)
	a.run(links.URL + "/by-server?to=" + url.QueryEscape(claimed+"Signing&redirect_uri=back"))
	rig.Becomes(t, "the same, with a sign-in that stays", 2, strays)
}

func TestAProxyAndADownloadFolderHoldForOneSpace(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/file" {
			w.Header().Set("Content-Disposition", `attachment; filename="report.txt"`)
		}
		page(w, "Proxied "+r.URL.Hostname(), "")
	}))
	defer proxy.Close()
	site, folder := strings.Replace(s.URL, "127.0.0.1", "shop.test", 1), filepath.Join(a.disk, "work files")
	a.open(site+"/titled?title=Direct", "Work")
	a.run("space", "options", "Work", "--proxy", proxy.URL, "--downloads", "~/work files")
	a.refuses(4, []string{"not a proxy"}, "space", "options", "Work", "--proxy", "nonsense")

	a.quit()
	if work, personal := a.open(site, "Work"), a.open(site+"/titled?title=Direct", "Personal"); work.Title != "Proxied shop.test" || personal.Title != "Direct" {
		t.Errorf("Work got %q, and Personal %q", work.Title, personal.Title)
	}
	a.run("space", "hibernate", "Work") // so that the download is the only tab of its window
	if tab := a.open(site+"/file", "Work"); !tab.Closed || slices.ContainsFunc(a.tabs(), func(left api.Tab) bool { return left.ID == tab.ID }) {
		t.Errorf("the download left %+v", tab)
	}
	rig.Until(t, "the file is in Work's folder", func() bool {
		_, err := os.Stat(filepath.Join(folder, "report.txt"))
		return err == nil
	})
}

func TestAnExportedSpaceOpensElsewhereSignedInButWithNoGrant(t *testing.T) {
	t.Parallel()
	a, b, s := newAlcove(t), newAlcove(t), newSite(t)
	file := filepath.Join(a.disk, "work.alcove")
	original := a.open(s.URL+"/session?user=ines", "Work")
	a.run("space", "grant", "Work", "--mode", "full")
	a.run("space", "options", "Work", "--rule", "work.test")
	a.run("space", "export", "Work", file)
	lost := filepath.Join(a.disk, "gone", "work")
	missing := []string{"cannot write " + lost + ": there is no folder"}
	a.refuses(4, missing, "space", "export", "Work", lost)
	a.refuses(1, missing, "bookmark", "export", lost)
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the export is %v, %v", info, err)
	}

	if imported := ask[api.Space](b, "space", "import", file); imported.Name != "Work 2" || imported.Grant != "" {
		t.Errorf("got %+v", imported)
	}
	if tabs := b.tabs(); len(tabs) != 1 || tabs[0].URL != original.URL || tabs[0].ID == original.ID {
		t.Errorf("got %+v", tabs)
	}
	if tab := b.open(s.URL+"/account", "Work 2"); tab.Title != "Signed in as ines" {
		t.Errorf("got %+v", tab)
	}
	if options := ask[api.SpaceOptions](b, "space", "options", "Work 2"); len(options.Rules) != 1 {
		t.Errorf("got %+v", options)
	}

	whole, err := os.ReadFile(file)
	rig.Check(t, err)
	rig.Check(t, os.WriteFile(file, whole[:len(whole)/2], 0o600))
	b.refuses(4, []string{"not a whole Space"}, "space", "import", file)
	forged, err := os.Create(file)
	rig.Check(t, err)
	archive := zip.NewWriter(forged)
	_, _ = archive.Create("profile/Default/../../../../escaped")
	rig.Check(t, archive.SetComment("Alcove Space 1"))
	rig.Check(t, archive.Close())
	b.refuses(4, []string{"no space.db"}, "space", "import", file)
	if left, _ := filepath.Glob(filepath.Join(b.home, "*", "*")); strings.Contains(strings.Join(left, " "), "escaped") || len(ask[[]api.Space](b, "space", "list")) != 3 {
		t.Errorf("a failed import left something: %q", left)
	}
	a.run("space", "new", "Secret", "--private")
	a.refuses(4, []string{"Private"}, "space", "export", "Secret", file)
}

func TestPlainChromiumHasTheSpacesSignInsUntilItCloses(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	w := a.startWindow(d)
	a.open(s.URL+"/session?user=ines", "Personal")
	a.run("space", "plain", "Personal")
	w.awaitText("[data-stage]", "open in plain Chromium")
	var window string
	rig.Until(t, "its window shows", func() bool { // a search fails if any window closes under it
		found, err := d.command("xdotool", "search", "--name", "^Signed in as ines - ").Output()
		window, _, _ = strings.Cut(string(found), "\n")
		return err == nil
	})
	pid, err := strconv.Atoi(strings.TrimSpace(d.run("xdotool", "getwindowpid", window)))
	rig.Check(t, err)
	if flags, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); !bytes.Contains(flags, []byte("user-data-dir")) || bytes.Contains(flags, []byte("debugging")) {
		t.Errorf("it runs as %q", flags)
	}
	a.refuses(1, []string{"plain Chromium"}, s.URL+"/titled?title=Kept")
	w.awaitText("body", `link did not open in "Personal"`)
	w.awaitText(labelled("Open in which Space?"), "title=Kept")
	rig.Check(t, syscall.Kill(pid, syscall.SIGTERM))
	a.awaitTabs("Personal active Signed in as ines")
}
