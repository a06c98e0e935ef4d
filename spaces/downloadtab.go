package spaces

import (
	"context"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/downloads"
)

// closeIfOnlyDownload closes a tab whose first address has turned out to be a download. Chromium
// does so itself, except for the only tab of a window, which would stay blank and loading.
func (s *Space) closeIfOnlyDownload(begun downloads.Begun) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inBackground(func(ctx context.Context) {
		target := proto.TargetTargetID(begun.Frame)
		b, t := s.tabWithNoDocument(ctx, target)
		if t == nil {
			return
		}
		s.change(func() {
			if p := t.page; p != nil && p.target == target {
				s.unbind(b, t)
				s.retire(t)
				b.pages[p.id] = nil // known, and of no more interest
			}
		})
		// The page stays, unseen: closing the last window would end the download, or its "Save as".
		select {
		case <-begun.Ended:
			_ = b.Root().Send(proto.TargetCloseTarget{TargetID: target})
		case <-s.life.Done():
		}
	})
}

// tabWithNoDocument is the person's tab of a target, if that has never arrived anywhere. Chromium
// is asked, because the companion's report of an arrival can be slower than the download.
func (s *Space) tabWithNoDocument(ctx context.Context, target proto.TargetTargetID) (*Browser, *tab) {
	s.opening.Lock() // it may be a page that bindNew is about to bind
	s.mu.Lock()
	b, t := s.browser, s.byTarget(target)
	// An opener can write in a pop-up that has no address.
	persons := t != nil && t.owner == "" && !t.hasOpener
	s.mu.Unlock()
	s.opening.Unlock()
	if !persons {
		return nil, nil
	}
	session, err := s.session(ctx, t)
	if err != nil {
		return nil, nil
	}
	history, err := proto.PageGetNavigationHistory{}.Call(session.With(ctx))
	if err != nil || len(history.Entries) > 1 || len(history.Entries) == 1 && history.Entries[0].URL != "" {
		return nil, nil
	}
	return b, t
}
