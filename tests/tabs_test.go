package tests

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"alcove/shell/api"
	"alcove/tests/rig"
)

func TestTabCommandsWorkInLastingAndPrivateSpaces(t *testing.T) {
	t.Parallel()
	for _, space := range []string{"Personal", "Secret"} {
		t.Run(space, func(t *testing.T) {
			a, s := newAlcove(t), newSite(t)
			a.run("space", "new", "Secret", "--private")
			one := a.open(s.URL+"/session?user=ines", space)
			if one.URL != s.URL+"/account" || one.State != "active" || one.Space != space {
				t.Errorf("a redirected tab is %+v", one)
			}
			two := ask[api.Tab](a, "tab", "open", s.URL+"/titled?title=two", "--space", strings.ToUpper(space), "--background")
			a.awaitTabs(space+" active Signed in as ines", space+" background two")

			clone := ask[api.Tab](a, "tab", "clone", one.ID)
			a.run("tab", "hibernate", two.ID)
			a.awaitTabs(space+" background Signed in as ines", space+" active Signed in as ines", space+" hibernated two")
			a.run("tab", "activate", two.ID)
			a.run("tab", "close", one.ID)
			if moved := ask[api.Tab](a, "tab", "move", clone.ID, "--space", "work"); moved.Space != "Work" || moved.Title != "Signed out" {
				t.Errorf("the moved tab is %+v", moved)
			}
			if left := ask[[]api.Tab](a, "tab", "list", "--space", space); len(left) != 1 || left[0].ID != two.ID || left[0].State != "active" {
				t.Errorf("%s is left with %+v", space, left)
			}
			a.run("tab", "hibernate", two.ID)
			if woken := ask[api.Tab](a, "tab", "activate", two.ID); woken.State != "active" || woken.Title != "two" {
				t.Errorf("the only tab wakes as %+v", woken)
			}
		})
	}
}

func TestTabOpenReturnsWhenAPageFailsOrIsAFile(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	rig.Check(t, err)
	listener.Close()
	if tab := a.open(listener.Addr().String(), "Work"); !strings.Contains(tab.Error, "CONNECTION_REFUSED") {
		t.Errorf("a page that failed is %+v", tab)
	}
	rig.Check(t, os.WriteFile(filepath.Join(a.disk, "my #1 notes.html"), []byte("<title>Notes\x1b[2J</title>"), 0o600))
	if tab := a.open("my #1 notes.html", "Work"); !strings.HasPrefix(tab.Title, "Notes") || strings.Contains(a.run("tab", "list"), "\x1b") {
		t.Errorf("a file is %+v", tab)
	}
}

func TestTabsOpenedAtOnceWithNoInstanceAllArriveInOne(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	const count = 6
	var opening sync.WaitGroup
	for i := range count {
		opening.Go(func() {
			if got := a.try("tab", "open", fmt.Sprintf("%s/titled?title=page%d", s.URL, i)); got.code != 0 || !strings.Contains(got.stdout, fmt.Sprint("active  page", i)) && !strings.Contains(got.stdout, fmt.Sprint("background  page", i)) {
				t.Errorf("opening page %d: %+v", i, got)
			}
		})
	}
	opening.Wait()
	if tabs := a.tabs(); len(tabs) != count {
		t.Errorf("the tabs are %+v", tabs)
	}
}

func TestAKilledPageOrBrowserLosesNoTab(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	one := a.open(s.URL+"/titled?title=one", "Work")
	a.open(s.URL+"/titled?title=other", "Personal")
	work := a.folderOf("Work")
	revive := func() {
		t.Helper()
		a.awaitTabs("Personal active other", "Work crashed one")
		if tab := a.tabs()[1]; tab.Error == "" {
			t.Errorf("nothing says why: %+v", tab)
		}
		a.run("tab", "activate", one.ID)
		a.awaitTabs("Personal active other", "Work active one")
	}
	a.signal(syscall.SIGKILL, "--type=renderer", work, "!--extension-process")
	revive()
	a.signal(syscall.SIGKILL, "--extension-process", work)
	revive()
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT} {
		a.signal(signal, "--remote-debugging-pipe", work, "!--type=")
		revive()
	}

	a.open(s.URL+"/titled?title=last", "Work")
	a.kill()
	a.awaitTabs("Personal hibernated other", "Work hibernated one", "Work hibernated last")
	a.run("tab", "activate", one.ID)
	a.awaitTabs("Personal hibernated other", "Work active one", "Work hibernated last")
}
