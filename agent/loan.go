package agent

import (
	"context"

	"alcove/agent/gate"
	"alcove/agent/tools"
)

// A loan is a handoff or a take-over as the gate sees it. A tab leaves the gate only when the person
// clicks or types in it: if asking were enough, a fooled model could ask just before its page sends something.
type loan int

const (
	forHandoff loan = iota
	forHold
)

// touched gives the person a tab that they have used. While its task is at work, they can only borrow it.
func (s *Service) touched(r tools.Room, id string) {
	tab, err := r.Space.Tab(id)
	if err != nil {
		return
	}
	w := s.atWork(tab.Owner)
	if w == nil {
		r.Space.Disown(id)
		r.Gate.Release(tab.Target)
		return
	}
	w.lending.Lock()
	defer w.lending.Unlock()
	if w.borrowed != nil {
		w.borrowed[id] = r.Gate
		r.Gate.Release(tab.Target)
	} else {
		w.gate.Because("Your own click or key in the agent's tab")
	}
}

func (w *worker) lend(l loan) {
	w.lending.Lock()
	defer w.lending.Unlock()
	if w.borrowed == nil {
		w.borrowed, w.loans = map[string]*gate.Gate{}, map[loan]bool{}
	}
	w.loans[l] = true
}

// takeBack ends a loan. If ctx has ended, so has the task's turn, and the tabs stay free.
func (w *worker) takeBack(ctx context.Context, l loan) {
	w.lending.Lock()
	defer w.lending.Unlock()
	if delete(w.loans, l); len(w.loans) > 0 {
		return
	}
	for id, in := range w.borrowed {
		if _, tab, err := w.service.findTab(id); err == nil && tab.Target != "" && ctx.Err() == nil {
			_, _ = w.gate.GuardIn(ctx, in, tab.Target, false) // it fails only for a tab that is going
			w.gate.Recheck(tab.URL)
		}
	}
	w.borrowed = nil
}

// endLoan leaves the borrowed tabs with the person.
func (w *worker) endLoan() {
	w.lending.Lock()
	defer w.lending.Unlock()
	w.borrowed, w.loans = nil, nil
}
