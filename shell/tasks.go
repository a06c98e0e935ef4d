package shell

import (
	"cmp"
	"context"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
)

// startTask returns once Codex has the prompt. With no Space named, the task gets a Private
// one of its own, which closes when the task ends.
func (a *App) startTask(ctx context.Context, task api.Task) (thread transcript.Thread, err error) {
	request := agent.Request{Prompt: task.Prompt, Thread: task.Thread, Model: task.Model, Allow: task.Allow, Out: task.Out, Uploads: task.Uploads}
	request.TypePasswords = task.TypePasswords
	if err := cmp.Or(agent.CheckPrompt(task.Prompt), checkNoOrders(task.Prompt)); err != nil { // before the person is asked for a grant
		return thread, err
	}
	if task.Mode != "" {
		if request.Mode, err = policy.ParseMode(task.Mode); err != nil {
			return thread, err
		}
	}
	if task.Space == "" && task.Thread == "" {
		return a.startInOwnSpace(ctx, request, task.Headless)
	}

	space, err := a.spaceOfTask(task, &request)
	if err != nil {
		return thread, err
	}
	if request.Mode, err = a.grantedMode(ctx, space, cmp.Or(request.Mode, policy.Guided), task.Mode != ""); err != nil {
		return thread, err
	}
	if thread, err = a.handOver(ctx, request); err == nil {
		a.change(func() { a.underGrant[thread.ID] = true })
	}
	return thread, err
}

func (a *App) handOver(ctx context.Context, request agent.Request) (thread transcript.Thread, err error) {
	if request.Model == "" {
		if request.Model, err = a.readModel(); err != nil {
			return thread, err
		}
	}
	return a.agent.Start(ctx, request, nil)
}

// spaceOfTask finds the Space that a task names, or that its thread lies in. A follow-up keeps
// its thread's mode and model unless it names others.
func (a *App) spaceOfTask(task api.Task, request *agent.Request) (space *spaces.Space, err error) {
	if task.Space != "" {
		if space, err = a.spaces.Find(task.Space); err != nil {
			return nil, err
		}
	}
	if task.Thread == "" {
		request.Space = space
		return space, nil
	}
	if _, ended := a.outside.read(task.Thread); ended {
		return nil, problem.Bad("thread %s cannot go on: its Private Space closed when its task ended", task.Thread).
			WithHint("to keep a Space between tasks, make one with `alcove space new NAME --private` and pass --space")
	}
	thread, err := a.agent.Thread(task.Thread)
	if err != nil {
		return nil, err
	}
	if space != nil && space.Info().ID != thread.SpaceID {
		return nil, problem.Bad("thread %s lies in %q, not in %q", thread.ID, thread.Space, space.Info().Name)
	}
	request.Mode, request.Model = cmp.Or(request.Mode, policy.Mode(thread.Mode)), cmp.Or(request.Model, thread.Model)
	return a.spaces.Find(thread.SpaceID)
}

func (a *App) startInOwnSpace(ctx context.Context, request agent.Request, headless bool) (transcript.Thread, error) {
	space, err := a.spaces.Create(ctx, spaces.Options{Name: "Task", Numbered: true, Private: true, Headless: headless, Unattended: true})
	if err != nil {
		return transcript.Thread{}, err
	}
	request.Space, request.Mode, request.Alone = space, cmp.Or(request.Mode, policy.Full), true
	thread, err := a.handOver(ctx, request)
	if err != nil {
		_ = a.removeSpace(space)
		return thread, err
	}
	closed := a.outside.begin(thread.ID)
	a.spawn(func() {
		defer closed()
		if ended, err := a.agent.Wait(a.life, thread.ID); err == nil {
			a.outside.keep(ended)
		}
		if a.life.Err() == nil {
			_ = a.removeSpace(space)
		}
	})
	return thread, nil
}
