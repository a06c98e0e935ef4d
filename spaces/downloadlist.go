package spaces

import (
	"context"
	"fmt"

	"github.com/go-rod/rod/lib/proto"

	"alcove/origin"
	"alcove/spaces/chromium"
	"alcove/spaces/downloads"
)

// Downloads is the Space's list of downloads.
func (s *Space) Downloads() *downloads.List { return s.downloads }

// CancelDownload stops a download that is running, and removes what has arrived of it.
func (s *Space) CancelDownload(ctx context.Context, id string) error {
	d, err := s.downloads.Find(id)
	b := s.running()
	if err != nil || b == nil || d.State != downloads.Running {
		return err
	}
	s.downloads.Cancelling(id)
	return proto.BrowserCancelDownload{GUID: id, BrowserContextID: b.Context}.Call(b.Root().With(ctx))
}

func (s *Space) forgetDownloads(ctx context.Context, o origin.Origin) error {
	defer s.manager.config.Changed()
	return s.downloads.Forget(ctx, func(d downloads.Download) bool {
		from, err := origin.Parse(d.URL)
		return err == nil && from == o
	})
}

// reportDownloads asks for news of downloads, and leaves them to Chromium. Unlike the companion,
// DevTools also sees those of a Private Space.
func (b *Browser) reportDownloads(ctx context.Context) error {
	return proto.BrowserSetDownloadBehavior{
		Behavior: proto.BrowserSetDownloadBehaviorBehaviorDefault, BrowserContextID: b.Context, EventsEnabled: true,
	}.Call(b.Root().With(ctx))
}

func (s *Space) followDownloads(e chromium.Event) {
	heard, err := s.downloads.Hear(s.life, e)
	if err != nil && s.life.Err() == nil {
		s.manager.config.Report(fmt.Errorf("cannot save the list of downloads of %q: %w", s.Info().Name, err))
	}
	if heard {
		s.manager.config.Changed()
	}
}
