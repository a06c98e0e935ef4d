package spaces

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"

	"alcove/problem"
	"alcove/spaces/routing"
	"alcove/spaces/store"
)

// load reads only what the rail and the deck show. Damage elsewhere is found later, by protect.
func (m *Manager) load(ctx context.Context, dir string) (*Space, error) {
	path := filepath.Join(dir, databaseFile)
	err := store.Vanished(path)
	if _, noProfile := os.Stat(filepath.Join(dir, "profile")); err != nil && noProfile != nil && !store.HasBackup(path) {
		if _, missing := os.Stat(path); missing != nil {
			return nil, problem.New("it has no %s", databaseFile) // and no sign that it was ever a Space
		}
	}
	db, failure := store.Open(path)
	if failure != nil {
		return nil, failure
	}
	if err == nil { // a migration would make an emptied database look like a whole one
		_, err = db.ExecContext(ctx, `SELECT 1 FROM spaces_version`)
	}
	var s *Space
	if err == nil {
		s, err = m.read(ctx, dir, db)
	}
	if err != nil && (store.Damaged(err) || errors.Is(err, sql.ErrNoRows) || store.Damaged(db.Check(ctx))) {
		s, err = m.readRepaired(ctx, dir, db)
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	s.workers.Go(s.protect)
	return s, nil
}

func (m *Manager) read(ctx context.Context, dir string, db *store.DB) (*Space, error) {
	if err := migrate(ctx, db); err != nil {
		return nil, err
	}
	info, err := readInfo(ctx, db)
	if err != nil {
		return nil, err
	}
	info.ID = filepath.Base(dir)
	tabs, active, err := readTabs(ctx, db)
	if err != nil {
		return nil, err
	}
	s := newSpace(m, dir, db, info)
	if err := s.openDownloads(ctx); err != nil {
		return nil, err
	}
	s.tabs, s.active = tabs, active
	s.saved = s.toSave()
	s.routes, err = routing.Read(ctx, db)
	return s, err
}
