package history

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"
	"time"

	"alcove/spaces/words"
)

// row is what the dock searches of a page.
type row struct {
	id, visits, last int64
	search           string
}

// index is every page, in the order of their ids. SQLite's full-text search cannot find the one or
// two letters that are a word in Chinese, and its plain scan is too slow for each key press.
type index struct{ rows []row }

// put adds or replaces a row. One with no visits stays, and is never found.
func (x *index) put(r row) {
	if x == nil {
		return
	}
	if r.visits == 0 {
		r.search = ""
	}
	if i, found := slices.BinarySearchFunc(x.rows, r.id, func(other row, id int64) int { return cmp.Compare(other.id, id) }); found {
		x.rows[i] = r
	} else {
		x.rows = slices.Insert(x.rows, i, r)
	}
}

func (l *Log) loadIndex(ctx context.Context) error {
	var x index
	if err := x.putAll(l.db.QueryContext(ctx, "SELECT id, visits, last, search FROM pages ORDER BY id")); err != nil {
		return err
	}
	l.index = &x
	return nil
}

// putAll takes the outcome of a query for the fields of row.
func (x *index) putAll(rows *sql.Rows, err error) error {
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var r row
		if err := rows.Scan(&r.id, &r.visits, &r.last, &r.search); err != nil {
			return err
		}
		x.put(r)
	}
	return rows.Err()
}

// Suggest gives the pages that a text most likely means, the best first. The first call reads the
// whole history, so the dock makes one with no text as it opens.
func (l *Log) Suggest(ctx context.Context, text string, limit int) (entries []Entry, err error) {
	err = l.current(ctx, func() error {
		if l.index == nil {
			if err := l.loadIndex(ctx); err != nil {
				return err
			}
		}
		for _, id := range l.index.best(words.Of(text), limit, time.Now().UnixMilli()) {
			found, err := l.entries(ctx, "id = ?", id)
			if err != nil {
				return err
			}
			entries = append(entries, found...)
		}
		return nil
	})
	return entries, err
}

// best weighs how well a page fits, how often it was visited, and how lately.
func (x *index) best(sought []string, limit int, now int64) (ids []int64) {
	const fortnight = 14 * 24 * float64(time.Hour/time.Millisecond)
	var scores []float64
	for _, r := range slices.Backward(x.rows) { // the likeliest first, so that few are inserted
		fit := words.Fit(r.search, sought)
		if fit == 0 || r.visits == 0 {
			continue
		}
		score := fit * math.Sqrt(float64(r.visits)) / (1 + float64(max(0, now-r.last))/fortnight)
		place := len(scores)
		for place > 0 && scores[place-1] < score {
			place--
		}
		if place < limit {
			scores, ids = slices.Insert(scores, place, score), slices.Insert(ids, place, r.id)
			scores, ids = scores[:min(len(ids), limit)], ids[:min(len(ids), limit)]
		}
	}
	return ids
}
