package spaces

import (
	"context"
	"net/url"
	"slices"
)

// Mute silences tabs, or lets them be heard. Extensions cannot mute a tab of a Private Space,
// so there the whole site is muted, with all its tabs.
func (s *Space) Mute(ctx context.Context, ids []string, muted bool) error {
	err := s.changeTabs(ids, func(tabs []*tab) error {
		for _, t := range tabs {
			t.muted = muted
			if site := soundPattern(t.url); s.private && site != "" {
				for _, other := range s.tabsWhere(func(other *tab) bool { return soundPattern(other.url) == site }) {
					other.muted = muted
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.applyMuting(ctx, ids...)
}

// applyMuting tells Chromium what the tabs' records say.
func (s *Space) applyMuting(ctx context.Context, ids ...string) error {
	s.muting.Lock()
	defer s.muting.Unlock()
	pages, sites := map[int]bool{}, []string{}
	s.mu.Lock()
	b := s.browser
	for _, t := range s.tabs {
		if t.live() && slices.Contains(ids, t.id) {
			pages[t.page.id] = t.muted
		}
		if site := soundPattern(t.url); t.muted && site != "" {
			sites = append(sites, site)
		}
	}
	s.mu.Unlock()
	if b == nil {
		return nil
	}
	if s.private {
		return b.companion.MuteSites(ctx, sites)
	}
	for id, muted := range pages {
		if err := b.companion.Mute(ctx, id, muted); err != nil {
			return err
		}
	}
	return nil
}

// soundPattern matches an address's site in Chromium's content settings. It is empty if none can.
func soundPattern(address string) string {
	u, err := url.Parse(address)
	switch {
	case err != nil:
		return ""
	case u.Scheme == "file":
		return "file://" + u.EscapedPath()
	case u.Scheme == "http" || u.Scheme == "https":
		return u.Scheme + "://" + u.Host + "/*"
	}
	return ""
}
