package shell

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"

	"alcove/agent"
	"alcove/plural"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
)

// idleSpace is a Space whose browser may be stopped, which a task at work in it would not survive.
func (a *App) idleSpace(ref api.SpaceRef) (*spaces.Space, error) {
	space, err := a.space(ref)
	if err == nil && a.spaceView(space).Working {
		return nil, problem.New("an agent is working in %q", space.Info().Name).WithHint("stop it, or wait until it has finished")
	}
	return space, err
}

func (a *App) exportSpace(ctx context.Context, file api.SpaceFile) (api.SpaceFile, error) {
	space, err := a.idleSpace(file.SpaceRef)
	if err != nil {
		return file, err
	}
	file.Space, file.Path = space.Info().Name, exportPath(space, file.Path, "space", ".alcove")
	if err = writeExport(file.Path, problem.BadArgument, func(to io.Writer) error { return space.Export(ctx, to) }); err == nil && fromWindow(ctx) {
		a.report(problem.New("%s is exported to %s", file.Space, file.Path).WithHint("whoever has that file is signed in as you; saved passwords are not in it"))
	}
	return file, err
}

func (a *App) importSpace(ctx context.Context, file api.SpaceFile) (api.Space, error) {
	space, err := a.spaces.Import(ctx, file.Path, agent.Naturalise)
	if err != nil {
		return api.Space{}, fmt.Errorf("cannot import %s: %w", filepath.Base(file.Path), err)
	}
	a.openGoals(space)
	if routes := space.Routing(); routes.Proxy != "" || len(routes.Rules) > 0 {
		a.report(problem.New("%s came with %s, and uses %s", space.Info().Name, plural.Of(len(routes.Rules), "rule"), cmp.Or(routes.Proxy, "no proxy of its own")).
			WithHint("check them among the Space's options"))
	}
	if fromWindow(ctx) {
		a.activate(space)
	}
	return a.spaceView(space), nil
}

func (a *App) openPlain(ctx context.Context, ref api.SpaceRef) (api.Space, error) {
	space, err := a.idleSpace(ref)
	if err != nil {
		return api.Space{}, err
	}
	if a.currentDesktop() == nil {
		return api.Space{}, problem.New("Alcove has no display to open it on").WithHint("run `alcove` on your desktop first")
	}
	return a.spaceView(space), space.OpenPlain(ctx)
}
