package imports

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"alcove/problem"
	"alcove/spaces/bookmarks"
	"alcove/spaces/history"
	"alcove/spaces/store"
)

// inCopy opens a copy of a database, because its browser holds a lock, and opening can write.
func inCopy(path, scratch string, use func(*store.DB) error) error {
	dir, err := os.MkdirTemp(scratch, "import")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	copied := filepath.Join(dir, "copy")
	for _, suffix := range []string{"", "-wal", "-journal"} {
		if err := copyFile(path+suffix, copied+suffix); err != nil && (suffix == "" || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
	}
	db, err := store.Open(copied)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := use(db); err != nil {
		return problem.New("cannot read %s: %v", path, err).WithHint("close that browser, and try again")
	}
	return nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

func eachRow(ctx context.Context, db *store.DB, query string, scan func(*sql.Rows) error) error {
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// readVisits takes a query for an address, a title and a stamp.
func readVisits(ctx context.Context, db *store.DB, query string, timeOf func(int64) time.Time) (visits []history.Visit, err error) {
	err = eachRow(ctx, db, query, func(rows *sql.Rows) error {
		var v history.Visit
		var stamp int64
		err := rows.Scan(&v.URL, &v.Title, &stamp)
		v.At = timeOf(stamp)
		visits = append(visits, v)
		return err
	})
	return visits, err
}

func readChromiumHistory(ctx context.Context, path, scratch string) (visits []history.Visit, err error) {
	err = inCopy(path, scratch, func(db *store.DB) (err error) {
		// A hidden address was only a frame or an error, and a visit that ends no chain was redirected.
		// An address can outlast its visits.
		visits, err = readVisits(ctx, db, `SELECT urls.url, coalesce(title, ''), visit_time
			FROM visits CROSS JOIN urls ON urls.id = visits.url WHERE NOT hidden AND transition & 0x20000000
			UNION ALL SELECT url, coalesce(title, ''), last_visit_time
			FROM urls WHERE NOT hidden AND id NOT IN (SELECT url FROM visits)`, chromiumTime)
		return err
	})
	return visits, err
}

var firefoxRoots = map[string]string{
	"toolbar_____": "Bookmarks Toolbar", "menu________": "Bookmarks Menu", "unfiled_____": "Other Bookmarks", "mobile______": "Mobile Bookmarks",
}

func readFirefox(ctx context.Context, path, scratch string) (items []*bookmarks.Item, visits []history.Visit, err error) {
	err = inCopy(path, scratch, func(db *store.DB) (err error) {
		if items, err = readFirefoxBookmarks(ctx, db); err != nil {
			return err
		}
		visits, err = readVisits(ctx, db, `SELECT url, coalesce(title, ''), coalesce(visit_date, last_visit_date, 0)
			FROM moz_places LEFT JOIN moz_historyvisits ON place_id = moz_places.id
			WHERE NOT hidden AND url IS NOT NULL AND coalesce(visit_date, last_visit_date) IS NOT NULL`, unixTime)
		return err
	})
	return items, visits, err
}

// readFirefoxBookmarks leaves out separators, and the root under which tags repeat the bookmarks.
func readFirefoxBookmarks(ctx context.Context, db *store.DB) (items []*bookmarks.Item, err error) {
	var roots []*bookmarks.Item
	byID, children := map[int64]*bookmarks.Item{}, map[int64][]*bookmarks.Item{}
	err = eachRow(ctx, db, `SELECT b.id, coalesce(parent, 0), type = 2, coalesce(b.title, p.title, ''), coalesce(url, ''), coalesce(dateAdded, 0), coalesce(b.guid, '')
		FROM moz_bookmarks b LEFT JOIN moz_places p ON p.id = fk WHERE type IN (1, 2) ORDER BY position`, func(rows *sql.Rows) error {
		var id, parent, added int64
		var guid string
		item := &bookmarks.Item{}
		if err := rows.Scan(&id, &parent, &item.Folder, &item.Title, &item.URL, &added, &guid); err != nil {
			return err
		}
		if byID[id], item.Added = item, unixTime(added); firefoxRoots[guid] == "" {
			children[parent] = append(children[parent], item)
		} else {
			item.Title, item.Toolbar, roots = firefoxRoots[guid], guid == "toolbar_____", append(roots, item)
		}
		return nil
	})
	for id, item := range byID {
		item.Children = children[id]
	}
	for _, root := range roots {
		if len(root.Children) > 0 {
			items = append(items, root)
		}
	}
	return items, err
}
