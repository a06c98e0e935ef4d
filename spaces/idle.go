package spaces

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"alcove/spaces/companion"
	"alcove/spaces/resting"
)

// DefaultIdleTime is how long a tab is out of sight before it hibernates by itself.
const DefaultIdleTime = 30 * time.Minute

const (
	// idleLooks is how often the tabs are looked at within the idle time.
	idleLooks = 30
	// inspectWait is how long a page has to say what it is doing. One that does not stays awake.
	inspectWait = 10 * time.Second
)

// SetIdleTime changes Config.IdleTime.
func (m *Manager) SetIdleTime(idle time.Duration) {
	m.mu.Lock()
	m.idleTime = cmp.Or(idle, DefaultIdleTime)
	m.mu.Unlock()
	select {
	case m.idleChanged <- struct{}{}:
	default:
	}
}

// Showing says which tabs the person can see. A tab's idle time begins when it is no longer one.
func (m *Manager) Showing(ids ...string) {
	m.mu.Lock()
	before := m.shown
	m.shown = ids
	m.mu.Unlock()
	if slices.Equal(before, ids) {
		return
	}
	for _, s := range m.List() {
		s.markUsed(slices.Concat(before, ids)...)
	}
}

func (m *Manager) shownTabs() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.shown
}

func (m *Manager) atWork(s *Space) bool { return m.config.AtWork == nil || m.config.AtWork(s) }

func (s *Space) markUsed(ids ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range ids {
		if i := s.indexOf(id); i >= 0 {
			s.tabs[i].usedAt = time.Now()
		}
	}
}

// watchIdleTabs runs until ctx ends.
func (m *Manager) watchIdleTabs(ctx context.Context) {
	for {
		m.mu.Lock()
		idle := m.idleTime
		m.mu.Unlock()
		var look <-chan time.Time
		if idle > 0 {
			look = time.After(idle / idleLooks)
		}
		select {
		case <-ctx.Done():
			return
		case <-m.idleChanged:
		case <-look:
			for _, s := range m.List() {
				s.hibernateIdleTabs(ctx, idle)
			}
		}
	}
}

// hibernateIdleTabs leaves a Private Space alone: the companion cannot see its downloads.
func (s *Space) hibernateIdleTabs(ctx context.Context, idle time.Duration) {
	b := s.running()
	if b == nil || s.private {
		return
	}
	for _, t := range s.idleTabs(idle) {
		ctx, cancel := context.WithTimeout(ctx, inspectWait)
		if s.wouldLoseWork(ctx, b, t) {
			s.markUsed(t.id) // asking costs the page a garbage collection, so it is not asked again soon
		} else if slices.Contains(s.idleTabs(idle), t) {
			_ = s.sleep(ctx, t) // the next look tries again
		}
		cancel()
	}
}

func (s *Space) idleTabs(idle time.Duration) []*tab {
	atWork, shown := s.manager.atWork(s), s.manager.shownTabs()
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tabsWhere(func(t *tab) bool {
		if !t.live() || t.crash != nil {
			return false
		}
		if t.pinned || t.page.audible || t.owner != "" && atWork || slices.Contains(shown, t.id) {
			t.usedAt = time.Now()
		}
		return time.Since(t.usedAt) >= idle
	})
}

// wouldLoseWork says whether a tab downloads, is in a call or has an edited form, or may.
func (s *Space) wouldLoseWork(ctx context.Context, b *Browser, t *tab) bool {
	seen := s.snapshot(t)
	downloads, err := b.companion.Downloads(ctx)
	if err != nil || slices.ContainsFunc(downloads, func(d companion.Download) bool { return mayBeFrom(d, seen.URL) }) {
		return true
	}
	busy, err := resting.Busy(ctx, b.Conn, seen.Target)
	return busy || err != nil
}

// mayBeFrom goes by the host, as Chromium does not say which tab began a download.
func mayBeFrom(d companion.Download, pageURL string) bool {
	host := func(address string) string {
		if u, err := url.Parse(strings.TrimPrefix(address, "blob:")); err == nil {
			return u.Host
		}
		return ""
	}
	return d.Referrer == "" || host(d.Referrer) == host(pageURL) || host(d.URL) == host(pageURL)
}
