// Benchagent measures Alcove's page tools against Playwright MCP, Chrome DevTools MCP and
// agent-browser. `make bench-agent` runs it, and docs/benchmarks.md gives the method.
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
	rounds := flag.Int("rounds", 5, "how many times each tool is measured")
	names := flag.String("tools", strings.Join(namesOf(contenders), ","), "the tools to run, with commas between")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *rounds, strings.Split(*names, ","))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, rounds int, names []string) error {
	if rounds < 1 || flag.NArg() > 0 {
		return errors.New("usage: benchagent [-rounds N] [-tools A,B], with at least one round")
	}
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	site, err := serveSite()
	if err != nil {
		return err
	}
	defer site.Close()

	// Otherwise the first tool would pay for reading Chromium from disk.
	for _, c := range chosen {
		fmt.Fprintf(os.Stderr, "warming up: %s\n", c.name)
		if _, err := play(ctx, c, site, nil); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}

	results := map[string][]figures{}
	var failures []error
	for round := range rounds {
		first := round % len(chosen)
		for _, c := range slices.Concat(chosen[first:], chosen[:first]) {
			fmt.Fprintf(os.Stderr, "round %d of %d: %s\n", round+1, rounds, c.name)
			measured, err := play(ctx, c, site, steps)
			if ctx.Err() != nil {
				return errors.New("interrupted")
			}
			if err != nil {
				failures = append(failures, fmt.Errorf("%s, round %d: %w", c.name, round+1, err))
			}
			results[c.name] = append(results[c.name], measured)
		}
	}
	report(os.Stdout, namesOf(chosen), results)
	return errors.Join(failures...)
}
