package tests

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"alcove/spaces/sites"
	"alcove/tests/rig"
)

const (
	storeEverything = `(async () => {
		document.cookie = "lasting=secret-value; max-age=9999"; document.cookie = "deep=1; path=/deep"; localStorage.mark = "x".repeat(5000);
		await new Promise(done => indexedDB.open("mark").onsuccess = e => done(e.target.result.close()));
		await caches.open("mark");
		await navigator.serviceWorker.register("/worker.js");
	})()`
	whatIsStored = `(async () => [document.cookie, localStorage.length, (await indexedDB.databases()).length, (await caches.keys()).length].join())()`
	mayLocate    = `navigator.permissions.query({name: "geolocation"}).then(p => p.state)`
)

func TestClearAndForgetRemoveOneSitesDataInOneSpace(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	a.run("space", "new", "Secret", "--private")
	pages := map[string]*probe{}
	for _, space := range []string{"Personal", "Work", "Secret"} {
		pages[space] = s.probe(space)
		a.open(pages[space].URL, space)
		pages[space].eval(storeEverything)
	}
	neighbour := s.probe("neighbour")
	a.open(strings.Replace(neighbour.URL, "127.0.0.1", "localhost", 1), "Work")
	neighbour.eval(storeEverything)

	for _, space := range []string{"Work", "Secret"} {
		if shown := ask[sites.Site](a, "site", "show", s.URL+"/any/page", "--space", space); shown.Origin != s.URL || len(shown.Cookies) != 2 || shown.Storage == 0 {
			t.Errorf("%s shows %+v", space, shown)
		}
		if left := ask[sites.Site](a, "site", "clear", s.URL, "--space", space); len(left.Cookies) != 0 || left.Storage != 0 {
			t.Errorf("%s is left with %+v", space, left)
		}
		pages[space].await(whatIsStored, ",0,0,0")
	}
	a.awaitHistory("Work", "neighbour", "Work")
	a.run("site", "forget", s.URL, "--space", "Work")
	a.awaitHistory("Work", "neighbour")
	a.run("site", "forget", s.URL, "--space", "Secret")
	pages["Secret"].await(mayLocate, "denied")
	for _, kept := range []*probe{pages["Personal"], neighbour} {
		kept.await(whatIsStored, "lasting=secret-value,1,1,1")
	}
	a.awaitHistory("Personal", "Personal")
	a.awaitTabs("Personal active Personal", "Work background Work", "Work active neighbour", "Secret active Secret")

	a.run("space", "grant", "Work")
	agent := a.mcp("--space", "Work", "--allow", s.URL)
	agent.navigate(s.URL + "/titled?title=gated")
	wantWords(t, a.run("site", "show", s.URL, "--space", "Work"), "camera") // with the gate on
	agent.leave()

	a.quit()
	if shown := a.run("--json", "site", "show", s.URL); !strings.Contains(shown, `"lasting"`) || strings.Contains(shown, "secret-value") {
		t.Errorf("with no page open, it shows %s", shown)
	}
	a.refuses(4, []string{"only an http or https"}, "site", "clear", "about:blank")
}

func TestAForgottenSiteLeavesChromiumsPreferences(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	for _, host := range []string{"zebrasecret.test", "kept.test"} {
		a.run("tab", "close", a.open(s.on(host, "visit"), "Personal").ID)
	}
	a.run("site", "forget", s.on("zebrasecret.test", ""))
	a.run("site", "forget", s.on("kept.test", ""))
	a.open(s.on("kept.test", "again"), "Personal")
	folder := a.folderOf("Personal")
	a.quit()
	if left := filesHolding("zebrasecret", folder); slices.ContainsFunc(left, func(path string) bool { return !strings.Contains(path, "Local Storage") }) {
		t.Errorf("its name is in %q", left)
	}
	if len(filesHolding("kept.test", filepath.Join(folder, "profile", "Default", "Preferences"))) == 0 {
		t.Error("a site that was visited again has left the preferences too")
	}
}

func TestASiteShowsItsCertificatesFault(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	a.open(server.URL, "Personal")
	if c := ask[sites.Site](a, "site", "show", server.URL).Connection; c == nil || c.Secure || c.Fault != "net::ERR_CERT_AUTHORITY_INVALID" {
		t.Errorf("the connection is %+v", c)
	}
}

func TestTheSiteDrawerSetsPermissionsForOneSpaceAndForgetsThem(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	p, atWork := s.probe("main"), s.probe("work")
	w := a.startWindow(d, p.URL)
	a.open(atWork.URL, "Work")
	w.awaitTyping(p)
	p.eval(`document.cookie = "basket=1"`)
	w.press("ctrl+alt+i")
	w.awaitText(labelled("Cookies"), "basket")
	w.checkPopoverIsAccessible()
	const states = `Promise.all(["camera", "microphone", "geolocation", "notifications"].map(name => navigator.permissions.query({name}).then(p => p.state)))`
	w.press("Tab", "Tab", "Right", "Tab", "Right", "Right", "Tab", "Right", "Tab", "Right", "Tab", "Left", "Tab", "Right")
	p.await(states, "granted,denied,granted,granted")
	atWork.await(states, "prompt,prompt,prompt,prompt")
	rig.Becomes(t, "the permissions", "[{camera allow} {microphone block} {location allow} {notifications allow} {pop-ups allow} {automatic-downloads allow}]",
		func() string { return fmt.Sprint(ask[sites.Site](a, "site", "show", s.URL).Permissions) })

	w.press("Tab", "Tab", "Tab", "Return")
	w.await(focusedText, "Cancel")
	w.press("Tab", "Return")
	w.awaitText(labelled("Site"), "No cookies")
	p.await(states, "prompt,prompt,prompt,prompt")
	a.awaitHistory("Personal")
	w.press("Escape", "ctrl+r") // until a reload, Chromium shows a bar that asks for one
	w.awaitTyping(p)
	if windows := w.windows(); len(windows) != 1 {
		t.Errorf("the desktop has the windows %q", windows)
	}

	const popsUp = `!navigator.userActivation.isActive && open("/titled?title=Popped") !== null`
	atWork.await(popsUp, "false")
	w.press("alt+2", "ctrl+alt+i")
	w.click(labelled("Pop-ups") + " input")
	atWork.await(popsUp, "true")
}
