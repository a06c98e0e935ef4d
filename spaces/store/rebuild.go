package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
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
	if r.Lost, err = draft.salvage(ctx, schema, db.path); err == nil {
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

// salvage brings a draft up to date, and then takes what is whole from the damaged file.
func (db *DB) salvage(ctx context.Context, schema Schema, damaged string) (lost []string, err error) {
	for _, p := range schema {
		if err := db.Migrate(ctx, p.owner, p.migrations); err != nil {
			return nil, err
		}
	}
	// With a writable schema, SQLite reads what there is of a file that is cut short.
	if _, err := db.ExecContext(ctx, "PRAGMA foreign_keys=OFF; PRAGMA writable_schema=ON"); err != nil {
		return nil, err
	}
	_, unreadable := db.ExecContext(ctx, "ATTACH ? AS damaged", fileDSN(damaged, "mode=ro"))
	for _, p := range schema {
		err := unreadable
		if err == nil {
			err = db.take(ctx, p)
		}
		if DiskFull(err) || ctx.Err() != nil {
			return nil, errors.Join(err, ctx.Err())
		} else if err != nil {
			lost = append(lost, p.owner)
		}
	}
	_, _ = db.ExecContext(ctx, "DETACH damaged") // it may never have been attached
	_, err = db.ExecContext(ctx, "PRAGMA foreign_keys=ON; PRAGMA writable_schema=RESET")
	return lost, err
}

// take copies all of an owner's tables or none, because their rows refer to each other.
func (db *DB) take(ctx context.Context, p part) error {
	tables, err := p.tables(ctx)
	if err != nil {
		return err
	}
	var unused bool // an owner makes its tables when it first needs them
	err = db.QueryRowContext(ctx, `SELECT count(*) > 0 AND sum(name = ?) = 0 FROM damaged.sqlite_schema`, p.owner+versionSuffix).Scan(&unused)
	if err != nil || unused {
		return err
	}
	known, _ := latestIn(p.migrations) // Migrate has read them
	if stored, err := db.versionIn(ctx, "damaged", p.owner); err != nil || stored != known {
		return errors.Join(ErrDamaged, err)
	}
	for _, table := range tables {
		if err := db.verdict(ctx, "PRAGMA damaged.integrity_check("+quoted(table)+")"); err != nil {
			return err
		}
	}
	return db.Write(ctx, func(tx *sql.Tx) error {
		for _, table := range tables {
			if _, err := tx.ExecContext(ctx, fmt.Sprintf("DELETE FROM main.%[1]s; INSERT INTO main.%[1]s SELECT * FROM damaged.%[1]s", quoted(table))); err != nil {
				return err
			}
		}
		return nil
	})
}

func setAside(path string) (folder string, err error) {
	if folder, err = os.MkdirTemp(filepath.Dir(path), time.Now().Format("damaged-2006-01-02-")); err != nil {
		return "", err
	}
	for _, file := range filesOf(path) {
		if err := os.Rename(file, filepath.Join(folder, filepath.Base(file))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return folder, nil
}
