package shell

import (
	"context"

	"alcove/agent"
	"alcove/agent/goals"
	"alcove/problem"
	"alcove/shell/home"
	"alcove/spaces"
	"alcove/spaces/store"
)

// This file is what the application does when its storage fails it.

func (a *App) tenant() spaces.Tenant {
	return spaces.Tenant{Migrate: agent.Migrate, Settle: goals.PauseAll, Leave: func(s *spaces.Space) func() {
		resume := a.agent.Leave(s)
		return func() {
			if err := resume(); err != nil && !a.Quitting() {
				a.report(err)
			}
			a.libraryEdits.Add(1)
			a.change(func() { delete(a.openThreads, s) })
		}
	}}
}

// RefuseNewerHome comes before anything is written there.
func RefuseNewerHome(ctx context.Context, h home.Home) error {
	newer, err := spaces.WrittenByNewer(ctx, h.Spaces(), spaces.Tenant{Migrate: agent.Migrate})
	if newer || h.HasNewerFormat() {
		return problem.New("%s was written by a newer Alcove, and this one has left it untouched", h.Data).
			WithHint("update Alcove, or set ALCOVE_HOME to another folder")
	}
	return err
}

// heed gives a fault of the storage its next step, and has a damaged database repaired.
func (a *App) heed(err error) error {
	switch {
	case err == nil || problem.From(err).Hint != "":
	case store.DiskFull(err):
		return problem.From(err).WithHint("the disk is full; what was saved before is safe, and Alcove carries on once you make room")
	case store.Damaged(err) && a.spaces != nil:
		a.spaces.Suspect()
		return problem.From(err).WithHint("Alcove now checks its Spaces, and repairs a damaged one; try again in a moment")
	}
	return err
}
