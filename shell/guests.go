package shell

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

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
	errWindowClosed = problem.New("the person has closed the browser window")
	errUnknownGuest = problem.New("Alcove has restarted")
)

// guest is an MCP client's visit: its agent, and what is cleared away when it ends.
type guest struct {
	app   *App
	agent *agent.Guest
	space *spaces.Space
	alone bool // the Space was made for it

	window  *guestWindow
	cleared chan struct{} // closed once its tabs have gone

	mu      sync.Mutex
	handoff *handoff // the latest, until the agent resumes
	session api.HarnessSession
}

// admitGuest begins a visit that lasts no longer than the caller's connection.
func (a *App) admitGuest(ctx context.Context, visit api.Visit) (ref api.GuestRef, err error) {
	a.screenForVisit(visit)
	g := &guest{app: a, alone: visit.Space == "", cleared: make(chan struct{})}
	var mode policy.Mode
	if g.space, mode, err = a.spaceOfVisit(ctx, visit); err != nil {
		return ref, err
	}
	if g.agent, err = a.admit(agent.Visit{Space: g.space, Mode: mode, Allow: visit.Allow}, visit.Curbs); err != nil {
		if g.alone {
			_ = a.removeSpace(g.space)
		}
		return ref, err
	}
	g.window = &guestWindow{guest: g, headless: visit.Headless}
	g.agent.Configure(tools.Setup{
		Out: visit.Out, Uploads: visit.Uploads, Alone: g.alone, TypePasswords: visit.TypePasswords,
		Working: g.window.follow, Handoff: g.handOff, Lent: func() bool { return g.openHandoff() != nil }, Resume: g.resume,
	})
	a.change(func() { a.guests[g.agent.ID] = g })
	a.spawn(func() { g.attend(ctx) })
	return api.GuestRef{Guest: g.agent.ID}, nil
}

// admit keeps an agent from shedding the person's curbs by ending its visit.
func (a *App) admit(visit agent.Visit, curbs *api.Curbs) (*agent.Guest, error) {
	if curbs == nil {
		return a.agent.Admit(visit)
	}
	if mode, err := policy.ParseMode(curbs.Mode); err == nil && visit.Mode.Exceeds(mode) {
		visit.Mode = mode
	}
	visit.Scope = curbs.Scope
	visit.Scope.Spaces, visit.Scope.Private = nil, false
	admitted, err := a.agent.Admit(visit)
	if hold := agent.Hold(curbs.Hold); err == nil && (hold == agent.Stopped || hold == agent.Paused) {
		_ = a.agent.SetHold(admitted.ID, hold) // it fails only for one that has ended
	}
	return admitted, err
}

func (a *App) spaceOfVisit(ctx context.Context, visit api.Visit) (space *spaces.Space, mode policy.Mode, err error) {
	if visit.Mode != "" {
		if mode, err = policy.ParseMode(visit.Mode); err != nil {
			return nil, "", err
		}
	}
	if visit.Space == "" {
		space, err = a.spaces.Create(ctx, spaces.Options{Name: "Agent", Numbered: true, Private: true, Headless: visit.Headless, Unattended: true})
		return space, cmp.Or(mode, policy.Full), err
	}
	if space, err = a.spaces.Find(visit.Space); err != nil {
		return nil, "", err
	}
	mode, err = a.grantedMode(ctx, space, cmp.Or(mode, policy.Guided), mode != "", caller{headless: visit.Headless})
	return space, mode, err
}

// screenForVisit lets an instance that was started with no display use the client's.
func (a *App) screenForVisit(visit api.Visit) {
	if !visit.Headless && !a.config.Headless && visit.Display != "" {
		a.adoptDisplay(visit.Screen)
		_, _ = a.useDisplay() // if it fails, the client works headless
	}
}

// attend owns the visit. connected ends with the client's connection.
func (g *guest) attend(connected context.Context) {
	closeWindow := g.window.start()
	select {
	case <-connected.Done():
	case <-g.agent.Ended():
	}
	g.agent.End(errGuestLeft)
	lent := g.outlastingHandoff()
	if lent != nil {
		<-lent.Done()
	}
	g.endHandoff()
	closeWindow()
	if lent != nil && g.alone {
		g.app.awaitTasks(g.space, g) // another client may have come for the sign-in
	}
	g.clear()
	close(g.cleared)
	<-connected.Done() // until then, a call can still learn why the visit ended
	g.app.change(func() { delete(g.app.guests, g.agent.ID) })
}

func (g *guest) clear() {
	for _, space := range g.app.spaces.List() {
		if space == g.agent.Made() || space == g.space && g.alone {
			if !g.app.Quitting() {
				_ = g.app.removeSpace(space)
			}
			continue
		}
		for _, tab := range space.Tabs() {
			if tab.Owner == g.agent.ID {
				_ = space.Close(g.app.life, tab.ID) // it may have closed by itself
			}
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
		curbs := api.Curbs{Mode: string(g.agent.Mode()), Scope: g.agent.Scope(), Hold: string(g.agent.Hold())}
		return api.ToolResult{Ended: ended.Error(), Curbs: &curbs, Routine: errors.Is(ended, errResponseEnded)}, nil
	}
	return api.ToolResult{Text: result.Text, Image: result.Image, Failed: result.Err != nil}, nil
}

// dismissGuest returns once the visit has been cleared away, unless a handoff keeps it.
func (a *App) dismissGuest(ctx context.Context, ref api.GuestRef) error {
	g := a.guest(ref)
	if g == nil {
		return nil
	}
	if g.agent.End(errGuestLeft); g.outlastingHandoff() != nil {
		return nil
	}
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
