package store

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func migrations(statements ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i, statement := range statements {
		files[string(rune('1'+i))+"_step.sql"] = &fstest.MapFile{Data: []byte("-- +goose Up\n" + statement + ";\n")}
	}
	return files
}

const notesTable = `CREATE TABLE notes (text TEXT NOT NULL) STRICT`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOpeningAnUpToDateDatabaseWritesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "space.db")
	for _, writes := range []bool{true, false} {
		db, err := Open(path)
		must(t, err)
		must(t, db.Migrate(t.Context(), "notes", migrations(notesTable)))
		log, err := os.Stat(path + "-wal")
		must(t, err)
		if wrote := log.Size() > 0; wrote != writes {
			t.Errorf("wrote = %v, want %v", wrote, writes)
		}
		must(t, db.Close())
	}
}
