package agent

import (
	"context"
	"errors"

	"alcove/agent/goals"
	"alcove/agent/memory"
	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/spaces"
	"alcove/spaces/store"
)

// Migrate prepares the tables of threads, Goals and memory in a Space's database.
func Migrate(ctx context.Context, db *store.DB) error {
	_, err := memory.Open(ctx, db)
	return errors.Join(err, transcript.Migrate(ctx, db), goals.Migrate(ctx, db))
}

// Leave stops a Space's threads, guests and Goals while its database is replaced. They are read again after resume.
func (s *Service) Leave(space *spaces.Space) (resume func() error) {
	s.goals.Forget(space)
	s.opening.Lock()
	s.clear(space, stoppedByRepair, problem.New("the Space's data was damaged, and is being repaired").WithHint("try again"))
	return func() error {
		s.opening.Unlock()
		return s.goals.Reopen(context.Background(), space)
	}
}
