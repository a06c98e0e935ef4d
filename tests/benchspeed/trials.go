package main

import (
	"fmt"
	"time"
)

// trial compares two sides. The first is judged against the second.
type trial struct {
	name, title string
	rounds      int
	sides       [2]side
	steps       []step // of each side, in a round
	rows        []row
	round       func([]step, [2]contestant) error // oneAtATime if nil
}

type side struct {
	name    string
	kind    kind
	prepare []step // its home, once, before the rounds
}

// step does something to a browser, and may add to its figures.
type step func(*browser, figures) error

func againstBare(prepare ...step) [2]side {
	return [2]side{{"Alcove", alcove, prepare}, {"bare Chromium", bare, prepare}}
}

var startRows = []row{{pageLoaded, atMostTimes(1.25)}, {pageShown, nil}, {dockReady, atMostTimes(1.75)}}

var trials = []trial{
	{
		name: "start", title: "A start that restores one tab", rounds: 11, sides: againstBare(openRed, awaitPage),
		steps: []step{restore, (*browser).timeStart}, rows: startRows,
	},
	{
		name: "first", title: "The first start ever, on an address", rounds: 7, sides: againstBare(),
		steps: []step{wipe, openRed, (*browser).timeStart}, rows: startRows,
	},
	{
		name: "page", title: "One tab in use", rounds: 15, sides: againstBare(openRed, awaitPage),
		steps: []step{restore, awaitPage, (*browser).weigh, (*browser).timeKeys},
		rows:  []row{{memory, atMostTimes(1.3)}, {goMemory, under(50)}, {keyToPage, atMostMore(5)}},
	},
	{
		name: "work", title: "A page at work", rounds: 11, sides: againstBare(openRed, awaitPage),
		steps: []step{restore, awaitPage}, round: workInTurns,
		rows: []row{{pageSpeed, atLeastTimes(0.98)}},
	},
	{
		name: "switch", title: "Switches, from the key to the screen", rounds: 11, sides: againstBare(openRed, awaitPage, openOthers),
		steps: []step{restore, awaitPage, switchTabs, switchSpaces},
		rows:  []row{{tabSwitch, atMostTimes(1.1)}, {spaceSwitch, atMostTimes(1.1)}},
	},
	{
		name: "idle", title: "One tab left alone", rounds: 3, sides: againstBare(openRed, awaitPage),
		steps: []step{restore, awaitPage, rest},
		rows:  []row{{idleCPU, under(0.5)}},
	},
	{
		name: "many", title: "Three Spaces, or three profiles, of 100 restored tabs", rounds: 3,
		sides: [2]side{{"Alcove", alcove, []step{fill(threeSpaces)}}, {"bare Chromium", bare, []step{fillProfiles}}},
		steps: []step{restoreEach, (*browser).weigh},
		rows:  []row{{memory, atMostTimes(0.5)}, {goMemory, under(50)}},
	},
	{
		name: "scale", title: "A home ten times the usual", rounds: 5,
		sides: [2]side{{"ten times", alcove, []step{fill(usual.times(10)), restore, awaitPage}}, {"usual", alcove, []step{fill(usual), restore, awaitPage}}},
		steps: []step{restore, (*browser).timeStart, (*browser).weigh, switchTabs},
		rows:  []row{{pageLoaded, nil}, {dockReady, nil}, {tabSwitch, nil}, {memory, nil}, {goMemory, nil}},
	},
}

func wipe(b *browser, _ figures) error    { return b.wipe() }
func openRed(b *browser, _ figures) error { return b.launch(b.site.url("one", red)) }

// restore starts the browser with the tabs that it last had.
func restore(b *browser, _ figures) error {
	if b.kind == bare {
		return b.launch("--restore-last-session")
	}
	return b.launch()
}

func awaitPage(b *browser, _ figures) error {
	if _, err := b.hear("loaded"); err != nil {
		return err
	}
	return b.settle()
}

// openOthers adds a second tab, and in Alcove a tab in a second Space.
func openOthers(b *browser, _ figures) error {
	if b.kind == alcove {
		if err := b.show("tab", "open", "--space", "Work", b.site.url("three", blue)); err != nil {
			return err
		}
	}
	if err := b.show(b.site.url("two", green)); err != nil {
		return err
	}
	return b.settle()
}

func switchTabs(b *browser, f figures) error {
	return b.timeSwitches(f, tabSwitch, stop{"ctrl+2", green}, stop{"ctrl+1", red})
}

// switchSpaces follows switchTabs, which is what bare Chromium has in its place.
func switchSpaces(b *browser, f figures) error {
	if b.kind == bare {
		f[spaceSwitch] = f[tabSwitch]
		return nil
	}
	return b.timeSwitches(f, spaceSwitch, stop{"alt+2", blue}, stop{"alt+1", red})
}

// rest lets pass the work that Chromium puts off until a minute after its start, and then takes
// in a whole minute, the period of its timers.
func rest(b *browser, f figures) error {
	if err := b.pause(65 * time.Second); err != nil {
		return err
	}
	share, err := b.cpuOver(time.Minute)
	f.add(idleCPU, share)
	return err
}

// restoreEach makes each Space live, or opens each profile's window.
func restoreEach(b *browser, f figures) error {
	for n := 1; n <= threeSpaces.spaces; n++ {
		var err error
		switch {
		case b.kind == bare:
			err = b.launch(profile(n), "--restore-last-session")
		case n == 1:
			err = b.launch()
		default:
			err = b.screen.press(fmt.Sprint("alt+", n))
		}
		if err != nil {
			return err
		}
		if err := awaitPage(b, f); err != nil {
			return err
		}
	}
	if b.kind == alcove {
		return b.screen.press("alt+1") // where the next round must begin
	}
	return nil
}
