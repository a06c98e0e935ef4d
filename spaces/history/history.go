// Package history is the pages that the person has visited in one Space.
package history

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"alcove/origin"
	"alcove/spaces/store"
	"alcove/spaces/words"
)

const longestAddress = 8 << 10

//go:embed migrations/*.sql
var migrationFiles embed.FS

// Entry is a page, with its latest visit.
type Entry struct {
	Title   string    `json:"title"`
	URL     string    `json:"url"`
	Visited time.Time `json:"visited"`
	Visits  int       `json:"visits"`
}

// Visit is one load of a page. With no time, it only gives a visited page another title.
type Visit struct {
	URL, Title string
	At         time.Time
	// Undone takes back the visit made at that time, whose page turned out to be a redirect.
	Undone bool
}

// mostUnstored is how many visits wait in memory while the database takes none.
const mostUnstored = 10_000

// Log is one Space's history.
type Log struct {
	db *store.DB

	noting sync.Mutex // guards noted, and is never held for long
	noted  []Visit

	mu     sync.Mutex // held from reading noted until the database and index have it
	index  *index     // nil until the dock first asks, and after an import
	noRoom bool       // the last visits could not be stored, for a full disk
}

// Migrate prepares a Space's database.
func Migrate(ctx context.Context, db *store.DB) error {
	return db.MigrateFrom(ctx, "history", migrationFiles)
}

// In gives the history in a migrated database.
func In(db *store.DB) *Log { return &Log{db: db} }

// Note returns at once. Flush, and everything that reads the log, stores what was noted.
func (l *Log) Note(v Visit) {
	l.noting.Lock()
	defer l.noting.Unlock()
	l.noted = append(l.noted, v)
}

// Flush stores what was noted.
func (l *Log) Flush(ctx context.Context) error { return l.current(ctx, func() error { return nil }) }

// current runs use with every noted visit stored.
func (l *Log) current(ctx context.Context, use func() error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.store(ctx); err != nil {
		return err
	}
	return use()
}

// reading is current for a use that only reads, which a full disk need not stop.
func (l *Log) reading(ctx context.Context, use func() error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.noRoom { // each failure costs the index, so trying again is left to Flush
		if err := l.store(ctx); err != nil && !l.noRoom {
			return err
		}
	}
	return use()
}

func (l *Log) store(ctx context.Context) error {
	l.noting.Lock()
	noted := l.noted
	l.noted = nil
	l.noting.Unlock()
	if len(noted) > 0 {
		// A caller that gives up must not lose them.
		ctx := context.WithoutCancel(ctx)
		err := l.db.Write(ctx, func(tx *sql.Tx) error {
			_, err := write(ctx, tx, noted, true, l.index.put)
			return err
		})
		if l.noRoom = store.DiskFull(err); err != nil {
			l.index = nil
			l.keep(noted)
			return err
		}
	}
	return nil
}

// keep notes again the visits that could not be stored, as on a full disk.
func (l *Log) keep(unstored []Visit) {
	l.noting.Lock()
	defer l.noting.Unlock()
	l.noted = append(unstored[max(0, len(unstored)-mostUnstored):], l.noted...)
}

// Reread is for when the database has been replaced.
func (l *Log) Reread() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.index = nil
}

// Import adds another browser's visits, in one transaction with whatever else also does. It
// counts the pages that are new, and the visits that are to no web page.
func (l *Log) Import(ctx context.Context, visits []Visit, also func(*sql.Tx) error) (count Count, err error) {
	err = l.current(ctx, func() error {
		l.index = nil
		return l.db.Write(ctx, func(tx *sql.Tx) error {
			if count, err = write(ctx, tx, visits, false, func(row) {}); err != nil {
				return err
			}
			return also(tx)
		})
	})
	return count, err
}

// Count is what became of the distinct addresses in an import.
type Count struct{ Added, Known, NotWeb int }

func write(ctx context.Context, tx *sql.Tx, visits []Visit, retitle bool, wrote func(row)) (count Count, err error) {
	// The transaction still ends with its context. Watching that for each statement would double the time.
	ctx = context.WithoutCancel(ctx)
	var order []string
	byAddress := map[string][]Visit{}
	for _, v := range visits {
		if byAddress[v.URL] == nil {
			order = append(order, v.URL)
		}
		byAddress[v.URL] = append(byAddress[v.URL], v)
	}
	slices.Sort(order) // the index of addresses is then written once, from end to end
	w, err := newWriter(ctx, tx, retitle)
	if err != nil {
		return count, err
	}
	for _, address := range order {
		parts, err := origin.Split(address)
		if err != nil || !strings.HasPrefix(address, "http") || len(address) > longestAddress {
			count.NotWeb++
			continue
		}
		visits := byAddress[address]
		if parts.Credentials != "" { // they can hold a password
			address = parts.String() + parts.Rest
		}
		page, isNew, err := w.page(ctx, address, parts.Host, visits)
		switch {
		case err != nil:
			return count, err
		case page.id == 0:
			continue
		case isNew:
			count.Added++
		default:
			count.Known++
		}
		wrote(page)
	}
	return count, nil
}

// Search lists the pages that have every word of a text, the latest first. A limit of 0 is none.
func (l *Log) Search(ctx context.Context, text string, limit int) (entries []Entry, err error) {
	err = l.reading(ctx, func() error {
		if sought := words.Of(text); len(sought) == 0 {
			entries, err = l.entries(ctx, "pages ORDER BY last DESC, id DESC LIMIT ?", cmp.Or(limit, -1))
		} else if err = l.loadIndex(ctx); err == nil {
			entries, err = l.withIDs(ctx, l.index.latest(sought, limit))
		}
		return err
	})
	return entries, err
}

// Suggest gives the pages that a text most likely means, the best first. The first call reads the
// whole history, so the dock makes one with no text as it opens.
func (l *Log) Suggest(ctx context.Context, text string, limit int) (entries []Entry, err error) {
	err = l.reading(ctx, func() error {
		if err = l.loadIndex(ctx); err == nil {
			entries, err = l.withIDs(ctx, l.index.best(words.Of(text), limit, time.Now().UnixMilli()))
		}
		return err
	})
	return entries, err
}

// Hosts gives those of the pages that were visited most, up to a limit.
func (l *Log) Hosts(ctx context.Context, limit int) (hosts []string, err error) {
	var list []byte
	err = l.reading(ctx, func() error {
		return l.db.QueryRowContext(ctx, `SELECT json_group_array(host) FROM
			(SELECT host FROM pages GROUP BY host ORDER BY sum(visits) DESC LIMIT ?)`, limit).Scan(&list)
	})
	if err == nil {
		err = json.Unmarshal(list, &hosts)
	}
	return hosts, err
}

func (l *Log) withIDs(ctx context.Context, ids []int64) ([]Entry, error) {
	list, _ := json.Marshal(ids) // none is null, which joins nothing
	return l.entries(ctx, "json_each(?) CROSS JOIN pages ON pages.id = value ORDER BY key", string(list))
}

func (l *Log) entries(ctx context.Context, from string, args ...any) ([]Entry, error) {
	rows, err := l.db.QueryContext(context.WithoutCancel(ctx), "SELECT title, url, last, visits FROM "+from, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	entries := []Entry{}
	for rows.Next() {
		var e Entry
		var last int64
		if err := rows.Scan(&e.Title, &e.URL, &last, &e.Visits); err != nil {
			return nil, err
		}
		e.Visited = time.UnixMilli(last).UTC()
		entries = append(entries, e)
	}
	return entries, rows.Err()
}
