package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"alcove/agent/harness"
	"alcove/shell/api"
	"alcove/shell/control"
	"alcove/shell/settings"
)

type overview struct {
	api.Status
	Installs []harness.Install `json:"installs"`
	Handoffs []api.OpenHandoff `json:"handoffs"`
	Notices  []api.Notice      `json:"notices"`
}

func (c *cli) statusCommand() *cobra.Command {
	return leaf("status", "Say whether Alcove is running, where it is installed, and who waits for you", 0, func(ctx context.Context, _ []string) error {
		installer, err := harness.NewInstaller()
		if err != nil {
			return err
		}
		status := overview{api.Status{Home: c.home.Data}, installer.Installs(), []api.OpenHandoff{}, []api.Notice{}}
		if client, err := control.Dial(c.home.Socket()); err == nil {
			defer client.Close()
			if err := client.Call(ctx, "app.status", api.None{}, &status.Status); err != nil {
				return err
			}
			_ = client.Call(ctx, "handoff.list", api.None{}, &status.Handoffs) // an older instance lacks it
			_ = client.Call(ctx, "notice.list", api.None{}, &status.Notices)   // and this
		}
		return c.show(status, status.print)
	})
}

func (o overview) print() {
	fmt.Println(describeStatus(o.Status))
	for _, handoff := range o.Handoffs {
		fmt.Printf("A handoff is open: %s waits for you in %s\n", handoff.Agent, plain(handoff.Space))
	}
	for _, notice := range o.Notices {
		fmt.Println("Notice:", plain(notice.Message))
		if notice.Hint != "" {
			fmt.Println("  hint:", plain(notice.Hint))
		}
	}
	if len(o.Installs) > 0 {
		printInstalls(o.Installs)
	}
}

func describeStatus(s api.Status) string {
	switch {
	case !s.Running:
		return "Alcove is not running"
	case s.Window:
		return fmt.Sprintf("Alcove is running (pid %d), with its window open", s.PID)
	case s.Headless:
		return fmt.Sprintf("Alcove is running (pid %d), headless", s.PID)
	}
	return fmt.Sprintf("Alcove is running (pid %d), with no window", s.PID)
}

func (c *cli) quitCommand() *cobra.Command {
	return leaf("quit", "End Alcove, and return once all of it has ended", 0, func(ctx context.Context, _ []string) error {
		if client, err := control.Dial(c.home.Socket()); err == nil {
			defer client.Close()
			_ = client.Call(ctx, "app.quit", api.None{}, nil) // it may be ending already
		}
		// The home's lock is the last thing that an instance lets go.
		if err := c.untilSettled(ctx, c.home.Vacant); err != nil {
			return err
		}
		return c.show(api.Status{Home: c.home.Data}, func() {})
	})
}

func (c *cli) versionCommand() *cobra.Command {
	return leaf("version", "Print the version", 0, func(context.Context, []string) error {
		return c.show(struct {
			Version string `json:"version"`
		}{version}, func() { fmt.Println("alcove", version) })
	})
}

func (c *cli) resolveCommand() *cobra.Command {
	return &cobra.Command{
		Use: "resolve TEXT", Short: "Say what the command dock would do with TEXT", Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, words []string) error {
			chosen, err := settings.Read(c.home.Settings())
			if err != nil {
				chosen = settings.Defaults()
				c.fail(err) // as a warning: an instance that starts now goes on with the defaults too
			}
			destination, _, err := chosen.Searches().Resolve(strings.Join(words, " "))
			if err != nil {
				return err
			}
			return c.show(api.Destination(destination), func() { fmt.Println(destination.Kind, plain(destination.URL)) })
		},
	}
}
