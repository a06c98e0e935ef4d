package gate

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"alcove/agent/policy"
)

// This file keeps a turn that carries on after an interruption from sending again what an earlier one sent.

const repeatReason = "something was sent to this site before the task was interrupted, so this may repeat it"

// Sent is an effect that has left the machine. It holds no secret.
type Sent struct {
	Request string      `json:"request"` // method and address, without the query
	Sum     string      `json:"sum"`     // of all that a question would show of it
	Site    policy.Site `json:"site,omitempty"`
}

// permitOnce is permit for what may be an effect, which is then written down before it goes. request may be nil.
func (t *Task) permitOnce(ctx context.Context, p *plea, request *paused) error {
	if p.turn.Sending != nil {
		if err := p.prepare(ctx); err != nil {
			return err
		}
		p.effect = t.effectOf(p, request)
	}
	err := t.checkRepeat(p)
	if err == nil {
		err = t.permit(ctx, p)
	}
	if err == nil && p.effect != nil {
		err = p.turn.Sending(*p.effect)
	}
	return err
}

// isRemembered is true, in any mode, of the effects that Guided asks about.
func isRemembered(a policy.Action) bool {
	bare := policy.Action{Class: a.Class, URL: a.URL, Sender: a.Sender, SignedIn: a.SignedIn}
	return a.Class == policy.Effect || a.Class == policy.Unheld ||
		a.Class == policy.OwnEffect && policy.Decide(policy.Task{Mode: policy.Guided}, bare).Decision == policy.Ask
}

// effectOf is nil for what need not be remembered.
func (t *Task) effectOf(p *plea, request *paused) *Sent {
	i := slices.IndexFunc(p.actions, isRemembered)
	if i < 0 || request != nil && t.signsIn(p.turn, request) {
		return nil
	}
	part := p.part()
	address, _, _ := strings.Cut(part.Target, "?")
	if p.actions[i].Class == policy.Unheld {
		address = "An unheld action on " + address
	}
	sum := sha256.Sum256([]byte(part.Target + "\n" + strings.Join(part.Details, "\n")))
	effect := &Sent{Request: address, Sum: fmt.Sprintf("%x", sum[:12])}
	if o, err := p.actions[i].Origin(); err == nil {
		effect.Site = policy.SiteOf(o)
	}
	return effect
}

// signsIn picks what is exempt: signing in twice does no harm, and a crash can cost the cookie.
func (t *Task) signsIn(in *turn, p *paused) bool {
	t.mu.Lock()
	account := in.account
	t.mu.Unlock()
	fields := parseBody(p.header("Content-Type"), p.body())
	return account != "" && slices.ContainsFunc(fields, func(f field) bool { return f.value == account }) &&
		slices.ContainsFunc(fields, func(f field) bool { return t.Secrets.Filled(f.value) })
}

// checkRepeat refuses the very same effect the first time, so that the task can go on unattended.
// After that, or if it differs, the person is asked, in any mode.
func (t *Task) checkRepeat(p *plea) error {
	if p.effect == nil {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if slices.Contains(p.turn.earlier, *p.effect) && !slices.Contains(p.turn.warned, *p.effect) {
		p.turn.warned = append(p.turn.warned, *p.effect)
		return &Refusal{"the same was already sent before the task was interrupted. Take that step as done, or check whether it worked"}
	}
	// The whole site is in doubt, since an order's address can be new each time.
	doubted := p.turn.doubted.Has(p.effect.Site) && !slices.ContainsFunc(p.turn.trusted, p.effect.IsAlike)
	if p.repeats = doubted || slices.ContainsFunc(p.turn.earlier, p.effect.IsAlike); p.repeats {
		p.title = "Let the agent send this again?"
	}
	return nil
}

// trust takes a standing yes to a repeat. It needs Task.mu.
func (in *turn) trust(effect Sent, reach policy.Reach) {
	in.earlier, in.trusted = slices.DeleteFunc(slices.Clone(in.earlier), effect.IsAlike), append(in.trusted, effect)
	if reach == policy.ThisSite {
		in.doubted = slices.DeleteFunc(slices.Clone(in.doubted), func(site policy.Site) bool { return site == effect.Site })
	}
}

// IsAlike says whether two have the same method and address.
func (s Sent) IsAlike(other Sent) bool { return s.Request == other.Request }
