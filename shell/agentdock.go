package shell

import (
	"context"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/shell/api"
	"alcove/spaces"
)

func (a *App) showAgentDock(shown bool) {
	a.rearrange(func(r *arrangement) { r.View.AgentDock = shown })
}

func (a *App) focusAgent() {
	a.showAgentDock(true)
	a.withWindow(func(c *chrome) { c.cue(api.AgentInput) })
}

func (a *App) toggleAgent() {
	if !a.view().AgentDock {
		a.focusAgent()
		return
	}
	a.showAgentDock(false)
	a.withWindow((*chrome).focusPage)
}

// dockThread is the thread that the agent dock shows in a Space: the one chosen, or at first
// the latest. It is empty for a new thread.
func (a *App) dockThread(space *spaces.Space) string {
	a.mu.Lock()
	id, chosen := a.openThreads[space]
	a.mu.Unlock()
	if !chosen {
		if threads, _ := a.agent.Threads(space); len(threads) > 0 {
			id = threads[0].ID
		}
		a.mu.Lock()
		if now, chosen := a.openThreads[space]; chosen {
			id = now
		}
		a.openThreads[space] = id
		a.mu.Unlock()
	}
	if _, err := a.agent.Thread(id); err != nil {
		return "" // it has been deleted
	}
	return id
}

func (a *App) setDockThread(space *spaces.Space, id string) {
	a.change(func() {
		if id != a.openThreads[space] || id == "" {
			delete(a.dockModes, space)
		}
		a.openThreads[space] = id
	})
}

func (a *App) newThread() {
	a.setDockThread(a.activeSpace(), "")
	a.focusAgent()
}

func (a *App) openThread(_ context.Context, ref api.ThreadRef) error {
	thread, err := a.agent.Thread(ref.Thread)
	if err != nil {
		return err
	}
	space, err := a.spaces.Find(thread.SpaceID)
	if err != nil {
		return err
	}
	a.setDockThread(space, thread.ID)
	a.activate(space)
	a.showAgentDock(true)
	return nil
}

// sendPrompt returns as soon as the message is in its thread, which then shows any failure.
func (a *App) sendPrompt(ctx context.Context, message api.Prompt) error {
	space, err := a.space(message.SpaceRef)
	if err != nil {
		return err
	}
	orders, prompt, err := policy.SplitOrders(message.Prompt)
	if err == nil && len(orders) > 0 {
		if err = a.giveOrders(ctx, space, "", orders...); prompt == "" {
			return err
		}
	}
	if err != nil {
		return err
	}
	model, err := a.readModel()
	if err != nil {
		return err
	}
	request := agent.Request{Prompt: prompt, Thread: a.dockThread(space), Mode: a.dockMode(space), Model: model, Typed: true}
	if request.Thread == "" {
		request.Space, request.Scope = space, new(a.draftScope(space))
	} else if thread, _ := a.agent.Thread(request.Thread); thread.State == transcript.Running {
		request.Mode = "" // it keeps the mode that it has
	} else {
		a.change(func() { delete(a.underGrant, request.Thread) })
	}
	if tab, ok := space.ActiveTab(); ok {
		request.Tab = tab.ID
	}

	outcome := make(chan error, 2)
	a.spawn(func() {
		_, err := a.agent.Start(a.life, request, func(id string) {
			a.change(func() { a.openThreads[space] = id })
			if request.Thread == "" {
				a.change(func() { delete(a.draftScopes, space) })
			}
			a.acknowledgeDisclosure()
			a.showAgentDock(true)
			outcome <- nil
		})
		outcome <- err
	})
	select {
	case err := <-outcome:
		return err
	case <-a.life.Done():
		return a.life.Err()
	}
}
