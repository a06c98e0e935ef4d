package agent

import (
	"context"
	"errors"
	"slices"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/origin"
)

// usedHosts bounds the look at the history, for the sites that a prompt's words may mean.
const usedHosts = 2000

var reachNotes = map[policy.Reach]string{
	policy.ThisAddress: "and that address again in this task",
	policy.ThisSite:    "and that site again in this task",
}

func (w *worker) hooks() gate.Hooks {
	on := w.onShift()
	return gate.Hooks{Approved: on.approved, Sending: on.sending, Ask: w.ask, OwnOrigin: w.service.config.OwnOrigin, Used: w.usedSites}
}

// ask puts the gate's question to the person, and records the answer.
func (w *worker) ask(ctx context.Context, q gate.Question) bool {
	config, on, space := w.service.config, w.onShift(), w.home
	if elsewhere, _, err := w.service.findTab(w.tabInUse()); err == nil {
		space = elsewhere
	}
	yes := w.consult(ctx, "it needs your approval", Question{
		Space: space.Info().Name, Title: q.Title, Target: q.Target, Details: q.Details,
		Cause: q.Cause, Parts: q.Parts, Lasts: q.Lasts, Names: q.Names, Program: q.Program, Consent: q.Consent,
	}) && ctx.Err() == nil
	if errors.Is(context.Cause(ctx), gate.ErrMoot) {
		return false
	}
	if !yes && config.absent() {
		w.unasked.Store(true)
	}
	parts := q.Parts
	if parts == nil {
		parts = []gate.Part{{Target: q.Target}}
	}
	for i, part := range parts {
		notice := transcript.Item{Kind: transcript.Notice, Text: "Not approved: " + part.Target, Outcome: transcript.Refused}
		if yes && !slices.Contains(q.Consent.Skipped, i) {
			notice.Text, notice.Outcome, notice.Detail = "Approved: "+part.Target, transcript.Succeeded, reachNotes[q.Consent.Reach]
		}
		on.ledger.Add(ctx, notice)
	}
	config.Changed()
	return yes
}

func (w *worker) consult(ctx context.Context, need string, q Question) bool {
	on := w.onShift()
	q.Agent, q.Thread, q.Goal = w.id, on.thread, on.goal
	ask := func(ctx context.Context) bool { return w.service.config.Person.Approve(ctx, q) }
	if on.attend == nil {
		return ask(ctx)
	}
	return on.attend(ctx, need, ask)
}

// usedSites are those of the person's tabs and history.
func (w *worker) usedSites(ctx context.Context) (sites policy.Sites) {
	hosts, _ := w.home.History().Hosts(ctx, usedHosts) // without them, each site gets a question of its own
	for _, host := range hosts {
		if site, err := policy.ParseSite(host); err == nil {
			sites = append(sites, site)
		}
	}
	for _, tab := range w.home.Tabs() {
		if o, err := origin.Parse(tab.URL); err == nil && tab.Owner == "" {
			sites = append(sites, policy.SiteOf(o))
		}
	}
	return sites
}
