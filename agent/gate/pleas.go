package gate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"alcove/agent/policy"
)

const (
	mostHeld  = 32 // a page cannot bury the person in questions
	mostParts = 6  // on one card, so that each is read
	// Requests come together if no longer than gatherQuiet lies between them, within gatherLimit.
	gatherQuiet, gatherLimit = 150 * time.Millisecond, 600 * time.Millisecond
)

// ErrMoot is why a question is withdrawn when a change of mode or scope has answered it.
var ErrMoot = errors.New("the question no longer arises")

// plea is an action or a request that the policy has to rule on.
type plea struct {
	turn    *turn
	gate    *Gate
	actions []policy.Action // each must be allowed
	title   string
	part    func() Part  // only if the person is asked
	meant   policy.Sites // confirmed with it, because the prompt's words may mean them
	beacon  bool         // nothing waits for it
	// stranger marks a request to another site than the tab's, which could hide behind that site's own.
	stranger bool
	effect   *Sent // if it is to be remembered
	repeats  bool  // it may, an earlier turn's effect

	cancel context.CancelCauseFunc
	answer chan error
	// Whoever holds the asking token owns these, until it has sent the answer.
	asked, settled bool
}

func (p *plea) settle(err error) {
	p.settled = true
	p.answer <- err
}

// sends says whether it is a page's state-changing request. Those share cards.
func (p *plea) sends() bool {
	return slices.ContainsFunc(p.actions, func(a policy.Action) bool { return a.Class == policy.Effect || a.Class == policy.OwnEffect })
}

// prepare looks up the facts that take time.
func (p *plea) prepare(ctx context.Context) error {
	for i, action := range p.actions {
		if o, err := action.Origin(); err == nil && action.Class != policy.Fetch && !action.SignedIn {
			if p.actions[i].SignedIn, err = p.turn.signedIn(ctx, p.gate, o); err != nil {
				return err
			}
		}
	}
	return nil
}

// plead waits for the person's answer. Whichever plea gets the token asks, for its company too.
func (t *Task) plead(ctx context.Context, p *plea) error {
	ctx, p.cancel = context.WithCancelCause(ctx)
	defer p.cancel(nil)
	defer context.AfterFunc(p.turn.ctx, func() { p.cancel(context.Cause(p.turn.ctx)) })()
	p.answer = make(chan error, 1)
	if !t.enqueue(p) {
		return &Refusal{"too many requests are already waiting for the person"}
	}
	defer t.dequeue(p)
	for ctx.Err() == nil {
		select {
		case err := <-p.answer:
			if ctx.Err() == nil {
				return err
			}
		case <-ctx.Done():
		case t.asking <- struct{}{}:
			if !p.settled && ctx.Err() == nil {
				t.present(ctx, p)
			}
			<-t.asking
		}
	}
	return context.Cause(ctx)
}

func (t *Task) enqueue(p *plea) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.pleas) >= mostHeld {
		return false
	}
	t.pleas = append(t.pleas, p)
	return true
}

func (t *Task) dequeue(p *plea) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pleas = slices.DeleteFunc(t.pleas, func(other *plea) bool { return other == p })
}

func (t *Task) waiting() []*plea {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.pleas)
}

// Holding reports whether something is waiting for the person.
func (t *Task) Holding() bool { return len(t.waiting()) > 0 }

// Withdraw refuses all that is waiting for the person.
func (t *Task) Withdraw(reason string) {
	for _, p := range t.waiting() {
		p.cancel(&Refusal{reason})
	}
}

// present asks one question. It leaves unanswered the pleas whose question is withdrawn.
func (t *Task) present(ctx context.Context, lead *plea) {
	company := t.gather(ctx, lead)
	t.mu.Lock()
	amended, cause := t.amended, lead.turn.cause
	t.mu.Unlock()
	var c card
	for _, p := range company {
		if doubts, err := t.weigh(p); err != nil || len(doubts) == 0 {
			p.settle(err)
		} else if len(c) < mostParts {
			c = append(c, entry{p, doubts})
		}
	}
	if len(c) == 0 || ctx.Err() != nil {
		return
	}
	asking, withdraw := context.WithCancelCause(ctx)
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		if t.turnsMoot(asking, c, amended) {
			withdraw(ErrMoot)
		}
	}()
	q := c.question(cause)
	yes := lead.turn.Ask(asking, q)
	answered := asking.Err() == nil
	withdraw(nil)
	<-watched
	if answered {
		t.conclude(c, yes, *q.Consent)
	}
	for _, p := range company { // one no is for the whole burst
		if answered && !yes && !p.settled {
			p.settle(&Refusal{"the person did not approve those that came with it"})
		}
	}
}

// gather gives a plea with the requests that come together with it. A later one never rides on their answer.
func (t *Task) gather(ctx context.Context, lead *plea) []*plea {
	if !lead.sends() {
		return []*plea{lead}
	}
	company := func() []*plea {
		return slices.DeleteFunc(t.waiting(), func(p *plea) bool { return !p.sends() || p.settled })
	}
	for count, begun := 0, time.Now(); count < len(company()) && time.Since(begun) < gatherLimit && ctx.Err() == nil; {
		count = len(company())
		select {
		case <-ctx.Done():
		case <-time.After(gatherQuiet):
		}
	}
	return company()
}

// turnsMoot waits until a change of the facts settles a plea on an open card, or ctx ends.
func (t *Task) turnsMoot(ctx context.Context, c card, amended <-chan struct{}) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-amended:
		}
		t.mu.Lock()
		amended = t.amended
		t.mu.Unlock()
		for _, e := range c {
			if doubts, err := t.weigh(e.plea); err != nil || len(doubts) == 0 {
				return true
			}
		}
	}
}

func (t *Task) conclude(c card, yes bool, consent Consent) {
	for i, e := range c {
		approved := yes && !slices.Contains(consent.Skipped, i)
		t.remember(e, approved, consent.Reach)
		t.name(e.plea, yes, consent)
		if approved {
			e.announce(consent)
		}
		e.asked = true
		var err error = &Refusal{"the person did not approve (" + e.doubts[0].Reason + ")"}
		if approved {
			err = t.refusalOf(e.plea)
		}
		e.settle(err)
	}
}

// announce takes a yes to a download for one to its site, since a file's address is seldom used twice.
func (e entry) announce(consent Consent) {
	if e.turn.Approved == nil || e.doubts[0].Program != "" { // no Goal has the desktop
		return
	}
	for _, d := range e.doubts {
		reach := cmp.Or(consent.Reach, policy.ThisAddress)
		if d.Class == policy.Download {
			reach = policy.ThisSite
		}
		given, lasts := policy.Lasting(d.Action, reach)
		if !lasts {
			given = policy.Approval{}
		}
		e.turn.Approved(given, d.Names)
	}
	for i, site := range e.meant {
		if !slices.Contains(consent.Skipped, i) {
			e.turn.Approved(policy.Approval{}, site)
		}
	}
}

// refusalOf is for a plea that the person has approved, since they may have narrowed the scope meanwhile.
func (t *Task) refusalOf(p *plea) error {
	for _, action := range p.actions {
		if d := t.verdictOn(p, action); d.Decision == policy.Refuse {
			return &Refusal{d.Reason}
		}
	}
	return nil
}

// remember keeps what an answer means for later pleas.
func (t *Task) remember(e entry, approved bool, reach policy.Reach) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, d := range e.doubts {
		if !approved {
			if refused, lasts := policy.Lasting(d.Action, policy.ThisAddress); lasts && e.sends() {
				e.turn.refused[refused] = e.beacon
			}
			continue
		}
		if t.approvals++; e.repeats && reach != policy.Once {
			e.turn.trust(*e.effect, reach)
		}
		if d.Names != "" {
			t.facts.Named = t.facts.Named.With(d.Names)
		}
		if given, lasts := policy.Lasting(d.Action, reach); lasts && t.turn == e.turn && !slices.Contains(t.facts.Standing, given) {
			t.facts.Standing = append(slices.Clip(t.facts.Standing), given)
		}
	}
}

// name takes the answer to a card of the sites that words may mean.
func (t *Task) name(p *plea, yes bool, consent Consent) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i, site := range p.meant {
		if yes && !slices.Contains(consent.Skipped, i) {
			t.facts.Named = t.facts.Named.With(site)
		} else {
			p.turn.declined = p.turn.declined.With(site)
		}
	}
}

// wasRefused keeps a page that tries again from asking again.
func (t *Task) wasRefused(in *turn, action policy.Action) bool {
	same, _ := policy.Lasting(action, policy.ThisAddress)
	t.mu.Lock()
	defer t.mu.Unlock()
	_, refused := in.refused[same]
	return refused
}
