package spaces

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"alcove/ident"
	"alcove/problem"
	"alcove/spaces/bookmarks"
	"alcove/spaces/downloads"
	"alcove/spaces/extensions"
	"alcove/spaces/forms"
	"alcove/spaces/history"
	"alcove/spaces/routing"
	"alcove/spaces/store"
)

const databaseFile = "space.db"

//go:embed migrations/*.sql
var migrationFiles embed.FS

// Options describes a new Space.
type Options struct {
	Name  string
	Color string // #rrggbb; empty picks one
	// Numbered appends a number to Name if it is taken.
	Numbered bool
	Private  bool
	// Headless gives a Private Space no windows, even with a display.
	Headless bool
	// Unattended refuses what a Private Space's pages would ask the person for, such as their location.
	Unattended bool
}

// Create makes a Space. No Chromium starts until it needs a page.
func (m *Manager) Create(ctx context.Context, o Options) (*Space, error) {
	m.naming.Lock()
	defer m.naming.Unlock()
	if m.closed {
		return nil, problem.New("Alcove is closing")
	}
	info, err := m.newInfo(o)
	if err != nil {
		return nil, err
	}
	create := m.createLasting
	if o.Private {
		create = m.createPrivate
	}
	s, err := create(ctx, info)
	if err != nil {
		return nil, fmt.Errorf("cannot make Space %q: %w", info.Name, err)
	}
	s.headless, s.unattended = o.Headless, o.Unattended
	m.mu.Lock()
	m.spaces = append(m.spaces, s)
	m.mu.Unlock()
	m.config.Changed()
	return s, nil
}

func (m *Manager) newInfo(o Options) (info Info, err error) {
	info = Info{ID: ident.New("s"), Private: o.Private}
	name := o.Name
	for n := 2; o.Numbered && m.named(name) != nil; n++ {
		name = fmt.Sprintf("%s %d", o.Name, n)
	}
	if info.Name, err = m.freeName(name, nil); err != nil {
		return info, err
	}
	if o.Color == "" {
		o.Color = m.leastUsedColor(o.Private)
	}
	for _, s := range m.List() {
		info.position = max(info.position, s.Info().position+1)
	}
	info.Color, err = validColor(o.Color)
	return info, err
}

// createLasting fills the folder under another name first, so that a crash leaves no half a Space.
func (m *Manager) createLasting(ctx context.Context, info Info) (*Space, error) {
	draft, dir := filepath.Join(m.config.Dir, unfinished+info.ID), filepath.Join(m.config.Dir, info.ID)
	if err := os.Mkdir(draft, 0o700); err != nil {
		return nil, err
	}
	defer os.RemoveAll(draft)
	db, err := store.Open(filepath.Join(draft, databaseFile))
	if err != nil {
		return nil, err
	}
	if err := errors.Join(initialise(ctx, db, info), db.Close()); err != nil {
		return nil, err
	}
	if err := os.Rename(draft, dir); err != nil {
		return nil, err
	}
	s, err := m.load(ctx, dir)
	if err == nil {
		s.db.WantBackup()
	}
	return s, err
}

func (m *Manager) createPrivate(ctx context.Context, info Info) (*Space, error) {
	if m.config.MemoryDir == "" {
		return nil, problem.New("this machine has no folder in memory to keep it off the disk").
			WithHint("mount a tmpfs at /dev/shm, or point XDG_RUNTIME_DIR at one")
	}
	db, err := store.InMemory()
	if err != nil {
		return nil, err
	}
	if err := initialise(ctx, db, info); err != nil {
		db.Close()
		return nil, err
	}
	s := newSpace(m, filepath.Join(m.config.MemoryDir, info.ID), db, info)
	if err := s.openDownloads(ctx); err != nil {
		db.Close()
		return nil, err
	}
	return s, nil
}

func initialise(ctx context.Context, db *store.DB, info Info) error {
	if err := migrate(ctx, db); err != nil {
		return err
	}
	return writeInfo(ctx, db, info)
}

func migrate(ctx context.Context, db *store.DB) error {
	if err := routing.Migrate(ctx, db); err != nil {
		return err
	}
	if err := db.MigrateFrom(ctx, "spaces", migrationFiles); err != nil {
		return err
	}
	return errors.Join(forms.Migrate(ctx, db), history.Migrate(ctx, db), bookmarks.Migrate(ctx, db), downloads.Migrate(ctx, db), extensions.Migrate(ctx, db))
}
