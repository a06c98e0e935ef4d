package agent

import (
	"context"
	"maps"
	"slices"
	"sync"

	"alcove/agent/gate"
	"alcove/agent/goals"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/spaces"
)

// This file is how the person watches over the agents that are at work. A task's id is its thread's, or a guest's.

var errNotAtWork = problem.Bad("that agent is no longer at work")

// Activity is a running thread or a guest.
type Activity struct {
	ID    string
	Title string        // of a thread
	Space *spaces.Space // its own
	Guest bool
	Goal  string // of which it is a turn
	Hold  Hold
	Tab   string // the one in use
	Facts policy.Task
	Steps []transcript.Item // a guest's latest
}

// Activities lists the running threads, and then the guests.
func (s *Service) Activities() (list []Activity) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(s.runs)) {
		a := s.runs[id].activity()
		a.Title, a.Goal = s.runs[id].record.Title(), s.runs[id].onShift().goal
		list = append(list, a)
	}
	for _, g := range s.guests {
		a := g.worker.activity()
		a.Guest, a.Steps = true, g.recent.Items()
		list = append(list, a)
	}
	return list
}

func (w *worker) activity() Activity {
	return Activity{ID: w.id, Space: w.home, Hold: w.reins.current(), Tab: w.tabInUse(), Facts: w.gate.Facts()}
}

func (s *Service) guest(id string) *Guest {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.guests, func(g *Guest) bool { return g.ID == id }); i >= 0 {
		return s.guests[i]
	}
	return nil
}

// atWork is nil unless the thread or guest may still act.
func (s *Service) atWork(id string) *worker {
	if r := s.runOf(id); r != nil {
		return r.worker
	}
	if g := s.guest(id); g != nil {
		return g.worker
	}
	return nil
}

// Amend changes what a task may do, at once. Between a thread's turns its mode is left alone.
func (s *Service) Amend(ctx context.Context, id string, change func(policy.Leave, *spaces.Space) (policy.Leave, error)) error {
	if _, err := s.goals.Get(id); err == nil {
		return s.goals.Amend(id, change)
	}
	defer s.config.Changed()
	s.amending.Lock()
	defer s.amending.Unlock()
	if g := s.guest(id); g != nil {
		facts := g.worker.gate.Facts()
		leave, err := change(policy.Leave{Mode: facts.Mode, Scope: facts.Scope}, g.worker.home)
		if err == nil {
			g.worker.gate.Amend(leave)
		}
		return err
	}
	d, err := s.deskOfThread(id)
	if err != nil {
		return err
	}
	thread, err := d.thread(id)
	if err != nil {
		return err
	}
	leave := policy.Leave{Mode: policy.Mode(thread.Mode), Scope: thread.Scope}
	if r := s.runOf(id); r != nil {
		leave.Mode = r.gate.Facts().Mode
	}
	leave, err = change(leave, d.space)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.runs[id]; r != nil {
		return r.amend(ctx, leave)
	}
	if t := d.tasks[id]; t != nil { // its pages may still be under the gate
		leave.Mode = t.gate.Facts().Mode
		t.gate.Amend(leave)
	}
	return d.book.SetScope(ctx, id, leave.Scope)
}

func (r *run) amend(ctx context.Context, leave policy.Leave) error {
	if err := goals.CheckScope(leave.Scope); err != nil && r.goal != nil {
		return err
	}
	r.gate.Amend(leave)
	r.learn()
	r.record.SetMode(string(leave.Mode))
	return r.desk.book.SetScope(ctx, r.id, leave.Scope)
}

// SetHold pauses a task, takes it over, stops it, or with Free lets it go on.
func (s *Service) SetHold(id string, hold Hold) error {
	if !slices.Contains([]Hold{Free, Paused, TakenOver, Stopped}, hold) {
		return problem.Bad("there is no hold %.40q", hold)
	}
	w := s.atWork(id)
	switch {
	case w == nil:
		return errNotAtWork
	case hold == Stopped && w.onShift().thread != "":
		return s.Stop(id)
	}
	w.setHold(hold)
	return nil
}

// StopAll stops every thread and guest at once, pauses the Goals that are at work, and fails what is held. It gives how many were at work.
func (s *Service) StopAll() int {
	var stopping sync.WaitGroup
	halted, pause := s.goals.Halt(nil, "you stopped every agent") // first, or a queued one would take a freed slot
	stopping.Go(pause)
	runs, guests := slices.DeleteFunc(s.runsIn(nil), func(r *run) bool { return r.goal != nil }), s.guestsIn(nil)
	for _, g := range guests {
		stopping.Go(func() { g.worker.setHold(Stopped) })
	}
	stopAll(runs, stoppedByPerson)
	stopping.Wait()
	return halted + len(runs) + len(guests)
}

var holdNotices = map[Hold]string{TakenOver: "You took over.", Stopped: string(stoppedByPerson)}

func (w *worker) setHold(hold Hold) {
	defer w.service.config.Changed()
	w.reining.Lock()
	defer w.reining.Unlock()
	was, on := w.reins.current(), w.onShift()
	if was == hold || was == ended {
		return
	}
	notice := holdNotices[hold]
	if was == Stopped {
		facts := w.gate.Facts()
		w.gate.Begin(on.life, gate.Terms{Mode: facts.Mode, Scope: facts.Scope}, w.hooks())
	}
	if hold == Free || hold == Paused {
		if w.takeBack(on.life, forHold); was == TakenOver {
			notice = "You handed back."
		}
	}
	switch w.reins.set(hold); hold {
	case TakenOver:
		w.gate.Withdraw(errTakenOver.Error())
		w.tools.LetGo()
		w.lend(forHold)
	case Stopped:
		w.gate.End()
		w.tools.LetGo()
		w.lend(forHold)
	}
	if notice != "" {
		on.ledger.Add(on.life, transcript.Item{Kind: transcript.Notice, Text: notice})
	}
}

// Thumbnail gives the JPEG of one of a task's steps.
func (s *Service) Thumbnail(ctx context.Context, id, item string) ([]byte, error) {
	if g := s.guest(id); g != nil {
		return g.recent.Thumbnail(item)
	}
	d, err := s.deskOfThread(id)
	if err != nil {
		return nil, err
	}
	return d.book.Thumbnail(ctx, id, item)
}
