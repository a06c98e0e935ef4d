package spaces

import (
	"context"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/ident"
	"alcove/spaces/chromium"
	"alcove/spaces/companion"
	"alcove/spaces/resting"
	"alcove/spaces/words"
)

// hear keeps the tabs in step with what Chromium does.
func (s *Space) hear(b *Browser, e chromium.Event) {
	s.followDownloads(e)
	if change, ok := b.companion.ExtensionChange(e); ok {
		s.followExtension(b, change)
	} else if report, ok := b.companion.Report(e); ok {
		s.apply(b, report)
	} else if crash, ok := chromium.As[proto.TargetTargetCrashed](e); ok {
		s.change(func() {
			if t := s.byTarget(crash.TargetID); t != nil {
				t.crash = pageCrash
			}
		})
	} else if b.companion.Lost(e) {
		// Without it no tab can be followed. A clean end keeps the cookies, and watch does the rest.
		b.quitting.Store(true)
		_ = b.Root().Send(proto.BrowserClose{})
	}
}

func (s *Space) apply(b *Browser, r companion.Report) {
	if r.Kind == companion.InWindow {
		s.tellNeighbour(b, r.ID, r.Window)
		return
	} else if r.WindowClosing && b.neighbour != nil {
		s.windowClosed(b, r.ID)
		return
	}
	if !s.knows(b, r.ID) {
		s.opening.Lock() // it may be a page that bindNew is about to bind
		defer s.opening.Unlock()
		if !s.knows(b, r.ID) {
			if r.Kind == companion.Changed {
				s.welcome(b, r.Tab)
			}
			return
		}
	}
	arrival := s.arrivalOf(b, r)
	s.change(func() {
		t := b.pages[r.ID]
		if t == nil {
			if r.Kind == companion.Removed {
				delete(b.pages, r.ID)
			}
			return
		}
		switch r.Kind {
		case companion.Changed:
			s.update(b, t, r.Tab)
		case companion.Raised:
			s.raised(t)
			s.uncover(b, t.page.pane)
		case companion.Committed:
			s.arrived(t, arrival)
			t.loadError, t.crash = "", nil
		case companion.Visited:
			s.noteVisit(t, r.URL, r.Redirect)
		case companion.Submitted:
			s.noteSubmission(t, r.Submission)
		case companion.Failed:
			t.loadError, t.page.visit = r.Error, visit{}
		case companion.Replaced:
			delete(b.pages, r.ID)
			b.pages[r.By], t.page.id = t, r.By
		case companion.Removed:
			s.unbind(b, t)
			if r.WindowClosing { // Alcove never closes a window whole: Chromium was told to quit
				t.crash = browserCrash
				b.quitting.Store(true)
			} else {
				s.retire(t)
			}
		}
	})
}

func (s *Space) knows(b *Browser, id int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, known := b.pages[id]
	return known
}

// welcome makes a tab for a page that another page, or one of Chromium's menus, has opened.
func (s *Space) welcome(b *Browser, seen companion.Tab) {
	ctx, cancel := context.WithTimeout(s.life, callTimeout)
	defer cancel()
	if seen.Target == "" {
		return
	}
	target, err := proto.TargetGetTargetInfo{TargetID: seen.Target}.Call(b.Root().With(ctx))
	if err != nil {
		return // it has closed again
	}
	s.change(func() {
		t := &tab{id: ident.New("t"), opener: s.byTarget(target.TargetInfo.OpenerID), hasOpener: target.TargetInfo.CanAccessOpener}
		// A task has a limit of its own.
		if (t.opener == nil || t.opener.owner == "") && b.popups.floods(target.TargetInfo.OpenerID != "", t.opener == s.active) {
			s.stemFlood(b, seen, t.opener)
			return
		}
		if home := b.panes[seen.Window]; t.opener == nil && home != nil {
			t.opener = home.front
		}
		// Picture-in-picture belongs on the desktop. A task's stays a tab, so that the task owns it.
		if seen.Floating && (t.opener == nil || t.opener.owner == "") {
			return
		}
		position := len(s.tabs)
		if t.opener != nil {
			t.owner, t.folder = t.opener.owner, t.opener.folder
			position = slices.Index(s.tabs, t.opener) + 1
			for position < len(s.tabs) && s.tabs[position].opener == t.opener {
				position++
			}
		}
		s.insert(t, position)
		// A task's pop-up is shown only to someone who is watching its opener.
		if seen.Front && (t.owner == "" || t.opener == s.active) {
			s.active = t
		}
		s.bind(b, t, seen)
	})
}

func (s *Space) bind(b *Browser, t *tab, seen companion.Tab) {
	t.page, t.loadError = &page{id: seen.ID}, ""
	b.pages[seen.ID], t.usedAt = t, time.Now()
	t.takeTrail()
	s.update(b, t, seen)
	if seen.Front {
		t.page.pane.front = t
	}
}

func (s *Space) unbind(b *Browser, t *tab) {
	if t.page != nil {
		delete(b.pages, t.page.id)
		s.leavePane(b, t)
		t.trail, t.page = t.lastTrail(), nil
	}
}

func (s *Space) update(b *Browser, t *tab, seen companion.Tab) {
	p := t.page
	if p.pane == nil || p.pane.id.Window != seen.Window {
		s.leavePane(b, t)
		s.joinPane(b, t, seen.Window)
	}
	if p.target != seen.Target {
		p.target, p.session = seen.Target, nil
	}
	s.adoptSplit(t, seen.Split)
	moved := seen.URL != "" && seen.URL != t.url
	settled := p.loading && !seen.Loading
	if seen.Discarded && !p.discarded {
		p.discards++
	} else if p.discarded && !seen.Discarded {
		if t.trail != nil { // Chromium has kept the history, but notes the scroll only every few seconds
			p.beyond.scroll = t.trail.scroll
		}
		t.trail, t.usedAt = nil, time.Now()
	}
	p.loading, p.audible, p.muted, p.discarded = seen.Loading, seen.Audible, seen.Muted, seen.Discarded
	if moved {
		t.url, p.beyond.scroll = seen.URL, resting.Scroll{}
	}
	// A waking tab keeps its old title and icon until the page has its own.
	stillWaking := seen.Loading && !moved && t.title != "" && isStandIn(seen.Title, t.url)
	if seen.Title != "" && !stillWaking {
		t.title = words.Title(seen.Title)
	}
	if seen.Discarded {
		return
	}
	s.noteTitle(t)
	if t.muted && !seen.Muted {
		s.inBackground(func(ctx context.Context) { _ = s.applyMuting(ctx, t.id) })
	}
	if settled && p.unvisited && t.loadError == "" {
		s.noteVisit(t, t.url, false)
	}
	if settled {
		s.restoreScroll(t)
	}
	if moved || settled {
		s.inBackground(func(ctx context.Context) { s.readHistory(ctx, t) })
	}
	if seen.Icon == "" && settled && p.iconURL != "" || seen.Icon == "" && moved {
		t.icon, p.iconURL = "", ""
	} else if seen.Icon != "" && seen.Icon != p.iconURL {
		p.iconURL = seen.Icon
		s.inBackground(func(ctx context.Context) { s.fetchIcon(ctx, b, t, seen) })
	}
}
