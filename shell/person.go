package shell

import (
	"context"
	"fmt"
	"slices"
	"time"

	"alcove/agent"
	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/ident"
	"alcove/problem"
	"alcove/shell/api"
)

// This file is what Alcove asks of, and tells, the person at the window.

const maxNotices = 4

type question struct {
	api.Approval
	answer chan api.Answer
}

// give does nothing once there is an answer.
func (q *question) give(answer api.Answer) {
	select {
	case q.answer <- answer:
	default:
	}
}

// answered is whose question the person answered, and when.
type answered struct {
	agent string
	at    time.Time
}

// person implements agent.Person.
type person struct{ app *App }

func (p person) Approve(ctx context.Context, q agent.Question) bool {
	approval := api.Approval{
		Thread: q.Thread, Space: q.Space, Title: q.Title, Target: q.Target, Details: append([]string{}, q.Details...), Yes: "Allow once",
		Agent: q.Agent, Goal: q.Goal, Cause: q.Cause, Lasts: q.Lasts,
	}
	for _, part := range q.Parts {
		approval.Parts = append(approval.Parts, api.ApprovalPart(part))
	}
	if q.Names && q.Goal != "" {
		approval.Yes = "Allow in this Goal"
	} else if q.Names || q.Program {
		approval.Yes = "Allow in this task"
	}
	if q.Tab != "" {
		approval.Tab, approval.Yes = q.Tab, "Done"
		p.app.offerTab(q.Tab)
	}
	if q.Tab != "" && q.Goal == "" { // a Goal has a notification of its own
		asking, answered := context.WithCancel(ctx)
		defer answered()
		p.app.spawn(func() { summon(asking, q.Space, func() { p.app.raiseTab(q.Tab) }) })
	}
	var given api.Answer
	if q.Program {
		given = p.app.askForGrant(ctx, approval, caller{})
	} else {
		given = p.app.ask(ctx, approval)
	}
	if q.Consent != nil {
		*q.Consent = gate.Consent{Reach: policy.Reach(given.Reach), Skipped: given.Skipped}
	}
	return given.Allow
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
	if err := a.openWindow(a.life); err != nil {
		a.report(err)
	}
	a.withWindow(func(c *chrome) {
		if _, err := a.activateTab(c.life, api.TabRef{Tab: id}); err == nil {
			c.focusPage()
		}
	})
}

// ask waits for the person's answer. With no window, or once the last closes, the answer is no,
// unless it is a Goal that asks. A handoff waits for a window too, which its notification opens.
func (a *App) ask(ctx context.Context, approval api.Approval) api.Answer {
	a.mu.Lock()
	open, windowless := len(a.windows) > 0, a.windowless
	a.mu.Unlock()
	if approval.Goal != "" || approval.Tab != "" && !open {
		windowless = nil
	} else if !open {
		return api.Answer{}
	}
	q, withdraw := a.pose(approval)
	defer withdraw()
	a.showAgentDock(true)
	return a.awaitAnswer(ctx, q, windowless)
}

func (a *App) pose(approval api.Approval) (q *question, withdraw func()) {
	approval.ID = ident.New("q")
	q = &question{approval, make(chan api.Answer, 1)}
	a.change(func() { a.questions = append(a.questions, q) })
	return q, func() {
		a.change(func() { a.questions = slices.DeleteFunc(a.questions, func(other *question) bool { return other == q }) })
	}
}

func (a *App) awaitAnswer(ctx context.Context, q *question, unseen <-chan struct{}) api.Answer {
	quitting := a.life.Done()
	if q.Goal != "" {
		quitting = nil // its turn is stopped instead, or the model would go on from a no
	}
	select {
	case given := <-q.answer:
		return given
	case <-ctx.Done():
	case <-unseen:
	case <-quitting:
	}
	return api.Answer{}
}

func (a *App) answer(_ context.Context, given api.Answer) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, q := range a.questions {
		if q.ID == given.ID && len(q.answer) == 0 {
			if reach := policy.Reach(given.Reach); reach != policy.Once && (!q.Lasts || reach != policy.ThisAddress && reach != policy.ThisSite) {
				return problem.Bad("that request cannot be allowed for %.40q", reach)
			}
			q.give(given)
			a.lastAnswer = answered{q.Agent, time.Now()}
			return nil
		}
	}
	return problem.New("that request is no longer waiting")
}

func (a *App) isAsking(agent string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.ContainsFunc(a.questions, func(q *question) bool { return q.Agent == agent })
}

func (a *App) refuseQuestions() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, q := range a.questions {
		q.give(api.Answer{})
	}
}

// report tells the person of a problem that no command's caller was there to hear.
func (a *App) report(err error) {
	p := problem.From(a.heed(err))
	a.change(func() {
		if len(a.windows) == 0 {
			fmt.Fprintln(a.config.Log, "alcove:", p.Message)
			if p.Hint != "" {
				fmt.Fprintln(a.config.Log, "hint:", p.Hint)
			}
		}
		a.notices = slices.DeleteFunc(a.notices, func(n api.Notice) bool { return n.Message == p.Message })
		a.notices = append(a.notices[max(0, len(a.notices)+1-maxNotices):], api.Notice{ID: ident.New("n"), Message: p.Message, Hint: p.Hint})
	})
}

func (a *App) listNotices(context.Context, api.None) ([]api.Notice, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return append([]api.Notice{}, a.notices...), nil
}

func (a *App) dismiss(_ context.Context, ref api.NoticeRef) error {
	var dismissed api.Notice
	a.change(func() {
		if i := slices.IndexFunc(a.notices, func(n api.Notice) bool { return n.ID == ref.ID }); i >= 0 {
			dismissed = a.notices[i]
			a.notices = slices.Delete(a.notices, i, i+1)
		}
	})
	a.changeRepairs(func(all []api.Notice) []api.Notice {
		return slices.DeleteFunc(all, func(n api.Notice) bool { return n.Message == dismissed.Message })
	})
	return nil
}
