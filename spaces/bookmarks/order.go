package bookmarks

import (
	"context"
	"database/sql"
	"slices"
)

// Reorder moves a link down among the links of its folder, or a folder among the folders, by a
// number of places. Less than zero is up, and it stops at either end.
func (s *Shelf) Reorder(ctx context.Context, id string, by int) (Bookmark, error) {
	return s.change(ctx, func(tx *sql.Tx) (string, error) {
		b, err := get(ctx, tx, id)
		if err != nil {
			return "", err
		}
		peers, err := read(ctx, tx, "parent IS nullif(?, '') AND (url = '') = ?", b.FolderID, b.URL == "")
		if err != nil {
			return "", err
		}
		from := slices.IndexFunc(peers, func(peer Bookmark) bool { return peer.ID == id })
		to := from + min(max(by, -from), len(peers)-1-from)
		passed := peers[min(from, to) : max(from, to)+1]
		if to < from {
			slices.Reverse(passed)
		}
		return id, rotate(ctx, tx, passed)
	})
}

// rotate gives each row the place of the one before it, and the first that of the last.
func rotate(ctx context.Context, tx *sql.Tx, rows []Bookmark) error {
	const aside = -1 // seq is unique, so the first row waits there
	free := int64(aside)
	for _, b := range slices.Concat(rows, rows[:1]) {
		if _, err := tx.ExecContext(ctx, "UPDATE bookmarks SET seq = ? WHERE id = ?", free, b.ID); err != nil {
			return err
		}
		free = b.seq
	}
	return nil
}
