package shell

import (
	"cmp"
	"context"
	"slices"

	"alcove/agent/goals"
	"alcove/shell/api"
	"alcove/spaces"
)

var privateSpace = spaces.Options{Name: "Private", Numbered: true, Private: true}

func (a *App) spaceView(s *spaces.Space) api.Space {
	i := s.Info()
	return api.Space{
		ID: i.ID, Name: i.Name, Color: i.Color, Private: i.Private, Grant: i.Grant, ClosedToAgents: i.ClosedToAgents,
		Active: s == a.activeSpace(), Working: a.agent.Running(s) > 0, GoalWaits: a.agent.Goals().Has(s, goals.Waiting),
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
		if !slices.Contains(a.spaces.List(), s) {
			return // it has just been deleted
		}
		if a.active = s; !info.Private {
			r.Space = info.ID
		}
	})
}

// lastingSpace is the lasting Space that was active last, or else the first.
func (a *App) lastingSpace() *spaces.Space {
	a.mu.Lock()
	last := a.arrangement.Space
	a.mu.Unlock()
	lasting := slices.DeleteFunc(a.spaces.List(), func(s *spaces.Space) bool { return s.Info().Private })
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
		return a.keepLinksIn(s, func() error {
			return a.spaces.Edit(ctx, s, func(info *spaces.Info) {
				info.Name, info.Color = *cmp.Or(edit.Name, &info.Name), *cmp.Or(edit.Color, &info.Color)
			})
		})
	})
}

func (a *App) deleteSpace(_ context.Context, ref api.SpaceRef) (api.Space, error) {
	return a.onSpace(ref, a.removeSpace)
}

func (a *App) removeSpace(s *spaces.Space) error {
	return a.spaces.Delete(s, func() {
		if a.activeSpace() == s {
			a.activate(a.lastingSpace())
		}
		a.agent.Forget(s)
		a.change(func() {
			delete(a.openThreads, s)
			delete(a.draftScopes, s)
			delete(a.dockModes, s)
			delete(a.offers, s)
		})
	})
}
