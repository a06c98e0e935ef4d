package shell

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"alcove/ident"
	"alcove/shell/server"
	"alcove/shell/window"
	"alcove/spaces"
	"alcove/ui"
)

const (
	// minWebviewLife keeps a webview that dies at once from being started in a tight loop.
	minWebviewLife = 3 * time.Second
	// A Chromium that is starting keeps two cores busy, so a second would only slow the first.
	coresForBoth = 4
	// longestYield keeps a Space that is slow to start from holding up the chrome.
	longestYield = 2 * time.Second
)

// yieldToPage lets a page whose Chromium has yet to start go first, unless there are cores for both.
func (c *chrome) yieldToPage(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, longestYield)
	defer cancel()
	for runtime.NumCPU() < coresForBoth && ctx.Err() == nil {
		changed := c.app.stale.next()
		if tab := c.look().tab; tab.ID == "" || tab.State != spaces.Hibernated || tab.Crash != nil {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

func (c *chrome) files() fs.FS {
	if dir := os.Getenv(devDirVariable); dir != "" {
		c.spawn(func() { c.reloadOnEdit(dir) })
		return os.DirFS(dir)
	}
	return ui.Files()
}

func (a *App) openWebview(ctx context.Context, frame window.View, s *server.Server, path string) (*window.Webview, error) {
	// With no folder in memory there is no Private Space either, and the system's will do.
	dir := filepath.Join(cmp.Or(a.memoryDir, os.TempDir()), ident.New("u"))
	if err := os.Mkdir(dir, 0o700); err != nil {
		return nil, err
	}
	webview, err := frame.OpenWebview(ctx, window.Site{Origin: s.Origin(), CookieName: server.CookieName, Token: s.Token(), Path: path}, dir)
	if err != nil {
		return nil, fmt.Errorf("cannot open the window: %w", err)
	}
	return webview, nil
}

func (c *chrome) openWebview(ctx context.Context) error {
	webview, err := c.app.openWebview(ctx, c.frame, c.server, "")
	if err != nil && ctx.Err() == nil { // a Chromium that is killed as it starts would cost the window, and at a launch all of Alcove
		webview, err = c.app.openWebview(ctx, c.frame, c.server, "")
	}
	if err != nil {
		return err
	}
	c.mu.Lock()
	c.webview = webview
	c.mu.Unlock()
	c.spawn(func() { c.revive(webview) })
	return nil
}

// revive starts another webview if this one dies. It held no state, so nothing is lost.
// The keyboard stays where it was, or the rest of a passphrase could go to the page.
func (c *chrome) revive(webview *window.Webview) {
	born := time.Now()
	select {
	case <-c.life.Done():
		return
	case <-webview.Ended():
	}
	c.expectStart()
	c.app.changed()
	webview.Close()
	select {
	case <-c.life.Done():
		return
	case <-time.After(minWebviewLife - time.Since(born)):
	}
	if err := c.openWebview(c.life); err != nil && c.life.Err() == nil {
		c.app.spawn(func() {
			last := c.closeIfOpen()
			if c.app.report(err); last {
				c.app.outliveWindow()
			}
		})
	}
}
