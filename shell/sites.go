package shell

import (
	"context"
	"errors"
	"strings"

	"alcove/origin"
	"alcove/problem"
	"alcove/shell/address"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/spaces/sites"
)

func siteCommands() table {
	return table{
		{Name: "site.drawer", Help: "Show this site's cookies and permissions", Listed: true, Keys: keys{"Ctrl+Alt+I"}, action: cues(api.SiteDrawer)},
		{Name: "site.show", Help: "Give a site's connection, cookies, storage and permissions", action: inSpace(onSite((*spaces.Space).Site))},
		{Name: "site.clear", Help: "Remove its cookies and storage", action: inSpace(onSite((*spaces.Space).ClearSite))},
		{Name: "site.forget", Help: "Remove those, and its history, permissions and archived pages", action: does((*App).forgetSite)},
		{Name: "site.permit", Help: "Set one of its permissions", WindowOnly: true, action: inSpace(permitSite)},
	}
}

func (a *App) forgetSite(ctx context.Context, ref api.SiteRef) (sites.Site, error) {
	defer a.changed()
	defer a.libraryEdits.Add(1)
	space, err := a.space(ref.SpaceRef)
	if err != nil {
		return sites.Site{}, err
	}
	return onSite(func(s *spaces.Space, ctx context.Context, o origin.Origin) (sites.Site, error) {
		site, err := s.ForgetSite(ctx, o)
		return site, errors.Join(err, a.agent.ForgetSite(ctx, s, o))
	})(ctx, space, ref)
}

func onSite(method func(*spaces.Space, context.Context, origin.Origin) (sites.Site, error)) func(context.Context, *spaces.Space, api.SiteRef) (sites.Site, error) {
	return func(ctx context.Context, s *spaces.Space, ref api.SiteRef) (sites.Site, error) {
		o, err := originOf(ref.Origin)
		if err != nil {
			return sites.Site{}, err
		}
		return method(s, ctx, o)
	}
}

func permitSite(ctx context.Context, s *spaces.Space, p api.Permit) (sites.Site, error) {
	o, err := originOf(p.Origin)
	if err != nil {
		return sites.Site{}, err
	}
	return s.PermitSite(ctx, o, p.Permission)
}

// originOf reads text as the command dock would.
func originOf(text string) (origin.Origin, error) {
	url, err := address.Parse(text)
	if err != nil {
		return origin.Origin{}, err
	}
	if !strings.HasPrefix(url, "http") {
		return origin.Origin{}, problem.Bad("only an http or https address has a site")
	}
	return origin.Parse(url)
}
