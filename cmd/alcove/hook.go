package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"alcove/agent/harness"
	"alcove/shell/api"
	"alcove/shell/control"
)

const (
	// hookWait is less than the harness's own patience, whose end it would report as an error.
	hookWait      = 10 * time.Second
	mostHookInput = 64 << 20
)

func (c *cli) hookCommand() *cobra.Command {
	var name string
	command := leaf("hook JOB", "Be a harness's hook: response-end or tool-result, with its event on stdin", 1, func(ctx context.Context, args []string) error {
		ctx, cancel := context.WithTimeout(ctx, hookWait)
		defer cancel()
		// A read of stdin cannot be interrupted, so the process's end is what ends this.
		answered := make(chan string, 1)
		go func() { answered <- c.answerHook(ctx, name, harness.Job(args[0])) }()
		select {
		case answer := <-answered:
			fmt.Print(answer)
		case <-ctx.Done():
		}
		return nil
	})
	command.Flags().StringVar(&name, "harness", "", "the `name` of the one that runs it")
	command.Hidden = true
	return command
}

// answerHook has no answer after any fault, so the harness goes on as it would have without it.
func (c *cli) answerHook(ctx context.Context, name string, job harness.Job) string {
	defer func() { _ = recover() }() // a panic would exit with 2, by which a hook blocks its harness
	var event harness.Event
	row, err := harness.Find(name)
	if err != nil || json.NewDecoder(io.LimitReader(os.Stdin, mostHookInput)).Decode(&event) != nil {
		return ""
	}
	switch {
	case job == harness.ToolResult:
		return row.Shorten(event)
	case job == harness.ResponseEnd && !event.AgentsAtWork():
		if client, err := control.Dial(c.home.Socket()); err == nil { // or else there is no browser to close
			defer client.Close()
			_ = client.Call(ctx, "guest.response-ended", api.HarnessSession{PID: os.Getppid(), ID: event.Session}, nil)
		}
	}
	return ""
}
