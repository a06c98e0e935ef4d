package shell

import (
	"cmp"
	"context"
	"fmt"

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
	request := agent.Request{Prompt: task.Prompt, Thread: task.Thread, Model: task.Model, Allow: task.Allow}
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
	if request.Mode, err = a.grantedMode(ctx, space, request.Mode); err != nil {
		return thread, err
	}
	return a.handOver(ctx, request)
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

// grantedMode is the mode for a task from outside in one of the person's Spaces. A lasting
// Space needs their grant, which is asked for in the window and then remembered.
func (a *App) grantedMode(ctx context.Context, space *spaces.Space, asked policy.Mode) (policy.Mode, error) {
	info := space.Info()
	granted, wanted := policy.Mode(info.Grant), cmp.Or(asked, policy.Guided)
	grantHint := fmt.Sprintf("run: alcove space grant %q --mode %s", info.Name, wanted)
	switch {
	case granted == "" && info.Private:
		return wanted, nil
	case granted == "":
		question := api.Approval{
			Yes:    "Always allow",
			Space:  info.Name,
			Title:  fmt.Sprintf("Let tasks from other programs work in %s?", info.Name),
			Target: fmt.Sprintf("In %s mode, with this Space's sign-ins", wanted),
			Details: []string{
				"A program on this computer has run `alcove task`.",
				"A yes is remembered until you run `alcove space revoke`.",
			},
		}
		if !a.ask(ctx, question) {
			return "", problem.New("tasks from outside the window have no grant to work in %q", info.Name).WithHint("%s", grantHint)
		}
		return wanted, a.setGrant(ctx, space, wanted)
	case !wanted.Exceeds(granted):
		return wanted, nil
	case asked == "":
		return granted, nil
	}
	return "", problem.New("the grant for %q goes no further than %s mode", info.Name, granted).WithHint("%s", grantHint)
}

func (a *App) startInOwnSpace(ctx context.Context, request agent.Request, headless bool) (transcript.Thread, error) {
	space, err := a.spaces.Create(ctx, spaces.Options{Name: "Task", Numbered: true, Private: true, Headless: headless})
	if err != nil {
		return transcript.Thread{}, err
	}
	request.Space, request.Mode = space, cmp.Or(request.Mode, policy.Full)
	thread, err := a.handOver(ctx, request)
	if err != nil {
		_ = a.removeSpace(a.life, space)
		return thread, err
	}
	closed := a.outside.begin(thread.ID)
	a.spawn(func() {
		defer closed()
		if ended, err := a.agent.Wait(a.life, thread.ID); err == nil {
			a.outside.keep(ended)
		}
		if a.life.Err() == nil {
			_ = a.removeSpace(a.life, space)
		}
	})
	return thread, nil
}
