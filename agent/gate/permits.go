package gate

import (
	"context"
	"slices"

	"alcove/agent/policy"
)

// decide is a variable so that the proof's controls can take the gate out.
var decide = policy.Decide

const siteTitle = "Let the agent use this site?"

// Permit returns nil if the task may do this, asking the person if need be, and otherwise a
// *Refusal. For a class that has no address, target says what the person is asked about.
func (t *Task) Permit(ctx context.Context, class policy.Class, target string) error {
	return t.PermitIn(ctx, policy.Place{}, class, target)
}

// PermitIn is Permit for a tab that is not the task's, or for one more tab. The gate fills in the Space.
func (t *Task) PermitIn(ctx context.Context, place policy.Place, class policy.Class, target string) error {
	title := siteTitle
	if class == policy.CloseUserTab {
		title = "Let the agent close your tab?"
	}
	return t.permitOne(ctx, policy.Action{Class: class, URL: target, Place: place}, title)
}

// PermitFiles is Permit for an upload or a download, whose question names the files.
func (t *Task) PermitFiles(ctx context.Context, class policy.Class, url string, files ...string) error {
	return t.PermitFilesIn(ctx, t.Here(), class, url, files...)
}

// Here is the gate of the Space that the task works in now.
func (t *Task) Here() *Gate { return t.current() }

// PermitFilesIn is PermitFiles for a download, which may begin after the task has left its Space.
func (t *Task) PermitFilesIn(ctx context.Context, g *Gate, class policy.Class, url string, files ...string) error {
	title := "Let the agent save this?"
	if class == policy.Upload {
		title = "Let the agent upload this?"
	}
	return t.permitThrough(ctx, g, policy.Action{Class: class, URL: url}, title, files...)
}

// PermitLogin is Permit for filling a saved login, whose question names the account, and the
// tab's own origin if the form is in a frame of another.
func (t *Task) PermitLogin(ctx context.Context, origin, username, page string) error {
	details := []string{"Username: " + username}
	if page != origin {
		details = append(details, "The form is in a frame of "+page)
	}
	err := t.permitOne(ctx, policy.Action{Class: policy.FillLogin, URL: origin, Account: username, Sender: page}, "Let the agent fill this login?", details...)
	t.mu.Lock()
	defer t.mu.Unlock()
	if err == nil && t.turn != nil {
		t.turn.account = username
	}
	return err
}

// PermitUnheld is Permit for an action whose effects cannot be held, and so is asked about first.
func (t *Task) PermitUnheld(ctx context.Context, url, action, why string) error {
	return t.permitOne(ctx, policy.Action{Class: policy.Unheld, URL: url}, "Let the agent do this?", action, why)
}

// Readable reports whether the task may read an address without anybody being asked.
func (t *Task) Readable(ctx context.Context, url string) bool {
	running := t.running()
	if running == nil {
		return false
	}
	p := &plea{turn: running, gate: t.current(), actions: []policy.Action{{Class: policy.Read, URL: url}}}
	return p.prepare(ctx) == nil && t.passes(p)
}

// Sees reports whether a tab that is not the task's own is in its scope.
func (t *Task) Sees(tab string) bool {
	action := policy.Action{Class: policy.Read, URL: "about:blank", Place: t.placeIn(t.current(), policy.Place{Tab: tab})}
	return t.verdict(action).Decision == policy.Allow
}

// Approvals counts the person's yeses so far.
func (t *Task) Approvals() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.approvals
}

func (t *Task) permitOne(ctx context.Context, action policy.Action, title string, details ...string) error {
	return t.permitThrough(ctx, t.current(), action, title, details...)
}

func (t *Task) permitThrough(ctx context.Context, g *Gate, action policy.Action, title string, details ...string) error {
	running := t.running()
	if running == nil {
		return errNotRunning
	}
	p := &plea{turn: running, gate: g, actions: []policy.Action{action}, title: title}
	p.part = func() Part {
		part := Part{Target: t.Secrets.Address(action.URL)}
		for _, line := range details {
			part.Details = append(part.Details, oneLine(line))
		}
		return part
	}
	return t.permitOnce(ctx, p, nil)
}

// permit returns nil once a plea is allowed, by the policy or by the person.
func (t *Task) permit(ctx context.Context, p *plea) error {
	if err := p.prepare(ctx); err != nil {
		return err
	}
	if t.passes(p) {
		return context.Cause(p.turn.ctx)
	}
	p.meant = t.meant(ctx, p)
	doubts, err := t.weigh(p)
	if err == nil && len(doubts) > 0 {
		err = t.plead(ctx, p)
	}
	if err != nil {
		return err
	}
	t.allowed(p)
	return context.Cause(p.turn.ctx)
}

// passes allows a plea that needs no question.
func (t *Task) passes(p *plea) bool {
	if doubts, err := t.weigh(p); err != nil || len(doubts) > 0 {
		return false
	}
	t.allowed(p)
	return true
}

// doubt is an action that needs the person's yes.
type doubt struct {
	policy.Action
	policy.Verdict
}

func (t *Task) verdictOn(p *plea, action policy.Action) doubt {
	action.Place = t.placeIn(p.gate, action.Place)
	return doubt{action, t.verdict(action)}
}

// verdict is the policy's, as the facts stand now.
func (t *Task) verdict(action policy.Action) policy.Verdict {
	t.mu.Lock()
	facts, last := t.facts, t.last
	t.mu.Unlock()
	if last != nil {
		facts.Own = last.OwnOrigin()
	}
	return decide(facts, action)
}

// weigh gives what a plea must ask as the facts stand now, or its refusal.
func (t *Task) weigh(p *plea) (doubts []doubt, err error) {
	for _, action := range p.actions {
		d := t.verdictOn(p, action)
		if p.repeats && isRemembered(action) && d.Decision != policy.Refuse {
			d.Decision, d.Reason = policy.Ask, repeatReason
		}
		switch {
		case d.Decision == policy.Allow:
		case d.Decision == policy.Refuse && (d.Names == "" || len(p.meant) == 0):
			return nil, &Refusal{d.Reason}
		case t.wasRefused(p.turn, d.Action):
			return nil, &Refusal{"the person has just refused the same"}
		default:
			doubts = append(doubts, d)
		}
	}
	return doubts, nil
}

// meant gives the sites to confirm together, if the prompt's words may mean the one that a plea is for.
func (t *Task) meant(ctx context.Context, p *plea) policy.Sites {
	wanted := t.verdictOn(p, p.actions[0]).Names
	t.mu.Lock()
	mentioned := p.turn.words.Mention(wanted) && !p.turn.declined.Has(wanted)
	t.mu.Unlock()
	if !mentioned || p.sends() {
		return nil
	}
	used := p.turn.sitesWithCookies(p.gate)
	if p.turn.Used != nil {
		used = append(used, p.turn.Used(ctx)...)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.DeleteFunc(p.turn.words.Meant(wanted, used), func(site policy.Site) bool {
		return site != wanted && (t.facts.Named.Has(site) || p.turn.declined.Has(site))
	})
}

// allowed keeps the facts that later decisions rest on.
func (t *Task) allowed(p *plea) {
	for _, action := range p.actions {
		switch o, err := action.Origin(); {
		case err != nil:
		case action.Class == policy.Visit:
			p.turn.visit(p.gate, o)
		case action.Class == policy.Read:
			t.noteRead(p.gate, o, action.SignedIn)
		}
	}
}
