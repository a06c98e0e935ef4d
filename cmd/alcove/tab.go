package main

import (
	"context"

	"github.com/spf13/cobra"

	"alcove/shell/api"
)

func tabRow(t api.Tab) []string { return []string{t.ID, t.Space, t.State, t.Title, t.URL, t.Error} }

func openedRow(t api.Tab) []string {
	if t.Closed {
		return []string{"No tab stayed open: the address is a download, or its page closed itself."}
	}
	return tabRow(t)
}

func (c *cli) tabCommand() *cobra.Command {
	onTab := func(verb, short string) *cobra.Command {
		return leaf(verb+" ID", short, 1, func(ctx context.Context, args []string) error {
			return showOne(ctx, c, "tab."+verb, api.TabRef{Tab: args[0]}, tabRow)
		})
	}

	switchTab := func(verb, command string, on bool, short string) *cobra.Command {
		return leaf(verb+" ID", short, 1, func(ctx context.Context, args []string) error {
			return showOne(ctx, c, command, api.TabSwitch{TabRef: api.TabRef{Tab: args[0]}, On: &on}, tabRow)
		})
	}

	var within api.SpaceRef
	list := leaf("list", "List tabs", 0, func(ctx context.Context, _ []string) error {
		return showAll(ctx, c, "tab.list", within, tabRow)
	})
	spaceFlag(list, &within.Space, "list only this Space's tabs")

	var opening api.OpenTab
	open := leaf("open URL", "Open a tab, and return once its page has loaded or failed", 1, func(ctx context.Context, args []string) (err error) {
		if opening.URL, err = addressOrFile(args[0]); err != nil {
			return err
		}
		return showOne(ctx, c, "tab.open", opening, openedRow)
	})
	spaceFlag(open, &opening.Space, "open in this Space (default: the active one)")
	open.Flags().BoolVar(&opening.Background, "background", false, "leave the active tab as it is, and return at once")

	var moving api.MoveTab
	move := leaf("move ID --space SPACE", "Move a tab's address to another Space", 1, func(ctx context.Context, args []string) error {
		moving.Tab = args[0]
		return showOne(ctx, c, "tab.move", moving, tabRow)
	})
	spaceFlag(move, &moving.Space, "move to this Space")
	_ = move.MarkFlagRequired("space")

	return group("tab", "List, open, close and move tabs",
		list, open, move,
		onTab("activate", "Show a tab and its Space, and wake it"),
		onTab("close", "Close a tab"),
		onTab("clone", "Open a copy of a tab"),
		onTab("hibernate", "Free a tab's page, and keep the tab"),
		switchTab("pin", "tab.pin", true, "Keep a tab at the top of the deck, and awake"),
		switchTab("unpin", "tab.pin", false, "Make a pinned tab an ordinary one"),
		switchTab("mute", "tab.mute", true, "Silence a tab"),
		switchTab("unmute", "tab.mute", false, "Let a muted tab be heard"),
	)
}
