package tests

import (
	"archive/zip"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"alcove/agent/goals"
	"alcove/agent/transcript"
	"alcove/shell/api"
	"alcove/spaces/store"
	"alcove/tests/model"
	"alcove/tests/rig"
)

// homes has a home as each release made it. None of them is ever made again.
const homes = "testdata/homes"

var keepHome = flag.String("keep-home", "", "adds the home that this build makes to "+homes+", under this name")

// furnish puts something of every kind in a new home.
func (a *alcove) furnish(s *site) {
	a.withReadingModel()
	a.run("space", "color", "Work", "#123456")
	a.run("space", "options", "Work", "--rule", "work.example")
	a.run("space", "grant", "Work", "--mode", "full")
	a.run("space", "new", "Café")
	a.run("tab", "pin", a.open(s.URL+"/titled?title=Kettles", "Personal").ID)
	a.open(s.URL+"/titled?title=Teapots", "Personal")
	a.open(s.URL+"/titled?title=Invoices", "Work")
	a.run("bookmark", "add", "https://recipes.example/plum", "--title", "Plum jam", "--folder", "Kitchen/Sweet")
	a.run("bookmark", "add", "https://work.example/rota", "--title", "Rota", "--space", "Work")
	a.run("task", "--space", "Work", "--prompt", "Look for marmalade at "+s.URL+"/titled?title=Shelf")
	goal := ask[goals.Goal](a, "goal", "new", "Watch the quinces at "+s.URL+"/titled?title=Orchard", "--space", "Work", "--every", "30m")
	a.awaitGoalState(goal.ID, goals.Sleeping)
	a.run("goal", "pause", goal.ID)
	a.runWith(passphrase, "vault", "init", "--passphrase-stdin")
	a.importLogins("Work", "https://work.example,ada,fixture-password-1,")
	a.run("configure", "--model", "fixture-model")
	a.run("space", "activate", "Work")
	a.quit()
}

// wantFurnished finds all that furnish made.
func (a *alcove) wantFurnished() {
	t := a.t
	t.Helper()
	var spaces, tabs string
	for _, s := range ask[[]api.Space](a, "space", "list") {
		spaces += fmt.Sprintf("%s:%s:%t ", s.Name, s.Grant, s.Active)
	}
	for _, tab := range a.tabs() {
		tabs += fmt.Sprintf("%s:%s:%t ", tab.Space, tab.Title, tab.Pinned)
	}
	wantWords(t, spaces, "Personal::false Work:full:true Café::false")
	wantWords(t, tabs, "Personal:Kettles:true Personal:Teapots:false Work:Invoices:false")
	wantWords(t, a.run("space", "list", "--json"), "#123456")
	wantWords(t, a.run("space", "options", "Work"), "work.example")
	wantWords(t, a.run("history", "search", "--space", "Personal"), "Kettles", "Teapots")
	wantWords(t, a.run("bookmark", "list", "plum", "--space", "Personal"), "Plum jam", "Kitchen/Sweet")
	a.wantWorkFurnished()
	wantWords(t, a.run("configure"), "fixture-model")
	a.runWith(passphrase, "vault", "unlock", "--passphrase-stdin")
	exported := filepath.Join(a.disk, "logins.csv")
	a.runWith(passphrase, "vault", "export", exported, "--space", "Work", "--passphrase-stdin")
	content, err := os.ReadFile(exported)
	rig.Check(t, err)
	wantWords(t, string(content), "ada", "fixture-password-1")
	if notices := a.notices(); notices != "" {
		t.Errorf("it gave notice of %s", notices)
	}
}

// wantWorkFurnished reads each part of that Space's database.
func (a *alcove) wantWorkFurnished() {
	t := a.t
	t.Helper()
	wantWords(t, a.run("tab", "list", "--space", "Work"), "Invoices")
	wantWords(t, a.run("history", "search", "--space", "Work"), "Invoices")
	wantWords(t, a.run("bookmark", "list", "--space", "Work"), "Rota")
	wantWords(t, a.run("memory", "search", "marmalade", "--space", "Work"), "marmalade")
	threads, kept := ask[[]transcript.Summary](a, "thread", "list", "--space", "Work"), ask[[]goals.Goal](a, "goal", "list")
	if len(threads) != 1 || len(kept) != 1 {
		t.Fatalf("there are threads %+v and Goals %+v", threads, kept)
	}
	wantWords(t, a.run("thread", "show", threads[0].ID), "marmalade", "Read it.")
	wantWords(t, a.run("goal", "show", kept[0].ID), "quinces", "paused", "every: 30m", "Read it.")
}

func (a *alcove) databases() []string {
	all, err := filepath.Glob(filepath.Join(a.home, "spaces", "*", "space.db"))
	rig.Check(a.t, err)
	return all
}

func alter(t *testing.T, database, statement string) {
	t.Helper()
	db, err := store.Open(database)
	rig.Check(t, err)
	defer db.Close()
	_, err = db.Exec(statement)
	rig.Check(t, err)
}

// pack leaves out Chromium's files, and what names this machine.
func (a *alcove) pack(path string) {
	for _, database := range a.databases() {
		alter(a.t, database, `UPDATE space SET browser_brand = '', browser_path = ''; VACUUM`)
		for _, name := range []string{"profile", "companion", "space.db.backup"} {
			rig.Check(a.t, os.RemoveAll(filepath.Join(filepath.Dir(database), name)))
		}
	}
	rig.Check(a.t, os.RemoveAll(filepath.Join(a.home, "run")))
	for name, content := range rig.ReadTree(a.t, a.home) {
		if strings.Contains(content, "alcove-test-") {
			a.t.Fatalf("%s names a folder of this machine", name)
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	rig.Check(a.t, err)
	defer file.Close()
	archive := zip.NewWriter(file)
	rig.Check(a.t, archive.AddFS(os.DirFS(a.home)))
	rig.Check(a.t, archive.Close())
}

func unpacked(t *testing.T, path string) *alcove {
	a := newAlcove(t)
	archive, err := zip.OpenReader(path)
	rig.Check(t, err)
	defer archive.Close()
	rig.Check(t, os.CopyFS(a.home, archive))
	return a
}

func releasedHomes(t *testing.T) []string {
	all, _ := filepath.Glob(filepath.Join(homes, "*.zip"))
	if len(all) == 0 {
		t.Fatal("there is no home in " + homes)
	}
	return all
}

func furnished(t *testing.T) *alcove {
	all := releasedHomes(t)
	return unpacked(t, all[len(all)-1])
}

func TestTheHomeOfEveryReleaseOpensWhole(t *testing.T) {
	t.Parallel()
	if *keepHome != "" {
		a := newAlcove(t)
		a.furnish(newSite(t))
		a.pack(filepath.Join(homes, *keepHome+".zip"))
	}
	for _, path := range releasedHomes(t) {
		t.Run(filepath.Base(path), func(t *testing.T) { unpacked(t, path).wantFurnished() })
	}
}

func TestAHomeFromANewerReleaseIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	inLastSpace := func(statement string) func(*alcove) {
		return func(a *alcove) { alter(a.t, a.databases()[2], statement) }
	}
	for name, age := range map[string]func(*alcove){
		"a later migration": inLastSpace(`INSERT INTO history_version (version_id, is_applied) VALUES (99, 1)`),
		"one of the agent":  inLastSpace(`DROP TABLE IF EXISTS goals_version; CREATE TABLE goals_version AS SELECT 99 AS version_id`),
		"a new package":     inLastSpace(`CREATE TABLE later_version AS SELECT 1 AS version_id`),
		"another layout":    func(a *alcove) { rig.Write(a.t, filepath.Join(a.home, "format"), "2\n") },
	} {
		t.Run(name, func(t *testing.T) {
			a := furnished(t)
			age(a)
			before := rig.ReadTree(t, a.home)
			for _, args := range [][]string{{"--headless"}, {"space", "list"}, {"configure", "--timeout", "5"}} {
				a.refuses(1, []string{a.home, "newer Alcove", "update Alcove"}, args...)
			}
			if name == "a new package" { // once, as it starts Chromium
				wantWords(t, a.try("doctor").stdout, "newer Alcove")
			}
			a.quit()
			rig.WantTree(t, "after the refusal", a.home, before)
		})
	}
}

func TestASpaceFromANewerReleaseIsNotImportedAndCostsTheHomeNothing(t *testing.T) {
	t.Parallel()
	source, a := newAlcove(t), newAlcove(t)
	file, database := filepath.Join(source.disk, "work.alcove"), filepath.Join(source.folderOf("Work"), "space.db")
	alter(t, database, `CREATE TABLE later_version AS SELECT 1 AS version_id`)
	source.run("space", "export", "Work", file)
	source.quit()

	a.refuses(1, []string{"newer Alcove", "update Alcove"}, "space", "import", file)
	killedImport := filepath.Join(filepath.Dir(a.folderOf("Work")), ".unfinished-s1", "space.db")
	a.quit()
	content, err := os.ReadFile(database)
	rig.Check(t, err)
	rig.Write(t, killedImport, string(content))
	wantWords(t, a.run("space", "list"), "Work")
}

func TestDamageToTheSmallFilesCostsNothingElse(t *testing.T) {
	t.Parallel()
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			a := furnished(t)
			rig.Write(t, filepath.Join(a.home, "repairs.json"), "[]")
			for _, file := range []string{"window.json", "settings.toml", "repairs.json"} {
				damage(t, filepath.Join(a.home, file), dice(t, 1))
			}
			settings, missing := os.ReadFile(filepath.Join(a.home, "settings.toml"))
			a.wantWorkFurnished()
			a.do("space.activate", model.Args{"space": "Café"})
			if now, _ := os.ReadFile(filepath.Join(a.home, "settings.toml")); missing == nil && string(now) != string(settings) {
				t.Error("the person's settings file was overwritten")
			}
		})
	}
}
