package main

import (
	"context"
	"path/filepath"

	"alcove/tests/rig"
)

type alcove struct {
	*mcpServer
	home home
}

var alcoveProgram = filepath.Join(rig.Root(), "bin", "alcove")

func startAlcove(ctx context.Context, h home) (browser, error) {
	server, err := startMCP(ctx, h, alcoveProgram, "mcp", "--headless")
	return alcove{server, h}, err
}

func (a alcove) open(ctx context.Context, url string) (reply, error) {
	return a.call(ctx, "navigate", arguments{URL: url})
}

func (a alcove) snapshot(ctx context.Context) (reply, error) {
	return a.call(ctx, "snapshot", arguments{})
}

func (a alcove) click(ctx context.Context, ref string) (reply, error) {
	return a.call(ctx, "click", arguments{Ref: ref})
}

func (a alcove) follow(ctx context.Context, name string) (reply, error) {
	found, err := a.call(ctx, "find", arguments{Text: name})
	if err != nil {
		return reply{}, err
	}
	return clickLink(ctx, a, found, name)
}

// close also quits the instance that `mcp` started, which would idle through the next tool's turn.
func (a alcove) close() {
	a.mcpServer.close()
	ctx, cancel := context.WithTimeout(context.Background(), closingTime)
	defer cancel()
	_ = a.home.command(ctx, alcoveProgram, "quit").Run()
}
