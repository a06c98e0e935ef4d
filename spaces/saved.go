package spaces

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"alcove/spaces/store"
)

const (
	// saveDelay gathers the changes that pages make. It is the most that a crash can lose.
	saveDelay  = 500 * time.Millisecond
	retryDelay = 2 * time.Second
)

// savedTab is what the database keeps of a tab.
type savedTab struct {
	id, url, title, icon            string
	active, pinned, muted, selected bool
	folder                          Folder
	splitWith                       string // set in the left tab only
	splitShare                      int
	trail                           *trail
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
		s.retrySaving()
		return fmt.Errorf("cannot save the tabs of %q: %w", name, err)
	}
	s.saved = tabs
	return nil
}

// retrySaving stores the tabs and visits once that works again, as when a full disk has room. The first failure was told.
func (s *Space) retrySaving() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.retryPending {
		return
	}
	s.retryPending = true
	time.AfterFunc(retryDelay, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.retryPending = false
		s.inBackground(func(ctx context.Context) {
			if s.save() == nil && s.history.Flush(ctx) != nil {
				s.retrySaving()
			}
		})
	})
}

func (s *Space) toSave() []savedTab {
	tabs := make([]savedTab, len(s.tabs))
	for i, t := range s.tabs {
		tabs[i] = savedTab{
			id: t.id, url: t.url, title: t.title, icon: t.icon,
			active: t == s.active, pinned: t.pinned, muted: t.muted, selected: t.selected, trail: t.lastTrail(),
		}
		if t.folder != nil {
			tabs[i].folder = *t.folder
		}
		if t.split != nil && t.split.left == t {
			tabs[i].splitWith, tabs[i].splitShare = t.split.right.id, t.split.share
		}
	}
	return tabs
}

func writeTabs(tx *sql.Tx, tabs []savedTab) error {
	if _, err := tx.Exec(`DELETE FROM tabs; DELETE FROM tab_folders`); err != nil {
		return err
	}
	insert, err := tx.Prepare(`INSERT INTO tabs (id, position, url, title, icon, active, pinned, muted, selected, folder, split_with, split_share, trail)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	for position, t := range tabs {
		steps, err := t.trail.encode()
		if err != nil {
			return err
		}
		if _, err := insert.Exec(t.id, position, t.url, t.title, t.icon, t.active,
			t.pinned, t.muted, t.selected, t.folder.ID, t.splitWith, t.splitShare, string(steps)); err != nil {
			return err
		}
		if f := t.folder; f.ID != "" {
			if _, err := tx.Exec(`INSERT OR IGNORE INTO tab_folders (id, name, collapsed) VALUES (?, ?, ?)`, f.ID, f.Name, f.Collapsed); err != nil {
				return err
			}
		}
	}
	return nil
}

// readTabs gives the saved tabs, all asleep, and drops the icons that none of them shows.
func readTabs(ctx context.Context, db *store.DB) (tabs []*tab, active *tab, err error) {
	if _, err := db.ExecContext(ctx, `DELETE FROM icons WHERE key NOT IN (SELECT icon FROM tabs)`); err != nil {
		return nil, nil, err
	}
	rows, err := db.QueryContext(ctx, `SELECT t.id, url, title, icon, active, pinned, muted, selected, split_with, split_share, trail,
		coalesce(f.id, ''), coalesce(f.name, ''), coalesce(f.collapsed, 0)
		FROM tabs t LEFT JOIN tab_folders f ON f.id = t.folder ORDER BY position`)
	if err != nil {
		return nil, nil, err
	}
	defer rows.Close()
	var saved []savedTab
	for rows.Next() {
		var t savedTab
		var steps []byte
		if err := rows.Scan(&t.id, &t.url, &t.title, &t.icon, &t.active, &t.pinned, &t.muted, &t.selected,
			&t.splitWith, &t.splitShare, &steps, &t.folder.ID, &t.folder.Name, &t.folder.Collapsed); err != nil {
			return nil, nil, err
		}
		t.trail = decodeTrail(steps, t.url)
		saved = append(saved, t)
	}
	tabs, active = restoreTabs(saved)
	return tabs, active, rows.Err()
}

func restoreTabs(saved []savedTab) (tabs []*tab, active *tab) {
	byID, folders := map[string]*tab{}, map[string]*Folder{}
	for _, was := range saved {
		if id := was.folder.ID; id != "" && folders[id] == nil {
			folders[id] = new(was.folder)
		}
		t := &tab{
			id: was.id, url: was.url, title: was.title, icon: was.icon,
			pinned: was.pinned, muted: was.muted, selected: was.selected, folder: folders[was.folder.ID], trail: was.trail,
		}
		if tabs, byID[t.id] = append(tabs, t), t; was.active {
			active = t
		}
	}
	for _, was := range saved {
		if right := byID[was.splitWith]; right != nil {
			pair(byID[was.id], right, was.splitShare)
		}
	}
	return tabs, active
}
