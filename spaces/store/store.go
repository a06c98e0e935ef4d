// Package store opens a Space's SQLite database, and keeps it from being lost: it backs it up,
// and rebuilds it after damage. Each package that keeps something there brings its own migrations.
package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"os"
	"sync"

	"alcove/tilde"
)

const options = "_txlock=immediate&_foreign_keys=on&_secure_delete=on"

// DB has one connection, so close a query's Rows before making another.
type DB struct {
	*sql.DB
	path    string // empty in memory
	created bool   // its file was empty when it was opened
	source  *source
	backups backups
	syncing sync.Mutex // held while commits wait for the disk
	listed  *Schema    // if set, Migrate only adds to this
}

// source makes a DB's connections.
type source struct {
	dsn       string
	replacing sync.Mutex // held while the file is rebuilt, so that none is made to the old one
}

func (s *source) Driver() driver.Driver { return sqlite }

func (s *source) Connect(context.Context) (driver.Conn, error) {
	s.replacing.Lock()
	defer s.replacing.Unlock()
	return sqlite.Open(s.dsn)
}

// Open opens or creates the database file at path.
func Open(path string) (*DB, error) {
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	db := open(fileDSN(path, options+"&_journal_mode=WAL"))
	db.path, db.created = path, Vanished(path) != nil
	return db, nil
}

// createPrivate is needed because SQLite would make the file readable by everyone. Its WAL file copies this mode.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// InMemory opens a database that never touches disk.
func InMemory() (*DB, error) { return open(":memory:?" + options), nil }

func fileDSN(path, query string) string {
	address := tilde.FileURL(path)
	address.RawQuery = query
	return address.String()
}

func open(dsn string) *DB {
	db := &DB{source: &source{dsn: dsn}, backups: backups{wanted: make(chan struct{}, 1)}}
	db.DB = sql.OpenDB(db.source)
	db.SetMaxOpenConns(1) // each connection to :memory: would be a separate, empty database
	return db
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
	db.syncing.Lock()
	defer db.syncing.Unlock()
	if _, err := db.ExecContext(ctx, "PRAGMA synchronous=FULL"); err != nil {
		return err
	}
	err := db.Write(ctx, change)
	_, resetErr := db.Exec("PRAGMA synchronous=NORMAL")
	return errors.Join(err, resetErr)
}

// Scrub removes deleted rows' text from where it would linger: the WAL file and the backups.
// It may read the whole database, so its caller holds no lock that the window needs.
func (db *DB) Scrub(ctx context.Context) error {
	defer db.backups.interrupt()() // its reader would also hold the WAL file
	if err := db.dropBackups(ctx); err != nil {
		return err
	}
	return db.checkpoint(ctx)
}

func (db *DB) checkpoint(ctx context.Context) error {
	_, err := db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}
