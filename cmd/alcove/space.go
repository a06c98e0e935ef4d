package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"alcove/problem"
	"alcove/shell/api"
)

// spaceFlag refuses an empty value, which would put a page in whichever Space is active.
func spaceFlag(command *cobra.Command, into *string, usage string) {
	command.Flags().Func("space", usage+"; a `name` in any letter case, or an id", func(value string) error {
		if strings.TrimSpace(value) == "" {
			return errors.New("it must name a Space")
		}
		*into = value
		return nil
	})
}

func spaceRow(s api.Space) []string {
	var notes []string
	if s.Active {
		notes = append(notes, "active")
	}
	if s.Private {
		notes = append(notes, "private")
	}
	if s.Grant != "" {
		notes = append(notes, "granted "+s.Grant)
	}
	return []string{s.ID, s.Name, s.Color, strings.Join(notes, ", ")}
}

func (c *cli) spaceCommand() *cobra.Command {
	// onSpace is a command whose first argument is a Space.
	onSpace := func(use, short string, count int, command string, args func(ref api.SpaceRef, rest []string) any) *cobra.Command {
		return leaf(use, short, count, func(ctx context.Context, given []string) error {
			return showOne(ctx, c, command, args(api.SpaceRef{Space: given[0]}, given[1:]), spaceRow)
		})
	}
	alone := func(ref api.SpaceRef, _ []string) any { return ref }

	list := leaf("list", "List the Spaces", 0, func(ctx context.Context, _ []string) error {
		return showAll(ctx, c, "space.list", api.None{}, spaceRow)
	})

	var options api.NewSpace
	create := leaf("new NAME", "Make a Space", 1, func(ctx context.Context, args []string) error {
		options.Name = args[0]
		return showOne(ctx, c, "space.new", options, spaceRow)
	})
	create.Flags().BoolVar(&options.Private, "private", false, "keep it in memory only, until it is deleted, the window closes or Alcove ends")
	create.Flags().StringVar(&options.Color, "color", "", "its colour, as `#rrggbb`")

	var sure bool
	remove := onSpace("delete SPACE --yes", "Delete a Space with its sign-ins, saved passwords, tabs and threads", 1, "space.delete", alone)
	remove.Flags().BoolVar(&sure, "yes", false, "confirm; it cannot be undone")
	remove.PreRunE = func(*cobra.Command, []string) error {
		if !sure {
			return problem.Bad("deleting a Space removes its sign-ins, saved passwords, tabs and threads for good").WithHint("add --yes to go ahead")
		}
		return nil
	}

	var mode string
	grant := onSpace("grant SPACE", "Let `alcove task` work in a lasting Space", 1, "space.grant",
		func(ref api.SpaceRef, _ []string) any { return api.Grant{SpaceRef: ref, Mode: mode} })
	grant.Flags().StringVar(&mode, "mode", "guided", "the widest mode that a task may use: full, guided or observe")

	return group("space", "List, make, change and delete Spaces",
		list, create, remove, grant, c.spaceOptionsCommand(), c.spaceExportCommand(), c.spaceImportCommand(),
		onSpace("plain SPACE", "Open a Space in plain Chromium, until that is closed", 1, "space.plain", alone),
		onSpace("revoke SPACE", "Withdraw a Space's grant", 1, "space.revoke", alone),
		onSpace("activate SPACE", "Make a Space the active one", 1, "space.activate", alone),
		onSpace("hibernate SPACE", "Free all of a Space's pages, and keep its tabs", 1, "space.hibernate", alone),
		onSpace("rename SPACE NAME", "Rename a Space", 2, "space.edit",
			func(ref api.SpaceRef, rest []string) any { return api.EditSpace{SpaceRef: ref, Name: &rest[0]} }),
		onSpace("color SPACE COLOR", "Recolour a Space; COLOR is #rrggbb", 2, "space.edit",
			func(ref api.SpaceRef, rest []string) any { return api.EditSpace{SpaceRef: ref, Color: &rest[0]} }),
	)
}
