package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"time"

	"alcove/agent/mcp"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/shell/control"
	"alcove/shell/home"
)

// leaveWait bounds the wait for the instance to clear up, which it does whether or not we wait.
const leaveWait = 5 * time.Second

// guestLink carries an MCP client's calls to the instance, one at a time.
type guestLink struct {
	cli   *cli
	visit api.Visit
	warm  chan struct{} // closed when warmUp has returned

	// The visit lasts as long as this connection, so it ends however this process does. Each
	// call has a connection of its own, whose closing cancels it.
	lease *control.Client
	guest api.GuestRef
}

// warmUp starts the instance while the client initialises. The browser waits for the first call,
// since many clients start every server that they know and never use it.
func (l *guestLink) warmUp(ctx context.Context) {
	defer close(l.warm)
	if client, err := l.cli.connect(ctx); err == nil { // the first call reports a failure
		client.Close()
	}
}

func (l *guestLink) call(ctx context.Context, tool string, arguments json.RawMessage) (mcp.Result, error) {
	if l.lease == nil {
		if err := l.arrive(ctx); err != nil {
			return mcp.Result{}, err
		}
	}
	client, err := control.Dial(l.cli.home.Socket())
	if err != nil {
		return mcp.Result{}, l.lost("Alcove has quit")
	}
	defer client.Close()
	var result api.ToolResult
	err = client.Call(ctx, "guest.call", api.ToolCall{GuestRef: l.guest, Tool: tool, Arguments: arguments}, &result)
	switch {
	case errors.Is(err, control.ErrEnded):
		return mcp.Result{}, l.lost("Alcove ended before it answered")
	case result.Ended != "":
		if l.visit.Curbs = cmp.Or(result.Curbs, l.visit.Curbs); result.Routine {
			return l.callAfresh(ctx, tool, arguments, result.Ended)
		}
		return mcp.Result{}, l.lost(result.Ended)
	}
	return mcp.Result{Text: result.Text, Image: result.Image, Failed: result.Failed}, err
}

// callAfresh begins a new visit unasked, and says why only if the call needed the old one.
func (l *guestLink) callAfresh(ctx context.Context, tool string, arguments json.RawMessage, why string) (mcp.Result, error) {
	gone := l.lost(why)
	result, err := l.call(ctx, tool, arguments)
	if result.Failed && tool != "navigate" {
		result.Text += "\nNote: " + gone.Error() + "."
	}
	return result, err
}

func (l *guestLink) arrive(ctx context.Context) error {
	select {
	case <-l.warm:
	case <-ctx.Done():
		return ctx.Err()
	}
	lease, err := l.reach(ctx)
	if err != nil {
		return err
	}
	if err = lease.Call(ctx, "guest.admit", l.visit, &l.guest); err == nil {
		owner := api.GuestOwner{GuestRef: l.guest, Session: api.HarnessSession{PID: os.Getppid(), ID: mcp.Conversation(ctx)}}
		_ = lease.Call(ctx, "guest.own", owner, nil) // an older instance lacks it
		err = ctx.Err()                              // a cancellation may have closed the connection as the reply came
	}
	if err != nil {
		lease.Close()
		return err
	}
	l.lease = lease
	return nil
}

// reach makes sure of an answer, since an instance that is dying still accepts connections.
func (l *guestLink) reach(ctx context.Context) (client *control.Client, err error) {
	err = l.cli.untilSettled(ctx, func() error {
		if client, err = l.cli.connect(ctx); err != nil {
			return err
		}
		if client.Call(ctx, "app.status", api.None{}, nil) != nil {
			client.Close()
			return home.ErrInUse
		}
		return nil
	})
	return client, err
}

// lost tells the model once that its pages have gone. The call after that begins a new visit.
func (l *guestLink) lost(why string) error {
	l.lease.Close()
	l.lease = nil
	return problem.New("%s, so your tabs and their refs are gone", why).WithHint("navigate starts afresh, if the person still wants that")
}

func (l *guestLink) leave(ctx context.Context) {
	if l.lease == nil {
		return
	}
	defer l.lease.Close()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveWait)
	defer cancel()
	_ = l.lease.Call(ctx, "guest.dismiss", l.guest, nil)
}
