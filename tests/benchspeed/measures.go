package main

import (
	"errors"
	"slices"
	"time"
)

const (
	// look paces a watch of the screen: closely for a switch, and with less weight on a start.
	closeLook = 500 * time.Microsecond
	slowLook  = 4 * time.Millisecond
	// handPause is the time between two keys.
	handPause = 250 * time.Millisecond
	repeats   = 12
)

func milliseconds(from, to time.Time) float64 { return float64(to.Sub(from).Microseconds()) / 1000 }

func (b *browser) sees(c colour, look time.Duration) (time.Time, error) {
	return b.until("the page is on the screen", look, func() (bool, error) { return b.screen.shows(c) })
}

// timeStart follows a browser that has just been launched on a red page.
func (b *browser) timeStart(f figures) error {
	var shown time.Time
	watched := make(chan error, 1)
	go func() {
		var err error
		shown, err = b.sees(red, slowLook)
		watched <- err
	}()
	loaded, err := b.hear("loaded")
	if err = errors.Join(err, <-watched); err != nil {
		return err
	}
	f.add(pageLoaded, milliseconds(b.started, loaded.time()))
	f.add(pageShown, milliseconds(b.started, shown))
	if b.kind == bare {
		f.add(dockReady, milliseconds(b.started, loaded.time()))
		return nil
	}
	// Text can be selected in the dock only once the dock has taken it.
	if err := b.screen.press("ctrl+t", "x", "ctrl+a"); err != nil {
		return err
	}
	selected, err := b.until("the dock takes keys", slowLook, b.screen.hasSelection)
	f.add(dockReady, milliseconds(b.started, selected))
	return errors.Join(err, b.screen.press("escape"), b.settle())
}

// repeat adds the median of several goes to f.
func (b *browser) repeat(f figures, m measure, times int, once func(i int) (float64, error)) error {
	values := make([]float64, times)
	for i := range values {
		var err error
		if values[i], err = once(i); err != nil {
			return err
		}
		if err := b.pause(handPause); err != nil {
			return err
		}
	}
	f.add(m, median(values))
	return nil
}

func (b *browser) timeKeys(f figures) error {
	return b.repeat(f, keyToPage, repeats, func(int) (float64, error) {
		pressed := time.Now()
		if err := b.screen.press("k"); err != nil {
			return 0, err
		}
		heard, err := b.hear("key")
		return milliseconds(pressed, heard.time()), err
	})
}

// stop is a chord, and the page that it brings to the screen.
type stop struct {
	chord string
	shows colour
}

func (b *browser) goTo(s stop) (float64, error) {
	pressed := time.Now()
	if err := b.screen.press(s.chord); err != nil {
		return 0, err
	}
	shown, err := b.sees(s.shows, closeLook)
	return milliseconds(pressed, shown), err
}

// timeSwitches goes from the second stop to the first and back, and ends at the second.
func (b *browser) timeSwitches(f figures, m measure, stops ...stop) error {
	for _, s := range stops { // so that both pages are live
		if _, err := b.goTo(s); err != nil {
			return err
		}
	}
	if err := b.settle(); err != nil {
		return err
	}
	return b.repeat(f, m, repeats, func(i int) (float64, error) { return b.goTo(stops[i%2]) })
}

func (b *browser) weigh(f figures) error {
	err := b.settle()
	f.add(memory, megabytes(b.processes()...))
	if b.kind == alcove {
		f.add(goMemory, megabytes(b.running.Process.Pid))
	}
	return err
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
