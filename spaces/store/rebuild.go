package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Rebuilt says what became of a damaged database.
type Rebuilt struct {
	Aside    string    // the folder that has the damaged files
	BackedUp time.Time // when the backup was made; zero if there was no whole one
	// Lost names the owners whose tables were damaged. They are as in the backup, or else empty.
	Lost []string
}

// Rebuild replaces a damaged database with its latest whole backup, and with the tables of each
// owner that the damage has spared. settle has the last word on the new file. Queries wait, and
// then see the new file. If Rebuild fails, the damaged one stays.
func (db *DB) Rebuild(ctx context.Context, schema Schema, settle func(*DB, Rebuilt) error) (r Rebuilt, err error) {
	defer db.backups.interrupt()()
	defer db.disconnect(ctx)()
	path := db.path + draftSuffix
	defer func() { _ = removeDatabase(path) }()
	if r.BackedUp, err = db.restoreTo(ctx, path); err != nil {
		return r, err
	}
	// The draft has no WAL file, so it is whole when it is renamed.
	draft := open(fileDSN(path, options))
	if r.Lost, err = schema.salvage(ctx, db.path, draft); err == nil {
		err = settle(draft, r)
	}
	if err := errors.Join(err, draft.Close()); err != nil {
		return r, err
	}
	if r.Aside, err = setAside(db.path); err != nil {
		return r, err
	}
	db.WantBackup()
	return r, os.Rename(path, db.path)
}

// disconnect waits for the query that is running, and has the next wait until resume.
func (db *DB) disconnect(ctx context.Context) (resume func()) {
	conn, err := db.Conn(ctx) // there is none to a file that is no database
	db.source.replacing.Lock()
	if err == nil {
		_ = conn.Raw(func(any) error { return driver.ErrBadConn }) // which closes it
	}
	return db.source.replacing.Unlock
}

// restoreTo copies the latest whole backup to path, or else leaves an empty file there.
func (db *DB) restoreTo(ctx context.Context, path string) (made time.Time, err error) {
	if err := errors.Join(removeDatabase(path), createPrivate(path)); err != nil {
		return made, err
	}
	var latest *DB
	for _, file := range []string{db.path + backupSuffix, db.path + upgradeSuffix} {
		info, err := os.Stat(file)
		if err != nil || info.Size() == 0 || !info.ModTime().After(made) {
			continue
		}
		backup := openUntouched(file)
		defer backup.Close()
		if err := backup.verdict(ctx, "PRAGMA integrity_check(1)"); err == nil {
			latest, made = backup, info.ModTime()
		} else if !Damaged(err) {
			return made, err
		}
	}
	if latest != nil {
		_, err = latest.ExecContext(ctx, "VACUUM INTO ?", path)
	}
	return made, err
}

// setAside leaves the main file in place too, so that there is one until the draft is renamed over it.
func setAside(path string) (folder string, err error) {
	if folder, err = os.MkdirTemp(filepath.Dir(path), time.Now().Format("damaged-2006-01-02-")); err != nil {
		return "", err
	}
	files := filesOf(path)
	for _, file := range files {
		if err := os.Link(file, filepath.Join(folder, filepath.Base(file))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", errors.Join(err, os.RemoveAll(folder))
		}
	}
	for _, file := range files[:len(files)-1] {
		err = errors.Join(err, remove(file))
	}
	return folder, err
}
