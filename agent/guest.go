package agent

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/agent/transcript"
	"alcove/ident"
	"alcove/problem"
	"alcove/spaces"
)

const (
	nobodyToAsk = "Alcove's main window is not open, so the person could not be asked, and the answer was no. " +
		"Ask them to run `alcove`, then try again.\n"
	// guestPatience is how long a paused guest's call waits. Clients give up on one after a minute.
	guestPatience = 25 * time.Second
)

var (
	errSpaceClosed = problem.New("the Space has been closed")
	errQuit        = problem.New("Alcove has quit")
)

// Visit is what a guest may do.
type Visit struct {
	Space *spaces.Space
	Mode  policy.Mode
	Allow []string // sites that count as named
	Scope policy.Scope
}

// Guest is an agent that brings its own model, as an MCP client does. It uses the same tools
// through the same gate as a thread, in one long turn of which only the latest steps are kept.
type Guest struct {
	// ID owns the guest's tabs.
	ID string

	worker *worker
	recent transcript.Recent
	pace   pace

	life     context.Context
	cancel   context.CancelCauseFunc
	leave    func()
	lastHold atomic.Value
}

// Admit begins a guest's turn, which lasts until End or until its Space closes.
func (s *Service) Admit(visit Visit) (*Guest, error) {
	d, err := s.deskOf(visit.Space)
	if err != nil {
		return nil, err
	}
	terms, err := termsOf(Request{Mode: visit.Mode, Allow: visit.Allow}, d.space)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.checkAdmits(d); err != nil {
		return nil, err
	}
	g := &Guest{ID: ident.New("g"), pace: pace{limits: guestLimits}}
	g.worker = s.newWorker(g.ID, d.space)
	g.life, g.cancel = context.WithCancelCause(context.Background())
	terms.Scope = visit.Scope
	g.worker.begin(g.life, terms, shift{ledger: &g.recent, patience: guestPatience})
	stopDrawing := d.space.KeepDrawing()
	g.leave = sync.OnceFunc(func() {
		g.lastHold.Store(g.worker.reins.current())
		g.worker.rest()
		stopDrawing()
		s.mu.Lock()
		s.guests = slices.DeleteFunc(s.guests, func(other *Guest) bool { return other == g })
		s.mu.Unlock()
		s.config.Changed()
	})
	s.guests = append(s.guests, g)
	return g, nil
}

// Configure holds from the next call on.
func (g *Guest) Configure(setup tools.Setup) { g.worker.configure(setup) }

// Fit scales the guest's pages down to a window's page area, in device-independent pixels.
func (g *Guest) Fit(width, height int) { g.worker.tools.Fit(width, height) }

// Lend lets the person use the guest's tabs as their own, until TakeBack.
func (g *Guest) Lend() { g.worker.lend(forHandoff) }

// WallGone says whether the person has got past what a handoff was for.
func (g *Guest) WallGone() bool { return g.worker.tools.WallGone(g.life) }

// TakeBack puts the tabs that the person has used under the gate again.
func (g *Guest) TakeBack() { g.worker.takeBack(g.life, forHandoff) }

// Call runs a tool. Its error is the reason why the guest has ended; a tool's is in the result.
func (g *Guest) Call(ctx context.Context, tool string, arguments json.RawMessage) (tools.Result, error) {
	if g.life.Err() != nil {
		return tools.Result{}, context.Cause(g.life)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(g.life, cancel)()
	if err := g.pace.resting(); err != nil {
		return failure(err), nil
	}
	g.worker.gate.Recheck() // its one turn can last all day
	result := g.worker.call(ctx, tool, arguments)
	warning, err := g.pace.step(tool, arguments, result)
	if err != nil {
		warning = "That was the last call for now: " + err.Error() + ".\n"
		g.recent.Add(ctx, transcript.Item{Kind: transcript.Notice, Text: err.Error(), Outcome: transcript.Errored})
	}
	if result.Text = withNote(warning, result.Text); g.worker.unasked.Swap(false) {
		result.Text = withNote(nobodyToAsk, result.Text)
	}
	return result, context.Cause(g.life)
}

// Mode is the one that holds now, which the person may have changed.
func (g *Guest) Mode() policy.Mode { return g.worker.gate.Facts().Mode }

// Hold says whether the person is keeping the guest from working, or was when it ended.
func (g *Guest) Hold() Hold {
	if last, ended := g.lastHold.Load().(Hold); ended {
		return last
	}
	return g.worker.reins.current()
}

// Scope is the one that holds now.
func (g *Guest) Scope() policy.Scope { return g.worker.gate.Facts().Scope }

// Made is the Private Space that was made at the guest's wish, or nil.
func (g *Guest) Made() *spaces.Space { return g.worker.madeSpace() }

// End stops the running call and fails what is held. Later calls give the first reason.
func (g *Guest) End(why error) {
	g.cancel(why)
	g.leave()
}

// Why is the reason that the guest ended for, or nil while it has not.
func (g *Guest) Why() error { return context.Cause(g.life) }

// Ended is closed once the guest has been told to end.
func (g *Guest) Ended() <-chan struct{} { return g.life.Done() }

func (s *Service) guestsIn(space *spaces.Space) []*Guest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.guests), func(g *Guest) bool { return !g.worker.worksIn(space) })
}
