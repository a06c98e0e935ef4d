package main

import (
	"context"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"alcove/agent/mcp"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/problem"
	"alcove/shell/api"
)

const parentPoll = time.Second

func (c *cli) mcpCommand() *cobra.Command {
	visit := api.Visit{Screen: callersScreen()}
	var sets []string
	command := leaf("mcp", "Offer the agent's tools to an MCP client, on standard input and output", 0, func(ctx context.Context, _ []string) error {
		return c.serveMCP(ctx, visit, sets)
	})
	command.Long = "Offer the agent's tools to an MCP client, on standard input and output.\n\n" +
		"With no --space, the client works in a new Private Space in Full mode, which closes when it ends."
	flags := command.Flags()
	spaceFlag(command, &visit.Space, "work in this Space; a lasting one needs a grant")
	flags.StringVar(&visit.Mode, "mode", "", "full, guided or observe")
	flags.StringArrayVar(&visit.Allow, "allow", nil, "name this `origin` for the policy")
	flags.BoolVar(&visit.Headless, "headless", false, "show no window")
	flags.StringSliceVar(&sets, "tools", []string{"browser"}, "offer these `sets` of tools: browser, desktop")
	typePasswordsFlag(command, &visit.TypePasswords)
	outFlag(command, &visit.Out)
	return command
}

func (c *cli) serveMCP(ctx context.Context, visit api.Visit, sets []string) error {
	offered, err := toolsOf(sets)
	if err != nil {
		return err
	}
	if err := c.checkVisit(ctx, visit); err != nil {
		return err
	}
	if visit.Folders, err = agentFolders(visit.Out); err != nil {
		return err
	}
	// Caught and not ignored, as the instance and its children would inherit that.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, stop := context.WithCancel(ctx)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer stop()
	helpers.Go(func() { stopWithParent(ctx, stop) })

	link := &guestLink{cli: c, visit: visit, warm: make(chan struct{})}
	helpers.Go(func() { link.warmUp(ctx) })
	defer link.leave(ctx)
	return mcp.ServeTools(ctx, os.Stdin, os.Stdout, version, offered, link.call)
}

func toolsOf(sets []string) (offered []tools.Tool, err error) {
	tables := map[string][]tools.Tool{"browser": tools.Table(), "desktop": tools.DesktopTable()}
	for _, set := range sets {
		table := tables[strings.ToLower(strings.TrimSpace(set))]
		if table == nil {
			return nil, problem.Bad("there is no set of tools %.40q", set).WithHint("the sets are browser and desktop")
		}
		offered = append(offered, table...)
	}
	if offered == nil {
		return nil, problem.Bad("--tools is empty").WithHint("the sets are browser and desktop")
	}
	return offered, nil
}

// checkVisit finds bad flags now, while there is still an exit code to give.
func (c *cli) checkVisit(ctx context.Context, visit api.Visit) error {
	if visit.Mode != "" {
		if _, err := policy.ParseMode(visit.Mode); err != nil {
			return err
		}
	}
	for _, site := range visit.Allow {
		if _, err := policy.ParseSite(site); err != nil {
			return err
		}
	}
	if visit.Space == "" {
		return nil
	}
	return c.call(ctx, "tab.list", api.SpaceRef{Space: visit.Space}, nil)
}

// stopWithParent is for a client that dies while another of its children holds our input open.
func stopWithParent(ctx context.Context, stop func()) {
	poll := time.NewTicker(parentPoll)
	defer poll.Stop()
	for parent := os.Getppid(); os.Getppid() == parent; {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
		}
	}
	stop()
}
