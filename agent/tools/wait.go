package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	usualWait, longestWait = 10.0, 120.0 // seconds
	lookEvery              = 80 * time.Millisecond
)

type waitArguments struct {
	Text string `json:"text,omitempty"`
	// Gone is true, or the text itself: models write both.
	Gone    any     `json:"gone,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
	Tab     string  `json:"tab,omitempty"`
}

func (c *call) wait(ctx context.Context, a waitArguments) (string, error) {
	comes, goes := a.Text, ""
	if text, ok := a.Gone.(string); ok {
		goes = text
	} else if a.Gone == true {
		comes, goes = "", a.Text
	}
	timed := comes == "" && goes == ""
	if timed && (a.Seconds == 0 || a.Gone == true) {
		return "", errors.New("wait takes text, or seconds")
	}
	if a.Seconds < 0 || a.Seconds > longestWait {
		return "", fmt.Errorf("seconds must be from 0 to %g", longestWait)
	}
	if err := checkSought(cmp.Or(comes+goes, "-")); err != nil {
		return "", err
	}
	seconds := cmp.Or(a.Seconds, usualWait)
	deadline := time.Now().Add(time.Duration(seconds * float64(time.Second)))
	if l := c.lease.Load(); l != nil {
		over, err := c.awaitPerson(ctx, l, deadline, comes, goes)
		switch {
		case err != nil:
			return "", err
		case !over && timed:
			return "The person still has the tab.", nil
		case !over:
			return "", fmt.Errorf("after %g s, the person still has the tab; wait again", seconds)
		case timed:
			return c.snapshot(ctx, snapshotArguments{Tab: a.Tab})
		}
	}
	t, err := c.readable(ctx, a.Tab)
	if timed && errors.Is(err, errNoTab) {
		return "The time has passed.", c.rest(ctx, time.Until(deadline))
	}
	if err == nil {
		err = c.watch(ctx, t, nil)
	}
	if err != nil {
		return "", err
	}
	return c.observe(ctx, t, func() error {
		if timed {
			return c.rest(ctx, time.Until(deadline))
		}
		c.doing("Wait for %q", c.gate.Secrets.Text(comes+goes))
		for {
			lacking, err := c.lacking(ctx, t, comes, goes)
			if err != nil || lacking == "" {
				return err
			}
			if time.Now().After(deadline) {
				return fmt.Errorf("after %g s, %s; a snapshot shows the page as it is", seconds, lacking)
			}
			if err := c.rest(ctx, lookEvery); err != nil {
				return err
			}
		}
	})
}

// lacking says which condition does not hold yet, or notes that all do.
func (c *call) lacking(ctx context.Context, t *tab, comes, goes string) (string, error) {
	for _, text := range []string{comes, goes} {
		if text == "" {
			continue
		}
		view, err := t.page.Search(ctx, text, "")
		switch shows := len(matches(view.Nodes, text, "")) > 0; {
		case err != nil:
			return "", err
		case shows && text == goes:
			return fmt.Sprintf("%q still shows", text), nil
		case !shows && text == comes:
			return fmt.Sprintf("%q does not show", text), nil
		}
	}
	if comes != "" {
		c.note("%q shows.", c.gate.Secrets.Text(comes))
	} else {
		c.note("%q has gone.", c.gate.Secrets.Text(goes))
	}
	return "", nil
}

// rest lets time pass that the call's limit does not count.
func (c *call) rest(ctx context.Context, span time.Duration) error {
	c.patient.Add(1)
	defer c.patient.Add(-1)
	select {
	case <-ctx.Done():
	case <-time.After(span):
	}
	return context.Cause(ctx)
}

// await gives up after limit, not counting the time that the person takes to answer.
func (c *call) await(ctx context.Context, limit time.Duration, done func() bool) {
	for deadline := time.Now().Add(limit); !done() && time.Now().Before(deadline); {
		if c.gate.Holding() {
			deadline = time.Now().Add(limit)
		}
		if c.rest(ctx, 10*time.Millisecond) != nil {
			return
		}
	}
}
