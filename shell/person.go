package shell

import (
	"context"
	"fmt"
	"slices"

	"alcove/agent"
	"alcove/ident"
	"alcove/problem"
	"alcove/shell/api"
)

// This file is what Alcove asks of, and tells, the person at the window.

const maxNotices = 4

type question struct {
	api.Approval
	answer chan bool
}

// person implements agent.Person.
type person struct{ app *App }

func (p person) Approve(ctx context.Context, q agent.Question) bool {
	approval := api.Approval{
		Thread: q.Thread, Space: q.Space, Title: q.Title, Target: q.Target, Details: append([]string{}, q.Details...), Yes: "Allow once",
	}
	if q.Tab != "" {
		approval.Tab, approval.Yes = q.Tab, "Done"
		p.app.offerTab(q.Tab)
		asking, answered := context.WithCancel(ctx)
		defer answered()
		p.app.spawn(func() { summon(asking, q.Space, func() { p.app.raiseTab(q.Tab) }) })
	}
	return p.app.ask(ctx, approval)
}

// offerTab shows a tab of the active Space, unless the person's keys would then go to it.
func (a *App) offerTab(id string) {
	a.withWindow(func(c *chrome) {
		if space := a.activeSpace(); !c.frame.PageHasKeyboard() {
			_ = space.Choose(id) // the card leads to a tab of another Space
		}
	})
}

// raiseTab brings the window to the front, turned to a tab.
func (a *App) raiseTab(id string) {
	a.withWindow(func(c *chrome) {
		c.frame.Raise()
		if _, err := a.activateTab(c.life, api.TabRef{Tab: id}); err == nil {
			c.focusPage()
		}
	})
}

// ask waits for the person's answer. With no window, or once the last closes, the answer is no.
func (a *App) ask(ctx context.Context, approval api.Approval) bool {
	a.mu.Lock()
	open, windowless := len(a.windows) > 0, a.windowless
	a.mu.Unlock()
	if !open {
		return false
	}
	approval.ID = ident.New("q")
	q := &question{approval, make(chan bool, 1)}
	a.change(func() { a.questions = append(a.questions, q) })
	defer a.change(func() { a.questions = slices.DeleteFunc(a.questions, func(other *question) bool { return other == q }) })
	a.showAgentDock(true)
	select {
	case allowed := <-q.answer:
		return allowed
	case <-ctx.Done():
	case <-windowless:
	case <-a.life.Done():
	}
	return false
}

func (a *App) answer(_ context.Context, given api.Answer) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, q := range a.questions {
		if q.ID == given.ID && len(q.answer) == 0 {
			q.answer <- given.Allow
			return nil
		}
	}
	return problem.New("that request is no longer waiting")
}

// report tells the person of a problem that no command's caller was there to hear.
func (a *App) report(err error) {
	p := problem.From(err)
	a.change(func() {
		if len(a.windows) == 0 {
			fmt.Fprintln(a.config.Log, "alcove:", p.Message)
		}
		a.notices = slices.DeleteFunc(a.notices, func(n api.Notice) bool { return n.Message == p.Message })
		a.notices = append(a.notices[max(0, len(a.notices)+1-maxNotices):], api.Notice{ID: ident.New("n"), Message: p.Message, Hint: p.Hint})
	})
}

func (a *App) dismiss(_ context.Context, ref api.NoticeRef) error {
	a.change(func() { a.notices = slices.DeleteFunc(a.notices, func(n api.Notice) bool { return n.ID == ref.ID }) })
	return nil
}
