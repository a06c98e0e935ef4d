package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// agentBrowser is driven by its command line, as its guide teaches. Its MCP server runs the same
// commands, and so is no faster.
type agentBrowser struct {
	home    home
	program string
}

// startAgentBrowser uses the native program, as a global install does. The package's launcher
// would add the start of Node.js to each call, and wants a newer one than Alcove needs.
func startAgentBrowser(_ context.Context, h home) (browser, error) {
	processor := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	program := installed("agent-browser/bin/agent-browser-" + runtime.GOOS + "-" + processor)
	// Its install script would do this, but may also download, so it is not run.
	return agentBrowser{h, program}, os.Chmod(program, 0o755)
}

func (a agentBrowser) run(ctx context.Context, args ...string) (reply, error) {
	out, err := a.home.command(ctx, a.program, args...).CombinedOutput()
	if err != nil {
		return reply{}, fmt.Errorf("%s: %w: %.400s", args[0], err, out)
	}
	return replyOf(string(out)), nil
}

func (a agentBrowser) open(ctx context.Context, url string) (reply, error) {
	opened, err := a.run(ctx, "open", url)
	if err != nil {
		return reply{}, err
	}
	seen, err := a.snapshot(ctx)
	return opened.then(seen), err
}

// snapshot takes the form that its guide prefers, which has controls and headings but no text.
func (a agentBrowser) snapshot(ctx context.Context) (reply, error) {
	return a.run(ctx, "snapshot", "-i")
}

func (a agentBrowser) click(ctx context.Context, ref string) (reply, error) {
	return a.run(ctx, "click", "@"+ref)
}

func (a agentBrowser) follow(ctx context.Context, name string) (reply, error) {
	return a.run(ctx, "find", "role", "link", "click", "--name", name)
}

func (a agentBrowser) definitions(ctx context.Context) (int, error) {
	server, err := startMCP(ctx, a.home, a.program, "mcp")
	if err != nil {
		return 0, err
	}
	defer server.close()
	return server.definitions(ctx)
}

func (a agentBrowser) close() {
	ctx, cancel := context.WithTimeout(context.Background(), closingTime)
	defer cancel()
	_, _ = a.run(ctx, "close")
}
