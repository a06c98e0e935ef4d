package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

const (
	pageSize = 4096
	rows     = 300
)

func migrateBoth(ctx context.Context, db *DB) error {
	if err := db.Migrate(ctx, "notes", migrations(notesTable)); err != nil {
		return err
	}
	return db.Migrate(ctx, "words", migrations(`CREATE VIRTUAL TABLE words USING fts5 (text)`))
}

func exec(t *testing.T, db *DB, statement string, args ...any) {
	t.Helper()
	_, err := db.Exec(statement, args...)
	must(t, err)
}

func count(t *testing.T, db *DB, from string) (n int) {
	t.Helper()
	must(t, db.QueryRow("SELECT count(*) FROM "+from).Scan(&n))
	return n
}

func add(t *testing.T, db *DB, text string) {
	t.Helper()
	for _, table := range []string{"notes", "words"} {
		exec(t, db, `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
			INSERT INTO `+table+` SELECT ? || ' number ' || i FROM n`, rows, text)
	}
}

func reopen(t *testing.T, path string) *DB {
	t.Helper()
	db, err := Open(path)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

// filled is a closed database with old rows, which its backup has too, and as many new ones.
func filled(t *testing.T) (path string) {
	db := reopen(t, filepath.Join(t.TempDir(), "space.db"))
	must(t, migrateBoth(t.Context(), db))
	add(t, db, "old")
	must(t, db.BackUp(t.Context()))
	add(t, db, "new")
	must(t, db.Close())
	return db.path
}

func rewrite(t *testing.T, path string, change func([]byte) []byte) (after []byte) {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	after = change(content)
	must(t, os.WriteFile(path, after, 0o600))
	return after
}

func zeroed(content []byte) []byte { return make([]byte, len(content)) }

func withoutLastPage(content []byte) []byte {
	clear(content[len(content)-pageSize:])
	return content
}

func rebuild(t *testing.T, db *DB) Rebuilt { return rebuildAs(t, db, migrateBoth) }

func rebuildAs(t *testing.T, db *DB, migrate func(context.Context, *DB) error) Rebuilt {
	t.Helper()
	schema, err := SchemaOf(t.Context(), migrate)
	must(t, err)
	r, err := db.Rebuild(t.Context(), schema, func(*DB, Rebuilt) error { return nil })
	must(t, err)
	must(t, db.Check(t.Context()))
	return r
}

func TestDamageToAnyPageCostsAtMostWhatCameAfterTheBackup(t *testing.T) {
	original := filled(t)
	whole, err := os.ReadFile(original)
	must(t, err)
	backup, err := os.ReadFile(original + backupSuffix)
	must(t, err)
	random, spared := rand.NewChaCha8([32]byte{}), 0
	for at := 0; at < len(whole); at += pageSize {
		garbled := slices.Clone(whole)
		_, _ = random.Read(garbled[at : at+pageSize])
		for kind, damaged := range map[string][]byte{"garbled": garbled, "cut": whole[:at]} {
			t.Run(fmt.Sprint(kind, " at ", at), func(t *testing.T) {
				path := filepath.Join(t.TempDir(), "space.db")
				must(t, os.WriteFile(path, damaged, 0o600))
				must(t, os.WriteFile(path+backupSuffix, backup, 0o600))
				db := reopen(t, path)
				if err := db.Check(t.Context()); !Damaged(err) {
					t.Fatalf("the check gives %v", err)
				}
				if err := db.BackUp(t.Context()); !Damaged(err) {
					t.Fatalf("a backup gives %v", err)
				}
				r := rebuild(t, db)
				for owner, query := range map[string]string{"notes": "notes", "words": "words('number')"} {
					want := rows
					if !slices.Contains(r.Lost, owner) {
						want, spared = 2*rows, spared+1
					}
					if got := count(t, db, query); got != want {
						t.Errorf("%s has %d rows, not %d, and %q are lost", owner, got, want, r.Lost)
					}
				}
				if aside, _ := os.ReadFile(filepath.Join(r.Aside, "space.db")); len(damaged) > 0 && !bytes.Equal(aside, damaged) {
					t.Error("the damaged file was not kept as it was")
				}
			})
		}
	}
	if spared == 0 {
		t.Error("no table was ever taken from the damaged file")
	}
}

func TestWholeRowsOfAnEarlierVersionAreSalvagedAndMigrated(t *testing.T) {
	db := reopen(t, filled(t))
	must(t, db.Migrate(t.Context(), "last", migrations(`CREATE TABLE last (text TEXT)`)))
	must(t, db.Close())
	rewrite(t, db.path, withoutLastPage)
	db = reopen(t, db.path)
	r := rebuildAs(t, db, func(ctx context.Context, db *DB) error {
		return errors.Join(db.Migrate(ctx, "last", migrations(`CREATE TABLE last (text TEXT)`)),
			db.Migrate(ctx, "notes", migrations(notesTable, `ALTER TABLE notes ADD COLUMN more TEXT DEFAULT 'migrated'`)),
			db.Migrate(ctx, "words", migrations(`CREATE VIRTUAL TABLE words USING fts5 (text)`, `INSERT INTO words SELECT 'a number too' FROM words('old')`)))
	})
	notes, words := count(t, db, "notes WHERE more = 'migrated'"), count(t, db, "words('number')")
	if !slices.Equal(r.Lost, []string{"last"}) || notes != 2*rows || words != 3*rows {
		t.Errorf("%q are lost, and there are %d notes and %d words", r.Lost, notes, words)
	}
}

func TestAnOlderReleaseSeesANewOwnerEvenAfterAKill(t *testing.T) {
	path := filled(t)
	must(t, reopen(t, path).Migrate(t.Context(), "later", migrations(`CREATE TABLE later (text TEXT)`)))
	older, err := SchemaOf(t.Context(), migrateBoth)
	must(t, err)
	if !older.Outdated(t.Context(), path) {
		t.Error("the new owner is only in the WAL file")
	}
}

func TestADamagedBackupIsNotRestored(t *testing.T) {
	path := filled(t)
	rewrite(t, path, zeroed)
	rewrite(t, path+backupSuffix, func(content []byte) []byte { return content[:len(content)/2] })
	db := reopen(t, path)
	if r := rebuild(t, db); !r.BackedUp.IsZero() || len(r.Lost) != 2 || count(t, db, "notes") != 0 {
		t.Errorf("it was rebuilt as %+v", r)
	}
}

func TestWritesGoToTheNewFileOnceAnOpenDatabaseIsRebuilt(t *testing.T) {
	path := filled(t)
	db := reopen(t, path)
	count(t, db, "notes")
	must(t, os.Remove(path))
	rebuild(t, db)
	exec(t, db, `INSERT INTO notes VALUES ('later')`)
	must(t, db.Close())
	if got := count(t, reopen(t, path), "notes"); got != rows+1 {
		t.Errorf("there are %d notes", got)
	}
}

func holding(t *testing.T, path, text string) (files []string) {
	t.Helper()
	all, err := filepath.Glob(path + "*")
	must(t, err)
	return slices.DeleteFunc(all, func(file string) bool {
		content, _ := os.ReadFile(file)
		return !bytes.Contains(content, []byte(text))
	})
}

func TestWhatIsScrubbedIsInNoBackupEvenOneBeingMade(t *testing.T) {
	path := filled(t)
	db := reopen(t, path)
	must(t, db.Migrate(t.Context(), "notes", migrations(notesTable, `ALTER TABLE notes ADD COLUMN more TEXT`)))
	exec(t, db, `UPDATE notes SET text = 'a secret'`)
	for range 20 {
		exec(t, db, `INSERT INTO notes (text) VALUES ('a secret')`)
		must(t, db.BackUp(t.Context()))
		racing := make(chan error)
		go func() { racing <- db.BackUp(t.Context()) }()
		exec(t, db, `DELETE FROM notes`)
		must(t, db.Scrub(t.Context()))
		if err := <-racing; err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		if files := holding(t, path, "a secret"); len(files) > 0 || exists(path+upgradeSuffix) {
			t.Fatalf("it is still in %q, or the upgrade's backup is kept", files)
		}
		select {
		case <-db.BackupWanted():
		default:
			t.Fatal("no new backup is asked for")
		}
	}
}

func TestADeletionDoesNotCostADamagedDatabaseItsBackup(t *testing.T) {
	path := filled(t)
	db := reopen(t, path)
	must(t, db.BackUp(t.Context())) // it was whole then
	rewrite(t, path, withoutLastPage)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, ctx := range []context.Context{t.Context(), cancelled} {
		if err := db.Scrub(ctx); !Damaged(err) || !HasBackup(path) {
			t.Errorf("the scrub gives %v, and the backup is kept: %v", err, HasBackup(path))
		}
	}
}

func TestAMigrationBacksUpFirstOrDoesNotRun(t *testing.T) {
	path := filled(t)
	db, emptying := reopen(t, path), migrations(notesTable, `DELETE FROM notes`)
	must(t, os.MkdirAll(filepath.Join(path+upgradeSuffix, "in the way"), 0o700))
	if err := db.Migrate(t.Context(), "notes", emptying); err == nil || count(t, db, "notes") != 2*rows {
		t.Fatalf("with no room for a backup, the migration gives %v", err)
	}
	must(t, os.RemoveAll(path+upgradeSuffix))
	must(t, db.Migrate(t.Context(), "notes", emptying))
	must(t, db.Migrate(t.Context(), "words", migrations(`SELECT 1`, `DELETE FROM words`)))
	before := openUntouched(path + upgradeSuffix)
	defer before.Close()
	if now, was := count(t, db, "notes"), count(t, before, "notes"); now != 0 || was != 2*rows {
		t.Errorf("there are %d notes, and %d in the backup", now, was)
	}
	older, err := SchemaOf(t.Context(), migrateBoth)
	must(t, err)
	if !older.Outdated(t.Context(), path) {
		t.Error("had it been killed now, the older release would not see the upgrade")
	}
}

func TestADatabaseThatCannotBeSetAsideKeepsItsOtherFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "space.db")
	must(t, os.WriteFile(path+"-wal", []byte("the latest changes"), 0o600))
	must(t, os.Mkdir(path, 0o700)) // which cannot be linked
	if _, err := setAside(path); err == nil {
		t.Fatal("it was set aside")
	}
	left, err := filepath.Glob(filepath.Join(filepath.Dir(path), "*"))
	must(t, err)
	if want := []string{path, path + "-wal"}; !slices.Equal(left, want) {
		t.Errorf("the folder has %q, want %q", left, want)
	}
}
