package agent

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"sync/atomic"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/ident"
	"alcove/problem"
	"alcove/spaces"
)

const (
	nobodyToAsk = "Alcove's main window is not open, so the person could not be asked, and the answer was no. " +
		"Ask them to run `alcove`, then try again.\n"
	maxReply = 16000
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
}

// Guest is an agent that brings its own model, as an MCP client does. It uses the same tools
// through the same gate as a thread, in one long turn of which no transcript is kept.
type Guest struct {
	// ID owns the guest's tabs.
	ID string

	service *Service
	desk    *desk
	gate    *gate.Task
	tools   *tools.Session

	life    context.Context
	cancel  context.CancelCauseFunc
	leave   func()
	unasked atomic.Bool // a question found nobody, and the model has not yet been told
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
	if s.closed || d.closing {
		return nil, problem.New("the Space is closing")
	}
	g := &Guest{ID: ident.New("g"), service: s, desk: d, gate: d.gate.Task()}
	g.tools = d.newTools(g.ID, g.gate)
	g.life, g.cancel = context.WithCancelCause(context.Background())
	g.gate.Begin(g.life, terms, gate.Hooks{Ask: g.ask, OwnOrigin: s.config.OwnOrigin})
	stopDrawing := d.space.KeepDrawing()
	g.leave = sync.OnceFunc(func() {
		g.TakeBack()
		g.gate.End()
		g.tools.Rest()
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
func (g *Guest) Configure(setup tools.Setup) {
	g.tools.Configure(setup)
}

// Fit scales the guest's pages down to a window's page area, in device-independent pixels.
func (g *Guest) Fit(width, height int) { g.tools.Fit(width, height) }

// Lend lets the person use the guest's tabs as their own, until TakeBack.
func (g *Guest) Lend() { g.service.lend(g.desk, g.ID, g.gate) }

// WallGone says whether the person has got past what a handoff was for.
func (g *Guest) WallGone() bool { return g.tools.WallGone(g.life) }

// TakeBack puts the tabs that the person has used under the gate again.
func (g *Guest) TakeBack() { g.service.takeBack(g.life, g.desk, g.ID) }

// Call runs a tool. Its error is the reason why the guest has ended; a tool's is in the result.
func (g *Guest) Call(ctx context.Context, tool string, arguments json.RawMessage) (tools.Result, error) {
	if g.life.Err() != nil {
		return tools.Result{}, context.Cause(g.life)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(g.life, cancel)()
	g.gate.Recheck() // its one turn can last all day
	result := g.tools.Call(ctx, tool, arguments, func(tools.Summary) {})
	if len(nobodyToAsk)+len(result.Text) <= maxReply && g.unasked.Swap(false) {
		result.Text = nobodyToAsk + result.Text
	}
	return result, context.Cause(g.life)
}

// End stops the running call and fails what is held. Later calls give the first reason.
func (g *Guest) End(why error) {
	g.cancel(why)
	g.leave()
}

// Why is the reason that the guest ended for, or nil while it has not.
func (g *Guest) Why() error { return context.Cause(g.life) }

// Ended is closed once the guest has been told to end.
func (g *Guest) Ended() <-chan struct{} { return g.life.Done() }

func (g *Guest) ask(ctx context.Context, q gate.Question) bool {
	person := g.service.config.Person
	yes := person.Approve(ctx, Question{Space: g.desk.space.Info().Name, Title: q.Title, Target: q.Target, Details: q.Details})
	if !yes && g.service.config.absent() {
		g.unasked.Store(true)
	}
	return yes && ctx.Err() == nil
}

func (s *Service) guestsIn(space *spaces.Space) []*Guest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.guests), func(g *Guest) bool { return space != nil && g.desk.space != space })
}

// atWork says whether the thread or guest that owns a tab may still act in it.
func (s *Service) atWork(owner string) bool {
	return s.runOf(owner) != nil || slices.ContainsFunc(s.guestsIn(nil), func(g *Guest) bool { return g.ID == owner })
}
