package spaces

import (
	"context"
	"os"
	"path/filepath"

	"alcove/problem"
	"alcove/spaces/chromium"
	"alcove/spaces/companion"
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
	restarts := downloads != nil || routes.Proxy != s.Routing().Proxy
	if restarts && s.isPlain() {
		return errPlain
	}
	if err := routing.Write(ctx, s.db, routes); err != nil {
		return err
	}
	s.change(func() { s.routes = routes })
	if restarts {
		s.stopBrowser()
	}
	if downloads == nil {
		return nil
	}
	return chromium.SetDownloadFolder(s.profile(), *downloads)
}

// Claimant is the Space whose rule fits an address most closely, or nil.
func (m *Manager) Claimant(url string) (claimant *Space) {
	best := 0
	for _, s := range m.List() {
		if strength := s.Routing().Claim(url); strength > best {
			claimant, best = s, strength
		}
	}
	return claimant
}

// Link is one that the person has followed.
type Link struct {
	Tab, From, To string
	NewTab        bool // the tab was opened for it
}

// arrived tells of a followed link. A pop-up stays with its opener, which a sign-in needs. The
// caller holds the lock.
func (s *Space) arrived(t *tab, r companion.Report) {
	link := Link{Tab: t.id, From: t.arrival, To: r.URL, NewTab: t.arrival == "" && t.opener != nil}
	if t.arrival = r.URL; link.NewTab {
		link.From = t.opener.url
	}
	popup := t.opener != nil && !t.page.pane.ours
	if hear := s.manager.config.Followed; hear != nil && r.Followed && link.From != "" && t.owner == "" && !popup {
		s.inBackground(func(ctx context.Context) { hear(ctx, s, link) })
	}
}
