//go:build !cgo

package store

import (
	"database/sql/driver"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

// Without cgo this driver opens nothing, and says why. `make cross` checks the code for macOS so.
var sqlite driver.Driver = &sqlite3.SQLiteDriver{}

func codesOf(error) (int, syscall.Errno) { return 0, 0 }
