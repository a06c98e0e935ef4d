// Benchlean records many-step tasks, and measures how much agent/lean takes out of their results.
// `make bench-lean` runs it, and docs/lean.md gives the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"alcove/agent/lean"
)

const target = 70 // per cent

// step is one result: as the tool gave it, and as the model gets it.
type step struct{ whole, short string }

type recording struct {
	kind, name string
	steps      []step
}

func main() {
	keep := flag.String("keep", "", "a folder in which to leave every result, whole and shortened")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *keep)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, keep string) error {
	scratch, err := os.MkdirTemp("", "alcove-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	commands, err := recordCommands(ctx, scratch)
	if err != nil {
		return err
	}
	pages, err := recordPages(ctx, scratch)
	if err != nil {
		return err
	}
	recordings := slices.Concat(pages, commands)
	report(recordings)
	if keep == "" {
		return nil
	}
	return save(keep, recordings)
}

type tally struct{ steps, whole, short, alone int }

func (t *tally) add(other tally) {
	*t = tally{t.steps + other.steps, t.whole + other.whole, t.short + other.short, t.alone + other.alone}
}

func (t tally) fall(to int) float64 { return 100 * float64(t.whole-to) / float64(t.whole) }

func (t tally) print(name, verdict string) {
	fmt.Printf("| %s | %d | %d | %.1f%% | %.1f%% | %s |\n", name, t.steps, t.whole, t.fall(t.short), t.fall(t.alone), verdict)
}

func (t tally) verdict() string {
	if t.fall(t.short) >= target {
		return "met"
	}
	return "missed"
}

func report(recordings []recording) {
	fmt.Printf("| task | steps | bytes | fall | fall, each alone | %d%% |\n| --- | --- | --- | --- | --- | --- |\n", target)
	var all, kind tally
	for i, r := range recordings {
		var task tally
		for _, s := range r.steps {
			task.add(tally{1, len(s.whole), len(s.short), len(lean.Shorten(s.whole, lean.Options{}).Text)})
		}
		task.print(r.name, "")
		kind.add(task)
		all.add(task)
		if i+1 == len(recordings) || recordings[i+1].kind != r.kind {
			kind.print("**"+r.kind+"**", kind.verdict())
			kind = tally{}
		}
	}
	all.print("**all**", all.verdict())
}

func save(folder string, recordings []recording) error {
	err := os.MkdirAll(folder, 0o755)
	for i, r := range recordings {
		for j, s := range r.steps {
			path := filepath.Join(folder, fmt.Sprintf("%02d-%02d", i+1, j+1))
			err = errors.Join(err, os.WriteFile(path+".whole", []byte(s.whole), 0o644), os.WriteFile(path+".short", []byte(s.short), 0o644))
		}
	}
	return err
}
