package tests

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"alcove/shell/api"
	"alcove/spaces/store"
	"alcove/tests/model"
	"alcove/tests/rig"
)

// ownMountsVariable marks the run of a test that has a mount namespace of its own.
const ownMountsVariable = "ALCOVE_TEST_OWN_MOUNTS"

// withOwnMounts runs the test again where it may mount a disk, and says whether this is that run.
func withOwnMounts(t *testing.T) bool {
	if os.Getenv(ownMountsVariable) != "" {
		return true
	}
	self, err := os.Executable()
	rig.Check(t, err)
	again := exec.Command("unshare", "--map-root-user", "--mount", self, "-test.v", "-test.run=^"+t.Name()+"$", fmt.Sprint("-soak.rounds=", *soakRounds))
	again.Env = append(os.Environ(), ownMountsVariable+"=1", programVariable+"="+program)
	if out, err := again.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Fatalf("in a namespace of its own: %v\n%s", err, out)
	}
	return false
}

// smallDisk is a real file system under a home.
type smallDisk struct {
	t       *testing.T
	ballast string
}

func (a *alcove) onSmallDisk() smallDisk {
	rig.Check(a.t, os.MkdirAll(a.home, 0o700))
	rig.Check(a.t, exec.Command("mount", "-t", "tmpfs", "-o", "size=64m", "small", a.home).Run())
	a.t.Cleanup(func() { _ = exec.Command("umount", "--lazy", a.home).Run() })
	return smallDisk{a.t, filepath.Join(a.home, "ballast")}
}

// fill takes every free block. Chromium may free some again.
func (d smallDisk) fill() {
	d.t.Helper()
	rig.Until(d.t, "the disk is full", func() bool {
		file, err := os.OpenFile(d.ballast, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		rig.Check(d.t, err)
		defer file.Close()
		_, err = file.Write(make([]byte, 8*megabyte))
		return errors.Is(err, syscall.ENOSPC)
	})
}

func (d smallDisk) free() { rig.Check(d.t, os.Remove(d.ballast)) }

func wantFullDisk(t *testing.T, message string) {
	t.Helper()
	if !strings.Contains(message, "the disk is full") && !strings.Contains(message, "no space left on device") {
		t.Fatalf("this does not name the full disk: %s", message)
	}
}

func TestSoakAFullDiskIsNamedLosesNothingAndIsGotOver(t *testing.T) {
	t.Parallel()
	if !withOwnMounts(t) {
		return
	}
	a, s := newAlcove(t), newSite(t)
	disk := a.onSmallDisk()
	a.withReadingModel()
	a.start("--headless")
	a.run("space", "grant", "Personal", "--mode", "full")
	a.runWith(passphrase, "vault", "init", "--passphrase-stdin")
	var bookmarks, logins []string
	// untilRefused gives what was confirmed. A write may fit in room that a file has already.
	untilRefused := func(what string, write func(name string) error) (confirmed []string) {
		for n := range 1000 {
			disk.fill()
			name := fmt.Sprintf("%s-%d-%d.test", what, len(bookmarks), n)
			if err := write(name); err != nil {
				wantFullDisk(t, told(err))
				return confirmed
			}
			confirmed = append(confirmed, name)
		}
		t.Fatalf("no %s was refused", what)
		return nil
	}
	addBookmark := func(name string) error {
		return a.send("bookmark.add", api.NewBookmark{URL: "https://" + name + "/"}, nil)
	}
	addLogin := func(name string) error {
		file := filepath.Join(a.disk, "in.csv")
		rig.Write(t, file, "url,username,password\nhttps://"+name+",ada,pw")
		return a.send("vault.import", model.Args{"path": file}, nil)
	}
	for round := range *soakRounds {
		before := fmt.Sprint("before", round)
		a.runWith(passphrase, "vault", "unlock", "--passphrase-stdin")
		page := s.probe(before)
		a.open(page.URL, "Personal")
		rig.Check(t, errors.Join(addBookmark(before+".test"), addLogin(before+".test")))
		bookmarks = append(append(bookmarks, before), untilRefused("bookmark", addBookmark)...)
		logins = append(append(logins, before), untilRefused("login", addLogin)...)
		untilRefused("space", func(name string) error { return a.send("space.new", model.Args{"name": name}, nil) })
		untilRefused("task", func(string) error {
			return a.send("task.start", api.Task{Space: "Personal", Prompt: "Read " + s.URL}, nil)
		})

		// Browsing goes on, and is written down once there is room.
		for _, old := range query[[]api.Notice](a, "notice.list", nil) {
			a.do("notice.dismiss", api.NoticeRef{ID: old.ID})
		}
		var during string
		for n := 0; !strings.Contains(a.notices(), "the disk is full"); n++ {
			if n == 100 {
				t.Fatal("the person is not told")
			}
			disk.fill()
			during = fmt.Sprintf("during-%d-%d", round, n)
			page.eval(fmt.Sprintf("history.pushState(null, '', '#%s'), document.title = %[1]q", during))
			a.awaitTitle(during)
		}
		wantWords(t, a.run("history", "search"), before)
		disk.free()
		database := filepath.Join(a.folderOf("Personal"), "space.db")
		rig.Becomes(t, "the stored tab and visit", during+" "+during, func() (stored string) {
			db, err := store.Open(database)
			rig.Check(t, err)
			defer db.Close()
			rig.Check(t, db.QueryRow(`SELECT (SELECT title FROM tabs WHERE active) || ' ' || (SELECT title FROM pages ORDER BY last DESC)`).Scan(&stored))
			return stored
		})
		wantWords(t, a.run("task", "--space", "Personal", "--prompt", "Read "+s.URL), "Read it.")

		// It ends, and is started, on a full disk.
		disk.fill()
		if round%2 == 0 {
			a.quit()
		} else {
			a.kill()
		}
		disk.fill()
		if got := a.try("bookmark", "list"); got.code != 0 {
			wantFullDisk(t, got.stderr)
		}
		a.quit()
		disk.free()
		a.start("--headless")
		wantWords(t, a.run("tab", "list"), during)
		wantWords(t, a.run("bookmark", "list"), bookmarks...)
		a.runWith(passphrase, "vault", "unlock", "--passphrase-stdin")
		wantWords(t, a.run("vault", "list"), logins...)
		if notices := a.notices(); notices != "" {
			t.Errorf("afterwards it gives notice of %s", notices)
		}
	}
}
