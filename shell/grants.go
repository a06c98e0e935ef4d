package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
)

const grantHint = "run: alcove space grant %q --mode %s"

func (a *App) grantSpace(ctx context.Context, grant api.Grant) (api.Space, error) {
	mode, err := policy.ParseMode(cmp.Or(grant.Mode, string(policy.Guided)))
	if err != nil {
		return api.Space{}, err
	}
	return a.onSpace(grant.SpaceRef, func(s *spaces.Space) error { return a.setGrant(ctx, s, mode) })
}

func (a *App) revokeSpace(ctx context.Context, ref api.SpaceRef) (api.Space, error) {
	return a.onSpace(ref, func(s *spaces.Space) error { return a.setGrant(ctx, s, "") })
}

// setGrant also stops the tasks and guests from outside that the new grant does not cover.
func (a *App) setGrant(ctx context.Context, s *spaces.Space, granted policy.Mode) error {
	if err := a.spaces.Edit(ctx, s, func(info *spaces.Info) { info.Grant = string(granted) }); err != nil {
		return err
	}
	a.holdGoalsToGrant(s, granted)
	for _, g := range a.guestsIn(s) {
		if !g.alone && (granted == "" || g.agent.Mode().Exceeds(granted)) {
			g.agent.End(errGrantEnded)
		}
	}
	threads, err := a.agent.Threads(s)
	for _, thread := range threads {
		if a.worksUnderGrant(thread.ID) && (granted == "" || policy.Mode(thread.Mode).Exceeds(granted)) {
			err = errors.Join(err, a.agent.Stop(thread.ID))
		}
	}
	return err
}

// worksUnderGrant says whether a task is at work at the wish of another program.
func (a *App) worksUnderGrant(task string) bool {
	a.mu.Lock()
	fromOutside := a.underGrant[task] || a.guests[task] != nil
	a.mu.Unlock()
	return fromOutside && slices.ContainsFunc(a.agent.Activities(), func(at agent.Activity) bool { return at.ID == task })
}

// grantedMode is the mode for a task from outside in one of the person's Spaces. A lasting
// Space needs their grant, which is asked for and then remembered. A mode that
// goes past the grant is narrowed to it, unless the caller insisted on it.
func (a *App) grantedMode(ctx context.Context, space *spaces.Space, wanted policy.Mode, insisted bool, by caller) (policy.Mode, error) {
	info := space.Info()
	granted := policy.Mode(info.Grant)
	switch {
	case info.ClosedToAgents:
		return "", agent.CheckOpen(space)
	case granted == "" && info.Private:
		return wanted, nil
	case granted == "":
		if err := a.seekGrant(ctx, space, wanted, by); err != nil {
			return "", err
		}
		return a.grantedMode(ctx, space, wanted, insisted, by)
	case !wanted.Exceeds(granted):
		return wanted, nil
	case !insisted:
		return granted, nil
	}
	return "", grantTooNarrow(info, wanted)
}

// seekGrant returns nil once the Space has one, be it from this question, another's or `alcove space grant`.
func (a *App) seekGrant(ctx context.Context, space *spaces.Space, wanted policy.Mode, by caller) error {
	asking, stop := context.WithCancel(ctx)
	defer stop()
	a.spawn(func() {
		a.stale.keepDrawn(asking, func() {
			if space.Info().Grant != "" {
				stop()
			}
		})
	})
	if a.askForGrant(asking, grantQuestion(space.Info(), wanted), by).Allow {
		return a.setGrant(ctx, space, wanted)
	}
	if info := space.Info(); info.Grant == "" {
		return problem.New("tasks from outside the window have no grant to work in %q", info.Name).WithHint(grantHint, info.Name, wanted)
	}
	return nil
}

func grantTooNarrow(space spaces.Info, wanted policy.Mode) error {
	return problem.New("the grant for %q goes no further than %s mode", space.Name, space.Grant).WithHint(grantHint, space.Name, wanted)
}

func grantQuestion(space spaces.Info, mode policy.Mode) api.Approval {
	return api.Approval{
		Space:  space.Name,
		Title:  fmt.Sprintf("Let tasks from other programs work in %s?", space.Name),
		Target: fmt.Sprintf("In %s mode, with this Space's sign-ins", mode),
		Details: []string{
			"A program on this computer has run `alcove task`, `alcove goal` or `alcove mcp`.",
			"A yes is remembered until you run `alcove space revoke`.",
		},
		Yes: "Always allow",
	}
}

// setClosedToAgents stops the agents that are at work in a Space which it closes.
func (a *App) setClosedToAgents(ctx context.Context, space *spaces.Space, closed bool) error {
	err := a.spaces.Edit(ctx, space, func(info *spaces.Info) { info.ClosedToAgents = closed })
	if agent.CheckOpen(space) != nil {
		a.agent.Expel(space)
	}
	return err
}
