package spaces

import (
	"context"
	"fmt"
	"time"

	"alcove/spaces/bookmarks"
	"alcove/spaces/history"
)

// History is the pages that the person has visited here. A Private Space keeps none.
func (s *Space) History() *history.Log { return s.history }

// Bookmarks are the Space's own.
func (s *Space) Bookmarks() *bookmarks.Shelf { return bookmarks.In(s.db) }

// remember notes a tab's page in the history, or its new title. The caller holds the lock.
func (s *Space) remember(t *tab) {
	p := t.page
	if s.private || t.owner != "" || t.loadError != "" || p.discarded || p.loading && !p.committed {
		return
	}
	visit := history.Visit{URL: t.url, Title: t.title}
	if visit == p.remembered {
		return
	}
	isNew := visit.URL != p.remembered.URL
	if p.remembered = visit; isNew {
		visit.At = time.Now()
	}
	s.history.Note(visit)
	s.inBackground(func(ctx context.Context) {
		if err := s.history.Flush(ctx); err != nil {
			s.manager.config.Report(fmt.Errorf("cannot save the history: %w", err))
		}
	})
}
