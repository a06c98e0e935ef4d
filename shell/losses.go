package shell

import (
	"cmp"
	"context"

	"alcove/shell/api"
	"alcove/spaces"
	"alcove/spaces/downloads"
)

// A command from the window asks before it throws away unsaved work or a download. Nothing waits
// for the answer, so the command line, a signal and logging out end Alcove as they always do.

func lossCommands() table {
	return table{
		{Name: "loss.show", Help: "Say what the command that waits for an answer would lose", WindowOnly: true, action: does((*App).showLoss)},
		{Name: "loss.accept", Help: "Let that command go on", WindowOnly: true, action: acts((*App).acceptLoss)},
	}
}

// pendingLoss is a window's latest question.
type pendingLoss struct {
	api.Loss
	proceed func() error
}

// unlessLoss runs proceed at once if nothing would be lost, and otherwise once the person agrees.
func (c *chrome) unlessLoss(action string, loss api.Loss, proceed func() error) error {
	if len(loss.Unsaved)+len(loss.Downloads) == 0 {
		return proceed()
	}
	loss.Action = action
	c.mu.Lock()
	c.loss = pendingLoss{loss, proceed}
	c.mu.Unlock()
	c.frame.Raise()
	c.cue(api.LossDialog)
	return nil
}

func (a *App) showLoss(ctx context.Context, _ api.None) (api.Loss, error) {
	c := sender(ctx)
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.loss.Loss, nil
}

func (a *App) acceptLoss(ctx context.Context, _ api.None) error {
	c := sender(ctx)
	c.mu.Lock()
	proceed := c.loss.proceed
	c.loss = pendingLoss{}
	c.mu.Unlock()
	if proceed == nil {
		return nil
	}
	return proceed()
}

// lossOfTabs is what goes with the pages of some tabs.
func lossOfTabs(ctx context.Context, space *spaces.Space, tabs []spaces.Tab) api.Loss {
	loss := api.Loss{Unsaved: []string{}, Downloads: []string{}}
	for _, tab := range space.Unsaved(ctx, tabs) {
		loss.Unsaved = append(loss.Unsaved, cmp.Or(tab.Title, tab.URL))
	}
	return loss
}

// lossOfSpaces is what goes with the Chromiums of the Spaces that are ending.
func (a *App) lossOfSpaces(ctx context.Context, ending func(*spaces.Space) bool) api.Loss {
	loss := api.Loss{Unsaved: []string{}, Downloads: []string{}}
	for _, space := range a.spaces.List() {
		if !ending(space) {
			continue
		}
		loss.Unsaved = append(loss.Unsaved, lossOfTabs(ctx, space, space.Tabs()).Unsaved...)
		for _, d := range space.Downloads().All() {
			if d.State == downloads.Running {
				loss.Downloads = append(loss.Downloads, d.Name)
			}
		}
	}
	return loss
}

func (a *App) askToQuit(ctx context.Context, _ api.None) error {
	quit := func() error { a.quit(); return nil }
	if c := sender(ctx); c != nil {
		return c.unlessLoss("Quit", a.lossOfSpaces(ctx, func(*spaces.Space) bool { return true }), quit)
	}
	return quit()
}

func (a *App) closeWindow(ctx context.Context, _ api.None) error {
	if c := sender(ctx); c != nil {
		c.askToLeave()
		return nil
	}
	_, err := inWindow(func(c *chrome, _ api.None) { a.spawn(c.leave) }).run(a, ctx, nil)
	return err
}

// askToLeave asks only in the last window, since closing another closes no tab.
func (c *chrome) askToLeave() {
	a := c.app
	last, stays := len(a.openWindows()) == 1, a.config.Headless && a.config.Linger == 0
	loss := a.lossOfSpaces(c.life, func(s *spaces.Space) bool { return last && (!stays || s.Info().Private) })
	_ = c.unlessLoss("Close the window", loss, func() error { a.spawn(c.leave); return nil })
}

// dropsPages is does for a method that takes away the pages of the tabs that doomed gives. If it
// has to ask, its result is empty.
func dropsPages[A, R any](verb string, doomed func(*App, A) (*spaces.Space, []spaces.Tab, error), method func(*App, context.Context, A) (R, error)) action {
	return does(func(a *App, ctx context.Context, args A) (empty R, _ error) {
		if c := sender(ctx); c != nil {
			if space, tabs, err := doomed(a, args); err == nil {
				if loss := lossOfTabs(ctx, space, tabs); len(loss.Unsaved) > 0 {
					return empty, c.unlessLoss(verb, loss, func() error { _, err := method(a, ctx, args); return err })
				}
			}
		}
		return method(a, ctx, args)
	})
}

func (a *App) tabsToMove(move api.MoveTab) (*spaces.Space, []spaces.Tab, error) {
	from, tabs, err := a.movedTabs(move)
	if to, unknown := a.space(api.SpaceRef{Space: move.Space}); unknown != nil || to == from {
		return from, nil, cmp.Or(err, unknown)
	}
	return from, tabs, err
}

func (a *App) tabsOfSpace(ref api.SpaceRef) (*spaces.Space, []spaces.Tab, error) {
	space, err := a.space(ref)
	if err != nil {
		return nil, nil, err
	}
	return space, space.Tabs(), nil
}

func (a *App) tabsToExport(file api.SpaceFile) (*spaces.Space, []spaces.Tab, error) {
	return a.tabsOfSpace(file.SpaceRef)
}

func (a *App) tabsToRestart(c api.ConfigureSpace) (*spaces.Space, []spaces.Tab, error) {
	space, tabs, err := a.tabsOfSpace(c.SpaceRef)
	if err == nil && !restarts(space, c) {
		tabs = nil
	}
	return space, tabs, err
}
