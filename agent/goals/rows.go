package goals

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

// mostEvents are kept of a Goal's timeline, and as many again of its results and files.
const mostEvents = 500

//go:embed migrations/*.sql
var migrations embed.FS

// Migrate prepares a Space's database.
func Migrate(ctx context.Context, db *store.DB) error {
	return db.MigrateFrom(ctx, "goals", migrations)
}

// readRecords gives those that can be read, beside the faults of the others.
func readRecords(ctx context.Context, db *store.DB) (records []record, faults error) {
	if err := Migrate(ctx, db); err != nil {
		return nil, err
	}
	rows, err := db.QueryContext(ctx, `SELECT id, record FROM goals`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var id string
		var encoded []byte
		var r record
		if err = rows.Scan(&id, &encoded); err == nil {
			err = json.Unmarshal(encoded, &r)
		}
		if r.ID = id; err != nil {
			faults = errors.Join(faults, fmt.Errorf("%s is damaged: %w", id, err))
		} else {
			records = append(records, r)
		}
	}
	return records, errors.Join(faults, rows.Err())
}

// writeRecord survives a power cut, since it may say that something has been sent.
func writeRecord(db *store.DB, r record, events []Event) error {
	encoded, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return db.WriteDurably(context.Background(), func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT INTO goals VALUES (?1, ?2) ON CONFLICT DO UPDATE SET record = ?2`, r.ID, string(encoded))
		for _, e := range events {
			if err != nil {
				break
			}
			_, err = tx.Exec(`INSERT INTO goal_events (goal, at, kind, text, thread) VALUES (?, ?, ?, ?, ?);
				DELETE FROM goal_events WHERE id IN (SELECT id FROM goal_events
					WHERE goal = ? AND (kind IN ('result', 'file')) = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`,
				r.ID, e.At.Unix(), e.Kind, e.Text, e.Thread, r.ID, e.Kind == ResultEvent || e.Kind == FileEvent, mostEvents)
		}
		return err
	})
}

func readEvents(ctx context.Context, db *store.DB, goal string) (events []Event, err error) {
	rows, err := db.QueryContext(ctx, `SELECT at, kind, text, thread FROM goal_events WHERE goal = ? ORDER BY id DESC`, goal)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var e Event
		var at int64
		if err := rows.Scan(&at, &e.Kind, &e.Text, &e.Thread); err != nil {
			return nil, err
		}
		e.At = time.Unix(at, 0)
		events = append(events, e)
	}
	return events, rows.Err()
}

func deleteRecord(ctx context.Context, db *store.DB, goal string) error {
	if _, err := db.ExecContext(ctx, `DELETE FROM goals WHERE id = ?`, goal); err != nil {
		return err
	}
	return db.Scrub(ctx)
}
