package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"charm.land/huh/v2"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"alcove/agent/harness"
	"alcove/problem"
	"alcove/shell/settings"
)

func (c *cli) tuiCommand() *cobra.Command {
	return leaf("tui", "Set up harnesses and defaults in a terminal form", 0, func(ctx context.Context, _ []string) error {
		if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd())) {
			return problem.New("`alcove tui` needs a terminal").WithHint("in a script, use `alcove install` and `alcove configure`")
		}
		err := c.runForms(ctx)
		if errors.Is(err, huh.ErrUserAborted) || ctx.Err() != nil {
			return problem.New("interrupted; nothing has been changed")
		}
		return err
	})
}

// fillIn draws on stderr, so that stdout has only the result.
func fillIn(ctx context.Context, fields ...huh.Field) error {
	return huh.NewForm(huh.NewGroup(fields...)).WithOutput(os.Stderr).RunWithContext(ctx)
}

func (c *cli) runForms(ctx context.Context) error {
	installer, err := harness.NewInstaller()
	if err != nil {
		return err
	}
	all := installer.Scan()
	var choices []huh.Option[int]
	for i, found := range all {
		label := found.Title
		if !found.Found {
			label += " (not found)"
		}
		for _, in := range found.Installs {
			label += fmt.Sprintf(" · %s: %s", in.Scope, harness.Join(in.Capabilities))
		}
		choices = append(choices, huh.NewOption(label, i))
	}
	var chosen int
	choices = append(choices, huh.NewOption("Alcove's defaults for agents", len(all)))
	if err := fillIn(ctx, huh.NewSelect[int]().Title("What do you want to set up?").Options(choices...).Value(&chosen)); err != nil {
		return err
	}
	if chosen == len(all) {
		return c.defaultsForm(ctx)
	}
	plan, err := harnessForm(ctx, installer, all[chosen])
	if err != nil {
		return err
	}
	return c.confirmPlan(ctx, plan)
}

func harnessForm(ctx context.Context, installer harness.Installer, found harness.Found) (*harness.Plan, error) {
	row, err := harness.Find(found.Name)
	if err != nil {
		return nil, err
	}
	request := harness.Request{Harness: row.Name, Scope: harness.User, AutoApprove: new(false)}
	if len(row.Scopes()) > 1 {
		scope := huh.NewSelect[harness.Scope]().Title("Where?").Value(&request.Scope).
			Options(huh.NewOption("In every folder", harness.User), huh.NewOption("Only in "+plain(installer.Project), harness.Project))
		if err := fillIn(ctx, scope); err != nil {
			return nil, err
		}
	}
	has := harness.UsualCapabilities()
	if i := slices.IndexFunc(found.Installs, func(in harness.Install) bool { return in.Scope == request.Scope }); i >= 0 {
		var uninstall bool
		action := huh.NewSelect[bool]().Title("It has Alcove already.").Value(&uninstall).Options(huh.NewOption("Change", false), huh.NewOption("Uninstall", true))
		if err := fillIn(ctx, action); err != nil {
			return nil, err
		} else if uninstall {
			return installer.Uninstall(request)
		}
		has, *request.AutoApprove = found.Installs[i].Capabilities, found.Installs[i].AutoApprove
	}
	var offered []huh.Option[harness.Capability]
	for _, capability := range row.Capabilities() {
		offered = append(offered, huh.NewOption(fmt.Sprintf("%s: %s", capability, capability.About()), capability).Selected(slices.Contains(has, capability)))
	}
	fields := []huh.Field{huh.NewMultiSelect[harness.Capability]().Title("Capabilities").Options(offered...).Height(len(offered) + 2).Value(&request.Capabilities).
		Validate(func(chosen []harness.Capability) error {
			if len(chosen) == 0 {
				return errors.New("choose at least one")
			}
			return nil
		})}
	if row.Asks() {
		fields = append(fields, huh.NewConfirm().Title("Run the browser's tools without asking?").Value(request.AutoApprove))
	}
	if err := fillIn(ctx, fields...); err != nil {
		return nil, err
	}
	return installer.Install(request)
}

func (c *cli) confirmPlan(ctx context.Context, plan *harness.Plan) error {
	fmt.Fprint(os.Stderr, plain(plan.String()))
	var apply bool
	if len(plan.Changes) > 0 {
		if err := fillIn(ctx, huh.NewConfirm().Title("Apply this plan?").Value(&apply)); err != nil {
			return err
		}
	}
	if apply {
		if err := plan.Apply(); err != nil {
			return err
		}
	}
	return c.show(plan, func() { fmt.Println(outcomeOf(plan)) })
}

func (c *cli) defaultsForm(ctx context.Context) error {
	before, err := c.configure(ctx, nil)
	if err != nil {
		return err
	}
	table := options()
	typed := make([]string, len(table))
	var fields []huh.Field
	for i, o := range table {
		if typed[i] = o.text(before); o.isSwitch() {
			fields = append(fields, huh.NewSelect[string]().Title(o.flag+": "+o.about).Options(huh.NewOptions("on", "off")...).Inline(true).Value(&typed[i]))
			continue
		}
		fields = append(fields, huh.NewInput().Title(o.flag+": "+o.about).Value(&typed[i]).Validate(func(text string) error {
			change, err := o.change(text)
			if err != nil {
				return err
			}
			return settings.Check(change)
		}))
	}
	if err := fillIn(ctx, fields...); err != nil {
		return err
	}
	var changes []settings.Change
	for i, o := range table {
		if change, err := o.change(typed[i]); err == nil && typed[i] != o.text(before) {
			changes = append(changes, change)
		}
	}
	now, err := c.configure(ctx, changes)
	if err != nil {
		return err
	}
	return c.show(now, func() { printDefaults(now) })
}
