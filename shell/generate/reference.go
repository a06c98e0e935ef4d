package main

import (
	"fmt"
	"slices"
	"strings"

	"alcove/shell"
)

const referenceHead = `<!-- Generated from shell/commands.go by ` + "`make generate`" + `. Do not edit. -->
# Keys and commands

The keys, the palette, the chrome's buttons and the command line all run commands from one table.

## Keys

A key marked † goes to the page first, and runs the command only if the page has no use for it.
Chromium's own keys for find, zoom, print, save and DevTools work as usual.

| keys | does |
| --- | --- |
`

const commandsHead = `
## Commands

These are the names on the control socket and the UI socket. An argument marked ? is optional; a tab,
Space or thread that is left out is the active one.

| command | arguments | does |
| --- | --- | --- |
`

func reference(commands []shell.Command) string {
	var keyRows, commandRows strings.Builder
	for _, c := range commands {
		var keys, arguments []string
		for _, key := range c.Keys {
			keys = append(keys, "`"+key+"`")
		}
		for _, key := range slices.Concat(c.PoliteKeys, c.ChromiumKeys) {
			keys = append(keys, "`"+key+"`†")
		}
		if keys != nil {
			fmt.Fprintf(&keyRows, "| %s | %s |\n", strings.Join(keys, ", "), c.Help)
		}
		for _, f := range fieldsOf(c.Args) {
			if f.optional {
				f.name += "?"
			}
			arguments = append(arguments, "`"+f.name+"`")
		}
		if c.WindowOnly {
			c.Help += " (from the window only)"
		}
		fmt.Fprintf(&commandRows, "| `%s` | %s | %s |\n", c.Name, strings.Join(arguments, ", "), c.Help)
	}
	return referenceHead + keyRows.String() + commandsHead + commandRows.String()
}
