package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"alcove/tests/rig"
)

// patience is how long anything may take before the benchmark gives up.
const patience = time.Minute

// bench is the screen and the site that every trial shares.
type bench struct {
	ctx      context.Context
	dir      string
	chromium string // the machine's own, kept to loopback
	screen   *screen
	site     *site
	page     size // of Alcove's page area, which bare Chromium is given too
}

func newBench(ctx context.Context) (_ *bench, err error) {
	b := &bench{ctx: ctx}
	if err := adoptOrphans(); err != nil {
		return nil, err
	}
	if b.dir, err = os.MkdirTemp("", "alcove-bench-"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = b.close()
		}
	}()
	if b.chromium, err = rig.WrapChromiumUnwatched(b.dir); err != nil {
		return nil, err
	}
	b.site = serveSite()
	if b.screen, err = b.openScreen(); err != nil {
		return nil, err
	}
	return b, b.measurePage()
}

// measurePage also has Chromium read from disk, which the first round would otherwise pay for.
func (b *bench) measurePage() error {
	first, err := b.newBrowser(alcove)
	if err != nil {
		return err
	}
	return first.run([]step{openRed, awaitPage, func(*browser, figures) error {
		if err := b.screen.press("k"); err != nil {
			return err
		}
		heard, err := b.hear("key")
		b.page = heard.Page
		return err
	}}, nil)
}

func (b *bench) close() error {
	if b.screen != nil {
		b.screen.close()
	}
	if b.site != nil {
		b.site.Close()
	}
	return os.RemoveAll(b.dir)
}

// play measures a trial's two sides in turn. Which goes first alternates.
func (b *bench) play(t trial) (results [2]figures, err error) {
	var both [2]contestant
	for i, side := range t.sides {
		results[i] = figures{}
		both[i] = contestant{name: side.name, figures: results[i]}
		if both[i].browser, err = b.newBrowser(side.kind); err != nil {
			return results, err
		}
		if err := both[i].run(side.prepare, figures{}); err != nil {
			return results, fmt.Errorf("preparing %s: %w", side.name, err)
		}
	}
	playRound := t.round
	if playRound == nil {
		playRound = oneAtATime
	}
	for round := range t.rounds {
		fmt.Fprintf(os.Stderr, "%s, round %d of %d\n", t.name, round+1, t.rounds)
		if err := playRound(t.steps, [2]contestant{both[round%2], both[1-round%2]}); err != nil {
			return results, err
		}
	}
	return results, nil
}

// contestant is a side in play.
type contestant struct {
	*browser
	name    string
	figures figures
}

func oneAtATime(steps []step, both [2]contestant) error {
	for _, c := range both {
		if err := c.run(steps, c.figures); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

// until asks again and again, with a pause between, and gives the time of the first yes.
func (b *bench) until(what string, pause time.Duration, holds func() (bool, error)) (time.Time, error) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		if yes, err := holds(); yes || err != nil {
			return time.Now(), err
		}
		if err := b.pause(pause); err != nil {
			return time.Time{}, err
		}
	}
	return time.Time{}, fmt.Errorf("waited %v until %s", patience, what)
}

func (b *bench) pause(d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-b.ctx.Done():
		return errors.New("interrupted")
	}
}

// settle waits for a second in which the browser uses under 5% of a core.
func (b *bench) settle() error {
	_, err := b.until("the browser rests", 0, func() (bool, error) {
		share, err := b.cpuOver(time.Second)
		return share < 5, err
	})
	return err
}

// cpuOver is the browser's use of the processor over a time, in percent of one core.
func (b *bench) cpuOver(span time.Duration) (float64, error) {
	began, before := time.Now(), cpuTimes(b.processes())
	err := b.pause(span)
	var used time.Duration
	for pid, total := range cpuTimes(b.processes()) {
		used += total - before[pid]
	}
	return 100 * used.Seconds() / time.Since(began).Seconds(), err
}

// processes are the browser's: all that the benchmark has started, but for the screen.
func (b *bench) processes() []int { return descendants(os.Getpid(), b.screen.pids()) }
