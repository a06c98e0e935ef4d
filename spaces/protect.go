package spaces

import (
	"context"
	"errors"
	"fmt"
	"time"

	"alcove/spaces/store"
)

const (
	// firstBackup is late enough to be out of the way of the first pages.
	firstBackup = 20 * time.Second
	backupEvery = 15 * time.Minute
	// backupSoon gathers a run of deletions, each of which wants a new backup.
	backupSoon = 2 * time.Second
	// repairPause follows a repair that has failed. Each try stops the Space's agents, and may itself meet the damage.
	repairPause = 5 * time.Minute
	// lastBackupWait is how long a backup may keep Alcove from ending. The one before then stands.
	lastBackupWait = 3 * time.Second
)

// protect checks and backs up a lasting Space's database until it shuts, and repairs it if need be.
func (s *Space) protect() {
	due := time.NewTimer(firstBackup)
	defer due.Stop()
	wanted := s.db.BackupWanted()
	for urgent := true; ; { // the first is made in any case: the last run may have ended without one
		select {
		case <-s.life.Done():
			return
		case <-wanted:
			wanted, urgent = nil, true
			due.Reset(backupSoon)
		case <-due.C:
			if urgent || !s.db.BackedUp(s.life) {
				if stillDamaged := s.backUp(); stillDamaged {
					wanted, urgent = nil, true
					due.Reset(repairPause)
					continue
				}
			}
			wanted, urgent = s.db.BackupWanted(), false
			due.Reset(backupEvery)
		}
	}
}

func (s *Space) backUp() (stillDamaged bool) {
	s.manager.backingUp.Lock()
	err := s.db.BackUp(s.life)
	s.manager.backingUp.Unlock()
	doing := "back up"
	if store.Damaged(err) {
		doing, err = "repair", s.repair()
		stillDamaged = err != nil
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		s.manager.config.Report(fmt.Errorf("cannot %s Space %q: %w", doing, s.Info().Name, err))
	}
	return stillDamaged
}

// backUpAtEnd is silent: the next start tries again, and has a window to tell.
func (s *Space) backUpAtEnd() {
	ctx, cancel := context.WithTimeout(context.Background(), lastBackupWait)
	defer cancel()
	if !s.db.BackedUp(ctx) {
		_ = s.db.BackUp(ctx)
	}
}

// Suspect has every Space's database checked soon, and repaired if need be, after a query has met damage.
func (m *Manager) Suspect() {
	for _, s := range m.List() {
		s.db.WantBackup()
	}
}
