package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"alcove/child"
	"alcove/problem"
	"alcove/shell"
	"alcove/shell/control"
	"alcove/shell/home"
)

const (
	// claimWait is how long an instance may hold the home without answering, as it starts or ends.
	claimWait = 30 * time.Second
	claimPoll = 50 * time.Millisecond
	// readyDescriptor is where a background instance says how its start went.
	readyDescriptor = 3
)

// call runs one command in the home's instance, which it starts if need be.
func (c *cli) call(ctx context.Context, command string, args, result any) error {
	client, err := c.connect(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	return client.Call(ctx, command, args, result)
}

func (c *cli) connect(ctx context.Context) (client *control.Client, err error) {
	err = c.untilSettled(ctx, func() error {
		if client, err = control.Dial(c.home.Socket()); err == nil {
			return nil
		}
		if err := startInBackground(); err != nil {
			return err
		}
		if client, err = control.Dial(c.home.Socket()); err != nil {
			return home.ErrInUse
		}
		return nil
	})
	return client, err
}

// untilSettled tries again for as long as the home belongs to an instance that does not answer.
func (c *cli) untilSettled(ctx context.Context, try func() error) error {
	for deadline := time.Now().Add(claimWait); time.Now().Before(deadline); {
		if err := try(); !errors.Is(err, home.ErrInUse) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(claimPoll):
		}
	}
	return problem.New("an Alcove is using %s, but does not answer", c.home.Data).WithHint("end that process and try again")
}

// startInBackground returns once a new instance is listening, or has found that another has the home.
func startInBackground() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ready, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	defer ready.Close()
	instance := exec.Command(self, "serve")
	if number := child.Share(instance, theirs); number != readyDescriptor { // as on Windows
		instance.Args = append(instance.Args, fmt.Sprintf("--ready=%d", number))
	}
	child.Detach(instance) // it outlives us, and ends itself when idle
	err = instance.Start()
	theirs.Close()
	if err != nil {
		return err
	}
	var outcome startOutcome
	if json.NewDecoder(ready).Decode(&outcome) != nil {
		return problem.New("Alcove ended as it started: %v", instance.Wait()).WithHint("run `alcove --headless` to see why")
	}
	for line := range strings.Lines(outcome.Log) {
		fmt.Fprintln(os.Stderr, plain(strings.TrimSpace(line)))
	}
	if outcome.Error != nil {
		return outcome.Error
	}
	return instance.Process.Release()
}

func (c *cli) serveCommand() *cobra.Command {
	var descriptor uint
	serve := leaf("serve", "Be the instance that another command starts", 0, func(ctx context.Context, _ []string) error {
		ready := child.Shared(uintptr(descriptor))
		var log startLog
		app, err := shell.Start(ctx, shell.Config{Home: c.home, Version: version, Linger: shell.Linger, Log: &log})
		outcome := startOutcome{Log: log.end()}
		if err != nil && !errors.Is(err, home.ErrInUse) {
			outcome.Error = problem.From(err)
		}
		_ = json.NewEncoder(ready).Encode(outcome)
		ready.Close()
		if err == nil {
			app.Wait()
		}
		return err
	})
	serve.Flags().UintVar(&descriptor, "ready", readyDescriptor, "the file on which to say how the start went")
	serve.Hidden = true
	return serve
}
