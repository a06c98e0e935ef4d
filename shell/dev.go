package shell

import (
	"os"
	"time"
)

// devDirVariable names a folder to serve the chrome from, in place of the embedded one.
const devDirVariable = "ALCOVE_UI_DIR"

const devPoll = 200 * time.Millisecond

// reloadOnEdit reloads the chrome whenever the bundler writes to dir. It is for `make dev`.
func (c *chrome) reloadOnEdit(dir string) {
	poll := time.NewTicker(devPoll)
	defer poll.Stop()
	for shown := lastWrite(dir); ; {
		select {
		case <-c.life.Done():
			return
		case <-poll.C:
		}
		c.mu.Lock()
		webview := c.webview
		c.mu.Unlock()
		if written := lastWrite(dir); written.After(shown) && time.Since(written) > devPoll && webview != nil {
			shown = written
			webview.Reload()
		}
	}
}

func lastWrite(dir string) (last time.Time) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}
