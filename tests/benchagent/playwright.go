package main

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
)

type playwright struct {
	*mcpServer
	home home
}

func startPlaywright(ctx context.Context, h home) (browser, error) {
	args := append([]string{
		installed("@playwright/mcp/cli.js"), "--headless", "--isolated", "--executable-path", h.chromium,
		"--viewport-size", "1280x800",
		// On the largest page, a slow machine passes the default of 5 s.
		"--timeout-action", "60000",
	}, asRoot("--no-sandbox")...)
	server, err := startMCP(ctx, h, "node", args...)
	return playwright{server, h}, err
}

var snapshotLink = regexp.MustCompile(`\[Snapshot\]\((.+)\)`)

// act makes a call whose reply names a file that holds the snapshot.
func (p playwright) act(ctx context.Context, tool string, args arguments) (reply, error) {
	r, err := p.call(ctx, tool, args)
	link := snapshotLink.FindStringSubmatch(r.text)
	if err != nil || link == nil {
		return r, err
	}
	snapshot, err := os.ReadFile(filepath.Join(p.home.dir, link[1]))
	r.text += string(snapshot)
	r.largest = len(r.text)
	return r, err
}

func (p playwright) open(ctx context.Context, url string) (reply, error) {
	return p.act(ctx, "browser_navigate", arguments{URL: url})
}

func (p playwright) snapshot(ctx context.Context) (reply, error) {
	return p.call(ctx, "browser_snapshot", arguments{})
}

func (p playwright) click(ctx context.Context, ref string) (reply, error) {
	return p.act(ctx, "browser_click", arguments{Target: ref})
}

func (p playwright) follow(ctx context.Context, name string) (reply, error) {
	found, err := p.call(ctx, "browser_find", arguments{Text: name})
	if err != nil {
		return reply{}, err
	}
	return clickLink(ctx, p, found, name)
}
