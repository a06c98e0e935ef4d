package spaces

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/problem"
	"alcove/spaces/downloads"
)

// frozenAfter is how long a Chromium may take over a question that needs no page.
const frozenAfter = 10 * time.Second

// Hibernate frees a tab's page. If it was the active tab, a neighbour takes over.
func (s *Space) Hibernate(ctx context.Context, id string) (Tab, error) {
	t, err := s.lookUp(id)
	if err != nil {
		return Tab{}, err
	}
	err = s.HibernateTabs(ctx, []string{id})
	return s.snapshot(t), err
}

// HibernateTabs is Hibernate for several, none of which takes over from another.
func (s *Space) HibernateTabs(ctx context.Context, ids []string) error {
	var sleepers []*tab
	err := s.changeTabs(ids, func(tabs []*tab) error {
		sleepers = tabs
		s.lookAwayFrom(tabs)
		return nil
	})
	for _, t := range sleepers {
		err = errors.Join(err, s.sleep(ctx, t))
	}
	return err
}

// lookAwayFrom takes tabs off show, as whoever shows a tab wakes it.
func (s *Space) lookAwayFrom(tabs []*tab) {
	active := s.active
	if slices.Contains(tabs, active) {
		s.active = s.successor(active, tabs...)
	}
	if slices.Contains(tabs, s.active.partner()) {
		s.active.unsplit()
	}
}

// HibernateAll frees every page but those of a task at work. It also ends a lasting Space's
// Chromium, unless that has a task or a download to see to.
func (s *Space) HibernateAll(ctx context.Context) (err error) {
	atWork, shown := s.manager.atWork(s), s.manager.shownTabs()
	var sleepers []*tab
	s.change(func() {
		sleepers = s.tabsWhere(func(t *tab) bool { return t.owner == "" || !atWork })
		// Out of sight it keeps its active tab, which wakes when the person comes back.
		if s.active != nil && slices.Contains(shown, s.active.id) && slices.Contains(sleepers, s.active) {
			s.active = nil
		}
	})
	b := s.running()
	if b != nil && !s.private && !atWork {
		asking, cancel := context.WithTimeout(ctx, frozenAfter)
		defer cancel()
		downloads, err := b.companion.Downloads(asking)
		// This is also the way out of a Chromium that has frozen.
		if frozen := asking.Err() != nil && ctx.Err() == nil; frozen || err == nil && len(downloads) == 0 {
			s.keepTrails(ctx)
			s.starting.Lock()
			s.stopBrowser()
			s.starting.Unlock()
		}
	}
	for _, t := range sleepers {
		err = errors.Join(err, s.sleep(ctx, t))
	}
	return err
}

// pauseBrowser stops the Space's Chromium for something that needs its profile, and keeps each
// tab's way back. The caller holds s.starting.
func (s *Space) pauseBrowser(ctx context.Context) error {
	b := s.running()
	if b == nil {
		return nil
	}
	if slices.ContainsFunc(s.downloads.All(), func(d downloads.Download) bool { return d.State == downloads.Running }) {
		return problem.New("this would end a download in %q", s.Info().Name).WithHint("wait for it, or cancel it")
	}
	s.keepTrails(ctx)
	s.stopBrowser()
	return nil
}

// sleep has Chromium discard a tab's page where it can, since that keeps the most of its state.
func (s *Space) sleep(ctx context.Context, t *tab) error {
	if s.snapshot(t).State == Hibernated {
		return nil
	}
	s.keepTrail(ctx, t)
	var b *Browser
	var p page
	s.mu.Lock()
	if t.live() && t.crash == nil && !s.private {
		if home := t.page.pane; home.front != t || home.ours && !home.forTask {
			b, p = s.browser, *t.page
		}
	}
	s.mu.Unlock()
	if b != nil && s.cover(ctx, b, t, p.pane) == nil {
		if _, err := b.companion.Discard(ctx, p.id); err == nil {
			return s.await(ctx, func() bool { return t.page == nil || t.page.discards > p.discards })
		}
	}
	if s.snapshot(t).State != Hibernated {
		s.closePage(ctx, t, func(t *tab) { t.crash = nil })
	}
	return nil
}

// cover puts a blank page before t if it is at its pane's front, where Chromium would reload it.
func (s *Space) cover(ctx context.Context, b *Browser, t *tab, p *pane) error {
	s.opening.Lock() // or the blank page would become a tab
	defer s.opening.Unlock()
	s.mu.Lock()
	front, blank := p.front, p.blank
	s.mu.Unlock()
	if front != t {
		return nil
	}
	if blank == "" {
		made, err := b.companion.Open(ctx, p.id.Window, "about:blank", false)
		if err != nil {
			return err
		}
		s.mu.Lock()
		b.pages[made.ID], p.blank, blank = nil, made.Target, made.Target
		s.mu.Unlock()
	}
	s.change(func() { p.front, p.awaited = nil, nil })
	root := b.Root().With(ctx)
	if err := (proto.TargetActivateTarget{TargetID: blank}).Call(root); err != nil {
		return err
	}
	var raised proto.TargetTargetID // meanwhile, and so perhaps before the blank page
	s.mu.Lock()
	if p.front != nil && p.front.live() {
		raised = p.front.page.target
	}
	s.mu.Unlock()
	if raised != "" {
		return proto.TargetActivateTarget{TargetID: raised}.Call(root)
	}
	return nil
}

// uncover closes a pane's blank page once it hides nothing. The caller holds the lock.
func (s *Space) uncover(b *Browser, p *pane) {
	blank := p.blank
	if blank == "" || p.front == nil && p.tabs > 0 {
		return
	}
	p.blank = ""
	s.inBackground(func(ctx context.Context) { _, _ = proto.TargetCloseTarget{TargetID: blank}.Call(b.Root().With(ctx)) })
}
