package tests

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"alcove/shell/api"
	"alcove/tests/model"
	"alcove/tests/rig"
)

// filesHolding searches as ASCII and as UTF-16, in which Chromium keeps titles and storage.
func filesHolding(word string, roots ...string) (paths []string) {
	var wide []byte
	for _, unit := range utf16.Encode([]rune(word)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, root := range roots {
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(word)) || bytes.Contains(content, wide) {
					paths = append(paths, path)
				}
			}
			return nil
		})
	}
	return paths
}

func (a *alcove) spaceNames() (names []string) {
	for _, s := range ask[[]api.Space](a, "space", "list") {
		names = append(names, s.Name)
	}
	return names
}

func (a *alcove) folderOf(name string) string {
	spaces := ask[[]api.Space](a, "space", "list")
	return filepath.Join(a.home, "spaces", spaces[slices.IndexFunc(spaces, func(s api.Space) bool { return s.Name == name })].ID)
}

func TestSpacesAreMadeChangedAndDeletedForGood(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	if names := a.spaceNames(); !slices.Equal(names, []string{"Personal", "Work"}) {
		t.Fatalf("a new home has %q", names)
	}
	made := ask[api.Space](a, "space", "new", "Straße '; --")
	a.run("space", "rename", "STRASSE '; --", "Büro")
	a.run("space", "color", made.ID, "#00AAff")
	a.run("space", "new", "Fleeting", "--private")
	a.run("space", "activate", "büro")
	a.open(s.URL+"/titled?title=doomed-title", "Work")
	work := a.folderOf("Work")
	a.run("space", "delete", "work", "--yes")
	a.quit()

	spaces := ask[[]api.Space](a, "space", "list")
	if want := (api.Space{ID: made.ID, Name: "Büro", Color: "#00aaff", Active: true}); len(spaces) != 2 || spaces[1] != want {
		t.Errorf("after a restart: %+v", spaces)
	}
	if _, err := os.Stat(work); err == nil || len(filesHolding("doomed-title", a.disk)) > 0 {
		t.Error("the deleted Space has left files")
	}
	a.run("space", "delete", "Büro", "--yes")
	a.refuses(1, []string{"only lasting Space"}, "space", "delete", "Personal", "--yes")
}

func TestNothingThatASiteStoresCrossesSpaces(t *testing.T) {
	t.Parallel()
	const store = `(async () => {
		document.cookie = localStorage.mark = "mark=1";
		await new Promise(done => indexedDB.open("mark").onsuccess = done);
		await caches.open("mark");
		await navigator.serviceWorker.register("/worker.js");
		await fetch("/cached").then(r => r.text());
	})()`
	const look = `(async () => [
		document.cookie, localStorage.length, (await indexedDB.databases()).length, (await caches.keys()).length,
		(await navigator.serviceWorker.getRegistrations()).length, await (await fetch("/cached")).text(), navigator.webdriver,
	].join())()`
	a, s := newAlcove(t), newSite(t)
	a.run("space", "new", "First", "--private")
	a.run("space", "new", "Second", "--private")
	for i, space := range []string{"Work", "First", "Personal", "Second"} {
		p := s.probe("visited-in-" + space)
		a.open(p.URL, space)
		// The cached answer counts the requests that have reached the server.
		if got, want := p.eval(look), fmt.Sprintf(",0,0,0,0,%d,false", i+1); got != want {
			t.Errorf("%s begins with %s, want %s", space, got, want)
		}
		p.eval(store)
		if got, want := p.eval(look), fmt.Sprintf("mark=1,1,1,1,1,%d,false", i+1); got != want {
			t.Errorf("%s then has %s, want %s", space, got, want)
		}
	}

	// Visited links are coloured from the history of the profile.
	work := a.folderOf("Work")
	a.quit()
	traces := filesHolding("visited-in-Work", a.disk)
	if !slices.Contains(traces, filepath.Join(work, "profile", "Default", "History")) ||
		slices.ContainsFunc(traces, func(path string) bool { return !strings.HasPrefix(path, work) }) {
		t.Errorf("Work's visit is recorded in %q", traces)
	}
}

func TestTabsAndSessionCookiesSurviveARestartUnderAnotherDesktop(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	a.set("XDG_CURRENT_DESKTOP", "GNOME")
	signedIn := a.open(s.URL+"/session?user=ines", "Work")
	a.open(s.URL+"/titled?title=Second", "Work")
	a.matching("--password-store=basic", a.folderOf("Work"))
	a.quit()

	a.set("XDG_CURRENT_DESKTOP", "KDE")
	a.awaitTabs("Work hibernated Signed in as ines", "Work hibernated Second")
	if woken := ask[api.Tab](a, "tab", "activate", signedIn.ID); woken.Title != "Signed in as ines" || woken.State != "active" {
		t.Errorf("the woken tab is %+v", woken)
	}
	a.awaitTabs("Work active Signed in as ines", "Work hibernated Second")

	// Nor does closing the last tab sign one out.
	for _, tab := range a.tabs() {
		a.run("tab", "close", tab.ID)
	}
	a.open(s.URL+"/account", "Work")
	a.awaitTabs("Work active Signed in as ines")
}

func TestAPrivateSpaceLeavesNothingEvenAfterAKill(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	p := s.probe("secret-address")
	_, codexHome := a.withModel(model.Navigate(s.URL+"/titled?title=secret-page"), model.Answer("secret-answer"))
	w := a.startWindow(d, "--private", p.URL)
	p.eval(`(document.title = "secret-title", document.cookie = "secret-cookie=1; max-age=9999", localStorage["secret-storage"] = 1)`)
	w.awaitText(labelled("Tabs"), "secret-title")
	w.await(element(labelled("Tabs")+" img")+"?.naturalWidth > 0", "true")
	w.goTo("ctrl+t", s.URL+"/titled?title=secret-typed")
	w.press("alt+a")
	w.write("secret-task at " + s.URL + "\n")
	w.awaitText(labelled("Conversation"), "secret-answer")
	a.open(s.URL+"/titled?title=lasting-title", "Work")
	a.kill()

	if len(filesHolding("lasting-title", a.disk)) == 0 {
		t.Fatal("the search does not find even a lasting Space's title")
	}
	if traces := filesHolding("secret-", a.disk, codexHome, a.memory); len(traces) > 0 {
		t.Errorf("the Private Space is in %q", traces)
	}
	if names := a.spaceNames(); !slices.Equal(names, []string{"Personal", "Work"}) {
		t.Errorf("after the kill, the Spaces are %q", names)
	}
	a.quit()
	if left, _ := os.ReadDir(a.memory); slices.ContainsFunc(left, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), "alcove") }) {
		t.Errorf("the next run leaves %v in memory", left)
	}
}

func TestASpaceRemembersWhichBrowserMadeItsProfile(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	// Two brands on PATH. Both are the real Chromium, under their launchers' names.
	bin := rig.Folder(t)
	install := func(name string) {
		wrapper := rig.Chromium(t)
		rig.Check(t, os.Rename(wrapper, filepath.Join(bin, name)))
		rig.Check(t, os.Rename(wrapper+".real", filepath.Join(bin, name+".real")))
	}
	install("brave-browser")
	a.set("ALCOVE_CHROMIUM", filepath.Join(bin, "brave-browser"))
	a.open(s.URL+"/session?user=ines", "Work")
	a.quit()

	install("chromium")
	a.set("ALCOVE_CHROMIUM", "", "PATH", bin+":"+os.Getenv("PATH"))
	rig.Check(t, os.Rename(filepath.Join(bin, "brave-browser"), filepath.Join(bin, "aside")))
	a.open(s.URL+"/account", "Personal")
	a.refuses(1, []string{`"Work"`, "made by Brave", "hint:"}, "tab", "open", s.URL+"/account", "--space", "Work")

	rig.Check(t, os.Rename(filepath.Join(bin, "aside"), filepath.Join(bin, "brave-browser")))
	if tab := a.open(s.URL+"/account", "Work"); tab.Title != "Signed in as ines" {
		t.Errorf("with Brave back, Work sees %q", tab.Title)
	}
}
