package transcript

import (
	"context"
	"database/sql"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"alcove/spaces/store"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Migrate prepares a Space's database.
func Migrate(ctx context.Context, db *store.DB) error {
	return db.MigrateFrom(ctx, "transcript", migrations)
}

// Renumber gives new ids to the threads in a copy of a Space's database, which may share a home with the original.
func Renumber(ctx context.Context, db *store.DB) error {
	if err := Migrate(ctx, db); err != nil {
		return err
	}
	return db.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `PRAGMA defer_foreign_keys = ON;
			DELETE FROM threads WHERE goal <> '';
			CREATE TEMP TABLE renumbered AS SELECT id AS old, substr(id, 1, 1) || lower(hex(randomblob(5))) AS new FROM threads;
			UPDATE thread_items SET thread = new, tab = '' FROM renumbered WHERE thread = old;
			UPDATE thread_thumbnails SET thread = new FROM renumbered WHERE thread = old;
			UPDATE threads SET id = new, given = json_remove(given, '$.approvals', '$.named'), scope = json_remove(scope, '$.spaces', '$.private') FROM renumbered WHERE id = old;
			DROP TABLE renumbered`)
		return err
	})
}

// readThreads leaves out the items.
func readThreads(ctx context.Context, db *store.DB) (map[string]*Thread, error) {
	rows, err := db.QueryContext(ctx, `SELECT id, title, state, mode, model, answer, error, hint, created, updated, scope, goal, given FROM threads`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	threads := map[string]*Thread{}
	for rows.Next() {
		var t Thread
		var created, updated int64
		var scope, given []byte
		if err := rows.Scan(&t.ID, &t.Title, &t.State, &t.Mode, &t.Model, &t.Answer, &t.Error, &t.Hint, &created, &updated, &scope, &t.Goal, &given); err != nil {
			return nil, err
		}
		if err := errors.Join(json.Unmarshal(scope, &t.Scope), json.Unmarshal(given, &t.Given)); err != nil {
			return nil, fmt.Errorf("the scope of thread %s: %w", t.ID, err)
		}
		t.Created, t.Updated = time.Unix(0, created), time.Unix(0, updated)
		threads[t.ID] = &t
	}
	return threads, rows.Err()
}

func readItems(ctx context.Context, db *store.DB, thread string) ([]Item, error) {
	rows, err := db.QueryContext(ctx, `SELECT kind, text, tool, tab, outcome, detail, address, verdict, id IS NOT NULL
		FROM thread_items LEFT JOIN thread_thumbnails USING (thread, position) WHERE thread = ? ORDER BY position`, thread)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	items := []Item{}
	for rows.Next() {
		item := Item{ID: itemID(len(items))}
		if err := rows.Scan(&item.Kind, &item.Text, &item.Tool, &item.Tab, &item.Outcome, &item.Detail, &item.Where, &item.Verdict, &item.Thumbnail); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

// write saves t, and its items from a position on.
func (b *Book) write(ctx context.Context, t *Thread, from int) error {
	if b.secluded[t.ID] != nil {
		return nil
	}
	scope, _ := json.Marshal(t.Scope)
	given, _ := json.Marshal(t.Given)
	return b.db.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO threads VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
			ON CONFLICT DO UPDATE SET state = ?3, mode = ?4, model = ?5, answer = ?6, error = ?7, hint = ?8, updated = ?10, scope = ?11, given = ?13`,
			t.ID, t.Title, t.State, t.Mode, t.Model, t.Answer, t.Error, t.Hint, t.Created.UnixNano(), t.Updated.UnixNano(), string(scope), t.Goal, string(given))
		for position := from; err == nil && position < len(t.Items); position++ {
			item := t.Items[position]
			_, err = tx.ExecContext(ctx, `INSERT OR REPLACE INTO thread_items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
				t.ID, position, item.Kind, item.Text, item.Tool, item.Tab, item.Outcome, item.Detail, item.Where, item.Verdict)
		}
		return err
	})
}

func (b *Book) deleteRows(ctx context.Context, thread string) error {
	_, err := b.db.ExecContext(ctx, `DELETE FROM threads WHERE id = ?`, thread)
	return err
}

// SpeaksFrom reports whether a stored thread has a message at or after a position.
func (b *Book) SpeaksFrom(ctx context.Context, thread string, position int) (found bool) {
	_ = b.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM thread_items WHERE thread = ? AND position >= ? AND kind IN (?, ?))`,
		thread, position, User, Assistant).Scan(&found) // nor could the message be read
	return found
}
