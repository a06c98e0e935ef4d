package tests

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"time"
	_ "time/tzdata" // for a machine that has no zones

	"alcove/agent/goals"
	"alcove/shell"
	"alcove/shell/api"
	"alcove/shell/control"
	"alcove/shell/home"
	"alcove/tests/rig"
)

// clockVariable has the test program run as an Alcove whose Goals go by a test's clock, from that time.
const clockVariable = "ALCOVE_TEST_CLOCK"

// runClocked reads a new time from each line of its input.
func runClocked(start string) {
	parse := func(text string) time.Time {
		now, err := time.Parse(time.RFC3339, text)
		if err != nil {
			log.Fatal(err)
		}
		return now.Local()
	}
	clock, folder := rig.NewClock(parse(start)), os.Getenv("ALCOVE_HOME")
	app, err := shell.Start(context.Background(), shell.Config{Home: home.Home{Data: folder, Config: folder}, Headless: true, Clock: clock, Log: os.Stderr})
	if err != nil {
		log.Fatal(err)
	}
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			clock.Set(parse(lines.Text()))
		}
		app.Quit() // the test has ended
	}()
	app.Wait()
}

// clocked is a home whose instance is such a process, so that it can really be killed.
type clocked struct {
	*alcove
	clock *rig.Clock
	times io.Writer
}

func (a *alcove) withClock(now time.Time) *clocked {
	a.set("TZ", now.Location().String())
	return &clocked{alcove: a, clock: rig.NewClock(now)}
}

// boot starts it with no window.
func (c *clocked) boot() {
	c.t.Helper()
	self, err := os.Executable()
	rig.Check(c.t, err)
	c.foreground = c.command(context.Background(), self)
	c.foreground.Env = append(c.foreground.Env, clockVariable+"="+c.clock.Now().Format(time.RFC3339))
	c.foreground.Stderr = c.t.Output()
	c.times, err = c.foreground.StdinPipe()
	rig.Check(c.t, err)
	rig.Check(c.t, c.foreground.Start())
	rig.Until(c.t, "Alcove is running", func() bool { return c.status().Running })
}

func (c *clocked) pass(d time.Duration) {
	if c.clock.Pass(d); c.foreground != nil {
		_, err := fmt.Fprintln(c.times, c.clock.Now().Format(time.RFC3339))
		rig.Check(c.t, err)
	}
}

// awaitGoal waits for a state, followed by the next wake if there is one.
func (c *clocked) awaitGoal(id, state string) (goal goals.Goal) {
	c.t.Helper()
	client, err := control.Dial(filepath.Join(c.home, "run", "control.sock")) // a process for each look would slow the Goal
	rig.Check(c.t, err)
	defer client.Close()
	rig.Becomes(c.t, "the Goal", state, func() string {
		goal = goals.Goal{}
		if rig.Check(c.t, client.Call(c.t.Context(), "goal.show", api.GoalRef{Goal: id}, &goal)); goal.Wakes != nil {
			return string(goal.State) + " until " + goal.Wakes.Format("Jan 2 15:04")
		}
		return string(goal.State)
	})
	return goal
}
