package main

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

// turnsEach is how often each page works in a round.
const turnsEach = 60

// workInTurns has both browsers running, and their pages take short turns at the workload. A shared
// machine's speed changes from second to second by far more than the target allows, and so both meet the same.
func workInTurns(steps []step, both [2]contestant) error {
	defer func() {
		var quitting sync.WaitGroup // each waits for the other's processes too
		for _, c := range both {
			quitting.Go(c.quit)
		}
		quitting.Wait()
	}()
	for seat, c := range both {
		if err := c.take(append(slices.Clip(steps), sitAt(seat)), c.figures); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	var rounds, seconds [2]float64
	for turn := range 2 * turnsEach {
		seat := turn % 2
		both[seat].site.turns[seat] <- struct{}{}
		heard, err := both[seat].hear("worked")
		if err == nil && heard.Hidden {
			err = errors.New("its page is hidden, and so is not drawn")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", both[seat].name, err)
		}
		rounds[seat] += heard.Rounds
		seconds[seat] += heard.Seconds
	}
	for seat, c := range both {
		c.figures.add(pageSpeed, rounds[seat]/seconds[seat])
	}
	return nil
}

// sitAt has the page that has the keyboard wait for a seat's turns.
func sitAt(seat int) step {
	return func(b *browser, _ figures) error {
		if err := b.screen.press(fmt.Sprint(seat)); err != nil {
			return err
		}
		_, err := b.hear("seated")
		return err
	}
}
