package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"alcove/problem"
)

const longestPassphrase = 4096 // bytes

var errNoTerminal = problem.Bad("there is no terminal in which to ask for the passphrase").WithHint("give it on standard input, with --passphrase-stdin")

// passphrases reads them from standard input, a line each, or else asks in the terminal. One is
// never an argument, which other users can see.
type passphrases struct {
	fromStdin bool
	lines     *bufio.Reader
}

func (p *passphrases) canAsk() bool { return p.fromStdin || term.IsTerminal(int(os.Stdin.Fd())) }

func (p *passphrases) read(ctx context.Context, what string) (passphrase string, err error) {
	if !p.canAsk() {
		return "", errNoTerminal
	}
	if state, err := term.GetState(int(os.Stdin.Fd())); err == nil {
		defer func() { _ = term.Restore(int(os.Stdin.Fd()), state) }() // Ctrl+C would leave the echo off
	}
	done := make(chan error, 1)
	var line string
	go func() { // a read cannot be cancelled, so after Ctrl+C it ends with the command
		var err error
		line, err = p.line(what)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err = <-done:
	}
	switch {
	case err != nil:
		return "", err
	case line == "":
		return "", problem.Bad("the %s is empty", what)
	case len(line) > longestPassphrase:
		return "", problem.Bad("the %s is longer than %d bytes", what, longestPassphrase)
	case !utf8.ValidString(line):
		return "", problem.Bad("the %s is not UTF-8", what)
	}
	return line, nil
}

func (p *passphrases) line(what string) (string, error) {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintf(os.Stderr, "Type the %s: ", what)
		defer fmt.Fprintln(os.Stderr)
		typed, err := term.ReadPassword(int(os.Stdin.Fd()))
		return string(typed), err
	}
	if p.lines == nil {
		p.lines = bufio.NewReader(io.LimitReader(os.Stdin, 3*longestPassphrase))
	}
	line, err := p.lines.ReadString('\n')
	if err == io.EOF {
		err = nil
	}
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"), err
}

// choose asks twice for one that is typed unseen.
func (p *passphrases) choose(ctx context.Context) (string, error) {
	first, err := p.read(ctx, "new passphrase")
	if err != nil || !term.IsTerminal(int(os.Stdin.Fd())) {
		return first, err
	}
	second, err := p.read(ctx, "new passphrase again")
	if err == nil && second != first {
		err = problem.Bad("the two passphrases differ")
	}
	return first, err
}
