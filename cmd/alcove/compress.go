package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"alcove/agent/lean"
	"alcove/problem"
)

type compressed struct {
	Text      string `json:"text"`
	Shortened bool   `json:"shortened"`
	BytesIn   int    `json:"bytesIn"`
	BytesOut  int    `json:"bytesOut"`
}

func (c *cli) compressCommand() *cobra.Command {
	var memory string
	command := leaf("compress", "Shorten a tool result, from stdin to stdout", 0, func(ctx context.Context, _ []string) error {
		// A read of stdin cannot be interrupted, so a signal leaves it behind.
		done := make(chan error, 1)
		go func() { done <- c.compress(memory) }()
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	})
	command.Flags().StringVar(&memory, "memory", "", "keep a conversation's results in this `FILE`, and leave out what they showed")
	return command
}

func (c *cli) compress(memory string) error {
	input, err := io.ReadAll(io.LimitReader(os.Stdin, lean.MostBytes+1))
	switch {
	case err != nil:
		return fmt.Errorf("cannot read stdin: %w", err)
	case c.json && (len(input) > lean.MostBytes || !utf8.Valid(input)):
		return problem.Bad("--json takes UTF-8 text of at most %d MiB", lean.MostBytes>>20).WithHint("without --json, other input passes through unchanged")
	case len(input) > lean.MostBytes:
		_, err = io.Copy(os.Stdout, io.MultiReader(bytes.NewReader(input), os.Stdin))
		return err
	}
	var text string
	if memory == "" {
		text = lean.Shorten(string(input), lean.Options{}).Text
	} else if text, err = shortenRemembering(memory, string(input)); err != nil { // a harness must still get its result
		cause := problem.From(err)
		fmt.Fprintln(os.Stderr, "warning: nothing was shortened:", plain(cause.Message))
		if cause.Hint != "" {
			fmt.Fprintln(os.Stderr, "hint:", plain(cause.Hint))
		}
	}
	if c.json {
		return c.show(compressed{Text: text, Shortened: len(text) < len(input), BytesIn: len(input), BytesOut: len(text)}, nil)
	}
	_, err = io.WriteString(os.Stdout, text)
	return err
}
