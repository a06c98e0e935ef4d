package shell

import (
	"cmp"
	"context"
	"errors"
	"time"

	"alcove/agent"
)

const usualHandoffLife = 15 * time.Minute

// handoff is a time in which a guest's window is the person's. Its context ends when it does.
type handoff struct {
	context.Context
	end    context.CancelFunc
	reason string
}

// handOff returns at once, since an MCP client gives up on a call long before a person has signed in.
func (g *guest) handOff(_ context.Context, id, reason string) (finished bool, err error) {
	if g.window.headless || g.space.Headless() {
		return false, agent.ErrNoHandoff
	}
	h := &handoff{reason: reason}
	h.Context, h.end = context.WithTimeout(g.app.life, cmp.Or(g.app.config.HandoffLife, usualHandoffLife))
	context.AfterFunc(h, g.app.changed)
	g.mu.Lock()
	if g.handoff != nil {
		defer g.handoff.end()
	}
	g.handoff = h
	g.mu.Unlock()
	g.agent.Lend()
	g.window.follow(id)
	return false, nil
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

func (g *guest) endHandoff() (wasOpen bool) {
	h := g.openHandoff()
	if h != nil {
		h.end()
	}
	return h != nil
}

// resume gives the window back to the agent for a call, unless that call leaves the person to it.
func (g *guest) resume(tool string) {
	if tool == "wait" || tool == "handoff" {
		return
	}
	g.endHandoff()
	g.agent.TakeBack()
	g.window.restore()
}
