package tests

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"alcove/spaces/store"
	"alcove/tests/rig"
)

const (
	focusedText = `document.activeElement.innerText.split("\n")[0]`
	focusedName = `document.activeElement.ariaLabel`
	dockField   = `(f => f.value.slice(0, f.selectionStart) + "|" + f.value.slice(f.selectionStart))(document.activeElement)`
)

// awaitRows waits until the first lines of some elements are these.
func (w *window) awaitRows(selector string, want ...string) {
	w.t.Helper()
	w.await(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(row => row.innerText.split("\n")[0]).join("; ")`, selector), strings.Join(want, "; "))
}

// withChromeProfile installs one that has visited "Page N" at siteM.test, N hours before noon yesterday.
func (a *alcove) withChromeProfile(pages int) {
	dir := filepath.Join(a.disk, ".config", "google-chrome", "Default")
	rig.Check(a.t, os.MkdirAll(dir, 0o700))
	db, err := store.Open(filepath.Join(dir, "History"))
	rig.Check(a.t, err)
	defer db.Close()
	year, month, day := time.Now().Date()
	noon := time.Date(year, month, day-1, 12, 0, 0, 0, time.Local).Unix() + 11_644_473_600
	_, err = db.Exec(`CREATE TABLE visits (url, visit_time, transition);
		CREATE TABLE urls AS WITH RECURSIVE n (id) AS (SELECT 0 UNION ALL SELECT id + 1 FROM n LIMIT ?)
		SELECT id, 'https://site' || (id % 2) || '.test/' || id AS url, 'Page ' || id AS title, 0 AS hidden, (? - id * 3600) * 1000000 AS last_visit_time FROM n`, pages, noon)
	rig.Check(a.t, err)
}

func TestTheDockSuggestsAndCompletesKnownPagesAndSendsNothingBeforeEnter(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	var connections atomic.Int32
	shop := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { page(w, "Shop "+r.URL.Path, "") }))
	shop.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	shop.Start()
	defer shop.Close()
	host := strings.Replace(shop.Listener.Addr().String(), "127.0.0.1", "kettles.test", 1)
	s := newSite(t)
	w := a.startWindow(d)
	a.run("bookmark", "add", "http://"+host+"/blue", "--title", "Синий чайник")
	a.run("bookmark", "add", "https://kettle-at-work.test/", "--space", "Work")
	a.run("bookmark", "add", s.on("a.test", "tea-kettle"), "--title", "Both")
	for _, title := range []string{"tea-kettle", "old-kettle"} {
		a.run("tab", "close", a.open(s.on("a.test", title), "Personal").ID)
	}
	a.open(s.on("a.test", "open-kettle"), "Personal")
	a.open(s.on("a.test", "front"), "Personal")

	awaitClipboard := func(want string) {
		t.Helper()
		rig.Becomes(t, "the clipboard", want, w.clipboard)
	}
	a.writeSettings("[keys]\n'tab.copy-address' = ['F2']")
	w.press("F2") // before the chrome has seen any gesture
	awaitClipboard(s.on("a.test", "front"))

	const options = "[role=option]"
	w.press("ctrl+t")
	w.write("ket")
	w.await(dockField, "ket|"+host[3:])
	w.awaitRows(options, host, "Search for ket", "open-kettle", "Синий чайник", "Both", "old-kettle", "Ask the agent: ket")
	w.checkPopoverIsAccessible()
	w.write("t")
	w.await(dockField, "kett|"+host[4:])
	w.press("BackSpace")
	w.await(dockField, "kett|")
	w.write("l")
	w.await(dockField, "kettl|"+host[5:])
	w.press("End")
	w.write("/bl")
	w.awaitRows(options, host+"/bl", "Синий чайник", "Ask the agent: "+host+"/bl")
	if now := w.eval(`performance.getEntriesByType("resource").filter(r => !r.name.startsWith(location.origin)).length`); connections.Load() > 0 || now != "0" {
		t.Errorf("before Enter, the site saw %d connections, and the chrome made %s requests", connections.Load(), now)
	}
	w.press("Down", "Return")
	a.awaitTabs("Personal background open-kettle", "Personal background front", "Personal active Shop /blue")

	w.press("ctrl+l")
	w.write("KE")
	w.await(dockField, "KE|"+host[2:])
	w.press("Return")
	a.awaitTabs("Personal background open-kettle", "Personal background front", "Personal active Shop /")

	// Another script is shown as it is read, and copied as it is sent. What would deceive stays escaped.
	const path, escapedPath = "/Москва/Łódź%2F%E2%80%AE", "/%D0%9C%D0%BE%D1%81%D0%BA%D0%B2%D0%B0/%C5%81%C3%B3d%C5%BA%2F%E2%80%AE"
	site := "http://" + strings.Replace(host, "kettles", "xn--bcher-kva", 1)
	w.fromPalette("Copy address")
	awaitClipboard("http://" + host + "/")
	tab := a.open(site+path, "Personal")
	w.awaitText(".address-rest", path)
	w.press("ctrl+l", "ctrl+c")
	w.await(dockField, "|"+site+path)
	awaitClipboard(site + escapedPath)
	w.press("End")
	w.write("x\n")
	rig.Becomes(t, "the edited address", tab.URL+"x", func() string { return a.tabs()[3].URL })

	w.press("ctrl+1", "ctrl+t")
	w.write("lodz bucher http://bucher.test")
	w.awaitText(labelled("Suggestions"), "Switch to tab")
}

func TestBookmarksAreMadeEditedAndDeletedByKeyboard(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	p := s.probe("main")
	w := a.startWindow(d, p.URL)
	a.run("bookmark", "add", s.on("a.test", "Other"), "--title", "Other")
	w.awaitTyping(p)
	w.awaitText(".deck .import-offer", "Import from another browser")
	w.picture("first-start")
	w.click(labelled("Do not import"))
	w.await(element(".import-offer"), "null")
	w.awaitTyping(p)
	w.press("ctrl+d")
	w.write("Mine\tWork/Tools")
	w.awaitText(labelled("Folders"), "New folder")
	w.checkPopoverIsAccessible()
	w.press("Return")
	a.awaitBookmarks("Personal", ":Other", "Work/Tools:Mine")
	w.await(element(labelled("Edit this bookmark"))+" !== null", "true")
	w.awaitTyping(p)
	w.press("ctrl+d")
	w.awaitText(labelled("Bookmark"), "Bookmark")
	w.press("alt+2") // the form goes with its page
	w.await(element(labelled("Bookmark")), "null")
	w.press("alt+1")
	w.awaitTyping(p)

	const rows = "[data-row]"
	w.press("ctrl+shift+o")
	w.awaitRows(rows, "Work", "Other")
	w.press("Down", "Down")
	w.checkPopoverIsAccessible()
	w.press("F2")
	w.await(focusedName, "Name")
	w.write("Moved\twor\n")
	w.awaitRows(rows, "Work")
	w.await(focusedText, "Work")
	w.press("Return")
	w.awaitRows(rows, "Tools", "Moved")
	w.press("End", "Delete")
	a.awaitBookmarks("Personal", "Work/Tools:Mine")
	w.await(focusedText, "Tools")
	w.press("Tab", "Tab", "Tab", "Return")
	a.awaitBookmarks("Personal", "Work/Tools:Mine", "Work:Moved")

	w.press("ctrl+shift+o")
	w.write("MOV")
	w.press("alt+Return")
	a.awaitTabs("Personal background main", "Personal active Other")

	for _, title := range []string{"Second", "Third"} {
		a.run("bookmark", "add", s.on("a.test", title), "--title", title, "--folder", "Work")
	}
	w.press("ctrl+shift+o")
	w.awaitRows(rows, "Work")
	w.press("Down", "Return")
	w.awaitRows(rows, "Tools", "Moved", "Second", "Third")
	w.press("Down", "alt+Down", "alt+Down")
	w.awaitRows(rows, "Tools", "Second", "Third", "Moved")
	w.await(focusedText, "Moved")
	w.press("Up")
	w.await(focusedText, "Third")
	w.mouse(w.box(`[data-row="2"]`).centre(), "mousedown", "1")
	w.mouse(w.box(`[data-row="1"]`).centre())
	w.await(element("[data-carried]")+" !== null", "true")
	w.run("xdotool", "mouseup", "1")
	w.awaitRows(rows, "Tools", "Third", "Second", "Moved")
	w.await(focusedText, "Third")
	w.picture("reordered")
	w.click(labelled("Export as HTML"))
	w.awaitText(".drawer [role=status]", filepath.Join(a.disk, "Downloads", "bookmarks-"))
	html, err := os.ReadFile(strings.TrimPrefix(w.eval(element(".drawer [role=status] p")+".textContent"), "Saved as "))
	if !regexp.MustCompile(`(?s)>Third<.*>Second<.*>Moved<`).Match(html) {
		t.Errorf("the export is in another order: %s %v", html, err)
	}
	w.press("ctrl+shift+o")
	w.awaitRows(rows, "Work")
	w.press("Down", "Delete")
	w.await(focusedText, "Cancel")
	w.press("Tab", "Return")
	a.awaitBookmarks("Personal")
	w.await(element(labelled("Bookmark this page"))+" !== null", "true")
	w.await(focusedName, "Search bookmarks")
}

func TestTheFirstStartOffersAnImportWhoseHistoryCanBeSearchedAndErased(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	a.withChromeProfile(1000)
	w := a.startWindow(d)
	w.awaitText(".import-offer", "Import from Chrome")
	w.click(".import-offer")
	w.await(focusedText, "Chrome")
	w.press("Return")
	w.awaitText(labelled("Import"), "Added 1000 pages to the history.")
	w.checkPopoverIsAccessible()

	file := filepath.Join(a.disk, "marks.html")
	rig.Check(t, os.WriteFile(file, []byte(`<DT><A HREF="https://a.test/">From a file</A>`), 0o600))
	w.press("Tab", "Return")
	w.chooseFile(file)
	w.awaitText(labelled("Import"), "Added 1 bookmark")
	a.awaitBookmarks("Personal", ":From a file")
	w.await(element(".import-offer"), "null")

	const top = `[data-row="0"], [data-row="1"], [data-row="2"]`
	w.press("ctrl+h")
	w.awaitRows(top, "Yesterday", "Page 0", "Page 1")
	w.press("Down", "Down")
	w.checkPopoverIsAccessible()
	w.press("Delete")
	w.awaitRows(top, "Yesterday", "Page 1", "Page 2")
	w.press("shift+Delete")
	w.awaitText(labelled("History"), "every visit to site1.test")
	w.press("Tab", "Return")
	w.awaitRows(top, "Yesterday", "Page 2", "Page 4")
	w.press("Home", "Delete")
	w.await(focusedText, "Cancel")
	w.press("Tab", "Return")
	w.awaitRows(`[data-row="1"]`, "Page 14")
	rig.Becomes(t, "the last row", "Page 998", func() string { w.press("End"); return w.eval(focusedText) })
	if drawn := w.eval(`document.querySelectorAll("[data-row]").length < 60`); drawn != "true" {
		t.Error("rows that are out of view are drawn")
	}
	w.write("page 77")
	w.awaitRows("button[data-row]", "Page 770", "Page 772", "Page 774", "Page 776", "Page 778")

	w.press("ctrl+shift+Delete", "Up")
	w.awaitText(labelled("Clear history"), "First day")
	w.checkPopoverIsAccessible()
	w.press("Up", "Return")
	a.awaitHistory("Personal")
}

// chooseFile sees the file chooser open, and answers in its place: GTK's drops keys as it completes a path.
func (w *window) chooseFile(path string) {
	w.t.Helper()
	rig.Becomes(w.t, "windows with the chooser", 2, func() int { return len(w.windows()) })
	w.run("wmctrl", "-ic", w.windows()[1])
	rig.Becomes(w.t, "windows after the chooser", 1, func() int { return len(w.windows()) })
	w.answerChooser(path)
}

func (w *window) answerChooser(path string) {
	w.t.Helper()
	input, err := w.chrome.Element("[data-overlay] [type=file]")
	rig.Check(w.t, err)
	rig.Check(w.t, input.SetFiles([]string{path}))
}
