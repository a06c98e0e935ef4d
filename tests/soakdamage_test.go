package tests

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"alcove/agent/goals"
	"alcove/shell/api"
	"alcove/spaces/store"
	"alcove/tests/model"
	"alcove/tests/rig"
)

const pageSize = 4096

type damage func(t *testing.T, path string, random *rand.Rand)

func inPlace(change func([]byte, *rand.Rand) []byte) damage {
	return func(t *testing.T, path string, random *rand.Rand) {
		content, err := os.ReadFile(path)
		rig.Check(t, err)
		rig.Check(t, os.WriteFile(path, change(content, random), 0o600))
	}
}

func garble(part []byte, random *rand.Rand) {
	for i := range part {
		part[i] = byte(random.Uint32())
	}
}

var damages = map[string]damage{
	"missing":   func(t *testing.T, path string, _ *rand.Rand) { rig.Check(t, os.Remove(path)) },
	"emptied":   inPlace(func([]byte, *rand.Rand) []byte { return nil }),
	"zeroed":    inPlace(func(content []byte, _ *rand.Rand) []byte { clear(content); return content }),
	"truncated": inPlace(func(content []byte, random *rand.Rand) []byte { return content[:1+random.IntN(len(content)*3/4)] }),
	"garbled": inPlace(func(content []byte, random *rand.Rand) []byte {
		from := random.IntN(len(content) / 2)
		garble(content[from:from+len(content)/4+1], random)
		return content
	}),
}

// garbleTable spoils the first page of one table, and nothing else.
func garbleTable(t *testing.T, database, table string) {
	t.Helper()
	db, err := store.Open(database)
	rig.Check(t, err)
	var page int
	rig.Check(t, errors.Join(db.QueryRow(`SELECT rootpage FROM sqlite_schema WHERE name = ?`, table).Scan(&page), db.Close()))
	inPlace(func(content []byte, random *rand.Rand) []byte {
		garble(content[(page-1)*pageSize:][:pageSize], random)
		return content
	})(t, database, dice(t, 1))
}

func (a *alcove) awaitRepair() (notice string) {
	a.t.Helper()
	rig.Until(a.t, "the repair is told", func() bool { notice = a.notices(); return strings.Contains(notice, "has been repaired") })
	return notice
}

func TestSoakADamagedDatabaseIsKeptAsideAndRestoredAndTheOthersAreUnharmed(t *testing.T) {
	t.Parallel()
	for round := range *soakRounds {
		for name, damage := range damages {
			t.Run(fmt.Sprint(name, round), func(t *testing.T) {
				a := furnished(t)
				work, personal := a.folderOf("Work"), filepath.Join(a.folderOf("Personal"), "space.db")
				a.quit() // which backs up
				damage(t, filepath.Join(work, "space.db"), dice(t, uint64(round)))
				damaged, _ := os.ReadFile(filepath.Join(work, "space.db"))
				before, err := os.ReadFile(personal)
				rig.Check(t, err)

				a.run("space", "list")
				wantWords(t, a.awaitRepair(), `Space "Work" was damaged`, "the backup of", work+"/damaged-")
				a.wantWorkFurnished()
				a.quit()
				aside, _ := filepath.Glob(filepath.Join(work, "damaged-*", "space.db"))
				if len(aside) != 1 {
					t.Fatalf("kept aside are %q", aside)
				}
				if kept, _ := os.ReadFile(aside[0]); len(damaged) > 0 && string(kept) != string(damaged) {
					t.Error("the damaged file was changed")
				}
				if after, _ := os.ReadFile(personal); string(after) != string(before) {
					t.Error("another Space's database was changed")
				}
			})
		}
	}
}

func TestADamagedSpaceWithNoBackupOpensAndSaysSoUntilThatIsDismissed(t *testing.T) {
	t.Parallel()
	a := furnished(t)
	work := a.folderOf("Work")
	a.quit()
	damages["zeroed"](t, filepath.Join(work, "space.db"), nil)
	rig.Check(t, os.Remove(filepath.Join(work, "space.db.backup")))
	recovered := "Recovered " + filepath.Base(work)
	wantWords(t, a.try("space", "list").stderr, recovered, "no backup", "lost its tabs, bookmarks, history", "hint: rename it")
	a.refuses(2, []string{"closed to agents"}, "task", "--space", recovered, "--prompt", "Hello")
	a.run("bookmark", "add", "https://work.example/", "--space", recovered)
	a.runWith(passphrase, "vault", "unlock", "--passphrase-stdin")
	a.wantLogins(recovered, "https://work.example ada")

	a.quit()
	a.run("space", "list")
	wantWords(t, a.run("status"), "no backup")
	a.do("notice.dismiss", api.NoticeRef{ID: query[[]api.Notice](a, "notice.list", nil)[0].ID})
	a.quit()
	if got := a.try("bookmark", "list", "--space", recovered); got.stderr+a.notices() != "" || !strings.Contains(got.stdout, "work.example") {
		t.Errorf("after a restart it gives %+v, and notice of %s", got, a.notices())
	}
}

func TestDamageFoundLateIsRepairedWhilePagesStayOpen(t *testing.T) {
	t.Parallel()
	a, s := furnished(t), newSite(t)
	a.withReadingModel()
	database := filepath.Join(a.folderOf("Work"), "space.db")
	goal := ask[[]goals.Goal](a, "goal", "list")[0].ID
	a.run("goal", "resume", goal)
	a.quit()
	garbleTable(t, database, "bookmarks")

	page := s.probe("open")
	a.open(page.URL, "Work")
	page.eval(`window.typed = "unsent"`)
	a.try("bookmark", "list", "--space", "Work") // unless a check has come first, this meets the damage
	wantWords(t, a.awaitRepair(), "has restored its bookmarks, and later changes to them are lost")
	a.wantWorkFurnished()
	wantWords(t, a.run("goal", "show", goal), "its Space was repaired")
	page.await("window.typed", "unsent")
	a.run("bookmark", "add", "https://work.example/later", "--space", "Work")
	a.kill()
	wantWords(t, a.run("bookmark", "list", "--space", "Work"), "Rota", "later")
	wantWords(t, a.run("history", "search", "--space", "Work"), page.URL) // which no backup had
}

func TestWhatIsDeletedDoesNotComeBackFromABackup(t *testing.T) {
	t.Parallel()
	a := furnished(t)
	work, personal := a.folderOf("Work"), a.folderOf("Personal")
	a.quit()
	holders := func(text string) (names []string) {
		for name, content := range rig.ReadTree(t, a.home) {
			if strings.Contains(content, text) {
				names = append(names, name)
			}
		}
		return names
	}
	if names := holders("Plum jam"); len(names) != 2 {
		t.Fatalf("the database and its backup should have the bookmark: %q", names)
	}
	a.run("space", "delete", "Personal", "--yes")
	a.do("bookmark.delete", model.Args{"id": ask[[]struct{ ID string }](a, "bookmark", "list")[0].ID})
	a.run("thread", "delete", ask[[]struct{ ID string }](a, "thread", "list")[0].ID)
	for _, text := range []string{"Plum jam", "Rota", "marmalade", filepath.Base(personal)} {
		if names := holders(text); len(names) > 0 {
			t.Errorf("%q is still in %q", text, names)
		}
	}
	a.run("history", "delete", "--all")
	rig.Until(t, "there is a backup again", func() bool { return store.HasBackup(filepath.Join(work, "space.db")) })
	a.kill()
	damages["zeroed"](t, filepath.Join(work, "space.db"), nil)
	rig.Check(t, os.RemoveAll(filepath.Join(work, "space.db-wal")))
	wantWords(t, a.run("goal", "list"), "quinces")
	wantWords(t, a.awaitRepair(), "grant for agents is withdrawn")
	if got := a.run("history", "search", "--json") + a.run("bookmark", "list", "--json"); got != "[]\n[]\n" {
		t.Errorf("the backup brought back %s", got)
	}
}
