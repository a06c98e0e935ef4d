package history

import (
	"context"
	"database/sql"
	"math"
	"time"

	"alcove/origin"
)

// Selection picks visits. Its zero value picks them all, and each field that is set narrows that.
type Selection struct {
	URL          string
	Origin       string
	Host         string // with its subdomains
	Since, Until time.Time
}

// Covers says whether an address is among those picked, whenever it was visited.
func (s Selection) Covers(address string) bool {
	site, _ := origin.Parse(address)
	return (s.URL == "" || s.URL == address) && (s.Origin == "" || s.Origin == site.String()) && (s.Host == "" || site.Under(s.Host))
}

func (s Selection) condition() (sql string, args []any) {
	until := int64(math.MaxInt64)
	if !s.Until.IsZero() {
		until = s.Until.UnixMilli()
	}
	sql, args = "at >= ? AND at < ?", []any{s.Since.UnixMilli(), until}
	if s.URL != "" {
		sql, args = sql+" AND page = (SELECT id FROM pages WHERE url = ?)", append(args, s.URL)
	}
	if s.Origin != "" {
		sql, args = sql+" AND page IN (SELECT id FROM pages WHERE instr(url, ?) = 1)", append(args, s.Origin+"/")
	}
	if s.Host != "" {
		suffix := "." + s.Host
		sql, args = sql+" AND page IN (SELECT id FROM pages WHERE substr('.' || host, ?) = ?)", append(args, -len(suffix), suffix)
	}
	return sql, args
}

// Delete erases visits, and the pages that are left with none. It counts the pages that lost any.
func (l *Log) Delete(ctx context.Context, s Selection) (pages int, err error) {
	picked, args := s.condition()
	err = l.current(ctx, func() error {
		err := l.db.Write(ctx, func(tx *sql.Tx) error {
			const touched = " id IN (SELECT value FROM json_each(?))"
			var ids string
			err := tx.QueryRowContext(ctx, "SELECT count(DISTINCT page), json_group_array(DISTINCT page) FROM visits WHERE "+picked, args...).Scan(&pages, &ids)
			if err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, "DELETE FROM visits WHERE "+picked, args...); err != nil {
				return err
			}
			if err := l.index.putAll(tx.QueryContext(ctx, "UPDATE pages SET "+recounted+" WHERE"+touched+" RETURNING id, visits, last, search", ids)); err != nil {
				return err
			}
			_, err = tx.ExecContext(ctx, "DELETE FROM pages WHERE visits = 0 AND"+touched, ids)
			return err
		})
		if err != nil {
			l.index = nil
		}
		return err
	})
	if err != nil {
		return pages, err
	}
	return pages, l.db.Scrub(ctx)
}
