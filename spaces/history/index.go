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
	sketch           words.Sketch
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
	r.sketch = words.SketchOf(r.search)
	if i, found := slices.BinarySearchFunc(x.rows, r.id, func(other row, id int64) int { return cmp.Compare(other.id, id) }); found {
		x.rows[i] = r
	} else {
		x.rows = slices.Insert(x.rows, i, r)
	}
}

func (l *Log) loadIndex(ctx context.Context) error {
	if l.index != nil {
		return nil
	}
	var x index
	if err := x.putAll(l.db.QueryContext(context.WithoutCancel(ctx), "SELECT id, visits, last, search FROM pages ORDER BY id")); err != nil {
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

// latest gives the pages that have every word, by their last visit. A limit of 0 is none.
func (x *index) latest(sought []string, limit int) (ids []int64) {
	var found []*row
	sketch := words.SketchOf(sought...)
	for i := range x.rows {
		if r := &x.rows[i]; r.sketch.Holds(&sketch) && words.Fit(r.search, sought) > 0 {
			found = append(found, r)
		}
	}
	slices.SortFunc(found, func(a, b *row) int { return cmp.Or(cmp.Compare(b.last, a.last), cmp.Compare(b.id, a.id)) })
	for _, r := range found[:min(len(found), cmp.Or(limit, len(found)))] {
		ids = append(ids, r.id)
	}
	return ids
}

// best weighs how well a page fits, how often it was visited, and how lately.
func (x *index) best(sought []string, limit int, now int64) (ids []int64) {
	const fortnight = 14 * 24 * float64(time.Hour/time.Millisecond)
	var scores []float64
	sketch := words.SketchOf(sought...)
	for i := len(x.rows) - 1; i >= 0; i-- { // new pages first, so that few of the rest can win
		r := &x.rows[i]
		if !r.sketch.Holds(&sketch) || r.visits == 0 {
			continue
		}
		weight := math.Sqrt(float64(r.visits)) / (1 + float64(max(0, now-r.last))/fortnight)
		if len(scores) == limit && weight*r.sketch.BestFit(sought) <= scores[limit-1] {
			continue
		}
		score := weight * words.Fit(r.search, sought)
		if score == 0 {
			continue
		}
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
