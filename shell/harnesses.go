package shell

import (
	"cmp"
	"context"
	"slices"

	"alcove/agent/harness"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/tilde"
)

func harnessCommands() table {
	return table{
		{Name: "harness.page", Help: "Set Alcove up in Claude Code, Codex or another agent…", Listed: true, WindowOnly: true, action: cues(api.HarnessPage)},
		{Name: "harness.open", Help: "Open the window on the page that sets up other agents", action: acts((*App).openSetup)},
		{Name: "harness.list", Help: "List the harnesses, and what each has of Alcove", WindowOnly: true, action: does((*App).listHarnesses)},
		{Name: "harness.plan", Help: "Say what an install or an uninstall would change", WindowOnly: true, action: does((*App).planHarness)},
		{Name: "harness.apply", Help: "Apply the plan that the person has read", WindowOnly: true, action: acts((*App).applyHarness)},
	}
}

func (a *App) openSetup(ctx context.Context, open api.OpenSetup) error {
	a.change(func() { a.setupProject = open.Project })
	if _, err := a.Launch(ctx, api.Launch{Display: open.Display, XAuthority: open.XAuthority}); err != nil {
		return err
	}
	if !a.withWindow(func(c *chrome) { c.cue(api.HarnessPage) }) {
		return problem.New("there is no display for Alcove's window").WithHint("run `alcove tui`, which is the same in a terminal")
	}
	return nil
}

func (a *App) installer(ref api.ProjectRef) (harness.Installer, error) {
	installer, err := harness.NewInstaller()
	a.mu.Lock()
	defer a.mu.Unlock()
	installer.Project = tilde.Expand(cmp.Or(ref.Project, a.setupProject))
	return installer, err
}

func (a *App) listHarnesses(_ context.Context, ref api.ProjectRef) (list api.Harnesses, err error) {
	installer, err := a.installer(ref)
	if err != nil {
		return list, err
	}
	list.Project = installer.Project
	for _, c := range harness.Capabilities() {
		list.Capabilities = append(list.Capabilities, api.HarnessCapability{Name: string(c), About: c.About(), Usual: slices.Contains(harness.UsualCapabilities(), c)})
	}
	for i, found := range installer.Scan() {
		row := harness.Table()[i]
		view := api.Harness{
			Name: row.Name, Title: row.Title, Found: found.Found, Asks: row.Asks(),
			Scopes: harness.Words(row.Scopes()), Capabilities: harness.Words(row.Capabilities()), Installs: []api.HarnessInstall{},
		}
		for _, in := range found.Installs {
			view.Installs = append(view.Installs, api.HarnessInstall{
				Scope: string(in.Scope), Capabilities: harness.Words(in.Capabilities), AutoApprove: in.AutoApprove, Problem: in.Problem,
			})
		}
		list.Harnesses = append(list.Harnesses, view)
	}
	return list, nil
}

func (a *App) planFor(wish api.HarnessWish) (*harness.Plan, error) {
	installer, err := a.installer(wish.ProjectRef)
	if err != nil {
		return nil, err
	}
	request := harness.Request{Harness: wish.Harness, Scope: harness.Scope(wish.Scope), AutoApprove: &wish.AutoApprove}
	if request.Capabilities, err = harness.ParseCapabilities(wish.Capabilities); err != nil {
		return nil, err
	}
	if len(request.Capabilities) == 0 {
		return installer.Uninstall(request)
	}
	return installer.Install(request)
}

func (a *App) planHarness(_ context.Context, wish api.HarnessWish) (api.HarnessPlan, error) {
	plan, err := a.planFor(wish)
	if err != nil {
		return api.HarnessPlan{}, err
	}
	view := api.HarnessPlan{Changes: []api.FileChange{}, Notes: plan.Notes, Digest: plan.Digest()}
	for _, c := range plan.Changes {
		view.Changes = append(view.Changes, api.FileChange{Action: c.Action, Path: c.Path, Target: c.Target, Steps: c.Steps})
	}
	return view, nil
}

func (a *App) applyHarness(_ context.Context, shown api.ShownPlan) error {
	plan, err := a.planFor(shown.HarnessWish)
	if err != nil {
		return err
	}
	if plan.Digest() != shown.Digest {
		return problem.New("the files have changed since this plan was made").WithHint("read the new plan, and apply that")
	}
	return plan.Apply()
}
