package shell

import (
	"context"
	"slices"

	"alcove/agent"
	"alcove/problem"
	"alcove/shell/api"
)

// This file is how the person watches, holds and stops the agents that are at work.

var errNothingToWatch = problem.New("the agent has no page open")

func (a *App) activities() []api.Activity {
	views := []api.Activity{}
	for _, at := range a.agent.Activities() {
		info := at.Space.Info()
		view := api.Activity{
			ID: at.ID, Title: at.Title, Space: info.Name, SpaceID: info.ID, Guest: at.Guest, Goal: at.Goal, Hold: string(at.Hold), Headless: at.Space.Headless(),
			Mode: string(at.Facts.Mode), Scope: at.Facts.Scope, Steps: at.Steps,
		}
		if _, err := a.spaces.FindTab(at.Tab); err == nil {
			view.Tab = at.Tab
		}
		for _, site := range at.Facts.Named {
			if !slices.Contains(at.Facts.Scope.Sites.Out, string(site)) { // forgetting it would lift the denial
				view.Standing = append(view.Standing, api.Standing{Site: string(site), Text: "Open " + string(site)})
			}
		}
		for _, given := range at.Facts.Standing {
			view.Standing = append(view.Standing, api.Standing{Site: string(given.Site), Text: given.String()})
		}
		views = append(views, view)
	}
	return views
}

func (a *App) taskOf(ref api.TaskRef) string {
	if ref.Task == "" {
		return a.dockThread(a.activeSpace())
	}
	return ref.Task
}

func holds(hold agent.Hold) action {
	return acts(func(a *App, _ context.Context, ref api.TaskRef) error { return a.agent.SetHold(a.taskOf(ref), hold) })
}

// watchTask leaves the keyboard where it is.
func (a *App) watchTask(_ context.Context, ref api.TaskRef) error {
	_, err := a.showTabInUse(a.taskOf(ref))
	return err
}

func (a *App) showTabInUse(task string) (inMainWindow bool, err error) {
	for _, at := range a.agent.Activities() {
		space, err := a.spaces.FindTab(at.Tab)
		if err != nil || at.ID != task {
			continue
		}
		if g := a.guest(api.GuestRef{Guest: task}); g != nil && g.space == space && g.window.raise() {
			return false, nil
		}
		if !at.Guest { // so that its controls come along
			a.setDockThread(space, task)
		}
		a.activate(space)
		return true, space.Choose(at.Tab)
	}
	return false, errNothingToWatch
}

func (a *App) takeOverTask(_ context.Context, ref api.TaskRef) error {
	task := a.taskOf(ref)
	if err := a.agent.SetHold(task, agent.TakenOver); err != nil {
		return err
	}
	if inMainWindow, _ := a.showTabInUse(task); inMainWindow {
		a.withWindow((*chrome).focusPage)
	}
	return nil
}

// stopAgents also refuses the agents that are waiting to be let in.
func (a *App) stopAgents(context.Context, api.None) (api.Stopped, error) {
	stopped := a.agent.StopAll()
	a.refuseQuestions()
	return api.Stopped{Stopped: stopped}, nil
}

func (a *App) thumbnail(ctx context.Context, ref api.StepRef) (api.Thumbnail, error) {
	jpeg, err := a.agent.Thumbnail(ctx, a.taskOf(ref.TaskRef), ref.Item)
	return api.Thumbnail{JPEG: jpeg}, err
}
