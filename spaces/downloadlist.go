package spaces

import (
	"context"
	"fmt"
	"net"
	"strconv"

	"github.com/go-rod/rod/lib/proto"

	"alcove/origin"
	"alcove/spaces/chromium"
	"alcove/spaces/downloads"
)

// Downloads is the Space's list of downloads.
func (s *Space) Downloads() *downloads.List { return s.downloads }

func (s *Space) openDownloads(ctx context.Context) (err error) {
	s.downloads, err = downloads.Open(ctx, s.db)
	s.downloads.Watch(s.closeIfOnlyDownload)
	return err
}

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

// AllowManyDownloads spares a page's origin the "Download multiple files" prompt, which a task could
// not answer, until AskAboutManyDownloads. Chromium has no such setting for one tab.
func (b *Browser) AllowManyDownloads(ctx context.Context, owner, pageURL string) error {
	o, err := origin.Parse(pageURL)
	if err != nil {
		return nil //nolint:nilerr // a blank page has no site to allow
	}
	pattern := fmt.Sprintf("%s://%s/*", o.Scheme, net.JoinHostPort(o.Host, strconv.Itoa(o.Port))) // no port would be any
	return b.companion.AllowManyDownloads(ctx, owner, pattern)
}

// AskAboutManyDownloads brings the prompt back where an owner has had it lifted.
func (b *Browser) AskAboutManyDownloads(ctx context.Context, owner string) error {
	return b.companion.AskAboutManyDownloads(ctx, owner)
}

// askForDownloadNews goes through DevTools which, unlike the companion, sees a Private Space's too.
// The context that is named loses Chromium's "Download multiple files" prompt for good, whatever
// the behaviour, but the news is of every context. So one is made for the purpose, and
// is left empty: disposing of it would hold up the first page.
func (b *Browser) askForDownloadNews(ctx context.Context) error {
	root := b.Root().With(ctx)
	spare, err := proto.TargetCreateBrowserContext{}.Call(root)
	if err != nil { // a policy may forbid another context
		return b.usualDownloads().Call(root)
	}
	request := b.usualDownloads()
	request.BrowserContextID = spare.BrowserContextID
	return request.Call(root)
}

// usualDownloads leaves downloads to Chromium, and asks for news of them.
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
