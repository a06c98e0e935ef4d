package goals

import (
	"context"

	"alcove/agent/policy"
	"alcove/ident"
	"alcove/spaces/store"
)

// Disarm makes drafts of the Goals in a copy of a Space's database. Nobody here has approved anything
// for them, and the original may still be running.
func Disarm(ctx context.Context, db *store.DB) error {
	records, _ := readRecords(ctx, db) // a damaged one is left out
	if _, err := db.ExecContext(ctx, `DELETE FROM goals`); err != nil {
		return err
	}
	for _, r := range records {
		r.Scope.Spaces, r.Scope.Private, r.Scope.Sites.In = nil, false, nil
		draft := Goal{
			ID: ident.New("o"), Objective: r.Objective, State: Draft, Every: r.Every, Mode: policy.Guided, Scope: r.Scope,
			Budget: r.Budget, Checkpoint: r.Checkpoint, Created: r.Created, Updated: r.Updated,
		}
		if r.Mode == policy.Observe {
			draft.Mode = r.Mode
		}
		if !r.State.Ended() {
			if err := writeRecord(db, record{Goal: draft, Seen: r.Seen, From: r.From}, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// PauseAll is for a rebuilt database, in which a Goal may not know what it has already done.
func PauseAll(ctx context.Context, db *store.DB) error {
	records, _ := readRecords(ctx, db) // Open reports a damaged one
	for _, r := range records {
		if r.State.Ended() || r.State == Draft || r.State == Paused {
			continue
		}
		r.reopen()
		c := change{record: &r}
		c.become(Paused, "its Space was repaired, so it may have forgotten its latest steps")
		if err := writeRecord(db, r, c.events); err != nil {
			return err
		}
	}
	return nil
}
