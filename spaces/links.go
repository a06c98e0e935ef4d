package spaces

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"alcove/spaces/companion"
)

// Claimant is the Space whose rule fits an address most closely, or nil.
func (m *Manager) Claimant(address string) (claimant *Space) {
	best := 0
	for _, s := range m.List() {
		if strength := s.Routing().Claim(address); strength > best {
			claimant, best = s, strength
		}
	}
	return claimant
}

// Link is one that the person has followed. From is empty for one from another program.
type Link struct {
	Tab, From, To string
	NewTab        bool // the tab was opened for it
}

// arrival is a tab's latest.
type arrival struct {
	url    string
	at     time.Time
	link   Link // the one that led there, if any
	moving bool // a rule is taking it to another Space, so it is no visit here
}

// arrivalOf reads a Committed report. It runs before the lock is taken, which Config.Moves needs.
func (s *Space) arrivalOf(b *Browser, r companion.Report) arrival {
	now := arrival{url: r.URL, at: time.Now()}
	if r.Kind != companion.Committed {
		return now
	}
	s.mu.Lock()
	if t := b.pages[r.ID]; t != nil {
		now.link = t.linkTo(r)
		now.moving = t.arrival.moving && r.Redirect && time.Since(t.arrival.at) < redirectWait // as to a sign-in page
	}
	s.mu.Unlock()
	moves := s.manager.config.Moves
	now.moving = now.moving || now.link.Tab != "" && moves != nil && moves(s, now.link)
	return now
}

// linkTo is the link that has brought the tab to a report's address, if a rule may act on it.
// A pop-up stays with its opener, and a sign-in with the site that began it.
func (t *tab) linkTo(r companion.Report) (link Link) {
	last := t.arrival
	popup := t.opener != nil && (t.hasOpener || !t.page.pane.ours)
	switch {
	case t.owner != "" || popup || isSignIn(r.URL):
	case last.url == "" && t.fromOutside:
		link = Link{Tab: t.id, To: r.URL, NewTab: true}
	case !r.Followed:
	case r.Redirect: // by a page, such as those that mail and chat wrap links in
		if last.link.Tab != "" && !last.moving && time.Since(last.at) < redirectWait {
			link = last.link
			link.To = r.URL
		}
	case last.url != "":
		link = Link{Tab: t.id, From: last.url, To: r.URL}
	case t.opener != nil && t.opener.url != "":
		link = Link{Tab: t.id, From: t.opener.url, To: r.URL, NewTab: true}
	}
	return link
}

// isSignIn knows OAuth's and SAML's requests, which must come back to the cookies that they left.
func isSignIn(address string) bool {
	u, err := url.Parse(address)
	return err == nil && slices.ContainsFunc([]string{"redirect_uri", "client_id", "SAMLRequest"}, u.Query().Has)
}

// arrived tells of a followed link. The caller holds the lock.
func (s *Space) arrived(t *tab, now arrival) {
	t.arrival = now
	if hear := s.manager.config.Followed; hear != nil && now.link.Tab != "" {
		s.inBackground(func(ctx context.Context) { hear(ctx, s, now.link) })
	}
}

// Withdraw undoes a link that has opened in another Space: its tab closes or goes back, and the
// history that Chromium keeps to colour links loses its address.
func (s *Space) Withdraw(ctx context.Context, link Link) (err error) {
	var t *tab
	s.mu.Lock()
	b := s.browser
	// The person may have moved on while the other Space started.
	if i := s.indexOf(link.Tab); i >= 0 && s.tabs[i].arrival.moving {
		t = s.tabs[i]
	}
	s.mu.Unlock()
	switch {
	case t == nil:
	case link.NewTab:
		s.closePage(ctx, t, s.drop) // not retired, or Reopen would bring it back here
	default:
		err = s.Travel(ctx, link.Tab, -1)
	}
	if b == nil {
		return err
	}
	return errors.Join(err, b.companion.EraseHistory(ctx, link.To, "", time.Time{}, time.Now()))
}
