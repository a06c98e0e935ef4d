package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"alcove/problem"
	"alcove/shell"
	"alcove/shell/address"
	"alcove/shell/api"
	"alcove/shell/control"
	"alcove/shell/home"
	"alcove/shell/notify"
	"alcove/spaces/chromium"
	"alcove/tilde"
)

func (c *cli) launchCommand() *cobra.Command {
	screen := callersScreen()
	launch := api.Launch{Display: screen.Display, XAuthority: screen.XAuthority}
	var newWindow bool
	root := &cobra.Command{
		Use:   "alcove [URL|FILE...]",
		Short: "A browser that keeps your identities apart, with an agent that works in them",
		Long: "Alcove is a browser that keeps your identities apart in Spaces.\n\n" +
			"With no command it runs in the foreground, or hands its addresses to the instance that is running.",
		Args:                       cobra.ArbitraryArgs,
		SuggestionsMinimumDistance: 2,
		RunE: func(command *cobra.Command, args []string) error {
			if newWindow && len(args) > 0 {
				return problem.Bad("--new-window takes no address").WithHint("leave it out to open the address in the front window")
			}
			for _, arg := range args {
				url, err := addressOrFile(arg)
				if similar := command.SuggestionsFor(arg); err != nil && len(similar) > 0 {
					return problem.From(err).WithHint("did you mean `alcove %s`?", similar[0])
				} else if err != nil {
					return err
				}
				launch.URLs = append(launch.URLs, url)
			}
			return c.launch(command.Context(), launch, newWindow)
		},
	}
	spaceFlag(root, &launch.Space, "open in this Space (default: the active one)")
	root.Flags().BoolVar(&launch.Private, "private", false, "open in a new Private Space")
	root.Flags().BoolVar(&launch.Headless, "headless", false, "show no window")
	root.Flags().BoolVar(&newWindow, "new-window", false, "open one more window, if one is open")
	root.MarkFlagsMutuallyExclusive("space", "private")
	for _, other := range []string{"space", "private", "headless"} {
		root.MarkFlagsMutuallyExclusive("new-window", other)
	}
	return root
}

func callersScreen() api.Screen {
	return api.Screen{Display: os.Getenv("DISPLAY"), XAuthority: os.Getenv("XAUTHORITY")}
}

// addressOrFile prefers a file that exists, as a name like notes.md is also a host's.
func addressOrFile(arg string) (string, error) {
	if _, err := os.Stat(arg); err == nil {
		path, err := filepath.Abs(arg)
		return tilde.FileURL(path).String(), err
	}
	if strings.HasPrefix(arg, "/") || strings.HasPrefix(arg, "./") || strings.HasPrefix(arg, "../") {
		return "", problem.Bad("there is no file %s", arg)
	}
	return address.Parse(arg)
}

func (c *cli) launch(ctx context.Context, launch api.Launch, newWindow bool) error {
	return c.untilSettled(ctx, func() error {
		client, err := control.Dial(c.home.Socket())
		if err != nil {
			err := c.runInForeground(ctx, launch)
			if err != nil && !errors.Is(err, home.ErrInUse) && shell.HasScreen() && !launch.Headless {
				tellDesktop(ctx, problem.From(err))
			}
			return err
		}
		defer client.Close()
		var status api.Status
		if newWindow && client.Call(ctx, "app.status", api.None{}, &status) == nil && status.Window {
			if err := client.Call(ctx, "window.new", api.None{}, nil); err != nil {
				return err
			}
			return c.show([]api.Tab{}, func() {})
		}
		var tabs []api.Tab
		if err := client.Call(ctx, "app.launch", launch, &tabs); err != nil {
			return err
		}
		return c.show(tabs, func() {})
	})
}

// tellDesktop is for a start from a menu or a link, where nobody reads stderr.
func tellDesktop(ctx context.Context, why *problem.Error) {
	if term.IsTerminal(int(os.Stderr.Fd())) || ctx.Err() != nil {
		return
	}
	sent, leave := context.WithCancel(ctx)
	leave() // nothing waits for a click
	_ = notify.Leave(sent, nil, "Alcove could not open its window", strings.TrimSpace(why.Message+"\n"+why.Hint), func() {})
}

func (c *cli) runInForeground(ctx context.Context, launch api.Launch) error {
	if _, err := chromium.Find(chromium.Program{}); err != nil {
		return err
	}
	headless := launch.Headless || !shell.HasScreen()
	app, err := shell.Start(ctx, shell.Config{Home: c.home, Version: version, Headless: headless, Log: os.Stderr})
	if err != nil {
		return err
	}
	defer app.Wait()
	if headless && !launch.Headless && os.Getenv("WAYLAND_DISPLAY") != "" {
		why := problem.New("DISPLAY is not set, so there is no window").WithHint("Alcove needs XWayland: install it, and switch it on in your compositor")
		c.fail(why) // as a warning
		tellDesktop(ctx, why)
	} else if headless && !launch.Headless {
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
