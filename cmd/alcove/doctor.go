package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"alcove/agent/harness"
	"alcove/problem"
	"alcove/shell"
	"alcove/shell/doctor"
)

func (c *cli) doctorCommand() *cobra.Command {
	return leaf("doctor", "Start Chromium and Codex to try them, and say how to mend what fails", 0, func(ctx context.Context, _ []string) error {
		installer, err := harness.NewInstaller()
		if err != nil {
			return err
		}
		patient := doctor.Patient{Home: c.home, Version: version, Installer: installer, Refusal: shell.RefuseNewerHome(ctx, c.home)}
		results := doctor.Examine(ctx, patient)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := c.show(results, func() { printResults(results) }); err != nil {
			return err
		}
		if failed := slices.DeleteFunc(slices.Clone(results), func(r doctor.Result) bool { return r.OK }); len(failed) > 0 {
			return problem.New("%d of %d checks failed", len(failed), len(results))
		}
		return nil
	})
}

func printResults(results []doctor.Result) {
	for _, r := range results {
		if r.OK {
			fmt.Printf("ok    %-10s %s\n", r.Name, plain(r.Detail))
		} else {
			fmt.Printf("FAIL  %-10s %s\n%17sfix: %s\n", r.Name, plain(r.Detail), "", plain(r.Fix))
		}
	}
}
