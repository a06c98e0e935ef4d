package main

import "context"

type devTools struct{ *mcpServer }

// firstPage is the id of the tab with which its browser starts.
const firstPage = 1

func startDevTools(ctx context.Context, h home) (browser, error) {
	args := append([]string{
		installed(".bin/chrome-devtools-mcp"), "--headless", "--isolated", "--executablePath", h.chromium,
		"--viewport", "1280x800", "--no-usage-statistics", "--no-performance-crux",
	}, asRoot("--chromeArg=--no-sandbox")...)
	server, err := startMCP(ctx, h, "node", args...)
	return devTools{server}, err
}

func (d devTools) open(ctx context.Context, url string) (reply, error) {
	opened, err := d.call(ctx, "navigate_page", arguments{PageID: firstPage, URL: url})
	if err != nil {
		return reply{}, err
	}
	seen, err := d.snapshot(ctx)
	return opened.then(seen), err
}

func (d devTools) snapshot(ctx context.Context) (reply, error) {
	return d.call(ctx, "take_snapshot", arguments{PageID: firstPage})
}

func (d devTools) click(ctx context.Context, ref string) (reply, error) {
	return d.call(ctx, "click", arguments{PageID: firstPage, UID: ref})
}

// follow takes a whole snapshot, as it has no tool that searches.
func (d devTools) follow(ctx context.Context, name string) (reply, error) {
	seen, err := d.snapshot(ctx)
	if err != nil {
		return reply{}, err
	}
	return clickLink(ctx, d, seen, name)
}
