package spaces

import (
	"context"
	"os"
	"path/filepath"

	"alcove/problem"
	"alcove/spaces/chromium"
	"alcove/spaces/routing"
)

// Routing is the Space's rules and proxy.
func (s *Space) Routing() routing.Options {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.routes
}

// Configure sets the rules and the proxy, and the download folder unless that is nil. Chromium reads
// the last two only as it starts, so a change of either puts the Space's tabs to sleep.
func (s *Space) Configure(ctx context.Context, routes routing.Options, downloads *string) (err error) {
	if routes, err = routes.Tidy(); err != nil {
		return err
	}
	if s.private && len(routes.Rules) > 0 {
		return problem.Bad("a Private Space cannot have rules")
	}
	if downloads != nil && *downloads == s.DownloadFolder() {
		downloads = nil
	}
	if downloads != nil && *downloads != "" {
		if !filepath.IsAbs(*downloads) {
			return problem.Bad("the download folder must be a whole path, from /")
		}
		if err := os.MkdirAll(*downloads, 0o750); err != nil {
			return problem.Bad("cannot download into that folder: %v", err)
		}
	}
	s.starting.Lock()
	defer s.starting.Unlock()
	if downloads != nil || routes.Proxy != s.Routing().Proxy {
		if s.isPlain() {
			return errPlain
		}
		if err := s.pauseBrowser(ctx); err != nil {
			return err
		}
	}
	if err := routing.Write(ctx, s.db, routes); err != nil {
		return err
	}
	s.db.WantBackup()
	s.change(func() { s.routes = routes })
	if downloads == nil {
		return nil
	}
	return chromium.SetDownloadFolder(s.profile(), *downloads)
}
