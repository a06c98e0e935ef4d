//go:build cgo

package store

import (
	"database/sql/driver"
	"errors"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

var sqlite driver.Driver = &sqlite3.SQLiteDriver{ConnectHook: func(c *sqlite3.SQLiteConn) error {
	// There is no DSN option for this, and without it a Private Space's sorts spill to disk.
	_, err := c.Exec("PRAGMA temp_store=MEMORY", nil)
	return err
}}

// codesOf gives SQLite's result code and the system's error behind it, or zeros.
func codesOf(err error) (int, syscall.Errno) {
	fault, _ := errors.AsType[sqlite3.Error](err)
	return int(fault.Code), fault.SystemErrno
}
