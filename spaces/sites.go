package spaces

import (
	"context"
	"fmt"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/origin"
	"alcove/spaces/chromium"
	"alcove/spaces/history"
	"alcove/spaces/sites"
)

// Site gives what an origin keeps here.
func (s *Space) Site(ctx context.Context, o origin.Origin) (sites.Site, error) {
	return s.changeSite(ctx, o, func(*sites.Desk, context.Context, origin.Origin) error { return nil })
}

// ClearSite removes an origin's cookies and storage.
func (s *Space) ClearSite(ctx context.Context, o origin.Origin) (sites.Site, error) {
	return s.changeSite(ctx, o, (*sites.Desk).Clear)
}

// ForgetSite also removes its history, its permissions, and its files from the list of downloads.
func (s *Space) ForgetSite(ctx context.Context, o origin.Origin) (sites.Site, error) {
	if err := s.NeverSave().Remove(ctx, o); err != nil {
		return sites.Site{}, err
	}
	if _, err := s.EraseHistory(ctx, history.Selection{Origin: o.String()}); err != nil {
		return sites.Site{}, err
	}
	if err := s.forgetDownloads(ctx, o); err != nil {
		return sites.Site{}, err
	}
	return s.changeSite(ctx, o, func(d *sites.Desk, ctx context.Context, o origin.Origin) error {
		err := d.Forget(ctx, o)
		if s.forgotten == nil {
			s.forgotten = map[origin.Origin]time.Time{}
		}
		s.forgotten[o] = time.Now()
		return err
	})
}

// finishForgetting edits the files that a running Chromium would write again. The caller holds s.starting.
func (s *Space) finishForgetting() {
	if len(s.forgotten) == 0 {
		return
	}
	if err := chromium.ForgetSites(s.profile(), s.forgotten); err != nil {
		s.manager.config.Report(fmt.Errorf("a forgotten site's name is still in the profile of %q: %w", s.Info().Name, err))
		return
	}
	s.forgotten = nil
}

// PermitSite sets one of an origin's permissions.
func (s *Space) PermitSite(ctx context.Context, o origin.Origin, p sites.Permission) (sites.Site, error) {
	if err := p.Check(); err != nil {
		return sites.Site{}, err
	}
	return s.changeSite(ctx, o, func(d *sites.Desk, ctx context.Context, o origin.Origin) error { return d.Permit(ctx, o, p) })
}

// changeSite gives the site as change has left it.
func (s *Space) changeSite(ctx context.Context, o origin.Origin, change func(*sites.Desk, context.Context, origin.Origin) error) (site sites.Site, err error) {
	err = s.borrowBrowser(func(b *Browser) error {
		// It goes on when its caller gives up, or the page would be left open.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), callTimeout)
		defer cancel()
		target, err := s.openUnlisted(ctx, b)
		if err != nil {
			return err
		}
		defer func() { _ = b.Root().Send(proto.TargetCloseTarget{TargetID: target}) }()
		page, err := b.Attach(ctx, target)
		if err != nil {
			return err
		}
		desk, err := sites.NewDesk(ctx, b.Root(), page, b.Context)
		if err != nil {
			return err
		}
		if err := change(desk, ctx, o); err != nil {
			return err
		}
		site, err = desk.Describe(ctx, o)
		if shown := s.targetShowing(o); shown != "" && o.Scheme == "https" {
			site.Connection = sites.ConnectionOf(ctx, b.Conn, shown)
		}
		return err
	})
	return site, err
}

// openUnlisted opens a blank page that is no tab, in a window that is never shown.
func (s *Space) openUnlisted(ctx context.Context, b *Browser) (proto.TargetTargetID, error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	created, err := proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: b.Context, NewWindow: true, Background: true}.Call(b.Root().With(ctx))
	if err != nil {
		return "", err
	}
	seen, err := b.companion.ByTarget(ctx, created.TargetID)
	if err == nil {
		if b.neighbour != nil {
			b.process.Window(seen.Window).SetState(chromium.Minimized)
		}
		s.mu.Lock()
		b.pages[seen.ID] = nil // known, and of no interest
		s.mu.Unlock()
	}
	return created.TargetID, err
}

// targetShowing prefers the active tab.
func (s *Space) targetShowing(o origin.Origin) (target proto.TargetTargetID) {
	for _, tab := range s.Tabs() {
		if at, _ := origin.Parse(tab.URL); at == o && tab.Target != "" && (target == "" || tab.Active) {
			target = tab.Target
		}
	}
	return target
}
