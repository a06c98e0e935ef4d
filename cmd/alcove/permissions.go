package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"alcove/agent/harness"
	"alcove/problem"
)

func (c *cli) permissionsCommand() *cobra.Command {
	var only harness.Request
	var approve, ask, dryRun bool
	command := leaf("permissions", "Show or set whether harnesses ask before they use the browser", 0, func(context.Context, []string) error {
		installer, err := harness.NewInstaller()
		if err != nil {
			return err
		}
		installs := slices.DeleteFunc(installer.Installs(), func(in harness.Install) bool {
			return only.Harness != "" && in.Harness != only.Harness || only.Scope != "" && in.Scope != only.Scope ||
				!slices.Contains(in.Capabilities, harness.Browser)
		})
		if len(installs) == 0 && (approve || ask) {
			return problem.New("no such harness has Alcove's browser").WithHint("run `alcove install` first; `alcove status` shows what is installed")
		}
		if !approve && !ask {
			return c.show(installs, func() { printInstalls(installs) })
		}
		return c.setApproval(installer, installs, approve, dryRun)
	})
	command.Long = command.Short + ".\n\nIt acts on every harness that has Alcove's browser, unless --harness or --scope narrows that.\n" +
		"It never approves a shell command, such as `alcove space grant` or `alcove vault`, nor the desktop's tools."
	targetFlags(command, &only)
	command.Flags().BoolVar(&approve, "browser-auto-approve", false, "let the browser's tools run without the harness asking")
	command.Flags().BoolVar(&ask, "browser-ask", false, "take that back")
	command.Flags().BoolVar(&dryRun, "dry-run", false, "print the changes, and make none")
	command.MarkFlagsMutuallyExclusive("browser-auto-approve", "browser-ask")
	return command
}

// setApproval plans for all before it writes for any.
func (c *cli) setApproval(installer harness.Installer, installs []harness.Install, approve, dryRun bool) error {
	var plans []*harness.Plan
	for _, in := range installs {
		plan, err := installer.Approve(harness.Request{Harness: in.Harness, Scope: in.Scope}, approve)
		if err != nil {
			return err
		}
		plans = append(plans, plan)
	}
	for _, plan := range plans {
		if dryRun {
			break
		}
		if err := plan.Apply(); err != nil {
			return err
		}
	}
	return c.show(plans, func() {
		for _, plan := range plans {
			fmt.Printf("%s (%s):\n", plan.Harness, plan.Scope)
			printPlan(plan, "Run this again without --dry-run.")
		}
	})
}

func printInstalls(installs []harness.Install) {
	if len(installs) == 0 {
		fmt.Println("No harness has Alcove's browser, for you or for this folder")
	}
	printRows(installs, func(in harness.Install) []string {
		approval := "asks before the browser's tools"
		if row, _ := harness.Find(in.Harness); !row.Asks() {
			approval = "never asks"
		} else if in.AutoApprove {
			approval = "approves the browser's tools"
		}
		return []string{in.Harness, string(in.Scope), harness.Join(in.Capabilities), approval, in.Folder}
	})
	for _, in := range installs {
		if in.Problem != nil {
			fmt.Printf("note: %s (%s): %s\n", in.Harness, in.Scope, plain(withHint(in.Problem).Error()))
		}
	}
}
