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

// Tenant is a package above this one that keeps rows in each Space's database. Its zero value is none.
type Tenant struct {
	// Migrate does nothing but migrate its tables.
	Migrate func(context.Context, *store.DB) error
	// Settle makes its rows safe in a rebuilt database, which may have gone back in time.
	Settle func(context.Context, *store.DB) error
	// Leave lets go of all that it holds of a Space's rows, until resume.
	Leave func(*Space) (resume func())
}

func (t Tenant) schema(ctx context.Context) (store.Schema, error) {
	if t.Migrate == nil {
		return store.SchemaOf(ctx, migrate)
	}
	return store.SchemaOf(ctx, migrate, t.Migrate)
}

// WrittenByNewer says whether a later release has written in any of the Spaces in dir. It changes nothing.
func WrittenByNewer(ctx context.Context, dir string, tenant Tenant) (bool, error) {
	schema, err := tenant.schema(ctx)
	if err != nil {
		return false, err
	}
	folders, _ := os.ReadDir(dir) // Open explains a folder that cannot be read
	for _, folder := range folders {
		if schema.Outdated(ctx, filepath.Join(dir, folder.Name(), databaseFile)) {
			return true, nil
		}
	}
	return false, nil
}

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
