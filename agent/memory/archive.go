// Package memory is a Space's archive of what was said and read in its threads and Goals. Each
// record is compressed by itself, so a damaged one costs no other.
package memory

import (
	"bytes"
	"compress/zlib"
	"context"
	"database/sql"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"time"

	"alcove/agent/policy"
	"alcove/problem"
	"alcove/spaces/store"
)

// largestUnpacked bounds what a damaged or imported record can grow to.
const largestUnpacked = 8 << 20

//go:embed migrations/*.sql
var migrations embed.FS

// Voice is whose words a record holds.
type Voice string

// The voices.
const (
	Person Voice = "person"
	Agent  Voice = "agent"
	Page   Voice = "page"
)

// Record is one message, or one reply of a tool's.
type Record struct {
	Voice Voice  `json:"voice"`
	Text  string `json:"text"`
	Title string `json:"title"`           // of its thread
	Where string `json:"where,omitempty"` // the page's address
	// From is where its words may have come from. A page has one such place.
	From []policy.Provenance `json:"from,omitempty"`
}

// Source is the thread that records come from.
type Source struct {
	Thread string    `json:"thread"`
	Goal   string    `json:"goal,omitempty"`
	At     time.Time `json:"at"`
}

// Archive is safe for concurrent use.
type Archive struct{ db *store.DB }

// Migrate prepares a Space's database.
func Migrate(ctx context.Context, db *store.DB) error {
	return db.MigrateFrom(ctx, "memory", migrations)
}

// Open makes the archive's tables if need be.
func Open(ctx context.Context, db *store.DB) (*Archive, error) {
	return &Archive{db}, Migrate(ctx, db)
}

// Add archives what a thread has had up to a position among its items.
func (a *Archive) Add(ctx context.Context, from Source, position int, records []Record) error {
	var packed [][]byte
	var indexed []string
	packer := zlib.NewWriter(nil)
	for _, r := range records {
		var buffer bytes.Buffer
		packer.Reset(&buffer)
		encoded, _ := json.Marshal(r)
		_, _ = packer.Write(encoded)
		_ = packer.Close()
		_ = json.Unmarshal(encoded, &r) // JSON mends broken text, and a deletion must find the same words
		packed, indexed = append(packed, buffer.Bytes()), append(indexed, termsOf(r))
	}
	return a.db.Write(ctx, func(tx *sql.Tx) error {
		for i, r := range records {
			var of policy.Provenance
			if r.Voice == Page && len(r.From) > 0 {
				of = r.From[0]
			}
			places, _ := json.Marshal(r.From)
			_, err := tx.ExecContext(ctx, `INSERT INTO memory_records (thread, goal, origin, space, places, position, at, packed) VALUES (?, ?, ?, ?, ?, ?, ?, ?);
				INSERT INTO memory_index (rowid, terms) VALUES (last_insert_rowid(), ?)`,
				from.Thread, from.Goal, of.Origin, of.Space, string(places), position, from.At.UnixNano(), packed[i], indexed[i])
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Reach says how many of a thread's items are archived.
func (a *Archive) Reach(ctx context.Context, thread string) (position int, err error) {
	err = a.db.QueryRowContext(ctx, `SELECT coalesce(max(position), 0) FROM memory_records WHERE thread = ?`, thread).Scan(&position)
	return position, err
}

// Get gives the whole of a record that a search has found.
func (a *Archive) Get(ctx context.Context, id int64) (Record, error) {
	var packed []byte
	if err := a.db.QueryRowContext(ctx, `SELECT packed FROM memory_records WHERE id = ?`, id).Scan(&packed); errors.Is(err, sql.ErrNoRows) {
		return Record{}, problem.Bad("there is no such record")
	} else if err != nil {
		return Record{}, err
	}
	return unpack(packed)
}

func unpack(packed []byte) (r Record, err error) {
	var encoded []byte
	reader, err := zlib.NewReader(bytes.NewReader(packed))
	if err == nil {
		encoded, err = io.ReadAll(io.LimitReader(reader, largestUnpacked))
	}
	if err != nil || json.Unmarshal(encoded, &r) != nil {
		return r, problem.New("that record is damaged")
	}
	return r, nil
}

// DeleteThread removes a thread's records from the archive, the index and the database's files.
func (a *Archive) DeleteThread(ctx context.Context, thread string) error {
	return a.delete(ctx, `thread = ?`, thread)
}

// DeleteGoal is DeleteThread for every turn of a Goal.
func (a *Archive) DeleteGoal(ctx context.Context, goal string) error {
	return a.delete(ctx, `goal = ? AND goal <> ''`, goal)
}

// DeletePages is DeleteThread for the pages of one origin that were read in a Space: another, by its id, or with "" the archive's own.
func (a *Archive) DeletePages(ctx context.Context, space, origin string) error {
	return a.delete(ctx, `space = ? AND origin = ?`, space, origin)
}

// Clear is DeleteThread for every thread.
func (a *Archive) Clear(ctx context.Context) error {
	_, err := a.db.ExecContext(ctx, `DELETE FROM memory_records; INSERT INTO memory_index (memory_index) VALUES ('delete-all')`)
	return err
}

func (a *Archive) delete(ctx context.Context, condition string, values ...any) error {
	err := a.db.Write(ctx, func(tx *sql.Tx) error {
		unindex := `INSERT INTO memory_index (memory_index, rowid, terms) VALUES ('delete', ?, ?)`
		whole, err := eachRecord(ctx, tx, unindex, condition, values...)
		if _, failed := tx.ExecContext(ctx, `DELETE FROM memory_records WHERE `+condition, values...); failed != nil || whole && err == nil {
			return failed
		}
		// The index forgets a record only when told its words, which a damaged one cannot give.
		if _, err = tx.ExecContext(ctx, `INSERT INTO memory_index (memory_index) VALUES ('delete-all')`); err == nil {
			_, err = eachRecord(ctx, tx, `INSERT INTO memory_index (rowid, terms) VALUES (?, ?)`, `true`)
		}
		return err
	})
	if err != nil {
		return err
	}
	return a.db.Scrub(ctx)
}

// eachRecord runs a statement with the id and the terms of each chosen record, and reports whether none was damaged.
func eachRecord(ctx context.Context, tx *sql.Tx, statement, condition string, values ...any) (whole bool, err error) {
	rows, err := tx.QueryContext(ctx, `SELECT id, packed FROM memory_records WHERE `+condition+` ORDER BY id`, values...)
	if err != nil {
		return false, err
	}
	defer rows.Close()
	for whole = true; rows.Next(); {
		var id int64
		var packed []byte
		if err := rows.Scan(&id, &packed); err != nil {
			return false, err
		}
		if r, damaged := unpack(packed); damaged != nil {
			whole = false
		} else if _, err := tx.ExecContext(ctx, statement, id, termsOf(r)); err != nil {
			return false, err
		}
	}
	return whole, rows.Err()
}
