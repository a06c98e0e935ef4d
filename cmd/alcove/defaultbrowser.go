package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"alcove/shell/launcher"
)

func (c *cli) defaultBrowserCommand() *cobra.Command {
	var set bool
	command := leaf("default-browser", "Say which browser opens links, or make that Alcove", 0, func(ctx context.Context, _ []string) error {
		if set {
			if err := launcher.MakeDefault(ctx); err != nil {
				return err
			}
		}
		now, err := launcher.DefaultBrowser(ctx)
		if err != nil {
			return err
		}
		return c.show(now, func() { fmt.Println(plain(now.Describe())) })
	})
	command.Flags().BoolVar(&set, "set", false, "have links and HTML files open in Alcove")
	return command
}
