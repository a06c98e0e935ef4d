package forms

import (
	"context"
	"embed"
	"encoding/json"

	"alcove/origin"
	"alcove/spaces/store"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// Migrate brings a Space's database up to date.
func Migrate(ctx context.Context, db *store.DB) error {
	return db.MigrateFrom(ctx, "forms", migrationFiles)
}

// Never is the origins for which the person wants no offer to save. It is not in the vault, because
// it must hold while that is locked, or missing.
type Never struct{ DB *store.DB }

// List gives them in order.
func (n Never) List(ctx context.Context) (origins []string, err error) {
	var list []byte
	if err := n.DB.QueryRowContext(ctx, "SELECT json_group_array(origin ORDER BY origin) FROM never_save").Scan(&list); err != nil {
		return nil, err
	}
	err = json.Unmarshal(list, &origins)
	return origins, err
}

// Has says whether an origin is one.
func (n Never) Has(ctx context.Context, o origin.Origin) (has bool, err error) {
	err = n.DB.QueryRowContext(ctx, "SELECT count(*) > 0 FROM never_save WHERE origin = ?", o.String()).Scan(&has)
	return has, err
}

// Add makes it one.
func (n Never) Add(ctx context.Context, o origin.Origin) error {
	_, err := n.DB.ExecContext(ctx, "INSERT OR IGNORE INTO never_save VALUES (?)", o.String())
	return err
}

// Remove brings its offers back.
func (n Never) Remove(ctx context.Context, o origin.Origin) error {
	_, err := n.DB.ExecContext(ctx, "DELETE FROM never_save WHERE origin = ?", o.String())
	return err
}
