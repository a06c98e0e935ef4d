package transcript

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"

	"alcove/problem"
)

// Past these the oldest thumbnails go. The words of their items stay.
const (
	largestThumbnail   = 16 << 10
	thumbnailsOfThread = 100
	thumbnailsOfSpace  = 2000
)

var errNoThumbnail = problem.Bad("that step has no thumbnail")

// album is the thumbnails of a thread that is kept in memory, by their items' positions.
type album map[int][]byte

// Illustrate gives an item its thumbnail. One that cannot be saved is left out.
func (t *Turn) Illustrate(ctx context.Context, position int, jpeg []byte) {
	if len(jpeg) > largestThumbnail {
		return
	}
	b := t.book
	b.mu.Lock()
	defer b.mu.Unlock()
	if pictures := b.secluded[t.thread.ID]; pictures != nil {
		if pictures[position] = jpeg; len(pictures) > thumbnailsOfThread {
			oldest := slices.Min(slices.Collect(maps.Keys(pictures)))
			delete(pictures, oldest)
			t.thread.Items[oldest].Thumbnail = false
		}
	} else if b.saveThumbnail(context.WithoutCancel(ctx), t.thread.ID, position, jpeg) != nil {
		return
	}
	t.thread.Items[position].Thumbnail = true
}

func (b *Book) saveThumbnail(ctx context.Context, thread string, position int, jpeg []byte) error {
	return b.db.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO thread_thumbnails (thread, position, jpeg) VALUES (?, ?, ?)`, thread, position, jpeg); err != nil {
			return err
		}
		dropped, err := tx.QueryContext(ctx, `DELETE FROM thread_thumbnails WHERE id <= last_insert_rowid() - ?
			OR id IN (SELECT id FROM thread_thumbnails WHERE thread = ? ORDER BY position DESC LIMIT -1 OFFSET ?)
			RETURNING thread, position`, thumbnailsOfSpace, thread, thumbnailsOfThread)
		if err != nil {
			return err
		}
		defer dropped.Close()
		for dropped.Next() {
			if err := dropped.Scan(&thread, &position); err != nil {
				return err
			}
			if t := b.threads[thread]; t != nil && position < len(t.Items) {
				t.Items[position].Thumbnail = false
			}
		}
		return dropped.Err()
	})
}

// Thumbnail gives the JPEG of an item.
func (b *Book) Thumbnail(ctx context.Context, thread, item string) (jpeg []byte, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if jpeg = b.secluded[thread][positionOf(item)]; jpeg != nil {
		return jpeg, nil
	}
	err = b.db.QueryRowContext(ctx, `SELECT jpeg FROM thread_thumbnails WHERE thread = ? AND position = ?`, thread, positionOf(item)).Scan(&jpeg)
	if errors.Is(err, sql.ErrNoRows) {
		err = errNoThumbnail
	}
	return jpeg, err
}
