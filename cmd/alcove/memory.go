package main

import (
	"context"

	"github.com/spf13/cobra"

	"alcove/agent/memory"
	"alcove/shell/api"
)

func (c *cli) memoryCommand() *cobra.Command {
	var search api.Search
	find := searching("search", "Find words in a Space's threads and Goal turns, and in the pages that they read", func(ctx context.Context, text string) error {
		search.Text = text
		return showAll(ctx, c, "memory.search", search, func(hit memory.Hit) []string {
			return []string{hit.At.Local().Format(minutes), hit.Thread, string(hit.Voice), hit.Snippet, hit.Where}
		})
	})
	find.Flags().IntVar(&search.Limit, "limit", 0, "list at most this many (default 20)")
	return group("memory", "Search what agents have said and read", inOneSpace(&search.SpaceRef, find)...)
}
