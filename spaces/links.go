package spaces

import (
	"context"

	"alcove/spaces/companion"
)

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
	popup := t.opener != nil && (t.hasOpener || !t.page.pane.ours)
	if hear := s.manager.config.Followed; hear != nil && r.Followed && link.From != "" && t.owner == "" && !popup {
		s.inBackground(func(ctx context.Context) { hear(ctx, s, link) })
	}
}
