package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// SQLite's result codes.
const codeError, codeCorrupt, codeFull, codeNotADB = 1, 11, 13, 26

// ErrDamaged is for damage that SQLite does not call so, such as a row that must be there and is not.
var ErrDamaged = errors.New("the database is damaged")

// Damaged says whether err comes of a damaged database.
func Damaged(err error) bool {
	return errors.Is(err, ErrDamaged) || hasCode(err, codeCorrupt) || hasCode(err, codeNotADB)
}

// DiskFull says whether err comes of a full disk or quota, be it a database's error or a file's.
func DiskFull(err error) bool {
	if _, cause := codesOf(err); cause != 0 {
		err = errors.Join(err, cause)
	}
	return hasCode(err, codeFull) || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

func hasCode(err error, code int) bool {
	given, _ := codesOf(err)
	return given == code
}

// Vanished gives ErrDamaged if the file at path is missing or empty, which SQLite would take for a new database.
func Vanished(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return fmt.Errorf("%w: its file is missing or empty", ErrDamaged)
	}
	return err
}

// Check reads the whole file, beside the DB's own connection and past its cache.
func (db *DB) Check(ctx context.Context) error {
	return db.readWhole(ctx, func(*DB) error { return nil })
}

// readWhole gives use a second connection, if the database is whole.
func (db *DB) readWhole(ctx context.Context, use func(reader *DB) error) error {
	if err := Vanished(db.path); err != nil {
		return err
	}
	reader := open(fileDSN(db.path, "mode=ro"))
	defer reader.Close()
	if err := reader.verdict(ctx, "PRAGMA integrity_check(1)"); err != nil {
		return err
	}
	// A connection that came upon an emptied file has made a new database of it.
	if tables, err := reader.tables(ctx); err != nil || len(tables) == 0 {
		return cmp.Or(err, ErrDamaged)
	}
	return use(reader)
}

func (db *DB) verdict(ctx context.Context, check string) error {
	var verdict string
	err := db.QueryRowContext(ctx, check).Scan(&verdict)
	// A garbled header or schema gives the code of a wrong statement, which this is not.
	if ctx.Err() == nil && (err == nil && verdict != "ok" || hasCode(err, codeError)) {
		return ErrDamaged // the verdict is left out, as it can quote a row
	}
	return err
}
