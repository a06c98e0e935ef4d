package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"alcove/problem"
)

// versionSuffix follows an owner's name in the name of the table that lists its applied migrations.
const versionSuffix = "_version"

// ErrNewer refuses a database that a later release has migrated.
var ErrNewer = problem.New("its data was written by a newer Alcove").WithHint("update Alcove")

// Migrate applies the numbered .sql files at the root of migrations. owner names the package
// that they belong to, and must never change: its version is kept under that name.
// Where the database is up to date it only reads, because every start comes this way. It backs
// up before it changes tables that were there.
func (db *DB) Migrate(ctx context.Context, owner string, migrations fs.FS) error {
	if db.listed != nil {
		*db.listed = append(*db.listed, part{owner, migrations})
		return nil
	}
	known, err := latestIn(migrations)
	if err != nil {
		return err
	}
	stored, err := db.version(ctx, owner)
	if err != nil || stored == known {
		return err
	}
	if stored > known {
		return ErrNewer
	}
	if stored > 0 {
		if err := db.backUpForUpgrade(ctx); err != nil {
			return fmt.Errorf("back up before upgrading its %s data: %w", owner, err)
		}
	}
	if err = db.migrateTo(ctx, part{owner, migrations}, known); err == nil && !db.created {
		err = db.checkpoint(ctx) // an older Alcove looks for versions in the main file alone
	}
	if err != nil {
		return fmt.Errorf("upgrade its %s data: %w", owner, err)
	}
	return nil
}

func (db *DB) migrateTo(ctx context.Context, p part, version int64) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.DB, p.migrations,
		goose.WithTableName(p.owner+versionSuffix), goose.WithDisableGlobalRegistry(true))
	if err == nil {
		_, err = provider.UpTo(ctx, version)
	}
	return err
}

// MigrateFrom is Migrate for files that are embedded from a folder named migrations.
func (db *DB) MigrateFrom(ctx context.Context, owner string, embedded fs.FS) error {
	migrations, err := fs.Sub(embedded, "migrations")
	if err != nil {
		return err
	}
	return db.Migrate(ctx, owner, migrations)
}

func latestIn(migrations fs.FS) (latest int64, err error) {
	names, err := fs.Glob(migrations, "*.sql")
	for _, name := range names {
		number, err := goose.NumericComponent(name)
		if err != nil {
			return 0, err
		}
		latest = max(latest, number)
	}
	return latest, err
}

// version is zero for an owner that has stored nothing yet.
func (db *DB) version(ctx context.Context, owner string) (version int64, err error) {
	var table string
	err = db.QueryRowContext(ctx, `SELECT name FROM sqlite_schema WHERE name = ?`, owner+versionSuffix).Scan(&table)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return db.versionIn(ctx, "main", owner)
}

func (db *DB) versionIn(ctx context.Context, database, owner string) (version int64, err error) {
	err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM `+database+`.`+quoted(owner+versionSuffix)).Scan(&version)
	return version, err
}
