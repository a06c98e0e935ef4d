// Benchspeed measures Alcove against bare Chromium, in a real window. `make bench` runs it, and
// docs/performance.md gives the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

func main() {
	var names []string
	for _, t := range trials {
		names = append(names, t.name)
	}
	rounds := flag.Int("rounds", 0, "how many times each side is measured (default: each trial's own number)")
	only := flag.String("only", strings.Join(names, ","), "the trials to run, with commas between")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	if *rounds < 0 || flag.NArg() > 0 || slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
		fmt.Fprintf(os.Stderr, "usage: benchspeed [-rounds N] [-only %s]\n", strings.Join(names, ","))
		os.Exit(2)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, chosen, *rounds)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, chosen []string, rounds int) (err error) {
	b, err := newBench(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.close()) }()
	for _, t := range trials {
		if !slices.Contains(chosen, t.name) {
			continue
		}
		if rounds > 0 {
			t.rounds = rounds
		}
		results, err := b.play(t)
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		report(os.Stdout, t, results)
	}
	return nil
}
