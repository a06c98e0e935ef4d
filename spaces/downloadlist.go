package spaces

import (
	"context"
	"fmt"

	"github.com/go-rod/rod/lib/proto"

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

// DownloadMoved keeps the list right when a download's file is moved or, with no path, removed.
func (s *Space) DownloadMoved(id, path string) {
	s.downloadsChanged(s.downloads.Moved(s.life, id, path))
}

// DivertDownloads saves all that the Space downloads in a folder, unasked and under its id, until
// restore is called.
func (b *Browser) DivertDownloads(ctx context.Context, folder string) (restore func(), err error) {
	diverted := b.usualDownloads()
	diverted.Behavior, diverted.DownloadPath = proto.BrowserSetDownloadBehaviorBehaviorAllowAndName, folder
	return func() { _ = b.Root().Send(b.usualDownloads()) }, diverted.Call(b.Root().With(ctx))
}

// usualDownloads asks for news of downloads, and leaves them to Chromium. Unlike the companion,
// DevTools also sees those of a Private Space.
func (b *Browser) usualDownloads() proto.BrowserSetDownloadBehavior {
	return proto.BrowserSetDownloadBehavior{
		Behavior: proto.BrowserSetDownloadBehaviorBehaviorDefault, BrowserContextID: b.Context, EventsEnabled: true,
	}
}

func (s *Space) followDownloads(e chromium.Event) {
	if heard, err := s.downloads.Hear(s.life, e); heard {
		s.downloadsChanged(err)
	}
}

func (s *Space) downloadsChanged(unsaved error) {
	if unsaved != nil && s.life.Err() == nil {
		s.manager.config.Report(fmt.Errorf("cannot save the list of downloads of %q: %w", s.Info().Name, unsaved))
	}
	s.manager.config.Changed()
}
