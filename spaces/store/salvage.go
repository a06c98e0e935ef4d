package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
)

// salvage brings a draft up to date, and then gives it what is whole in the damaged file.
func (s Schema) salvage(ctx context.Context, damaged string, draft *DB) (lost []string, err error) {
	for _, p := range s {
		if err := draft.Migrate(ctx, p.owner, p.migrations); err != nil {
			return nil, err
		}
	}
	for _, p := range s {
		if err := p.salvage(ctx, damaged, draft); DiskFull(err) || ctx.Err() != nil {
			return nil, errors.Join(err, ctx.Err())
		} else if err != nil {
			lost = append(lost, p.owner)
		}
	}
	return lost, nil
}

// salvage goes by way of a temporary database, where rows of an earlier version can be migrated.
func (p part) salvage(ctx context.Context, damaged string, draft *DB) error {
	staging := open("file:?" + options)
	defer staging.Close()
	known, _ := latestIn(p.migrations) // Migrate has read them
	source := fileDSN(damaged, "mode=ro")
	stored, err := p.versionAt(ctx, source)
	if err != nil || stored == 0 {
		return err
	}
	if stored > known {
		return ErrDamaged
	}
	if err := staging.migrateTo(ctx, p, stored); err != nil {
		return err
	}
	if err := staging.beside(ctx, "damaged", source, func() error { return staging.copyRows(ctx, p, "damaged", "main") }); err != nil {
		return err
	}
	if err := staging.migrateTo(ctx, p, known); err != nil {
		return err
	}
	return staging.beside(ctx, "draft", draft.source.dsn, func() error { return staging.copyRows(ctx, p, "main", "draft") })
}

// versionAt is zero for an owner that has never needed its tables.
func (p part) versionAt(ctx context.Context, dsn string) (version int64, err error) {
	db, _ := InMemory()
	defer db.Close()
	err = db.beside(ctx, "damaged", dsn, func() error {
		var unused bool
		err := db.QueryRowContext(ctx, `SELECT count(*) > 0 AND sum(name = ?) = 0 FROM damaged.sqlite_schema`, p.owner+versionSuffix).Scan(&unused)
		if err != nil || unused {
			return err
		}
		if version, err = db.versionIn(ctx, "damaged", p.owner); version < 1 {
			return errors.Join(ErrDamaged, err)
		}
		return err
	})
	return version, err
}

// beside attaches another database while use runs.
func (db *DB) beside(ctx context.Context, name, dsn string, use func() error) error {
	// With a writable schema, SQLite reads what there is of a file that is cut short.
	_, err := db.ExecContext(ctx, "PRAGMA foreign_keys=OFF; PRAGMA writable_schema=ON; ATTACH ? AS "+name, dsn)
	if err == nil {
		err = use()
	}
	if err == nil {
		_, err = db.ExecContext(ctx, "DETACH "+name+"; PRAGMA foreign_keys=ON; PRAGMA writable_schema=RESET")
	}
	return err
}

// copyRows copies all of an owner's tables or none, because their rows refer to each other.
func (db *DB) copyRows(ctx context.Context, p part, from, to string) error {
	tables, err := db.tables(ctx)
	if err != nil {
		return err
	}
	tables = slices.DeleteFunc(tables, func(table string) bool { return table == p.owner+versionSuffix })
	for _, table := range tables {
		if err := db.verdict(ctx, "PRAGMA "+from+".integrity_check("+quoted(table)+")"); err != nil {
			return err
		}
	}
	return db.Write(ctx, func(tx *sql.Tx) error {
		for _, table := range tables {
			if _, err := tx.ExecContext(ctx, fmt.Sprintf("DELETE FROM %[2]s.%[3]s; INSERT INTO %[2]s.%[3]s SELECT * FROM %[1]s.%[3]s", from, to, quoted(table))); err != nil {
				return err
			}
		}
		return nil
	})
}
