package shell

import (
	"context"
	"errors"
	"slices"
	"strings"

	"alcove/agent"
	"alcove/problem"
	"alcove/shell/api"
)

var errResponseEnded = problem.New("the browser closed when your last response ended")

func responseCommands() table {
	return table{
		{Name: "guest.own", Help: "Say which harness session an MCP client belongs to", action: acts((*App).ownGuest)},
		{Name: "guest.response-ended", Help: "Close a harness session's browser, unless the person needs it", action: acts((*App).endResponse)},
		{Name: "handoff.list", Help: "List the agents that wait for the person to sign in", action: does((*App).listHandoffs)},
	}
}

func (a *App) ownGuest(_ context.Context, owner api.GuestOwner) error {
	if g := a.guest(owner.GuestRef); g != nil {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.session = owner.Session
	}
	return nil
}

// endResponse returns once the session's visits have been cleared away.
func (a *App) endResponse(ctx context.Context, session api.HarnessSession) (err error) {
	for _, g := range a.guestsIn(nil) {
		if g.belongsTo(session) && !g.neededByPerson() && g.agent.Why() == nil {
			g.agent.End(errResponseEnded)
			err = errors.Join(err, g.awaitCleared(ctx))
		}
	}
	return err
}

func (g *guest) belongsTo(session api.HarnessSession) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.session.PID != 0 && g.session.PID == session.PID && (g.session.ID == "" || g.session.ID == session.ID)
}

// neededByPerson lasts from a handoff until the agent resumes: the sign-in of one that has just
// ended is still to be used. A page that the person has paused or taken over is theirs too.
func (g *guest) neededByPerson() bool {
	hold := g.agent.Hold()
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.handoff != nil || hold == agent.TakenOver || hold == agent.Paused
}

func (a *App) listHandoffs(context.Context, api.None) ([]api.OpenHandoff, error) {
	open := []api.OpenHandoff{}
	for _, g := range a.guestsIn(nil) {
		if g.openHandoff() != nil {
			open = append(open, api.OpenHandoff{Agent: g.agent.ID, Space: g.space.Info().Name})
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, q := range a.questions {
		if q.Tab != "" {
			open = append(open, api.OpenHandoff{Agent: q.Thread, Space: q.Space})
		}
	}
	slices.SortFunc(open, func(a, b api.OpenHandoff) int { return strings.Compare(a.Agent, b.Agent) })
	return open, nil
}
