package spaces

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"alcove/spaces/bookmarks"
	"alcove/spaces/history"
)

// History is the pages that the person has visited here. A Private Space keeps none.
func (s *Space) History() *history.Log { return s.history }

// Bookmarks are the Space's own.
func (s *Space) Bookmarks() *bookmarks.Shelf { return bookmarks.In(s.db) }

// EraseHistory erases visits from the history, from the closed tabs, from the tabs' ways back, and
// from the history that Chromium keeps to colour links. It counts the pages that lost a visit.
func (s *Space) EraseHistory(ctx context.Context, picked history.Selection) (pages int, err error) {
	if picked.Until.IsZero() { // a closed tab or a step back has no time, but is recent
		s.change(func() {
			s.closed = slices.DeleteFunc(s.closed, func(t closedTab) bool { return picked.Covers(t.tab.url) })
			for _, t := range s.closed {
				t.tab.forgetSteps(picked.Covers)
			}
			for _, t := range s.tabs {
				t.forgetSteps(picked.Covers)
			}
		})
	}
	if err := s.save(); err != nil { // first, because Delete scrubs the file
		return 0, err
	}
	if pages, err = s.history.Delete(ctx, picked); err != nil {
		return pages, err
	}
	if s.hasChromiumHistory() {
		err = s.borrowBrowser(func(b *Browser) error {
			return b.companion.EraseHistory(ctx, picked.URL, cmp.Or(picked.Origin, picked.Host), picked.Since, cmp.Or(picked.Until, time.Now().AddDate(1, 0, 0)))
		})
	}
	if err != nil {
		return pages, fmt.Errorf("the visits are gone from Alcove's history, but not from Chromium's: %w", err)
	}
	return pages, nil
}

// hasChromiumHistory says whether the profile has a record of visits and downloads that the companion can reach.
func (s *Space) hasChromiumHistory() bool {
	_, missing := os.Stat(filepath.Join(s.profile(), "Default", "History"))
	return missing == nil && !s.private
}

// borrowBrowser runs use with the Space's Chromium, and ends that again if it was started for this.
func (s *Space) borrowBrowser(use func(*Browser) error) error {
	s.starting.Lock()
	defer s.starting.Unlock()
	if s.running() == nil {
		defer s.stopBrowser()
	}
	b, err := s.ensureBrowser(nil)
	if err != nil {
		return err
	}
	return use(b)
}
