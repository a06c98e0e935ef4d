package shell

import (
	"context"
	"strings"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
)

// claimant is the Space in which an address that was asked for in another is to open. Nothing leaves
// a Private Space by a rule.
func (a *App) claimant(from *spaces.Space, url string) *spaces.Space {
	if claimant := a.spaces.Claimant(url); claimant != nil && !from.Info().Private && claimant.Routing().Claim(url) > from.Routing().Claim(url) {
		return claimant
	}
	return from
}

// linkMoves says whether another Space claims a link. It stays if the person was already on that
// Space's site here, as they are after moving a tab.
func (a *App) linkMoves(space *spaces.Space, link spaces.Link) bool {
	claimant := a.claimant(space, link.To)
	return claimant != space && claimant != a.claimant(space, link.From)
}

// linkFollowed moves a page to the Space that claims it.
func (a *App) linkFollowed(ctx context.Context, space *spaces.Space, link spaces.Link) {
	claimant := a.claimant(space, link.To)
	tab, err := space.Tab(link.Tab)
	if err != nil || !a.linkMoves(space, link) {
		return
	}
	shown := tab.Active && a.activeSpace() == space
	if _, err := claimant.Open(ctx, spaces.Opening{URL: link.To, Background: !shown}); err != nil {
		a.report(unopened(claimant, err))
		return
	}
	if shown {
		a.activate(claimant)
	}
	_ = space.Withdraw(ctx, link) // if it fails, the page is merely open twice
}

func unopened(in *spaces.Space, why error) error {
	cause := problem.From(why)
	return problem.New("a link did not open in %q: %s", in.Info().Name, cause.Message).WithHint("%s", cause.Hint)
}

// homeOfLink is where a link from another program opens; nil if the person is to be asked.
func (a *App) homeOfLink(url string, canAsk bool) *spaces.Space {
	if claimant := a.spaces.Claimant(url); claimant != nil {
		return claimant
	}
	switch chosen := a.preferences().Links.OpenIn; {
	case strings.EqualFold(chosen, "ask") && canAsk:
		return nil
	case !strings.EqualFold(chosen, "ask") && !strings.EqualFold(chosen, "active"):
		space, err := a.spaces.Find(chosen)
		if err == nil {
			return space
		}
		a.report(problem.New("links are set to open in %q, and there is no such Space", chosen).WithHint("choose another in the settings"))
	}
	return a.activeSpace()
}

func (a *App) takeWaitingLinks() (urls []string) {
	a.change(func() { urls, a.waitingLinks = a.waitingLinks, nil })
	return urls
}

func (a *App) openWaitingLinks(ctx context.Context, ref api.SpaceRef) error {
	space, err := a.space(ref)
	if err != nil {
		return err
	}
	a.activate(space)
	urls := a.takeWaitingLinks()
	for i, url := range urls {
		if _, err := space.Open(ctx, spaces.Opening{URL: url, Background: i > 0}); err != nil {
			a.change(func() { a.waitingLinks = append(a.waitingLinks, urls[i:]...) })
			return err
		}
	}
	return nil
}
