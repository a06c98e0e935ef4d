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

var errRepairing = problem.New("the Space's data was damaged, and is being repaired").WithHint("try again")

// Migrate prepares the tables of threads, Goals and memory in a Space's database.
func Migrate(ctx context.Context, db *store.DB) error {
	return errors.Join(memory.Migrate(ctx, db), transcript.Migrate(ctx, db), goals.Migrate(ctx, db))
}

// Leave stops a Space's threads, guests and Goals while its database is replaced. They are read again after resume.
func (s *Service) Leave(space *spaces.Space) (resume func() error) {
	s.goals.Forget(space)
	s.opening.Lock()
	defer s.opening.Unlock()
	s.clear(space, stoppedByRepair, errRepairing)
	s.repairing[space] = true
	return func() error {
		s.opening.Lock()
		delete(s.repairing, space)
		s.opening.Unlock()
		return s.goals.Reopen(context.Background(), space)
	}
}
