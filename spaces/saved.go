package spaces

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"alcove/spaces/store"
)

// saveDelay gathers the changes that pages make. It is the most that a crash can lose.
const saveDelay = 500 * time.Millisecond

// savedTab is what the database keeps of a tab.
type savedTab struct {
	id, url, title, icon string
	active               bool
}

// saveSoon is called with the lock held.
func (s *Space) saveSoon() {
	if s.savePending || s.private {
		return
	}
	s.savePending = true
	time.AfterFunc(saveDelay, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.savePending = false
		s.inBackground(func(context.Context) { s.saveOrReport() }) // unless it has shut, which saves
	})
}

func (s *Space) saveOrReport() {
	if err := s.save(); err != nil {
		s.manager.config.Report(err)
	}
}

// save writes the tabs, unless the database has them as they are.
func (s *Space) save() error {
	s.saving.Lock()
	defer s.saving.Unlock()
	s.mu.Lock()
	tabs, name := s.toSave(), s.info.Name
	s.mu.Unlock()
	if s.private || slices.Equal(tabs, s.saved) {
		return nil
	}
	if err := s.db.Write(context.Background(), func(tx *sql.Tx) error { return writeTabs(tx, tabs) }); err != nil {
		return fmt.Errorf("cannot save the tabs of %q: %w", name, err)
	}
	s.saved = tabs
	return nil
}

func (s *Space) toSave() []savedTab {
	tabs := make([]savedTab, len(s.tabs))
	for i, t := range s.tabs {
		tabs[i] = savedTab{t.id, t.url, t.title, t.icon, t == s.active}
	}
	return tabs
}

func writeTabs(tx *sql.Tx, tabs []savedTab) error {
	if _, err := tx.Exec(`DELETE FROM tabs`); err != nil {
		return err
	}
	insert, err := tx.Prepare(`INSERT INTO tabs (id, position, url, title, icon, active) VALUES (?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	for position, t := range tabs {
		if _, err := insert.Exec(t.id, position, t.url, t.title, t.icon, t.active); err != nil {
			return err
		}
	}
	return nil
}

// readTabs gives the saved tabs, all asleep, and drops the icons that none of them shows.
func readTabs(ctx context.Context, db *store.DB) (tabs []*tab, active *tab, err error) {
	if _, err := db.ExecContext(ctx, `DELETE FROM icons WHERE key NOT IN (SELECT icon FROM tabs)`); err != nil {
		return nil, nil, err
	}
	rows, err := db.QueryContext(ctx, `SELECT id, url, title, icon, active FROM tabs ORDER BY position`)
	if err != nil {
		return nil, nil, err
	}
	defer rows.Close()
	for rows.Next() {
		t, isActive := &tab{}, false
		if err := rows.Scan(&t.id, &t.url, &t.title, &t.icon, &isActive); err != nil {
			return nil, nil, err
		}
		if tabs = append(tabs, t); isActive {
			active = t
		}
	}
	return tabs, active, rows.Err()
}
