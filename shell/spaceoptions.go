package shell

import (
	"cmp"
	"context"

	"alcove/shell/api"
	"alcove/spaces"
	"alcove/tilde"
)

func optionsOf(s *spaces.Space) api.SpaceOptions {
	routes := s.Routing()
	return api.SpaceOptions{Rules: append([]string{}, routes.Rules...), Proxy: routes.Proxy, Downloads: s.DownloadFolder(), ClosedToAgents: s.Info().ClosedToAgents}
}

func (a *App) spaceOptions(_ context.Context, ref api.SpaceRef) (api.SpaceOptions, error) {
	space, err := a.space(ref)
	if err != nil {
		return api.SpaceOptions{}, err
	}
	return optionsOf(space), nil
}

func (a *App) configureSpace(ctx context.Context, c api.ConfigureSpace) (api.SpaceOptions, error) {
	space, err := a.space(c.SpaceRef)
	if err != nil {
		return api.SpaceOptions{}, err
	}
	if c.Downloads != nil {
		*c.Downloads = tilde.Expand(*c.Downloads)
	}
	if c.ClosedToAgents != nil {
		if err := a.setClosedToAgents(ctx, space, *c.ClosedToAgents); err != nil {
			return api.SpaceOptions{}, err
		}
	}
	if restarts(space, c) {
		if _, err := a.idleSpace(c.SpaceRef); err != nil {
			return api.SpaceOptions{}, err
		}
	}
	routes := space.Routing()
	routes.Rules, routes.Proxy = *cmp.Or(c.Rules, &routes.Rules), *cmp.Or(c.Proxy, &routes.Proxy)
	err = space.Configure(ctx, routes, c.Downloads)
	return optionsOf(space), err
}

// restarts says whether a change needs the Space's Chromium to start again.
func restarts(space *spaces.Space, c api.ConfigureSpace) bool {
	return c.Proxy != nil && *c.Proxy != space.Routing().Proxy || c.Downloads != nil && tilde.Expand(*c.Downloads) != space.DownloadFolder()
}
