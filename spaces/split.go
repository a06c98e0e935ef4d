package spaces

import (
	"context"
	"slices"

	"alcove/ident"
	"alcove/problem"
)

// The left tab's share of a split view's width, in percent.
const (
	evenShare  = 50
	leastShare = 20
)

// ErrNoSplit refuses to change the split view of a tab that is in none.
var ErrNoSplit = problem.New("this tab is not in a split view")

// Split is two tabs that show side by side whenever either is the active one.
type Split struct {
	Left, Right Tab
	Share       int // the left one's, in percent of the width
}

type split struct {
	left, right *tab
	share       int
}

// partner is the tab that shows beside t, if any.
func (t *tab) partner() *tab {
	switch {
	case t == nil || t.split == nil:
		return nil
	case t.split.left == t:
		return t.split.right
	}
	return t.split.left
}

func (t *tab) unsplit() {
	if pair := t.split; pair != nil {
		pair.left.split, pair.right.split = nil, nil
	}
}

func pair(left, right *tab, share int) {
	left.unsplit()
	right.unsplit()
	left.split = &split{left, right, share}
	right.split = left.split
}

// Split puts two tabs side by side, and makes the right one active.
func (s *Space) Split(leftID, rightID string) error {
	if leftID == rightID {
		return problem.Bad("a split view needs two different tabs")
	}
	return s.changeTabs([]string{leftID, rightID}, func([]*tab) error {
		left, right := s.tabs[s.indexOf(leftID)], s.tabs[s.indexOf(rightID)]
		if !left.pinned && !right.pinned && left.folder == right.folder {
			s.moveTo([]*tab{right}, slices.Index(s.tabs, left)+1)
		}
		pair(left, right, evenShare)
		s.active = right
		s.selectOnly(nil)
		return nil
	})
}

// adoptSplit makes Alcove's split view of the one that Chromium's "Open link in split view" has
// made, which no flag switches off in 156. Separate then ends Chromium's. The caller holds the lock.
func (s *Space) adoptSplit(t *tab, id int) {
	known := t.page.split == id
	if t.page.split = id; known || id == 0 {
		return
	}
	if both := s.tabsWhere(func(other *tab) bool { return other.page != nil && other.page.split == id }); len(both) == 2 {
		pair(both[0], both[1], evenShare)
	}
}

// OpenBeside adds an active tab to the right of another, and leaves it to whoever shows it to wake it.
func (s *Space) OpenBeside(leftID, url string) error {
	return s.changeTabs([]string{leftID}, func(tabs []*tab) error {
		left := tabs[0]
		s.active = &tab{id: ident.New("t"), url: url, folder: left.folder}
		s.insert(s.active, slices.Index(s.tabs, left)+1)
		pair(left, s.active, evenShare)
		return nil
	})
}

// SplitOf is the split view that a tab is in.
func (s *Space) SplitOf(id string) (Split, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := s.indexOf(id)
	if i < 0 || s.tabs[i].split == nil {
		return Split{}, false
	}
	pair := s.tabs[i].split
	return Split{s.view(pair.left), s.view(pair.right), pair.share}, true
}

// Unsplit ends a tab's split view. Both tabs stay open.
func (s *Space) Unsplit(id string) error {
	return s.changeSplit(id, func(pair *split) { pair.left.unsplit() })
}

// SwapSides has the two tabs of a split view change places.
func (s *Space) SwapSides(id string) error {
	return s.changeSplit(id, func(pair *split) { pair.left, pair.right = pair.right, pair.left })
}

// ShareWidth gives the left tab of a split view a share in percent, within what leaves both usable.
func (s *Space) ShareWidth(id string, share int) error {
	return s.changeSplit(id, func(pair *split) { pair.share = min(max(share, leastShare), 100-leastShare) })
}

func (s *Space) changeSplit(id string, apply func(*split)) error {
	return s.changeTabs([]string{id}, func(tabs []*tab) error {
		if tabs[0].split == nil {
			return ErrNoSplit
		}
		apply(tabs[0].split)
		return nil
	})
}

// Separate gives a tab a pane other than another's, since a pane shows one tab at a time.
// A Private Space's page cannot be moved, and loads again. A failure ends its split view.
func (s *Space) Separate(ctx context.Context, id, fromID string) error {
	s.mu.Lock()
	at, from := s.indexOf(id), s.indexOf(fromID)
	if at < 0 || from < 0 { // it has closed meanwhile
		s.mu.Unlock()
		return nil
	}
	t, other := s.tabs[at], s.tabs[from]
	b, p := s.browser, t.page
	if !t.live() || p.leaving || other.page == nil || other.page.pane != p.pane {
		s.mu.Unlock()
		return nil
	}
	shared, pageID := p.pane, p.id
	p.leaving = true
	s.mu.Unlock()

	if s.private {
		s.keepTrail(ctx, t)
		s.closePage(ctx, t, func(*tab) {})
		return s.givePage(ctx, t)
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	err := b.companion.Detach(ctx, pageID)
	if err == nil {
		err = s.await(ctx, func() bool { return t.page != p || p.pane != shared })
	}
	s.change(func() {
		if p.leaving = false; err != nil {
			t.unsplit()
		}
	})
	return err
}
