// Package store opens a Space's SQLite database. Each package that keeps something there
// brings its own migrations.
package store

import (
	"context"
	"database/sql"
	"net/url"
	"os"

	"github.com/mattn/go-sqlite3"
)

const (
	driver  = "alcove-sqlite"
	options = "_txlock=immediate&_foreign_keys=on&_secure_delete=on"
)

func init() {
	sql.Register(driver, &sqlite3.SQLiteDriver{ConnectHook: func(c *sqlite3.SQLiteConn) error {
		// There is no DSN option for this, and without it a Private Space's sorts spill to disk.
		_, err := c.Exec("PRAGMA temp_store=MEMORY", nil)
		return err
	}})
}

// DB has one connection, so close a query's Rows before making another.
type DB struct{ *sql.DB }

// Open opens or creates the database file at path.
func Open(path string) (*DB, error) {
	// SQLite would create the file readable by everyone; its WAL file copies this mode.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	return open((&url.URL{Scheme: "file", Path: path, RawQuery: options + "&_journal_mode=WAL"}).String())
}

// InMemory opens a database that never touches disk.
func InMemory() (*DB, error) { return open(":memory:?" + options) }

func open(dsn string) (*DB, error) {
	db, err := sql.Open(driver, dsn)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // each connection to :memory: would be a separate, empty database
	return &DB{db}, nil
}

// Write runs change in one transaction.
func (db *DB) Write(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback()
		return err
	}
	return tx.Commit()
}

// WriteDurably is Write for a change that must outlast a power cut.
func (db *DB) WriteDurably(ctx context.Context, change func(*sql.Tx) error) error {
	if err := db.Write(ctx, change); err != nil {
		return err
	}
	_, err := db.ExecContext(ctx, "PRAGMA wal_checkpoint(PASSIVE)") // which syncs the log first
	return err
}

// Scrub removes deleted rows' text from the WAL file, where it would otherwise linger.
func (db *DB) Scrub(ctx context.Context) error {
	_, err := db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}
