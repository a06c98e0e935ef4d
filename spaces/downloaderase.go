package spaces

import (
	"context"
	"fmt"

	"alcove/origin"
	"alcove/spaces/companion"
	"alcove/spaces/downloads"
)

// ForgetDownload takes a download that has ended off the Space's list, and off Chromium's. Its file stays.
func (s *Space) ForgetDownload(ctx context.Context, id string) error {
	d, err := s.downloads.Find(id)
	if err != nil || d.State == downloads.Running {
		return err
	}
	return s.eraseDownloads(ctx, func(other downloads.Download) bool { return other.ID == id },
		func(c *companion.Companion) error {
			return c.EraseDownload(ctx, d.URL, d.Started, downloads.LongestURL)
		})
}

// ClearDownloads is ForgetDownload for them all.
func (s *Space) ClearDownloads(ctx context.Context) error {
	return s.eraseDownloads(ctx, func(downloads.Download) bool { return true },
		func(c *companion.Companion) error { return c.EraseDownloads(ctx) })
}

func (s *Space) forgetDownloads(ctx context.Context, o origin.Origin) error {
	isFrom := func(d downloads.Download) bool {
		from, err := origin.Parse(d.URL)
		return err == nil && from == o
	}
	return s.eraseDownloads(ctx, isFrom, func(c *companion.Companion) error { return c.EraseDownloadsFrom(ctx, o.String()) })
}

func (s *Space) eraseDownloads(ctx context.Context, ours func(downloads.Download) bool, chromiums func(*companion.Companion) error) error {
	err := s.downloads.Forget(ctx, ours)
	s.manager.config.Changed()
	if err != nil || !s.hasChromiumHistory() {
		return err
	}
	if err := s.borrowBrowser(func(b *Browser) error { return chromiums(b.companion) }); err != nil {
		return fmt.Errorf("the downloads are off Alcove's list, but not off Chromium's: %w", err)
	}
	return nil
}
