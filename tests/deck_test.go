package tests

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/shell/api"
	"alcove/shell/control"
	"alcove/shell/home"
	"alcove/spaces/store"
	"alcove/tests/rig"
)

// tell runs a command of the table that the command line has no word for.
func tell[R any](a *alcove, command string, args any) (result R, err error) {
	client, err := control.Dial(home.Home{Data: a.home}.Socket())
	if err != nil {
		return result, err
	}
	defer client.Close()
	err = client.Call(a.t.Context(), command, args, &result)
	return result, err
}

// awaitDeck waits until the tabs are these. A title follows its folder's name and a slash, and has
// a mark for each of pinned (^), muted (~), selected (+) and active (*).
func (a *alcove) awaitDeck(want string) {
	a.t.Helper()
	rig.Becomes(a.t, "the deck", want, func() string {
		folders, err := tell[[]api.TabFolder](a, "folder.list", api.None{})
		rig.Check(a.t, err)
		var rows []string
		for _, tab := range a.tabs() {
			row := tab.Title
			for _, folder := range folders {
				if folder.ID == tab.Folder {
					row = folder.Name + "/" + row
				}
			}
			for i, is := range []bool{tab.Pinned, tab.Muted, tab.Selected, tab.State == "active"} {
				if is {
					row += "^~+*"[i : i+1]
				}
			}
			rows = append(rows, row)
		}
		return strings.Join(rows, " ")
	})
}

func (a *alcove) openTitled(s *site, titles ...string) {
	a.t.Helper()
	for _, title := range titles {
		a.open(s.URL+"/titled?title="+title, "Personal")
	}
}

// deckRow selects a tab by its title, or a folder by its name.
func deckRow(name string) string {
	return fmt.Sprintf(".deck-tabs :is([data-tab]%s, [data-folder][title=%q])", labelled(name), name)
}

func (w *window) clickWith(modifier, selector string) {
	defer w.noteDeck()()
	w.t.Helper()
	w.mouse(w.box(selector).centre(), "keydown", modifier, "click", "1", "keyup", modifier)
}

// noteDeck gives a wait for the rows to be drawn differently, which comes later than the instance's own change.
func (w *window) noteDeck() (awaitChange func()) {
	const rows = `[...document.querySelectorAll(".deck-tabs [data-tab]")].map(row => row.dataset.tab + !row.closest("[data-selected=true]")).join()`
	before := w.eval(rows)
	return func() { rig.Until(w.t, "the deck is drawn anew", func() bool { return w.eval(rows) != before }) }
}

// dragTo lets go once the chrome has marked where the rows would land.
func (w *window) dragTo(selector string, to point, mark string) {
	w.t.Helper()
	from := w.box(selector).centre()
	defer w.noteDeck()()
	w.mouse(from, "mousedown", "1")
	w.mouse(point{from.x + 10, from.y})
	w.mouse(to)
	w.await(element("[data-drop]")+"?.dataset.drop", mark)
	w.mouse(to, "mouseup", "1")
}

func (b bounds) nearTop() point { return point{b.centre().x, b.y + 3} }

func (w *window) awaitFocusOn(label string) {
	w.t.Helper()
	w.await(`document.hasFocus() && (document.activeElement.ariaLabel ?? document.activeElement.title)`, label)
}

// picture saves the screen, if ALCOVE_PICTURES names a folder.
func (w *window) picture(name string) {
	if dir := os.Getenv("ALCOVE_PICTURES"); dir != "" {
		w.eval(`""`)
		w.run("import", "-window", "root", filepath.Join(dir, name+".png"))
	}
}

func TestTabsAreArrangedByKeysAloneAndOutliveAKill(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "i3", 1)
	s := newSite(t)
	w := a.startWindow(d)
	a.openTitled(s, "a", "b", "c", "d", "e")
	w.press("alt+p", "ctrl+m")
	a.awaitDeck("e^~* a b c d")
	w.press("ctrl+shift+Next", "ctrl+2", "ctrl+shift+Prior", "ctrl+shift+Next")
	a.awaitDeck("e^~ b a* c d")

	w.press("alt+shift+t")
	w.awaitFocusOn("a")
	w.press("shift+Down")
	a.awaitDeck("e^~ b a+* c+ d")
	w.awaitText(".deck-selection", "2 selected")
	w.passesAxe()
	w.press("alt+shift+p", "Return")
	w.awaitText(labelled("New folder"), "needs a name")
	w.passesAxe()
	w.write("Trip\n")
	a.awaitDeck("e^~ b Trip/a* Trip/c d")
	w.await(element(".dialog"), "null")

	w.press("alt+shift+t", "Down", "Down")
	w.awaitFocusOn("d")
	w.press("alt+Up")
	a.awaitDeck("e^~ b Trip/a* Trip/c Trip/d")
	w.awaitFocusOn("d")
	w.press("Up", "Up", "Up", "alt+Up")
	a.awaitDeck("e^~ Trip/a* Trip/c Trip/d b")
	w.awaitFocusOn("Trip")
	w.press("Left")
	w.await(`document.querySelectorAll("[data-in-folder]").length`, "1")
	w.press("F2")
	w.awaitFocusOn("Name")
	w.write("Rome\n")
	w.await(element(".dialog"), "null")

	w.press("alt+shift+a")
	w.write("rome")
	w.awaitText(".tab-search", "3 found")
	w.passesAxe()
	w.press("Down", "Return")
	a.awaitDeck("e^~ Rome/a Rome/c* Rome/d b")
	w.press("ctrl+w")
	a.awaitDeck("e^~ Rome/a Rome/d* b")
	w.press("ctrl+shift+t")
	a.awaitDeck("e^~ Rome/a Rome/c* Rome/d b")

	db, err := store.Open(filepath.Join(a.folderOf("Personal"), "space.db"))
	rig.Check(t, err)
	defer db.Close()
	w.press("ctrl+m")
	changed := time.Now()
	rig.Becomes(t, "muted tabs on disk", 2, func() (muted int) {
		rig.Check(t, db.QueryRow(`SELECT count(*) FROM tabs WHERE muted`).Scan(&muted))
		return muted
	})
	if took := time.Since(changed); took > 2*time.Second {
		t.Errorf("a change took %v to reach the disk", took)
	}
	a.kill()
	a.start("--headless")
	a.awaitDeck("e^~ Rome/a Rome/c~ Rome/d b")
	if folders, _ := tell[[]api.TabFolder](a, "folder.list", api.None{}); len(folders) != 1 || !folders[0].Collapsed {
		t.Errorf("the folders are %+v", folders)
	}
}

func TestTabsAreSelectedAndDraggedWithTheMouse(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	w := a.startWindow(d)
	a.openTitled(newSite(t), "a", "b", "c", "d", "e")
	w.dragTo(deckRow("d"), w.box(deckRow("a")).nearTop(), "before")
	a.awaitDeck("d a b c e*")
	w.clickWith("shift", deckRow("b"))
	a.awaitDeck("d a b+ c+ e+*")
	w.clickWith("ctrl", deckRow("c"))
	a.awaitDeck("d a b+ c e+*")
	w.mouse(w.box(deckRow("b")).centre(), "click", "3")
	w.box(labelled("Close 2 tabs"))
	w.passesAxe()
	w.picture("menu")
	w.click(labelled("New folder…"))
	w.awaitFocusOn("Name")
	w.write("F\n")
	a.awaitDeck("d a F/b F/e* c")
	w.dragTo(deckRow("d"), w.box(deckRow("F")).centre(), "into")
	a.awaitDeck("a F/b F/e* F/d c")
	w.await(`document.querySelectorAll("[data-in-folder]").length`, "3")
	w.dragTo(deckRow("F"), w.box(".deck-end").centre(), "before")
	a.awaitDeck("a c F/b F/e* F/d")
	a.run("tab", "pin", a.tabs()[0].ID)
	w.box("[data-pinned]")
	w.dragTo(deckRow("b"), w.box(deckRow("a")).nearTop(), "before")
	a.awaitDeck("b^ a^ c F/e* F/d")
	w.await(`document.querySelectorAll("[data-pinned]").length`, "2")
	w.dragTo(deckRow("c"), w.box(".rail "+labelled("Work")).centre(), "into")
	a.awaitDeck("b^ a^ F/e* F/d c*")

	w.await(element(deckRow("c")), "null")
	w.clickWith("ctrl", deckRow("d"))
	a.awaitDeck("b^ a^ F/e+* F/d+ c*")
	w.press("ctrl+w")
	a.awaitDeck("b^ a^* c*")
	w.press("ctrl+shift+t", "ctrl+shift+t")
	a.awaitDeck("b^ a^ F/e F/d* c*")
}

func TestDeckCommandsRefuseWhatMakesNoSense(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	s := newSite(t)
	one, other := a.open(s.URL+"/titled?title=one", "Personal"), a.open(s.URL+"/titled?title=other", "Work")
	for _, bad := range []struct {
		command string
		args    any
		words   string
	}{
		{"tab.place", api.PlaceTabs{Before: other.ID}, "no tab"},
		{"tab.place", api.PlaceTabs{Folder: "nowhere"}, "no folder"},
		{"tab.select", api.Selection{Tabs: []string{one.ID, other.ID}}, "no tab"},
		{"folder.new", api.NewTabFolder{Name: "two\nlines"}, "one line"},
		{"folder.new", api.NewTabFolder{Name: strings.Repeat("x", 61)}, "at most 60"},
		{"folder.toggle", api.None{}, "not in a folder"},
		{"split.open", api.SplitTabs{With: one.ID}, "two different tabs"},
		{"split.open", api.SplitTabs{With: other.ID}, "one Space"},
		{"split.swap", api.None{}, "not in a split view"},
	} {
		if _, err := tell[struct{}](a, bad.command, bad.args); err == nil || !strings.Contains(err.Error(), bad.words) {
			t.Errorf("%s %+v: %v", bad.command, bad.args, err)
		}
	}
	a.awaitDeck("one* other*")
}

// workPerStep gives the processor time, in ms, that the chrome's main thread spends on each of some
// steps. Unlike the time on the clock, it hardly depends on what else the machine is doing.
func (w *window) workPerStep(steps int, take func()) float64 {
	w.t.Helper()
	rig.Check(w.t, proto.PerformanceEnable{TimeDomain: proto.PerformanceEnableTimeDomainThreadTicks}.Call(w.chrome))
	spent := func() (seconds float64) {
		got, err := proto.PerformanceGetMetrics{}.Call(w.chrome)
		rig.Check(w.t, err)
		for _, metric := range got.Metrics {
			seconds += map[string]float64{"TaskDuration": +1, "DevToolsCommandDuration": -1}[metric.Name] * metric.Value
		}
		return seconds
	}
	before := spent()
	take()
	defer func() { rig.Check(w.t, proto.PerformanceDisable{}.Call(w.chrome)) }()
	return 1000 * (spent() - before) / float64(steps)
}

func TestTheDeckKeepsUpWith500Tabs(t *testing.T) {
	const count, changes, frames = 500, 20, 60
	a, d := onDesktop(t, "i3", 1)
	s := newSite(t)
	path := filepath.Join(a.folderOf("Personal"), "space.db")
	a.quit()
	db, err := store.Open(path)
	rig.Check(t, err)
	rig.Check(t, db.Write(t.Context(), func(tx *sql.Tx) (err error) {
		for i := 0; i < count && err == nil; i++ {
			_, err = tx.Exec(`INSERT INTO tabs (id, position, url, title, icon, active) VALUES (?, ?, ?, ?, '', 0)`,
				fmt.Sprint("t", i), i, fmt.Sprint(s.URL, "/titled?title=page", i), fmt.Sprint("page", i))
		}
		return err
	}))
	rig.Check(t, db.Close())

	w := a.startWindow(d)
	w.await(element(".deck-rows > li")+"?.ariaSetSize", strconv.Itoa(count))
	w.press("alt+shift+t")
	change := w.workPerStep(changes, func() {
		for i := range changes {
			w.press("alt+Down")
			w.await(element("[data-tab=t0]")+".closest('li').ariaPosInSet", strconv.Itoa(i+2))
		}
	})
	frame := w.workPerStep(frames, func() {
		w.chrome.MustEval(`async frames => {
			for (const list = document.querySelector(".deck-tabs"); frames--; list.scrollTop += 100) await new Promise(requestAnimationFrame) }`, frames)
	})
	t.Logf("with %d tabs, a change takes %.1f ms and a frame of scrolling %.1f ms", count, change, frame)
	if change > 40 || frame > 30 { // with room for a slow machine; drawing every row takes twice that
		t.Error("that is not smooth")
	}

	w.press("End")
	w.awaitFocusOn("page499")
	w.press("Home", "alt+shift+a")
	w.write("page499\n")
	w.await(`(r => r?.bottom <= innerHeight)(`+element(`[data-current] [aria-label=page499]`)+`?.getBoundingClientRect())`, "true")
}
