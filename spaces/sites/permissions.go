package sites

import (
	"context"
	"slices"

	"github.com/go-rod/rod/lib/proto"

	"alcove/origin"
	"alcove/problem"
)

// Permission is something that a site must ask for.
type Permission struct {
	Name    string `json:"name"`    // camera, microphone, location, notifications, pop-ups or automatic-downloads
	Setting string `json:"setting"` // ask, allow or block; pop-ups are never asked about
}

// kind has a permission's name in Alcove, in Chromium's settings and, if it has one there, on the web.
type kind struct{ name, inSettings, onWeb string }

var kinds = []kind{
	{"camera", "media-stream-camera", "camera"},
	{"microphone", "media-stream-mic", "microphone"},
	{"location", "location", "geolocation"},
	{"notifications", "notifications", "notifications"},
	{"pop-ups", "popups", ""},
	{"automatic-downloads", "multiple-automatic-downloads", ""},
}

var settings = map[string]string{"ask": "default", "allow": "allow", "block": "block"}

func (p Permission) kind() int {
	return slices.IndexFunc(kinds, func(k kind) bool { return k.name == p.Name })
}

// Check refuses a name or a setting that there is not.
func (p Permission) Check() error {
	switch {
	case p.kind() < 0:
		return problem.Bad("there is no permission %q", p.Name).WithHint("name camera, microphone, location, notifications, pop-ups or automatic-downloads")
	case settings[p.Setting] == "":
		return problem.Bad("%q is not ask, allow or block", p.Setting)
	}
	return nil
}

func (d *Desk) permissions(ctx context.Context, o origin.Origin) (all []Permission, err error) {
	var types, found []string
	for _, k := range kinds {
		types = append(types, k.inSettings)
	}
	err = d.page.Invoke(ctx, 0, "sites.permissions", &found, o.String(), types)
	for i, setting := range found[:min(len(found), len(kinds))] {
		all = append(all, Permission{kinds[i].name, setting})
	}
	return all, err
}

// Permit answers for the person, as Chromium's own prompt would have.
func (d *Desk) Permit(ctx context.Context, o origin.Origin, p Permission) error {
	if err := p.Check(); err != nil {
		return err
	}
	if d.private != "" {
		return problem.New("in a Private Space, a permission is given only when its site asks")
	}
	return d.page.Invoke(ctx, 0, "sites.setPermission", nil, o.String(), kinds[p.kind()].inSettings, settings[p.Setting])
}

// resetPermissions cannot reach what a Private Space has granted, so there it overrules that.
func (d *Desk) resetPermissions(ctx context.Context, o origin.Origin) error {
	if d.private == "" {
		return d.page.Invoke(ctx, 0, "sites.setPermission", nil, o.String(), "", "default")
	}
	for _, k := range kinds {
		if k.onWeb == "" {
			continue
		}
		err := proto.BrowserSetPermission{
			Permission: &proto.BrowserPermissionDescriptor{Name: k.onWeb}, Setting: proto.BrowserPermissionSettingDenied,
			Origin: o.String(), BrowserContextID: d.private,
		}.Call(d.root.With(ctx))
		if err != nil {
			return err
		}
	}
	return nil
}
