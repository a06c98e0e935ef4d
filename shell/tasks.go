package shell

import (
	"cmp"
	"context"
	"time"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
)

// stillForTask is how long after an answer the person is taken to be in Alcove for that, and not to browse.
const stillForTask = time.Minute

// startTask returns once Codex has the prompt. With no Space named, the task gets a Private
// one of its own, which closes when the task ends.
func (a *App) startTask(ctx context.Context, task api.Task) (thread transcript.Thread, err error) {
	request := agent.Request{Prompt: task.Prompt, Thread: task.Thread, Model: task.Model, Allow: task.Allow, Out: task.Out, Uploads: task.Uploads}
	request.TypePasswords, request.Check, request.KeepScreenshots = task.TypePasswords, task.Check, task.Out != ""
	if err := cmp.Or(agent.CheckPrompt(task.Prompt), checkNoOrders(task.Prompt)); err != nil { // before the person is asked for a grant
		return thread, err
	}
	if task.Mode != "" {
		if request.Mode, err = policy.ParseMode(task.Mode); err != nil {
			return thread, err
		}
	}
	space, err := a.spaceOfTask(ctx, task, &request)
	if err != nil {
		return thread, err
	}
	by := caller{headless: task.Headless, noRefocus: task.NoRefocus, job: task.Prompt}
	refocus := a.noteFocus(by)
	if space != nil {
		if request.Mode, err = a.grantedMode(ctx, space, cmp.Or(request.Mode, policy.Guided), task.Mode != "", by); err != nil {
			return thread, err
		}
	}
	if request.Logins, err = a.grantLogins(ctx, task.Logins, space, by); err != nil {
		return thread, err
	}
	if space == nil {
		thread, err = a.startInOwnSpace(ctx, request, task.Headless)
	} else if thread, err = a.handOver(ctx, request); err == nil {
		a.change(func() { a.underGrant[thread.ID] = true })
	}
	if err == nil {
		a.spawn(func() { a.refocusAfter(thread.ID, refocus) })
	}
	return thread, err
}

// refocusAfter gives the keyboard back when a task ends, if it is what brought the person to Alcove, or raised another program.
func (a *App) refocusAfter(thread string, refocus func(from ...uint32)) {
	_, _ = a.agent.Wait(a.life, thread)
	a.mu.Lock()
	last := a.lastAnswer
	a.mu.Unlock()
	if raised, ok := a.programs.RaisedBy(thread); ok {
		refocus(raised)
	} else if last.agent == thread && time.Since(last.at) < stillForTask {
		refocus()
	}
}

func (a *App) handOver(ctx context.Context, request agent.Request) (thread transcript.Thread, err error) {
	if request.Model == "" {
		if request.Model, err = a.readModel(); err != nil {
			return thread, err
		}
	}
	return a.agent.Start(ctx, request, nil)
}

// spaceOfTask finds the Space that a task names, or that its thread lies in, and gives nil if it is to have
// its own. A follow-up keeps its thread's mode and model unless it names others.
func (a *App) spaceOfTask(ctx context.Context, task api.Task, request *agent.Request) (space *spaces.Space, err error) {
	if task.Space != "" {
		if space, err = a.spaces.Find(task.Space); err != nil {
			return nil, err
		}
	}
	if task.Thread == "" {
		request.Space = space
		return space, nil
	}
	thread, err := a.peekThread(task.Thread)
	if err == nil && thread.State != transcript.Running {
		err = a.outside.awaitClosed(ctx, thread.ID)
	}
	if err != nil {
		return nil, err
	}
	if thread.State == transcript.Running && (task.Check || len(task.Logins) > 0) {
		return nil, problem.Bad("thread %s is running, and --check and --login are only for a new turn", thread.ID).WithHint("run `alcove thread wait %s` first", thread.ID)
	}
	if space != nil && space.Info().ID != thread.SpaceID {
		return nil, problem.Bad("thread %s lies in %q, not in %q", thread.ID, thread.Space, space.Info().Name)
	}
	request.Mode, request.Model = cmp.Or(request.Mode, policy.Mode(thread.Mode)), cmp.Or(request.Model, thread.Model)
	if _, closed := a.outside.peek(thread.ID); closed {
		request.Transplant = &thread
		return nil, nil
	}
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
