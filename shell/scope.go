package shell

import (
	"cmp"
	"context"

	"alcove/agent/policy"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
)

// This file is the person's orders about what a task may do. None of them reaches a model.

func (a *App) orderTask(ctx context.Context, o api.Order) error {
	return a.giveOrders(ctx, a.activeSpace(), o.Task, o.Order)
}

// setMode is the picker's choice, which unlike an order holds for later threads too.
func (a *App) setMode(ctx context.Context, choice api.Mode) error {
	mode, err := policy.ParseMode(choice.Mode)
	if err != nil {
		return err
	}
	if err = a.giveOrders(ctx, a.activeSpace(), "", "/scope "+string(mode)); err == nil {
		a.change(func() { clear(a.dockModes) })
		a.rearrange(func(r *arrangement) { r.View.Mode = string(mode) })
	}
	return err
}

// giveOrders carries out all of them or none. With no task they are for a Space's thread in the
// agent dock, be it a new one.
func (a *App) giveOrders(ctx context.Context, space *spaces.Space, task string, orders ...string) error {
	inDock := task == ""
	if inDock {
		task = a.dockThread(space)
	}
	var chosen policy.Mode
	change := func(leave policy.Leave, home *spaces.Space) (_ policy.Leave, err error) {
		before := leave.Mode
		leave.Mode = "" // to tell whether an order sets it
		for _, order := range orders {
			if leave, err = leave.After(order, a.surroundings(home)); err != nil {
				return leave, err
			}
		}
		if chosen = leave.Mode; chosen == "" {
			leave.Mode = before
		}
		return leave, a.checkGrant(task, home, leave)
	}
	var err error
	if task != "" {
		err = a.agent.Amend(ctx, task, change)
	} else if leave, refusal := change(policy.Leave{Scope: a.draftScope(space)}, space); refusal != nil {
		err = refusal
	} else {
		a.change(func() { a.draftScopes[space] = leave.Scope })
	}
	if err == nil && inDock && chosen != "" {
		a.change(func() { a.dockModes[space] = chosen })
	}
	return err
}

func (a *App) dockMode(space *spaces.Space) policy.Mode {
	a.mu.Lock()
	defer a.mu.Unlock()
	return cmp.Or(a.dockModes[space], policy.Mode(a.arrangement.View.Mode))
}

// draftScope is that of the Space's next new thread in the agent dock.
func (a *App) draftScope(space *spaces.Space) policy.Scope {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.draftScopes[space]
}

func (a *App) surroundings(home *spaces.Space) policy.Surroundings {
	shown, _ := a.activeSpace().ActiveTab()
	return policy.Surroundings{
		Tab: shown.ID,
		HasTab: func(id string) bool {
			_, err := a.spaces.FindTab(id)
			return err == nil
		},
		Space: func(name string) (id string, private bool, err error) {
			space, err := a.spaces.Find(name)
			if err != nil || space == home {
				return "", false, err
			}
			return space.Info().ID, space.Info().Private, nil
		},
	}
}

// checkGrant keeps a running task from outside within the mode that its Space has granted.
func (a *App) checkGrant(task string, home *spaces.Space, leave policy.Leave) error {
	info := home.Info()
	if info.Grant == "" || !leave.Mode.Exceeds(policy.Mode(info.Grant)) || !a.worksUnderGrant(task) {
		return nil
	}
	return grantTooNarrow(info, leave.Mode)
}

// checkNoOrders keeps whoever writes /deny in a prompt from outside from believing that it holds.
func checkNoOrders(prompt string) error {
	if policy.IsOrder(prompt) {
		return problem.Bad("/scope, /allow and /deny work only in the agent dock").WithHint("use --mode and --allow, or put the line in quotes if it is text for the agent")
	}
	return nil
}
