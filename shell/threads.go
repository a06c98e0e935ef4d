package shell

import (
	"context"
	"slices"

	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/shell/api"
)

var errNoThread = problem.New("no thread is open")

func (a *App) listThreads(_ context.Context, ref api.SpaceRef) ([]transcript.Summary, error) {
	within, err := a.spacesOrAll(ref)
	if err != nil {
		return nil, err
	}
	all := []transcript.Summary{}
	for _, space := range within {
		threads, err := a.agent.Threads(space)
		if err != nil {
			return nil, err
		}
		all = append(all, threads...)
	}
	if ref.Space == "" {
		for _, kept := range a.outside.summaries() {
			if !slices.ContainsFunc(all, func(t transcript.Summary) bool { return t.ID == kept.ID }) {
				all = append(all, kept)
			}
		}
	}
	slices.SortStableFunc(all, func(x, y transcript.Summary) int { return y.Updated.Compare(x.Updated) })
	return all, nil
}

func (a *App) showThread(_ context.Context, ref api.ThreadRef) (transcript.Thread, error) {
	id := ref.Thread
	if id == "" {
		if id = a.dockThread(a.activeSpace()); id == "" {
			return transcript.Thread{}, errNoThread
		}
	}
	thread, err := a.agent.Thread(id)
	if kept, ok := a.outside.read(id); ok {
		return kept, nil
	}
	return thread, err
}

// peekThread does not count as reading its answer.
func (a *App) peekThread(id string) (transcript.Thread, error) {
	thread, err := a.agent.Thread(id)
	if kept, ok := a.outside.peek(id); ok {
		return kept, nil
	}
	return thread, err
}

func (a *App) waitForThread(ctx context.Context, ref api.ThreadRef) (transcript.Thread, error) {
	thread, err := a.showThread(ctx, ref)
	if err == nil {
		err = a.outside.awaitClosed(ctx, thread.ID)
	}
	if err != nil {
		return thread, err
	}
	if kept, ok := a.outside.read(thread.ID); ok {
		return kept, nil
	}
	return a.agent.Wait(ctx, thread.ID)
}

func (a *App) stopThread(ctx context.Context, ref api.ThreadRef) (transcript.Thread, error) {
	thread, err := a.showThread(ctx, ref)
	if err != nil || thread.State != transcript.Running {
		return thread, err
	}
	if err := a.agent.Stop(thread.ID); err != nil {
		return thread, err
	}
	return a.waitForThread(ctx, api.ThreadRef{Thread: thread.ID})
}

func (a *App) deleteThread(ctx context.Context, ref api.ThreadRef) (transcript.Thread, error) {
	thread, err := a.stopThread(ctx, ref)
	if err != nil {
		return thread, err
	}
	if _, kept := a.outside.read(thread.ID); kept {
		a.outside.forget(thread.ID)
		return thread, nil
	}
	return thread, a.agent.Delete(ctx, thread.ID)
}
