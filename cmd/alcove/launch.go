package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"alcove/problem"
	"alcove/shell"
	"alcove/shell/address"
	"alcove/shell/api"
	"alcove/shell/control"
	"alcove/spaces/chromium"
)

func (c *cli) launchCommand() *cobra.Command {
	screen := callersScreen()
	launch := api.Launch{Display: screen.Display, XAuthority: screen.XAuthority}
	root := &cobra.Command{
		Use:   "alcove [URL|FILE...]",
		Short: "A browser that keeps your identities apart, with an agent that works in them",
		Long: "Alcove is a browser that keeps your identities apart in Spaces.\n\n" +
			"With no command it runs in the foreground, or hands its addresses to the instance that is running.",
		Args:                       cobra.ArbitraryArgs,
		SuggestionsMinimumDistance: 2,
		RunE: func(command *cobra.Command, args []string) error {
			for _, arg := range args {
				url, err := addressOrFile(arg)
				if similar := command.SuggestionsFor(arg); err != nil && len(similar) > 0 {
					return problem.From(err).WithHint("did you mean `alcove %s`?", similar[0])
				} else if err != nil {
					return err
				}
				launch.URLs = append(launch.URLs, url)
			}
			return c.launch(command.Context(), launch)
		},
	}
	spaceFlag(root, &launch.Space, "open in this Space (default: the active one)")
	root.Flags().BoolVar(&launch.Private, "private", false, "open in a new Private Space")
	root.Flags().BoolVar(&launch.Headless, "headless", false, "show no window")
	root.MarkFlagsMutuallyExclusive("space", "private")
	return root
}

func callersScreen() api.Screen {
	return api.Screen{Display: os.Getenv("DISPLAY"), XAuthority: os.Getenv("XAUTHORITY")}
}

// addressOrFile prefers a file that exists, as a name like notes.md is also a host's.
func addressOrFile(arg string) (string, error) {
	if _, err := os.Stat(arg); err == nil {
		path, err := filepath.Abs(arg)
		return (&url.URL{Scheme: "file", Path: path}).String(), err
	}
	if strings.HasPrefix(arg, "/") || strings.HasPrefix(arg, "./") || strings.HasPrefix(arg, "../") {
		return "", problem.Bad("there is no file %s", arg)
	}
	return address.Parse(arg)
}

func (c *cli) launch(ctx context.Context, launch api.Launch) error {
	return c.untilSettled(ctx, func() error {
		client, err := control.Dial(c.home.Socket())
		if err != nil {
			return c.runInForeground(ctx, launch)
		}
		defer client.Close()
		var tabs []api.Tab
		if err := client.Call(ctx, "app.launch", launch, &tabs); err != nil {
			return err
		}
		return c.show(tabs, func() {})
	})
}

func (c *cli) runInForeground(ctx context.Context, launch api.Launch) error {
	if _, err := chromium.Find(chromium.Program{}); err != nil {
		return err
	}
	headless := launch.Headless || launch.Display == ""
	app, err := shell.Start(ctx, shell.Config{Home: c.home, Version: version, Headless: headless, Log: os.Stderr})
	if err != nil {
		return err
	}
	defer app.Wait()
	if headless && !launch.Headless {
		fmt.Fprintln(os.Stderr, "alcove: DISPLAY is not set, so there is no window; commands such as `alcove tab open` work")
	}
	tabs, err := app.Launch(ctx, launch)
	if err != nil {
		if app.Quitting() {
			return nil
		}
		app.Quit()
		return err
	}
	return c.show(tabs, func() {})
}
