package shell

import (
	"context"
	"encoding/json"
	"os"
	"slices"

	"alcove/agent"
	"alcove/agent/goals"
	"alcove/ident"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/spaces/store"
	"alcove/whole"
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

// refuseNewerHome comes before anything is written there.
func (a *App) refuseNewerHome(ctx context.Context) error {
	newer, err := spaces.WrittenByNewer(ctx, a.config.Home.Spaces(), a.tenant())
	if newer || a.config.Home.HasNewerFormat() {
		return problem.New("%s was written by a newer Alcove, and this one has left it untouched", a.config.Home.Data).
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

// repaired keeps its notice from one start to the next until it is dismissed: a repair may happen with nobody looking.
func (a *App) repaired(news *problem.Error) {
	a.report(news)
	a.changeRepairs(func(all []api.Notice) []api.Notice {
		return append(all[max(0, len(all)+1-maxNotices):], api.Notice{ID: ident.New("n"), Message: news.Message, Hint: news.Hint})
	})
}

// repairs are the notices that repaired has kept. A damaged file of them holds none.
func (a *App) repairs() (all []api.Notice) {
	if content, err := os.ReadFile(a.config.Home.Repairs()); err == nil {
		_ = json.Unmarshal(content, &all)
	}
	return all
}

func (a *App) changeRepairs(change func([]api.Notice) []api.Notice) {
	a.mu.Lock()
	defer a.mu.Unlock()
	before := a.repairs()
	// If the file cannot be written, the notice is shown once too seldom or too often.
	if after := change(slices.Clone(before)); len(after) == 0 {
		_ = os.Remove(a.config.Home.Repairs())
	} else if !slices.Equal(before, after) {
		content, _ := json.Marshal(after)
		_ = whole.WriteFile(a.config.Home.Repairs(), content, 0o600)
	}
}
