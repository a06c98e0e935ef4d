package extensions

import (
	"context"
	"embed"

	"alcove/spaces/store"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Migrate makes or upgrades the table of extensions that were loaded from folders.
func Migrate(ctx context.Context, db *store.DB) error {
	return db.MigrateFrom(ctx, "extensions", migrations)
}

func (s *Set) remembered(ctx context.Context) (all []Extension, err error) {
	rows, err := s.db.QueryContext(ctx, `SELECT id, folder, name, version, enabled FROM extension_folder ORDER BY rowid`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var e Extension
		if err := rows.Scan(&e.ID, &e.Folder, &e.Name, &e.Version, &e.Enabled); err != nil {
			return nil, err
		}
		all = append(all, e)
	}
	return all, rows.Err()
}

func (s *Set) remember(ctx context.Context, e Extension) error {
	_, err := s.db.ExecContext(ctx, `INSERT OR REPLACE INTO extension_folder (id, folder, name, version, enabled) VALUES (?, ?, ?, ?, ?)`,
		e.ID, e.Folder, e.Name, e.Version, e.Enabled)
	return err
}

func (s *Set) rememberEnabled(ctx context.Context, id string, enabled bool) error {
	_, err := s.db.ExecContext(ctx, `UPDATE extension_folder SET enabled = ? WHERE id = ?`, enabled, id)
	return err
}

func (s *Set) forget(ctx context.Context, id string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM extension_folder WHERE id = ?`, id)
	return err
}
