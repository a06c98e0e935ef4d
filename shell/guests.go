package shell

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
)

var (
	errGuestLeft    = problem.New("the client has left")
	errGrantEnded   = problem.New("the person has withdrawn the grant for this Space")
	errUnknownGuest = problem.New("Alcove has restarted")
)

// guest is an MCP client's visit: its agent, and what is cleared away when it ends.
type guest struct {
	app   *App
	agent *agent.Guest
	space *spaces.Space
	mode  policy.Mode
	alone bool // the Space was made for it

	cleared chan struct{} // closed once its tabs have gone
}

// admitGuest begins a visit that lasts no longer than the caller's connection.
func (a *App) admitGuest(ctx context.Context, visit api.Visit) (ref api.GuestRef, err error) {
	g := &guest{app: a, alone: visit.Space == "", cleared: make(chan struct{})}
	if g.space, g.mode, err = a.spaceOfVisit(ctx, visit); err != nil {
		return ref, err
	}
	if g.agent, err = a.agent.Admit(agent.Visit{Space: g.space, Mode: g.mode, Allow: visit.Allow}); err != nil {
		if g.alone {
			_ = a.removeSpace(g.space)
		}
		return ref, err
	}
	g.agent.Configure(tools.Setup{Out: visit.Out, Uploads: visit.Uploads, Alone: g.alone})
	a.change(func() { a.guests[g.agent.ID] = g })
	a.spawn(func() { g.attend(ctx) })
	return api.GuestRef{Guest: g.agent.ID}, nil
}

func (a *App) spaceOfVisit(ctx context.Context, visit api.Visit) (space *spaces.Space, mode policy.Mode, err error) {
	if visit.Mode != "" {
		if mode, err = policy.ParseMode(visit.Mode); err != nil {
			return nil, "", err
		}
	}
	if visit.Space == "" {
		space, err = a.spaces.Create(ctx, spaces.Options{Name: "Agent", Numbered: true, Private: true, Headless: visit.Headless})
		return space, cmp.Or(mode, policy.Full), err
	}
	if space, err = a.spaces.Find(visit.Space); err != nil {
		return nil, "", err
	}
	mode, err = a.grantedMode(ctx, space, cmp.Or(mode, policy.Guided), mode != "")
	return space, mode, err
}

// attend owns the visit. connected ends with the client's connection.
func (g *guest) attend(connected context.Context) {
	select {
	case <-connected.Done():
	case <-g.agent.Ended():
	}
	g.agent.End(errGuestLeft)
	g.clear()
	close(g.cleared)
	<-connected.Done() // until then, a call can still learn why the visit ended
	g.app.change(func() { delete(g.app.guests, g.agent.ID) })
}

func (g *guest) clear() {
	if g.alone {
		if !g.app.Quitting() {
			_ = g.app.removeSpace(g.space)
		}
		return
	}
	for _, tab := range g.space.Tabs() {
		if tab.Owner == g.agent.ID {
			_ = g.space.Close(g.app.life, tab.ID) // it may have closed by itself
		}
	}
}

func (a *App) callTool(ctx context.Context, call api.ToolCall) (api.ToolResult, error) {
	g := a.guest(call.GuestRef)
	if g == nil {
		return api.ToolResult{Ended: errUnknownGuest.Message}, nil
	}
	result, ended := g.agent.Call(ctx, call.Tool, call.Arguments)
	if ended != nil {
		return api.ToolResult{Ended: ended.Error()}, nil
	}
	return api.ToolResult{Text: result.Text, Image: result.Image, Failed: result.Err != nil}, nil
}

// dismissGuest returns once the visit has been cleared away.
func (a *App) dismissGuest(ctx context.Context, ref api.GuestRef) error {
	g := a.guest(ref)
	if g == nil {
		return nil
	}
	g.agent.End(errGuestLeft)
	return g.awaitCleared(ctx)
}

func (g *guest) awaitCleared(ctx context.Context) error {
	select {
	case <-g.cleared:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (a *App) guest(ref api.GuestRef) *guest {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.guests[ref.Guest]
}

// guestsIn lists the guests of a Space, or with nil of all.
func (a *App) guestsIn(space *spaces.Space) []*guest {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(a.guests)), func(g *guest) bool { return space != nil && g.space != space })
}
