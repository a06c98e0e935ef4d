package shell

import (
	"cmp"
	"context"
	"errors"
	"time"

	"alcove/agent"
	"alcove/shell/notify"
)

// handoff is a time in which a guest's window is the person's. Its context ends when it does.
type handoff struct {
	context.Context
	end    context.CancelFunc
	reason string
}

// handOff returns at once, since an MCP client gives up on a call long before a person has signed in.
func (g *guest) handOff(_ context.Context, id, reason string) (finished bool, err error) {
	if _, elsewhere := g.space.Tab(id); elsewhere != nil || g.window.headless || g.space.Headless() {
		return false, agent.ErrNoHandoff
	}
	defer g.window.follow(id)
	if g.openHandoff() != nil { // asking again brings neither more time nor another notification
		return false, nil
	}
	h := &handoff{reason: reason}
	h.Context, h.end = context.WithCancel(g.app.life)
	g.mu.Lock()
	g.handoff = h
	g.mu.Unlock()
	g.agent.Lend()
	g.app.spawn(func() { summon(h, g.space.Info().Name, func() { g.window.raise() }) })
	g.app.spawn(func() { g.limit(h) })
	return false, nil
}

// limit ends the visit if a handoff runs out, unless the person has done their part and only the client is slow.
func (g *guest) limit(h *handoff) {
	defer g.app.changed()
	defer h.end()
	select {
	case <-h.Done():
	case <-time.After(cmp.Or(g.app.config.HandoffLife, agent.UsualHandoffLife)):
		if !g.agent.WallGone() && h.Err() == nil { // the client may have resumed meanwhile
			g.agent.End(agent.ErrHandoffRanOut)
		}
	}
}

// summon keeps a notification on the desktop until ctx ends. A desktop with none still has the window.
func summon(ctx context.Context, space string, raise func()) {
	_ = notify.Show(ctx, "An agent needs you", "It is waiting in "+space+" for you to sign in or answer a challenge.", raise)
}

// openHandoff is nil while the window is the agent's.
func (g *guest) openHandoff() *handoff {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.handoff == nil || g.handoff.Err() != nil {
		return nil
	}
	return g.handoff
}

// outlastingHandoff is the one that keeps a visit whose client has left, if there is one.
func (g *guest) outlastingHandoff() *handoff {
	if !errors.Is(g.agent.Why(), errGuestLeft) {
		return nil
	}
	return g.openHandoff()
}

func (g *guest) endHandoff() {
	if h := g.openHandoff(); h != nil {
		h.end()
	}
}

// resume gives the window back to the agent.
func (g *guest) resume() {
	g.endHandoff()
	g.mu.Lock()
	g.handoff = nil
	g.mu.Unlock()
	g.agent.TakeBack()
	g.window.restore()
}
