package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"alcove/shell/api"
	"alcove/shell/control"
)

func (c *cli) agentCommand() *cobra.Command {
	return group("agent", "Control the agents that are at work",
		leaf("stop", "Stop every thread and MCP client at once, as Ctrl+Alt+S does", 0, c.stopAgents))
}

func (c *cli) stopAgents(ctx context.Context, _ []string) error {
	var outcome api.Stopped
	if client, err := control.Dial(c.home.Socket()); err == nil { // or else Alcove is not running
		defer client.Close()
		if err := client.Call(ctx, "agent.stop-all", api.None{}, &outcome); err != nil {
			return err
		}
	}
	return c.show(outcome, func() { fmt.Println("Agents stopped:", outcome.Stopped) })
}
