package agent

import (
	"cmp"
	"context"
	"sync"
	"time"

	"alcove/agent/gate"
	"alcove/agent/transcript"
	"alcove/origin"
	"alcove/problem"
	"alcove/spaces"
)

// UsualHandoffLife is how long the person has for a handoff.
const UsualHandoffLife = 15 * time.Minute

var (
	// ErrHandoffRanOut ends a task.
	ErrHandoffRanOut = problem.New("the agent asked the person to take over, and the time for that ran out").WithHint("start the task again when you can see to its sign-in")
	// ErrNoHandoff is for a handoff in a tab that no window can show.
	ErrNoHandoff = problem.New("Alcove has no window in which the person could take over; tell them what is in the way")
	errDeclined  = problem.New("the person did not take over; tell them what is in the way")
)

// loan is a handoff as the gate sees it. A tab leaves the gate only when the person clicks or
// types in it: if asking were enough, a fooled model could ask just before its page sends something.
type loan struct {
	task *gate.Task

	mu       sync.Mutex
	borrowed map[string]bool // by tab; nil once they have been taken back
}

func (s *Service) lend(d *desk, owner string, task *gate.Task) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d.loans[owner] == nil {
		d.loans[owner] = &loan{task: task, borrowed: map[string]bool{}}
	}
}

func (s *Service) loanOf(d *desk, owner string) *loan {
	s.mu.Lock()
	defer s.mu.Unlock()
	return d.loans[owner]
}

// borrow lets what the person does in a tab pass the gate, if its task has asked for their help.
func (s *Service) borrow(d *desk, tab spaces.Tab) {
	l := s.loanOf(d, tab.Owner)
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.borrowed != nil {
		l.borrowed[tab.ID] = true
		d.gate.Release(tab.Target)
	}
}

// takeBack ends a loan. If ctx has ended, so has the task's turn, and the tabs stay free.
func (s *Service) takeBack(ctx context.Context, d *desk, owner string) {
	l := s.loanOf(d, owner)
	if l == nil {
		return
	}
	l.mu.Lock()
	for id := range l.borrowed {
		if tab, err := d.space.Tab(id); err == nil && tab.Target != "" && ctx.Err() == nil {
			_, _ = l.task.Guard(ctx, tab.Target, false) // it fails only for a tab that is going
			l.task.Recheck(tab.URL)
		}
	}
	l.borrowed = nil
	l.mu.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if d.loans[owner] == l {
		delete(d.loans, owner)
	}
}

// handOff waits on a card in the agent dock until the person has done their part in a tab.
func (r *run) handOff(ctx context.Context, id, reason string) (finished bool, err error) {
	person := r.service.config.Person
	tab, err := r.desk.space.Tab(id)
	if err != nil {
		return false, err
	}
	if r.service.config.absent() || r.desk.space.Headless() {
		return false, ErrNoHandoff
	}
	r.service.lend(r.desk, r.id, r.task.gate)
	defer r.service.takeBack(r.ctx, r.desk, r.id)
	question := Question{Thread: r.id, Space: r.desk.space.Info().Name, Title: "The agent needs you", Details: []string{reason}, Tab: id}
	if o, err := origin.Parse(tab.URL); err == nil {
		question.Target = o.String()
	}
	waiting, cancel := context.WithTimeout(ctx, cmp.Or(r.service.config.HandoffLife, UsualHandoffLife))
	defer cancel()
	done := person.Approve(waiting, question)
	if !done && waiting.Err() != nil && ctx.Err() == nil {
		r.cancel(ErrHandoffRanOut)
		return false, ErrHandoffRanOut
	}
	switch {
	case ctx.Err() != nil:
		return false, context.Cause(ctx)
	case !done:
		return false, errDeclined
	}
	r.record.Add(ctx, transcript.Item{Kind: transcript.Notice, Text: "You handed the tab back.", Outcome: transcript.Succeeded})
	return true, nil
}
