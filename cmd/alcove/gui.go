package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"alcove/problem"
	"alcove/shell"
	"alcove/shell/api"
)

func (c *cli) guiCommand() *cobra.Command {
	return leaf("gui", "Set up harnesses on a page in Alcove's window", 0, func(ctx context.Context, _ []string) error {
		open := api.OpenSetup{Screen: callersScreen()}
		if !shell.HasScreen() {
			return problem.New("DISPLAY is not set, so there can be no window").WithHint("run `alcove tui`, which is the same in a terminal")
		}
		open.Project, _ = os.Getwd() // the page asks for one if there is none
		if err := c.call(ctx, "harness.open", open, nil); err != nil {
			return err
		}
		return c.show(api.ProjectRef{Project: open.Project}, func() {})
	})
}
