package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"alcove/agent/transcript"
	"alcove/shell/api"
	"alcove/spaces/bookmarks"
	"alcove/tests/model"
	"alcove/tests/rig"
)

const (
	// personsPause is between the steps of a long run.
	personsPause = 2 * time.Second
	shortRounds  = 3
	// lateServices are processes that the three Chromiums start by themselves, minutes later.
	lateServices = 6
	megabyte     = 1 << 20
)

// holdings is what Alcove has between two rounds of browsing.
type holdings struct {
	goroutines, descriptors, processes int
	heap, own, all                     int // bytes: Go's live heap, and the anonymous memory of Alcove and of all its processes
}

func (h holdings) String() string {
	return fmt.Sprintf("%d goroutines, %d descriptors, %d processes, heap %.1f MB, Alcove %d MB, all %d MB",
		h.goroutines, h.descriptors, h.processes, float64(h.heap)/megabyte, h.own/megabyte, h.all/megabyte)
}

// exceeds leaves no room for a goroutine or a descriptor a round, and room for memory's ebb and flow.
func (h holdings) exceeds(base holdings) bool {
	return h.goroutines > base.goroutines+1 || h.descriptors > base.descriptors+1 || h.processes > base.processes+lateServices ||
		h.heap > base.heap+2*megabyte || h.own > base.own+15*megabyte || h.all > base.all*3/2
}

var anonymousLine = regexp.MustCompile(`RssAnon:\s+(\d+) kB`)

func anonymousMemory(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if match := anonymousLine.FindSubmatch(status); match != nil {
		kilobytes, _ := strconv.Atoi(string(match[1]))
		return kilobytes << 10
	}
	return 0
}

func (a *alcove) holdings() holdings {
	usage, pid, processes := query[api.Usage](a, "app.usage", nil), a.foreground.Process.Pid, a.processes()
	descriptors, err := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	rig.Check(a.t, err)
	// SQLite keeps a closed connection's descriptor for the next. One that is left open shows in the log's.
	descriptors = slices.DeleteFunc(descriptors, func(link string) bool {
		file, _ := os.Readlink(link)
		return filepath.Base(file) == "space.db"
	})
	h := holdings{usage.Goroutines, len(descriptors), len(processes), usage.HeapBytes, anonymousMemory(pid), 0}
	for _, p := range processes {
		h.all += anonymousMemory(p.pid)
	}
	return h
}

// awaitFlat waits until Alcove holds no more than it did.
func (a *alcove) awaitFlat(base holdings) (now holdings) {
	a.t.Helper()
	rig.Becomes(a.t, "what Alcove holds", "at most "+base.String(), func() string {
		if now = a.holdings(); now.exceeds(base) {
			return now.String()
		}
		return "at most " + base.String()
	})
	return now
}

func (a *alcove) awaitTitle(title string) api.Tab {
	a.t.Helper()
	return a.awaitTab("the active tab is "+title, func(t api.Tab) bool { return t.Title == title && t.State == "active" && !t.Loading })
}

// enter is goTo for a machine so busy that the dock takes longer to open than keys wait for it.
func (w *window) enter(shortcut, address string) {
	w.t.Helper()
	w.press(shortcut)
	w.awaitFocusOn("Address, search or command")
	w.write(address)
	w.await("document.activeElement.value", address)
	w.press("Return")
}

// browse is one round of a person's day, which leaves as many tabs and Spaces as it found.
func (a *alcove) browse(w *window, s *site, round int, pause func()) {
	titled := func(name string) (title, url string) {
		title = fmt.Sprint(name, round)
		return title, s.URL + "/titled?title=" + title
	}
	first, firstURL := titled("first")
	second, secondURL := titled("second")
	var tab api.Tab
	for _, step := range []func(){
		func() { w.enter("ctrl+t", firstURL); tab = a.awaitTitle(first) },
		func() { w.enter("ctrl+l", secondURL); a.awaitTitle(second) },
		func() { w.press("alt+Left"); a.awaitTitle(first) },
		func() {
			added := query[bookmarks.Bookmark](a, "bookmark.add", api.NewBookmark{URL: firstURL, Title: first})
			a.do("history.search", api.Search{Text: first})
			a.do("bookmark.delete", api.BookmarkRef{ID: added.ID})
		},
		func() {
			manual := query[api.Tab](a, "tab.open", model.Args{"url": s.URL + "/python/library/functions.html"})
			a.do("tab.hibernate", api.TabRef{Tab: tab.ID})
			a.do("tab.activate", api.TabRef{Tab: tab.ID})
			a.do("tab.close", api.TabRef{Tab: manual.ID})
		},
		func() {
			a.do("space.activate", api.SpaceRef{Space: "Work"})
			thread := query[transcript.Thread](a, "task.start", api.Task{Space: "Work", Prompt: "Read " + secondURL})
			if done := query[transcript.Thread](a, "thread.wait", model.Args{"thread": thread.ID}); done.Answer != "Read it." {
				a.t.Fatalf("the task ended as %+v", done)
			}
			for _, left := range query[[]api.Tab](a, "tab.list", api.SpaceRef{Space: "Work"})[1:] {
				a.do("tab.close", api.TabRef{Tab: left.ID})
			}
			a.do("thread.delete", model.Args{"thread": thread.ID})
			a.do("space.activate", api.SpaceRef{Space: "Personal"})
		},
		func() { // in a Private Space of its own
			guest := a.mcp("--headless")
			guest.navigate(firstURL)
			guest.leave()
		},
		func() { a.do("tab.close", api.TabRef{Tab: tab.ID}); a.awaitTitle("Personal") },
	} {
		step()
		pause()
	}
}

func TestSoakBrowsingKeepsMemoryGoroutinesAndDescriptorsFlat(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	d.run("xset", "r", "off") // a busy machine lets a key go late, and X would repeat it
	s := newSite(t)
	a.withReadingModel()
	w := a.startWindow(d, s.URL+"/titled?title=Personal")
	a.open(s.URL+"/titled?title=Work", "Work")
	a.run("space", "grant", "Work", "--mode", "full")
	pause, warmUp := func() {}, 1
	if *soakBrowse > 0 {
		pause, warmUp = func() { time.Sleep(personsPause) }, 5 // a pace, not a wait for anything
	}
	var base holdings
	for round, began := 1, time.Now(); round <= shortRounds || time.Since(began) < *soakBrowse; round++ {
		if a.browse(w, s, round, pause); round <= warmUp {
			base = a.holdings()
		}
		t.Logf("round %d, at %s: %s", round, time.Since(began).Round(time.Second), a.awaitFlat(base))
	}
	if notices := a.notices(); notices != "" {
		t.Errorf("it gave notice of %s", notices)
	}
}
