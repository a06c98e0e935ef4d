package history

import (
	"context"
	"database/sql"
	"math"
	"time"
)

// Selection picks visits. Its zero value picks them all, and each field that is set narrows that.
type Selection struct {
	URL          string
	Host         string // with its subdomains
	Since, Until time.Time
}

// Delete erases visits, and the pages that are left with none. It counts the pages that lost any.
func (l *Log) Delete(ctx context.Context, s Selection) (pages int, err error) {
	const picked = `at >= :since AND at < :until AND page IN (SELECT id FROM pages WHERE (:url = '' OR url = :url)
		AND (:host = '' OR host = :host OR substr(host, -length(:host) - 1) = '.' || :host))`
	until := int64(math.MaxInt64)
	if !s.Until.IsZero() {
		until = s.Until.UnixMilli()
	}
	args := []any{sql.Named("since", s.Since.UnixMilli()), sql.Named("until", until), sql.Named("url", s.URL), sql.Named("host", s.Host)}
	err = l.current(ctx, func() error {
		l.index = nil
		err := l.db.Write(ctx, func(tx *sql.Tx) error {
			if err := tx.QueryRowContext(ctx, "SELECT count(DISTINCT page) FROM visits WHERE "+picked, args...).Scan(&pages); err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, "DELETE FROM visits WHERE "+picked, args...); err != nil {
				return err
			}
			_, err := tx.ExecContext(ctx, `DELETE FROM pages WHERE NOT EXISTS (SELECT 1 FROM visits WHERE page = id);
				UPDATE pages SET (visits, last) = (SELECT count(*), max(at) FROM visits WHERE page = id)
				WHERE visits != (SELECT count(*) FROM visits WHERE page = id)`)
			return err
		})
		if err != nil {
			return err
		}
		return l.db.Scrub(ctx)
	})
	return pages, err
}
