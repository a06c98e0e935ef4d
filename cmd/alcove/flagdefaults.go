package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"alcove/shell/settings"
)

// useDefaults gives the settings' values to the flags that were left out.
func (c *cli) useDefaults(command *cobra.Command) {
	names := map[string][]string{
		"alcove mcp": {"headless"}, "alcove task": {"headless", "timeout"}, "alcove thread wait": {"timeout"},
	}[command.CommandPath()]
	if names == nil {
		return
	}
	chosen, err := settings.Read(c.home.Settings())
	if err != nil {
		return // the instance reports a broken file
	}
	values := map[string]string{"headless": strconv.FormatBool(chosen.Agent.Headless), "timeout": strconv.Itoa(chosen.Agent.TimeoutSeconds)}
	for _, name := range names {
		if flag := command.Flags().Lookup(name); !flag.Changed {
			_ = flag.Value.Set(values[name]) // each is of its flag's type
		}
	}
}
