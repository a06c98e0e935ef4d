package companion

import (
	"context"
	"time"
)

// Download is one that has not ended.
type Download struct {
	URL      string `json:"url"`
	Referrer string `json:"referrer"`
}

// Downloads lists those of a lasting Space.
func (c *Companion) Downloads(ctx context.Context) (running []Download, err error) {
	err = c.worker.Invoke(ctx, 0, "downloads.running", &running)
	return running, err
}

// EraseDownloads takes all that have ended off Chromium's own list. Their files stay.
func (c *Companion) EraseDownloads(ctx context.Context) error {
	return c.worker.Invoke(ctx, 0, "downloads.eraseAll", nil)
}

// EraseDownloadsFrom is EraseDownloads for those that an origin served, redirected or linked to.
func (c *Companion) EraseDownloadsFrom(ctx context.Context, origin string) error {
	return c.worker.Invoke(ctx, 0, "downloads.eraseFrom", nil, origin)
}

// EraseDownload is EraseDownloads for the one of an address that began nearest to a time. An empty
// address stands for any that is not http, or is longer than longestURL.
func (c *Companion) EraseDownload(ctx context.Context, url string, started time.Time, longestURL int) error {
	return c.worker.Invoke(ctx, 0, "downloads.eraseOne", nil, url, started.UnixMilli(), longestURL)
}

// AllowManyDownloads spares the sites of a pattern the "Download multiple files" prompt, for a task.
func (c *Companion) AllowManyDownloads(ctx context.Context, task, pattern string) error {
	return c.worker.Invoke(ctx, 0, "downloads.allowMany", nil, task, pattern)
}

// AskAboutManyDownloads undoes a task's AllowManyDownloads.
func (c *Companion) AskAboutManyDownloads(ctx context.Context, task string) error {
	return c.worker.Invoke(ctx, 0, "downloads.askAgain", nil, task)
}
