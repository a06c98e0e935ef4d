package shell

import (
	"context"
	"errors"
	"slices"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/origin"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/vault"
)

// savedLogin is one that `task --login` could mean.
type savedLogin struct {
	tools.Granted
	space spaces.Info
}

// grantLogins has the person grant a task one login for each origin: of its Space if that is a lasting one, or else of any.
func (a *App) grantLogins(ctx context.Context, addresses []string, of *spaces.Space, by caller) (granted []tools.Granted, err error) {
	for _, address := range addresses {
		at, err := api.ParseLogin(address)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(granted, func(g tools.Granted) bool { return g.Origin == at.String() }) {
			continue
		}
		found, err := a.grantableAt(ctx, at, of)
		if err != nil {
			return nil, err
		}
		chosen, err := a.chooseLogin(ctx, found, by)
		if err != nil {
			return nil, err
		}
		granted = append(granted, chosen)
	}
	return granted, nil
}

func (a *App) grantableAt(ctx context.Context, at origin.Origin, of *spaces.Space) (found []savedLogin, err error) {
	for _, space := range a.spaces.List() {
		info := space.Info()
		if info.Private || agent.CheckOpen(space) != nil || of != nil && !of.Info().Private && of != space {
			continue
		}
		exact, _, err := a.vault.For(ctx, info.ID, at)
		if err != nil && !errors.Is(err, vault.ErrNoVault) {
			return nil, err
		}
		for _, login := range exact {
			found = append(found, savedLogin{tools.Granted{Space: info.ID, ID: login.ID, Origin: login.Origin, Username: login.Username}, info})
		}
	}
	if len(found) == 0 {
		return nil, problem.New("no login that a task may use is saved for %s", at).WithHint("`alcove vault list` shows each one's exact origin")
	}
	return found, nil
}

func (a *App) chooseLogin(ctx context.Context, found []savedLogin, by caller) (tools.Granted, error) {
	first := found[0]
	if len(found) == 1 && first.space.Grant == string(policy.Full) { // a task could fill it there unasked
		return first.Granted, nil
	}
	card := api.Approval{
		Space: first.space.Name, Title: "Let a task from another program sign in to " + first.Origin + "?", Yes: "Allow in this task", Single: true,
		Target: first.Origin, Details: []string{},
		Note: "A program on this computer has run `alcove task --login`. The agent can then act as you there. It never sees the password.",
	}
	for _, login := range found {
		if card.Parts = append(card.Parts, api.ApprovalPart{Target: login.Username, Details: []string{"Saved in " + login.space.Name}}); login.space.ID != first.space.ID {
			card.Space = ""
		}
	}
	if answer := a.askForGrant(ctx, card, by); answer.Allow {
		for i, login := range found {
			if !slices.Contains(answer.Skipped, i) {
				return login.Granted, nil
			}
		}
	}
	return tools.Granted{}, problem.New("the task has no grant to use the login for %s", first.Origin).
		WithHint("answer Alcove's question next time; with no display, a Space's only login for an origin is covered by: alcove space grant %q --mode full", first.space.Name)
}
