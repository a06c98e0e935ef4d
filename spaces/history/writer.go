package history

import (
	"context"
	"database/sql"
	"errors"

	"alcove/spaces/words"
)

const recounted = "(visits, last) = (SELECT count(*), coalesce(max(at), 0) FROM visits WHERE page = id)"

// writer holds the statements of one transaction, which closes them.
type writer struct {
	retitle                                  bool // a known page takes a new title, and does not keep its own
	find, insert, visit, undo, drop, recount *sql.Stmt
}

func newWriter(ctx context.Context, tx *sql.Tx, retitle bool) (w writer, err error) {
	prepare := func(query string) *sql.Stmt {
		statement, failure := tx.PrepareContext(ctx, query)
		err = errors.Join(err, failure)
		return statement
	}
	w = writer{
		retitle: retitle,
		find:    prepare("SELECT id, title FROM pages WHERE url = ?"),
		insert:  prepare("INSERT INTO pages (url, host, title, search, visits, last) VALUES (?, ?, ?, ?, ?, ?)"),
		visit:   prepare("INSERT OR IGNORE INTO visits VALUES (?, ?)"),
		undo:    prepare("DELETE FROM visits WHERE page = ? AND at = ?"),
		drop:    prepare("DELETE FROM pages WHERE id = ?"),
		recount: prepare("UPDATE pages SET title = ?, search = ?, " + recounted + " WHERE id = ? RETURNING visits, last"),
	}
	return w, err
}

// page stores one address's visits. It gives the zero row for a mere title of an unknown page.
func (w writer) page(ctx context.Context, address, host string, visits []Visit) (page row, isNew bool, err error) {
	var title string
	if err = w.find.QueryRowContext(ctx, address).Scan(&page.id, &title); err != nil && !errors.Is(err, sql.ErrNoRows) {
		return page, false, err
	}
	made := map[int64]bool{} // by time; false for one that is undone
	for _, v := range visits {
		if v.Title != "" && (w.retitle || title == "") {
			title = words.Title(v.Title)
		}
		if !v.At.IsZero() {
			made[v.At.UnixMilli()] = !v.Undone
		}
	}
	page.search = words.Index(address, title)
	if isNew = page.id == 0; isNew {
		for at, stands := range made {
			if stands {
				page.visits, page.last = page.visits+1, max(page.last, at)
			}
		}
		if page.visits == 0 {
			return row{}, false, nil
		}
		inserted, err := w.insert.ExecContext(ctx, address, host, title, page.search, page.visits, page.last)
		if err != nil {
			return page, false, err
		}
		page.id, _ = inserted.LastInsertId() // SQLite always has it
	}
	for at, stands := range made {
		statement := w.visit
		if !stands {
			statement = w.undo
		}
		if _, err := statement.ExecContext(ctx, page.id, at); err != nil {
			return page, false, err
		}
	}
	if isNew {
		return page, true, nil
	}
	if err = w.recount.QueryRowContext(ctx, title, page.search, page.id).Scan(&page.visits, &page.last); err == nil && page.visits == 0 {
		_, err = w.drop.ExecContext(ctx, page.id)
	}
	return page, false, err
}
