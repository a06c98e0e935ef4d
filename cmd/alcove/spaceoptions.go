package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"alcove/shell/api"
)

func (c *cli) spaceOptionsCommand() *cobra.Command {
	var change api.ConfigureSpace
	command := leaf("options SPACE", "Show or change a Space's rules, proxy and download folder, or close it to agents", 1, func(ctx context.Context, args []string) error {
		change.Space = args[0]
		var now api.SpaceOptions
		if err := c.call(ctx, "space.configure", change, &now); err != nil {
			return err
		}
		return c.show(now, func() {
			rows := [][]string{{"rules", strings.Join(now.Rules, " ")}, {"proxy", now.Proxy}, {"downloads", now.Downloads}, {"agents", "open"}}
			if now.ClosedToAgents {
				rows[3][1] = "closed"
			}
			printRows(rows, func(row []string) []string { return row })
		})
	})
	command.Flags().Func("rule", "a `site` or path that always opens in it; repeat it to give all of them, or give \"\" for none", func(rule string) error {
		if change.Rules == nil {
			change.Rules = new([]string)
		}
		*change.Rules = append(*change.Rules, rule)
		return nil
	})
	command.Flags().Func("proxy", "its proxy's `address`, or \"\" for the system's", func(proxy string) error { change.Proxy = &proxy; return nil })
	command.Flags().Func("downloads", "its download `folder`, or \"\" for the desktop's", func(folder string) (err error) {
		if change.Downloads = &folder; folder != "" {
			folder, err = wholePath(folder)
		}
		return err
	})
	command.Flags().Func("agents", "`open` or closed; a closed Space admits no agent, whatever its grant", func(word string) error {
		if word = strings.ToLower(word); word != "open" && word != "closed" {
			return errors.New("it must be open or closed")
		}
		change.ClosedToAgents = new(word == "closed")
		return nil
	})
	return command
}

func (c *cli) spaceExportCommand() *cobra.Command {
	return leaf("export SPACE FILE", "Write a Space, with its sign-ins, as one file", 2, func(ctx context.Context, args []string) error {
		path, err := wholePath(args[1])
		if err != nil {
			return err
		}
		return showOne(ctx, c, "space.export", api.SpaceFile{SpaceRef: api.SpaceRef{Space: args[0]}, Path: path}, func(f api.SpaceFile) []string {
			return []string{fmt.Sprintf("Wrote %s to %s. Whoever has that file is signed in as you. Saved passwords are not in it.", f.Space, f.Path)}
		})
	})
}

func (c *cli) spaceImportCommand() *cobra.Command {
	return leaf("import FILE", "Make a Space from an exported file", 1, func(ctx context.Context, args []string) error {
		path, err := wholePath(args[0])
		if err != nil {
			return err
		}
		return showOne(ctx, c, "space.import", api.SpaceFile{Path: path}, spaceRow)
	})
}
