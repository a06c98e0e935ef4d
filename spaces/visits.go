package spaces

import (
	"context"
	"fmt"
	"strings"
	"time"

	"alcove/spaces/history"
)

const (
	// redirectWait is how soon a page must send its tab on to count as a redirect, and not a visit.
	redirectWait = 3 * time.Second
	// mostTitles keeps a title that ticks or counts unread mail from writing for ever.
	mostTitles = 5
)

// visit is a page's latest, as the history has it.
type visit struct {
	history.Visit
	titles int
}

// noteVisit records that a tab has arrived at an address. The caller holds the lock.
func (s *Space) noteVisit(t *tab, url string, redirect bool) {
	last := t.page.visit
	t.page.unvisited = false
	if s.private || t.owner != "" {
		t.page.visit = visit{}
		return
	}
	if url == last.URL { // a reload
		return
	}
	if redirect && time.Since(last.At) < redirectWait {
		s.note(history.Visit{URL: last.URL, At: last.At, Undone: true})
	}
	if t.arrival.moving { // after the page that sent it on is undone
		t.page.visit = visit{}
		return
	}
	t.page.visit = visit{Visit: history.Visit{URL: url, At: time.Now()}}
	s.note(t.page.visit.Visit)
	s.noteTitle(t)
}

// noteTitle gives the latest visit its tab's title. The caller holds the lock.
func (s *Space) noteTitle(t *tab) {
	v := &t.page.visit
	if v.URL != t.url || v.Title == t.title || v.titles == mostTitles || isStandIn(t.title, t.url) {
		return
	}
	v.Title = t.title
	v.titles++
	s.note(history.Visit{URL: v.URL, Title: v.Title})
}

func (s *Space) note(v history.Visit) {
	s.history.Note(v)
	s.inBackground(s.saveHistory)
}

func (s *Space) saveHistory(ctx context.Context) {
	if err := s.history.Flush(ctx); err != nil {
		s.retrySaving()
		s.manager.config.Report(fmt.Errorf("cannot save the history: %w", err))
	}
}

// isStandIn says whether a title is the address that Chromium gives a page until it has its own.
func isStandIn(title, address string) bool {
	_, bare, _ := strings.Cut(strings.TrimSuffix(address, "/"), "://")
	return title == address || title == bare || "www."+title == bare
}
