package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"alcove/agent/transcript"
	"alcove/shell/api"
)

func summaryRow(s transcript.Summary) []string {
	return []string{s.ID, s.Space, string(s.State), s.Updated.Local().Format(time.DateTime), s.Title}
}

func (c *cli) threadCommand() *cobra.Command {
	onThread := func(verb, short string) *cobra.Command {
		return leaf(verb+" ID", short, 1, func(ctx context.Context, args []string) error {
			return showOne(ctx, c, "thread."+verb, api.ThreadRef{Thread: args[0]}, summaryRow)
		})
	}

	var within api.SpaceRef
	list := leaf("list", "List threads, newest first", 0, func(ctx context.Context, _ []string) error {
		return showAll(ctx, c, "thread.list", within, summaryRow)
	})
	spaceFlag(list, &within.Space, "list only this Space's threads")

	show := leaf("show ID", "Print a thread as it stands", 1, func(ctx context.Context, args []string) error {
		var thread transcript.Thread
		if err := c.call(ctx, "thread.show", api.ThreadRef{Thread: args[0]}, &thread); err != nil {
			return err
		}
		return c.show(thread, func() { printThread(thread) })
	})

	var seconds float64
	var check bool
	wait := leaf("wait ID", "Wait for a thread's task, and print its answer", 1, func(ctx context.Context, args []string) error {
		return c.awaitAnswer(ctx, args[0], seconds, check)
	})
	timeoutFlag(wait, &seconds)
	wait.Flags().BoolVar(&check, "check", false, "exit with 5 unless its verdict is a pass")

	return group("thread", "List, read, stop and delete the agent's threads",
		list, show, wait, onThread("stop", "Stop a thread's task"), onThread("delete", "Delete a thread"))
}

func printThread(thread transcript.Thread) {
	printRows([]transcript.Summary{thread.Summary}, summaryRow)
	for i, item := range thread.Items {
		if i == len(thread.Items)-1 && thread.State == transcript.Done && item.Text == thread.Answer {
			break // it follows as the answer
		}
		label := string(item.Kind)
		if item.Kind == transcript.Tool {
			label += " " + string(item.Outcome)
		}
		fmt.Printf("[%s] %s\n", label, plain(item.Text))
		if item.Verdict != "" {
			fmt.Printf("  %s\n", plain(strings.TrimSpace(item.Verdict+" "+item.Where)))
		}
		if item.Detail != "" {
			fmt.Printf("  %s\n", plain(item.Detail))
		}
	}
	printAnswer(thread)
}
