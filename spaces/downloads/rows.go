package downloads

import (
	"context"
	"database/sql"
	"embed"
	"time"

	"alcove/spaces/store"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Migrate makes or upgrades the table of downloads.
func Migrate(ctx context.Context, db *store.DB) error {
	return db.MigrateFrom(ctx, "downloads", migrations)
}

func read(ctx context.Context, db *store.DB) (all []Download, err error) {
	rows, err := db.QueryContext(ctx, `SELECT id, url, name, path, state, received, total, started FROM download ORDER BY rowid`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var d Download
		var started int64
		if err := rows.Scan(&d.ID, &d.URL, &d.Name, &d.Path, &d.State, &d.Received, &d.Total, &started); err != nil {
			return nil, err
		}
		if d.Started = time.UnixMilli(started); d.State == Running { // when Alcove last ended
			d.State = Failed
		}
		all = append(all, d)
	}
	return all, rows.Err()
}

func write(ctx context.Context, db *store.DB, all []Download) error {
	return db.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM download`); err != nil {
			return err
		}
		for _, d := range all {
			_, err := tx.ExecContext(ctx, `INSERT INTO download (id, url, name, path, state, received, total, started) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
				d.ID, d.URL, d.Name, d.Path, d.State, d.Received, d.Total, d.Started.UnixMilli())
			if err != nil {
				return err
			}
		}
		return nil
	})
}
