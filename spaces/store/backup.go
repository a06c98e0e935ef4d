package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
)

// The files beside a database have its name and one of these.
const (
	backupSuffix  = ".backup"
	upgradeSuffix = ".before-upgrade"
	draftSuffix   = ".draft" // of either of those, or of a rebuilt database
)

// backups is what a DB knows of its copies.
type backups struct {
	wanted   chan struct{}
	changes  atomic.Int64 // the connection's count of changed rows at the last backup
	upgraded atomic.Bool  // the copy from before this upgrade is made

	copying sync.Mutex // held while a copy is made or removed
	cancel  atomic.Pointer[context.CancelFunc]
}

// interrupt ends the backup that is being made, and keeps others waiting until resume.
func (b *backups) interrupt() (resume func()) {
	if cancel := b.cancel.Load(); cancel != nil {
		(*cancel)()
	}
	b.copying.Lock()
	return b.copying.Unlock
}

// WantBackup asks whoever hears BackupWanted to check the database and back it up soon.
func (db *DB) WantBackup() {
	select {
	case db.backups.wanted <- struct{}{}:
	default:
	}
}

// BackupWanted also receives when Scrub has removed the backup.
func (db *DB) BackupWanted() <-chan struct{} { return db.backups.wanted }

// BackedUp says whether there is a backup, and no row has changed since then or since Open.
func (db *DB) BackedUp(ctx context.Context) bool {
	changes, err := db.changes(ctx)
	return err == nil && changes == db.backups.changes.Load() && exists(db.path+backupSuffix)
}

func (db *DB) changes(ctx context.Context) (count int64, err error) {
	err = db.QueryRowContext(ctx, "SELECT total_changes()").Scan(&count)
	return count, err
}

// BackUp replaces the backup, unless the database is damaged. Queries and writes go on meanwhile.
// A Scrub cancels it.
func (db *DB) BackUp(ctx context.Context) error {
	db.backups.copying.Lock()
	defer db.backups.copying.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	db.backups.cancel.Store(&cancel)
	changes, err := db.changes(ctx)
	if err == nil {
		err = db.copyTo(ctx, db.path+backupSuffix)
	}
	if err == nil {
		db.backups.changes.Store(changes)
	}
	return errors.Join(err, ctx.Err())
}

// backUpForUpgrade copies the database once, however many owners then migrate.
func (db *DB) backUpForUpgrade(ctx context.Context) error {
	defer db.backups.interrupt()()
	if db.path == "" || db.backups.upgraded.Load() {
		return nil
	}
	err := db.copyTo(ctx, db.path+upgradeSuffix)
	db.backups.upgraded.Store(err == nil)
	return err
}

// copyTo leaves the file at target as it was unless a whole copy is on the disk.
func (db *DB) copyTo(ctx context.Context, target string) error {
	draft := db.path + draftSuffix
	defer func() { _ = removeDatabase(draft) }()
	return db.readWhole(ctx, func(reader *DB) error {
		if err := errors.Join(removeDatabase(draft), createPrivate(draft)); err != nil {
			return err
		}
		if _, err := reader.ExecContext(ctx, "VACUUM INTO ?", draft); err != nil { // which syncs it
			return err
		}
		return os.Rename(draft, target)
	})
}

// dropBackups keeps them if they may be all that is whole. The caller holds copying.
func (db *DB) dropBackups(ctx context.Context) error {
	if db.path == "" {
		return nil
	}
	defer db.WantBackup()
	if HasBackup(db.path) {
		if err := db.Check(context.WithoutCancel(ctx)); err != nil && !DiskFull(err) {
			return err
		}
	}
	return errors.Join(remove(db.path+backupSuffix), remove(db.path+upgradeSuffix), removeDatabase(db.path+draftSuffix))
}

// HasBackup says whether the database at path has one, whole or not.
func HasBackup(path string) bool { return exists(path+backupSuffix) || exists(path+upgradeSuffix) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// filesOf gives those that SQLite keeps for a database, the main one last.
func filesOf(path string) []string {
	return []string{path + "-journal", path + "-shm", path + "-wal", path}
}

func removeDatabase(path string) (err error) {
	for _, file := range filesOf(path) {
		err = errors.Join(err, remove(file))
	}
	return err
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
