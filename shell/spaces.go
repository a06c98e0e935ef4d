package shell

import (
	"cmp"
	"context"
	"slices"

	"alcove/agent/policy"
	"alcove/shell/api"
	"alcove/spaces"
)

var privateSpace = spaces.Options{Name: "Private", Numbered: true, Private: true}

func (a *App) spaceView(s *spaces.Space) api.Space {
	i := s.Info()
	return api.Space{
		ID: i.ID, Name: i.Name, Color: i.Color, Private: i.Private, Grant: i.Grant,
		Active: s == a.activeSpace(), Working: a.agent.Running(s) > 0,
	}
}

func (a *App) activeSpace() *spaces.Space {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.active
}

func (a *App) space(ref api.SpaceRef) (*spaces.Space, error) {
	if ref.Space == "" {
		return a.activeSpace(), nil
	}
	return a.spaces.Find(ref.Space)
}

func (a *App) spacesOrAll(ref api.SpaceRef) ([]*spaces.Space, error) {
	if ref.Space == "" {
		return a.spaces.List(), nil
	}
	s, err := a.spaces.Find(ref.Space)
	if err != nil {
		return nil, err
	}
	return []*spaces.Space{s}, nil
}

func (a *App) activate(s *spaces.Space) {
	info := s.Info()
	a.rearrange(func(r *arrangement) {
		if a.active = s; !info.Private {
			r.Space = info.ID
		}
	})
}

// lastingSpace is the lasting Space that was active last, or else the first, leaving out except.
func (a *App) lastingSpace(except *spaces.Space) *spaces.Space {
	a.mu.Lock()
	last := a.arrangement.Space
	a.mu.Unlock()
	lasting := slices.DeleteFunc(a.spaces.List(), func(s *spaces.Space) bool { return s == except || s.Info().Private })
	return lasting[max(0, slices.IndexFunc(lasting, func(s *spaces.Space) bool { return s.Info().ID == last }))]
}

func (a *App) listSpaces(context.Context, api.None) ([]api.Space, error) {
	views := []api.Space{}
	for _, s := range a.spaces.List() {
		views = append(views, a.spaceView(s))
	}
	return views, nil
}

// onSpace runs change on the Space that ref names, and describes it afterwards.
func (a *App) onSpace(ref api.SpaceRef, change func(*spaces.Space) error) (api.Space, error) {
	s, err := a.space(ref)
	if err != nil {
		return api.Space{}, err
	}
	err = change(s)
	return a.spaceView(s), err
}

func (a *App) activateSpace(_ context.Context, ref api.SpaceRef) (api.Space, error) {
	return a.onSpace(ref, func(s *spaces.Space) error { a.activate(s); return nil })
}

func stepsSpace(step int) action {
	return simply(func(a *App) {
		if all := a.spaces.List(); len(all) > 0 {
			a.activate(around(all, slices.Index(all, a.activeSpace())+step))
		}
	})
}

func (a *App) nthSpace(_ context.Context, p api.Position) error {
	if s, ok := nth(a.spaces.List(), p); ok {
		a.activate(s)
	}
	return nil
}

func (a *App) newSpace(ctx context.Context, n api.NewSpace) (api.Space, error) {
	s, err := a.spaces.Create(ctx, spaces.Options{Name: n.Name, Color: n.Color, Private: n.Private})
	if err != nil {
		return api.Space{}, err
	}
	if n.Activate {
		a.activate(s)
	}
	return a.spaceView(s), nil
}

func (a *App) newPrivateSpace(ctx context.Context, _ api.None) error {
	s, err := a.spaces.Create(ctx, privateSpace)
	if err != nil {
		return err
	}
	a.activate(s)
	a.withWindow(func(c *chrome) { c.cue(api.NewTabDock) })
	return nil
}

func (a *App) editSpace(ctx context.Context, edit api.EditSpace) (api.Space, error) {
	return a.onSpace(edit.SpaceRef, func(s *spaces.Space) error {
		return a.spaces.Edit(ctx, s, func(info *spaces.Info) {
			info.Name, info.Color = *cmp.Or(edit.Name, &info.Name), *cmp.Or(edit.Color, &info.Color)
		})
	})
}

func (a *App) deleteSpace(ctx context.Context, ref api.SpaceRef) (api.Space, error) {
	return a.onSpace(ref, func(s *spaces.Space) error { return a.removeSpace(ctx, s) })
}

func (a *App) removeSpace(ctx context.Context, s *spaces.Space) error {
	a.removing.Lock()
	defer a.removing.Unlock()
	if err := a.spaces.Deletable(s); err != nil {
		return err
	}
	if a.activeSpace() == s {
		a.activate(a.lastingSpace(s))
	}
	a.agent.Forget(s)
	a.change(func() { delete(a.openThreads, s) })
	return a.spaces.Delete(ctx, s)
}

func (a *App) grantSpace(ctx context.Context, grant api.Grant) (api.Space, error) {
	mode, err := policy.ParseMode(cmp.Or(grant.Mode, string(policy.Guided)))
	if err != nil {
		return api.Space{}, err
	}
	return a.onSpace(grant.SpaceRef, func(s *spaces.Space) error { return a.setGrant(ctx, s, mode) })
}

func (a *App) revokeSpace(ctx context.Context, ref api.SpaceRef) (api.Space, error) {
	return a.onSpace(ref, func(s *spaces.Space) error { return a.setGrant(ctx, s, "") })
}

func (a *App) setGrant(ctx context.Context, s *spaces.Space, mode policy.Mode) error {
	return a.spaces.Edit(ctx, s, func(info *spaces.Info) { info.Grant = string(mode) })
}
