package shell

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/shell/window"
)

// Command is one thing that Alcove can be told to do.
type Command struct {
	Name string
	Help string
	// Listed commands are in the palette, under their Help.
	Listed bool
	// Keys run it with no arguments. One that ends in 1…9 stands for nine, and gives an api.Position.
	Keys []string
	// PoliteKeys run it only if the page has no use for them.
	PoliteKeys []string
	// ChromiumKeys are only shown: Chromium acts on them itself, unless the page does.
	ChromiumKeys []string
	// WindowOnly commands speak for the person, so the control socket cannot run them.
	WindowOnly bool
	// showsPage commands hand the keyboard to the page when they come from the window.
	showsPage bool
	action
}

type action struct {
	Args, Result reflect.Type
	run          func(*App, context.Context, json.RawMessage) (any, error)
}

// does makes an action of a method, whose argument and result types describe the command's JSON.
func does[A, R any](method func(*App, context.Context, A) (R, error)) action {
	return action{reflect.TypeFor[A](), reflect.TypeFor[R](), func(a *App, ctx context.Context, raw json.RawMessage) (any, error) {
		var args A
		if len(raw) > 0 {
			decoder := json.NewDecoder(bytes.NewReader(raw))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(&args); err != nil {
				return nil, problem.Bad("bad arguments: %v", err)
			}
		}
		return method(a, ctx, args)
	}}
}

// acts is does for a method with no result.
func acts[A any](method func(*App, context.Context, A) error) action {
	return does(func(a *App, ctx context.Context, args A) (api.None, error) { return api.None{}, method(a, ctx, args) })
}

// simply is does for a method that takes nothing and cannot fail.
func simply(method func(*App)) action {
	return acts(func(a *App, _ context.Context, _ api.None) error { method(a); return nil })
}

// inWindow is does for a method of the window that gave the command, or else of the front one.
func inWindow[A any](method func(*chrome, A)) action {
	return acts(func(a *App, ctx context.Context, args A) error {
		if c := sender(ctx); c != nil {
			method(c, args)
		} else if !a.withWindow(func(c *chrome) { method(c, args) }) {
			return problem.New("Alcove has no window open").WithHint("run `alcove` to open it")
		}
		return nil
	})
}

func onFrame(method func(window.View)) action {
	return inWindow(func(c *chrome, _ api.None) { method(c.frame) })
}

func cues(control api.Control) action {
	return inWindow(func(c *chrome, _ api.None) { c.cue(control) })
}

type table []Command

// Commands is the table, for the tools that write its reference and its TypeScript types.
func Commands() []Command { return commands() }

func (t table) find(name string) (Command, error) {
	if i := slices.IndexFunc(t, func(c Command) bool { return c.Name == name }); i >= 0 {
		return t[i], nil
	}
	return Command{}, problem.Bad("there is no command %q", name)
}

func (t table) palette() []api.CommandInfo {
	var listed []api.CommandInfo
	for _, c := range t {
		if c.Listed || len(c.Keys) > 0 {
			all := append(keys{}, slices.Concat(c.Keys, c.PoliteKeys, c.ChromiumKeys)...)
			listed = append(listed, api.CommandInfo{Name: c.Name, Title: c.Help, Keys: all, Listed: c.Listed})
		}
	}
	return listed
}

type fromWindowKey struct{}

// sender is the window that gave the command, if one did. It need not be the front one.
func sender(ctx context.Context) *chrome {
	c, _ := ctx.Value(fromWindowKey{}).(*chrome)
	return c
}

// fromWindow says whether the person gave the command in the window, where they can be asked things.
func fromWindow(ctx context.Context) bool { return ctx.Value(fromWindowKey{}) != nil }

func (a *App) serveClient(ctx context.Context, request api.Request) api.Reply {
	result, err := a.run(ctx, request)
	return reply(request, result, err)
}

func (a *App) run(ctx context.Context, request api.Request) (any, error) {
	command, err := a.commands.find(request.Command)
	if err != nil {
		return nil, err
	}
	if command.WindowOnly && !fromWindow(ctx) {
		return nil, problem.Bad("%s can be given only in Alcove's window", command.Name)
	}
	if command.showsPage && fromWindow(ctx) {
		a.withWindow((*chrome).focusPage)
	}
	result, err := command.run(a, ctx, request.Args)
	return result, a.heed(err)
}

func reply(request api.Request, result any, err error) api.Reply {
	r := api.Reply{ID: request.ID}
	if err == nil {
		r.Result, err = json.Marshal(result)
	}
	if err != nil {
		r.Error = problem.From(err)
	}
	return r
}
