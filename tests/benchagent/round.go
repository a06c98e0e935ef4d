package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

const (
	stepTime    = 5 * time.Minute
	arrivalTime = 20 * time.Second
	closingTime = 20 * time.Second
	clicks      = 9
)

// round is one tool's turn, from a cold start to its end. A figure is kept only once the work
// behind it has been checked.
type round struct {
	browser browser
	site    *site
	figures figures
}

type step func(*round, context.Context) error

var steps = []step{(*round).clickButton, (*round).weighDefinitions, (*round).snapshots, (*round).followLink}

// play stops at the first step that fails, and gives the figures up to there.
func play(ctx context.Context, c contender, site *site, steps []step) (figures, error) {
	h, err := newHome()
	if err != nil {
		return nil, err
	}
	defer h.remove()
	r := &round{site: site, figures: figures{}}

	starting, cancel := context.WithTimeout(ctx, stepTime)
	defer cancel()
	began := time.Now()
	if r.browser, err = c.start(starting, h); err != nil {
		return nil, err
	}
	defer r.browser.close()
	launch := millisecondsSince(began)
	_, took, err := r.open(starting, smallest)
	if err != nil {
		return nil, err
	}
	r.figures[coldStart] = launch + took

	for _, step := range steps {
		limited, cancel := context.WithTimeout(ctx, stepTime)
		err := step(r, limited)
		cancel()
		if err != nil {
			return r.figures, err
		}
	}
	return r.figures, nil
}

func millisecondsSince(began time.Time) float64 { return time.Since(began).Seconds() * 1000 }

// timed gives the milliseconds that a call took, and fails unless its reply shows the page.
func timed(shows page, call func() (reply, error)) (reply, float64, error) {
	began := time.Now()
	r, err := call()
	took := millisecondsSince(began)
	if err == nil && !strings.Contains(r.text, shows.mark) {
		err = fmt.Errorf("%q is missing from: %.400s", shows.mark, r.text)
	}
	if err != nil {
		return reply{}, 0, fmt.Errorf("%s: %w", shows.path, err)
	}
	return r, took, nil
}

func (r *round) open(ctx context.Context, p page) (reply, float64, error) {
	return timed(p, func() (reply, error) { return r.browser.open(ctx, r.site.URL+p.path) })
}

func (r *round) snapshot(ctx context.Context, p page) (reply, float64, error) {
	return timed(p, func() (reply, error) { return r.browser.snapshot(ctx) })
}

func (r *round) clickButton(ctx context.Context) error {
	seen, _, err := r.open(ctx, buttonPage)
	if err != nil {
		return err
	}
	ref, err := seen.ref("button", "Count")
	if err != nil {
		return err
	}
	var times []float64
	for range clicks {
		began := time.Now()
		if _, err := r.browser.click(ctx, ref); err != nil {
			return err
		}
		times = append(times, millisecondsSince(began))
	}
	if _, _, err := r.snapshot(ctx, page{buttonPage.path, fmt.Sprintf("Counted %d clicks", clicks)}); err != nil {
		return err
	}
	r.figures[idleClick] = median(times)
	return nil
}

func (r *round) weighDefinitions(ctx context.Context) error {
	size, err := r.browser.definitions(ctx)
	if err == nil {
		r.figures[definitionBytes] = float64(size)
	}
	return err
}

func (r *round) snapshots(ctx context.Context) error {
	var times []float64
	var most int
	for _, p := range spread {
		opened, took, err := r.open(ctx, p)
		if err != nil {
			return err
		}
		if p == largest {
			r.figures[openLargest] = took
		}
		seen, took, err := r.snapshot(ctx, p)
		if err != nil {
			return err
		}
		r.figures[snapshotOf(p)] = took
		times = append(times, took)
		most = max(most, opened.largest, seen.largest)
	}
	r.figures[snapshotMedian] = median(times)
	r.figures[largestReply] = float64(most)
	return nil
}

func (r *round) followLink(ctx context.Context) error {
	select {
	case <-r.site.targetAsked: // left by an earlier round
	default:
	}
	if _, _, err := r.open(ctx, smallest); err != nil {
		return err
	}
	// Opening counts, so that a tool gains nothing by leaving part of that to its next call.
	began := time.Now()
	if _, _, err := r.open(ctx, largest); err != nil {
		return err
	}
	opening := millisecondsSince(began)
	began = time.Now()
	followed, err := r.browser.follow(ctx, linkName)
	if err != nil {
		return err
	}
	select {
	case <-r.site.targetAsked:
	case <-time.After(arrivalTime):
		return errors.New("the click did not lead to " + linkTarget.path)
	}
	took := millisecondsSince(began)
	if err := r.awaitPage(ctx, linkTarget); err != nil {
		return err
	}
	r.figures[linkTime], r.figures[openAndLinkTime] = took, opening+took
	r.figures[linkBytes] = float64(followed.inline)
	r.figures[linkBytesWithFiles] = float64(len(followed.text))
	r.figures[largestReply] = max(r.figures[largestReply], float64(followed.largest))
	return nil
}

// awaitPage allows for a tool whose click returns before the next page has loaded.
func (r *round) awaitPage(ctx context.Context, p page) error {
	for deadline := time.Now().Add(arrivalTime); ; {
		if _, _, err := r.snapshot(ctx, p); err == nil || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
	}
}
