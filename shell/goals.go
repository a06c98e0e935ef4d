package shell

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"time"

	"alcove/agent/goals"
	"alcove/agent/policy"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
)

func goalCommands() table {
	return table{
		{Name: "goal.view", Help: "Show Goals", Listed: true, action: simply((*App).viewGoals)},
		{Name: "goal.list", Help: "List the Goals of a Space, or of all", action: does((*App).listGoals)},
		{Name: "goal.new", Help: "Make a Goal, which runs at once", action: does((*App).newGoal)},
		{Name: "goal.repeat", Help: "Make a draft Goal of a finished thread", WindowOnly: true, action: does((*App).repeatThread)},
		{Name: "goal.show", Help: "Give a Goal with its timeline", action: does((*App).showGoal)},
		{Name: "goal.edit", Help: "Change a Goal's objective, schedule, budgets or standing approvals", action: does((*App).editGoal)},
		{Name: "goal.pause", Help: "Pause a Goal", action: does((*App).pauseGoal)},
		{Name: "goal.resume", Help: "Start a draft Goal, or let one go on", action: does((*App).resumeGoal)},
		{Name: "goal.cancel", Help: "End a Goal for good", action: does((*App).cancelGoal)},
		{Name: "goal.delete", Help: "Erase a Goal with its turns", action: does((*App).deleteGoal)},
		{Name: "goal.file", Help: "Show a Goal's file in its folder", WindowOnly: true, action: acts((*App).showGoalFile)},
	}
}

// openGoals sets going the Goals that a Space had when Alcove last ended.
func (a *App) openGoals(space *spaces.Space) {
	if err := a.agent.Goals().Open(a.life, space); err != nil {
		a.report(err)
	}
}

// hasGoals says whether one is under way, in a Space or with nil in any.
func (a *App) hasGoals(space *spaces.Space) bool {
	return a.agent.Goals().Has(space, goals.Running, goals.Sleeping, goals.Waiting)
}

func (a *App) viewGoals() { a.viewGoal("") }

func (a *App) viewGoal(id string) {
	a.showAgentDock(true)
	a.withWindow(func(c *chrome) { c.cueAbout(api.GoalList, id) })
}

func (a *App) listGoals(_ context.Context, ref api.SpaceRef) ([]goals.Goal, error) {
	if ref.Space == "" {
		return a.agent.Goals().List(nil), nil
	}
	space, err := a.space(ref)
	if err != nil {
		return nil, err
	}
	return a.agent.Goals().List(space), nil
}

func (a *App) now() time.Time { return cmp.Or[goals.Clock](a.config.Clock, goals.WallClock{}).Now() }

func checkPlan(plan goals.Plan, now time.Time) error {
	if plan.Objective != nil && policy.IsOrder(*plan.Objective) {
		return problem.Bad("an objective cannot begin with /scope, /allow or /deny").WithHint("change the Goal's scope in the agent dock")
	}
	return plan.Check(now)
}

func (a *App) newGoal(ctx context.Context, wanted api.NewGoal) (goals.Goal, error) {
	seed := goals.Seed{Plan: wanted.Plan, Model: wanted.Model, Out: wanted.Out, UnderGrant: !fromWindow(ctx)}
	seed.Objective = cmp.Or(seed.Objective, new(""))
	space, err := a.space(wanted.SpaceRef)
	if err = cmp.Or(err, checkPlan(seed.Plan, a.now())); err != nil { // before the person is asked for a grant
		return goals.Goal{}, err
	}
	if seed.UnderGrant {
		mode, _ := policy.ParseMode(*cmp.Or(seed.Mode, new(string(policy.Guided))))
		if mode, err = a.grantedMode(ctx, space, mode, seed.Mode != nil, caller{}); err != nil {
			return goals.Goal{}, err
		}
		seed.Mode = new(string(mode))
	} else {
		a.acknowledgeDisclosure()
	}
	return a.agent.Goals().Create(ctx, space, seed)
}

func (a *App) repeatThread(ctx context.Context, ref api.ThreadRef) (goals.Goal, error) {
	return a.agent.Repeat(ctx, a.taskOf(api.TaskRef{Task: ref.Thread}))
}

func (a *App) showGoal(ctx context.Context, ref api.GoalRef) (goals.Goal, error) {
	return a.agent.Goals().Show(ctx, ref.Goal)
}

// checkMayDirect keeps another program from steering a Goal of the person's, which has their approvals and needs no grant.
func (a *App) checkMayDirect(ctx context.Context, id string) error {
	goal, err := a.agent.Goals().Get(id)
	if err == nil && !goal.UnderGrant && !fromWindow(ctx) {
		return problem.New("that Goal was made in the window, and only there can it be started or told what to do")
	}
	return err
}

func (a *App) editGoal(ctx context.Context, edit api.GoalEdit) (goals.Goal, error) {
	if err := cmp.Or(a.checkMayDirect(ctx, edit.Goal), checkPlan(edit.Plan, a.now())); err != nil {
		return goals.Goal{}, err
	}
	if goal, _ := a.agent.Goals().Get(edit.Goal); goal.UnderGrant && edit.Mode != nil {
		mode, _ := policy.ParseMode(*edit.Mode)
		if space, err := a.spaces.Find(goal.SpaceID); err == nil && space.Info().Grant != "" && mode.Exceeds(policy.Mode(space.Info().Grant)) {
			return goal, grantTooNarrow(space.Info(), mode)
		}
	}
	return a.agent.Goals().Edit(edit.Goal, edit.Plan)
}

func (a *App) pauseGoal(_ context.Context, ref api.GoalRef) (goals.Goal, error) {
	return a.agent.Goals().Pause(ref.Goal, "")
}

func (a *App) resumeGoal(ctx context.Context, given api.GoalMessage) (goals.Goal, error) {
	if err := a.checkMayDirect(ctx, given.Goal); err != nil {
		return goals.Goal{}, err
	}
	return a.agent.Goals().Resume(given.Goal, given.Message)
}

func (a *App) cancelGoal(_ context.Context, ref api.GoalRef) (goals.Goal, error) {
	return a.agent.Goals().Cancel(ref.Goal)
}

func (a *App) deleteGoal(ctx context.Context, ref api.GoalRef) (goals.Goal, error) {
	goal, err := a.agent.Goals().Get(ref.Goal)
	if err != nil {
		return goal, err
	}
	return goal, a.agent.Goals().Delete(ctx, ref.Goal)
}

func (a *App) showGoalFile(ctx context.Context, file api.GoalFile) error {
	goal, err := a.showGoal(ctx, file.GoalRef)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(goal.Timeline, func(e goals.Event) bool { return e.Kind == goals.FileEvent && e.Text == file.Path }) {
		return problem.Bad("that is not a file of the Goal's")
	}
	return a.handToDesktop(file.Path, filepath.Dir)
}

// holdGoalsToGrant pauses those that another program made, and that a Space's new grant does not cover.
func (a *App) holdGoalsToGrant(space *spaces.Space, granted policy.Mode) {
	for _, goal := range a.agent.Goals().List(space) {
		if goal.UnderGrant && (granted == "" || goal.Mode.Exceeds(granted)) {
			_, _ = a.agent.Goals().Pause(goal.ID, "its Space's grant was withdrawn") // it fails for one that has ended
		}
	}
}
