package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"alcove/agent/harness"
	"alcove/problem"
)

func (c *cli) installCommand() *cobra.Command {
	command := c.planCommand("install", "Give Claude Code, Pi, Codex or DeepSeek Harness a browser",
		"what it is to have, as a `list`; any other is taken out (default "+harness.Join(harness.UsualCapabilities())+")", harness.Installer.Install)
	command.Long = command.Short + ".\n\nIt prints a plan, and writes nothing without --apply. The capabilities:\n"
	for _, capability := range harness.Capabilities() {
		command.Long += fmt.Sprintf("\n  %-8s %s", capability, capability.About())
	}
	return command
}

func (c *cli) uninstallCommand() *cobra.Command {
	return c.planCommand("uninstall", "Take Alcove out of a harness, and put back what was there",
		"take out only this `list` (default: all)", harness.Installer.Uninstall)
}

func (c *cli) planCommand(name, short, capabilitiesUsage string, plan func(harness.Installer, harness.Request) (*harness.Plan, error)) *cobra.Command {
	var request harness.Request
	var apply bool
	command := leaf(name, short, 0, func(context.Context, []string) error {
		installer, err := harness.NewInstaller()
		if err != nil {
			return err
		}
		planned, err := plan(installer, request)
		if err == nil && apply {
			err = planned.Apply()
		}
		if err != nil {
			return err
		}
		return c.show(planned, func() { printPlan(planned, "Run this again with --apply.") })
	})
	targetFlags(command, &request)
	command.Flags().Func("capabilities", capabilitiesUsage, func(list string) (err error) {
		request.Capabilities, err = harness.ParseCapabilities(append(harness.Words(request.Capabilities), strings.Split(list, ",")...))
		return withHint(err)
	})
	command.Flags().BoolVar(&apply, "apply", false, "make the changes, and do not only print them")
	_ = command.MarkFlagRequired("harness")
	return command
}

func targetFlags(command *cobra.Command, request *harness.Request) {
	command.Flags().Func("harness", "its `name`: "+strings.Join(harness.Names(), ", "), func(name string) error {
		request.Harness = name
		_, err := harness.Find(name)
		return withHint(err)
	})
	command.Flags().Func("scope", "`user` for every folder, or project for this one", func(name string) error {
		if request.Scope = harness.Scope(name); request.Scope != harness.User && request.Scope != harness.Project {
			return problem.Bad("choose %s or %s", harness.User, harness.Project)
		}
		return nil
	})
}

// withHint is for a flag's error, whose own hint gives way to that of the command's help.
func withHint(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; %s", err, problem.From(err).Hint)
}

func printPlan(plan *harness.Plan, howToApply string) {
	if plan.Applied || len(plan.Changes) == 0 {
		howToApply = ""
	}
	fmt.Println(plain(plan.String()) + strings.TrimSpace(outcomeOf(plan)+" "+howToApply))
}

func outcomeOf(plan *harness.Plan) string {
	switch {
	case len(plan.Changes) == 0:
		return "Nothing to change."
	case plan.Applied:
		return "Done. It holds from the harness's next start."
	}
	return "Nothing has been written."
}
