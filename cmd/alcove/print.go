package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	"alcove/problem"
)

// Exit codes. Those from 2 on that are not about arguments belong to `alcove task`.
const (
	exitFailed       = 1
	exitNeverReached = 2
	exitTimedOut     = 3
	exitBadArguments = 4
	exitNoPass       = 5
)

// exitError is an error with an exit code of its own.
type exitError struct {
	error
	code int
}

func (e exitError) Unwrap() error { return e.error }

// fail is the one place where errors are shown. It gives the exit code.
func (c *cli) fail(err error) int {
	if err == nil {
		return 0
	}
	p := problem.From(err)
	if errors.Is(err, context.Canceled) {
		p.Message = "interrupted"
	}
	fmt.Fprintln(os.Stderr, "alcove:", plain(p.Message))
	if p.Hint != "" {
		fmt.Fprintln(os.Stderr, "hint:", plain(p.Hint))
	}
	if p.Kind == problem.BadArgument {
		return exitBadArguments
	}
	if special, ok := errors.AsType[exitError](err); ok {
		return special.code
	}
	return exitFailed
}

// show prints value as JSON, or else as text does.
func (c *cli) show(value any, text func()) error {
	if !c.json {
		text()
		return nil
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// showAll runs a command that gives a list, and prints it with a row for each item.
func showAll[T any](ctx context.Context, c *cli, command string, args any, row func(T) []string) error {
	var items []T
	if err := c.call(ctx, command, args, &items); err != nil {
		return err
	}
	return c.show(items, func() { printRows(items, row) })
}

// showOne runs a command that makes or changes one thing, and prints that.
func showOne[T any](ctx context.Context, c *cli, command string, args any, row func(T) []string) error {
	var item T
	if err := c.call(ctx, command, args, &item); err != nil {
		return err
	}
	return c.show(item, func() { printRows([]T{item}, row) })
}

func printRows[T any](items []T, row func(T) []string) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, item := range items {
		cells := row(item)
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(plain(cell)), " ")
		}
		fmt.Fprintln(table, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	_ = table.Flush()
}

// plain drops the control characters with which a page or a model could command a terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
