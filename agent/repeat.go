package agent

import (
	"context"
	"strings"

	"alcove/agent/goals"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/problem"
)

// Goals keeps those of every Space.
func (s *Service) Goals() *goals.Keeper { return s.goals }

// Repeat makes a draft Goal of a finished thread. What the person approved there stands in it, once they start it.
func (s *Service) Repeat(ctx context.Context, id string) (goals.Goal, error) {
	d, err := s.deskOfThread(id)
	if err != nil {
		return goals.Goal{}, err
	}
	thread, err := d.thread(id)
	switch {
	case err != nil:
		return goals.Goal{}, err
	case thread.State != transcript.Done || thread.Goal != "":
		return goals.Goal{}, problem.New("only a finished thread can be repeated")
	case d.book.Secluded(id):
		return goals.Goal{}, problem.New("that thread has entered a Private Space, so nothing of it may be stored")
	}
	var prompts []string
	for _, item := range thread.Items {
		if item.Kind == transcript.User {
			prompts = append(prompts, item.Text)
		}
	}
	return s.goals.Create(ctx, d.space, goals.Seed{
		Plan:  goals.Plan{Objective: new(strings.Join(prompts, "\n\n")), Mode: &thread.Mode, Every: new("1w")},
		Draft: true, Scope: thread.Scope, Named: thread.Given.Named, Approvals: thread.Given.Approvals,
	})
}

// approved keeps a yes for Repeat, and a standing one for the Goal.
func (r *run) approved(given policy.Approval, named policy.Site) {
	r.record.Give(transcript.Given{Approvals: []policy.Approval{given}, Named: policy.Sites{named}})
	r.learn()
}
