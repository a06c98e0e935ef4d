package store

import (
	"context"
	"io/fs"
	"slices"
	"strings"
)

// Schema is the migrations of every package that keeps something in a database.
type Schema []part

// part is one owner's share of a Schema.
type part struct {
	owner      string
	migrations fs.FS
}

// SchemaOf lists what these functions would migrate. They must do nothing else.
func SchemaOf(ctx context.Context, migrators ...func(context.Context, *DB) error) (schema Schema, err error) {
	for _, migrate := range migrators {
		if err := migrate(ctx, &DB{listed: &schema}); err != nil {
			return nil, err
		}
	}
	return schema, nil
}

// Outdated says whether the database at path has a version, or an owner, that the schema lacks. It
// changes no file and makes none. A file that cannot be read is left for Open to explain.
func (s Schema) Outdated(ctx context.Context, path string) bool {
	db := openUntouched(path)
	defer db.Close()
	tables, _ := db.tables(ctx)
	for _, table := range tables {
		name, ok := strings.CutSuffix(table, versionSuffix)
		if !ok {
			continue
		}
		var known int64
		if i := slices.IndexFunc(s, func(p part) bool { return p.owner == name }); i >= 0 {
			known, _ = latestIn(s[i].migrations) // Migrate reports a misnamed file
		}
		// A garbled name or number can look newer too.
		if stored, _ := db.versionIn(ctx, "main", name); stored > known {
			// A check that cannot run is no sign of damage here: the newer tables may need a newer SQLite.
			var verdict string
			err := db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict)
			return verdict == "ok" || err != nil && !Damaged(err)
		}
	}
	return false
}

// openUntouched does not read the WAL file, since even a reader of that writes.
func openUntouched(path string) *DB { return open(fileDSN(path, "mode=ro&immutable=1")) }

func (db *DB) tables(ctx context.Context) (names []string, err error) {
	rows, err := db.QueryContext(ctx, `SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0 AND name NOT GLOB 'sqlite_*'`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, rows.Err()
}

func quoted(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
