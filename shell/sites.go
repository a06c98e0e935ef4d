package shell

import (
	"context"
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
		{Name: "site.forget", Help: "Remove those, and its history and permissions", action: inLibrary(onSite((*spaces.Space).ForgetSite))},
		{Name: "site.permit", Help: "Set one of its permissions", WindowOnly: true, action: inSpace(permitSite)},
	}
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
