package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"alcove/tests/rig"
)

// fileServer gives whole.zip at once, and a quarter of any other file.
func fileServer(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/zip")
		w.Header().Set("Content-Disposition", "attachment")
		if r.URL.Path == "/whole.zip" {
			fmt.Fprint(w, "all of it")
			return
		}
		w.Header().Set("Content-Length", "400000")
		_, _ = w.Write(make([]byte, 100_000))
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}))
	t.Cleanup(func() { server.Config.Close() })
	return server.URL
}

// withStandInPrograms takes the place of the desktop's openers, and gives what they were asked to open.
func (a *alcove) withStandInPrograms() (opened func() string) {
	bin := filepath.Join(a.disk, "bin")
	for _, name := range []string{"xdg-open", "xdg-email"} {
		writeProgram(a.t, filepath.Join(bin, name), "#!/bin/sh\nprintf %s \"$1\" > \"$HOME/opened\"\n")
	}
	a.set("PATH", bin+":"+os.Getenv("PATH"))
	return func() string {
		content, _ := os.ReadFile(filepath.Join(a.disk, "opened"))
		return string(content)
	}
}

func (w *window) follow(p *probe, url string) {
	w.t.Helper()
	p.eval(fmt.Sprintf("last.href = %q", url))
	w.mouse(w.inPage(p, "last"), "click", "1")
}

func (w *window) fromPalette(words string) {
	w.press("ctrl+shift+p")
	w.write(words + "\n")
}

func TestDownloadsAndZoomBelongToTheirSpaceAndOutlastARestart(t *testing.T) {
	t.Parallel()
	const zoom = "devicePixelRatio.toFixed(1)"
	a, d := onDesktop(t, "openbox", 1)
	opened, files, site := a.withStandInPrograms(), fileServer(t), newSite(t)
	p, work := site.probe("main"), site.probe("work")
	w := a.startWindow(d, p.URL)
	w.follow(p, files+"/whole.zip")
	w.awaitText(labelled("Show downloads"), "1")
	w.follow(p, files+"/endless.zip")
	w.awaitText(labelled("Show downloads"), "2")
	w.press("ctrl+shift+q")
	w.awaitText(labelled("Quit"), "“endless.zip” has not finished downloading")
	w.checkPopoverIsAccessible()
	w.press("Return", "ctrl+j") // Cancel
	w.awaitText(".item-list", "of 400 kB")
	w.checkPopoverIsAccessible()
	w.press("Tab", "Return")
	w.awaitText(".item-list", "Cancelled")
	rig.Becomes(t, "the files", "whole.zip", func() string {
		paths, _ := filepath.Glob(filepath.Join(a.disk, "Downloads", "*"))
		return strings.ReplaceAll(strings.Join(paths, " "), a.disk+"/Downloads/", "")
	})
	w.press("Escape")
	w.fromPalette("Zoom in")
	p.await(zoom, "1.1")

	const unsaved = "“main” may have changes that are not saved"
	p.eval(`void (onbeforeunload = () => "a draft")`)
	w.fromPalette("Export this Space")
	w.awaitText(labelled("Export"), unsaved)
	w.press("Escape")
	w.run("wmctrl", "-i", "-c", w.id)
	w.awaitText(labelled("Close the window"), unsaved)
	a.quit() // with the question open
	w = a.startWindow(d)
	p.await(zoom, "1.1")
	w.fromPalette("Reset zoom")
	w.awaitPage(p) // the toolbar was measured while the page was zoomed
	w.press("ctrl+equal", "ctrl+j", "Down", "Return")
	rig.Becomes(t, "what the desktop opened", filepath.Join(a.disk, "Downloads", "whole.zip"), opened)
	p.await(zoom, "1.1")

	a.open(work.URL, "Work")
	w.press("alt+2")
	w.awaitPage(work)
	w.press("ctrl+j")
	w.awaitText("[role=dialog]", "Files that you download in this Space")

	w.press("Escape", "alt+1")
	w.await(element(labelled("Show downloads"))+" !== null", "true")
	a.run("site", "forget", files, "--space", "Personal")
	w.await(element(labelled("Show downloads")), "null")

	a.open(strings.Replace(files, "127.0.0.1", "insecure.test", 1)+"/whole.zip", "Personal")
	w.press("ctrl+j")
	w.awaitText(".item-list", "review to keep it")
	w.press("Escape")

	w.click("[data-stage]")
	p.await(`(addEventListener("beforeunload", e => e.preventDefault()), navigator.userActivation.hasBeenActive)`, "true")
	w.fromPalette("Show the tab's menu")
	w.click("[role=menu] " + labelled("Move to Work"))
	w.awaitText(labelled("Move"), unsaved)
	w.press("Escape", "ctrl+shift+q")
	w.awaitText(labelled("Quit"), unsaved)
	w.press("Tab", "Return")
	rig.Check(t, a.reap())
}

func TestLinksReachOtherProgramsAndACallFloatsOnTheDesktop(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	opened, p := a.withStandInPrograms(), newSite(t).probe("main")
	w := a.startWindow(d, p.URL)
	w.follow(p, "mailto:ada@example.test")
	rig.Becomes(t, "what the desktop opened", "mailto:ada@example.test", opened)
	for _, meeting := range []string{"zoommtg://zoom.test/join?confno=1", "msteams:/l/meetup-join/1"} {
		w.follow(p, meeting)
		p.await("document.hasFocus()", "false")
		w.press("Tab") // from Cancel
		rig.Becomes(t, "what the desktop opened", meeting, func() string {
			// The prompt ignores a key that comes at once, or hard on another.
			w.press("space")
			p.tryEval("document.hasFocus() || new Promise(back => onfocus = back)", time.Second)
			return opened()
		})
		p.await("document.hasFocus()", "true")
	}

	saved := func() int { files, _ := filepath.Glob(filepath.Join(a.disk, "Downloads", "*.txt")); return len(files) }
	p.eval(`["1.txt", "2.txt", "3.txt"].forEach(download => Object.assign(document.createElement("a"), {download, href: "/titled"}).click())`)
	p.await("document.hasFocus()", "false") // "Download multiple files"
	rig.Becomes(t, "files saved unasked", 1, saved)
	w.click("[data-stage]")
	p.await("document.hasFocus()", "true")
	w.press("shift+F6")
	p.await("document.hasFocus()", "false")
	w.press("Tab") // from Block
	rig.Becomes(t, "files once allowed", 3, func() int {
		if p.tryEval("document.hasFocus() || new Promise(back => onfocus = back)", time.Second) == "no answer" {
			w.press("space")
		}
		return saved()
	})

	p.eval("action.onclick = () => documentPictureInPicture.requestWindow()")
	w.mouse(w.inPage(p, "action"), "click", "1")
	rig.Becomes(t, "windows on the desktop", 2, func() int { return len(d.windows()) })
	w.awaitPage(p)
	a.awaitTabs("Personal active main")
	if at := d.boundsOf(d.windows()[1]); at.x < 0 || at.x+at.width > screenWidth {
		t.Errorf("the floating window is off the screen, at %+v", at)
	}

	w.mouse(w.inPage(p, "field"), "click", "1")
	w.goTo("ctrl+t", "mailto:typed@example.test")
	rig.Becomes(t, "what the desktop opened", "mailto:typed@example.test", opened)
	rig.Until(t, "its tab is blank and at rest", func() bool { tab := a.tabs()[1]; return tab.URL == "about:blank" && !tab.Loading })
}
