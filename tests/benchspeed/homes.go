package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"alcove/agent/transcript"
	"alcove/ident"
	"alcove/spaces"
	"alcove/spaces/bookmarks"
	"alcove/spaces/history"
)

// contents is what a home holds. All but the other Spaces' tabs are in the first Space.
type contents struct{ spaces, tabs, tabsInEachOther, visits, bookmarks, threads int }

var (
	threeSpaces = contents{spaces: 3, tabs: 100, tabsInEachOther: 100}
	usual       = contents{spaces: 3, tabs: 50, tabsInEachOther: 20, visits: 10_000, bookmarks: 1000, threads: 50}
)

func (c contents) times(n int) contents {
	return contents{c.spaces * n, c.tabs * n, c.tabsInEachOther, c.visits * n, c.bookmarks * n, c.threads * n}
}

// tabURLs are on twenty sites. The first is red, and the second green.
func (b *browser) tabURLs(count int) []string {
	urls := make([]string, count)
	for i := range urls {
		urls[i] = fmt.Sprintf("%s#%d", b.site.url(fmt.Sprint("site", i%20), []colour{red, green}[i%2]), i)
	}
	return urls
}

func profile(n int) string { return fmt.Sprint("--profile-directory=Profile ", n) }

// fillProfiles has bare Chromium open as many tabs as threeSpaces has, in as many profiles.
func fillProfiles(b *browser, f figures) error {
	for n := 1; n <= threeSpaces.spaces; n++ {
		if err := b.launch(append([]string{profile(n)}, b.tabURLs(threeSpaces.tabs)...)...); err != nil {
			return err
		}
		if err := awaitPage(b, f); err != nil {
			return err
		}
	}
	return nil
}

// fill writes an Alcove's home.
func fill(c contents) step {
	return func(b *browser, _ figures) (err error) {
		manager, err := spaces.Open(b.ctx, spaces.Config{Dir: filepath.Join(b.home, "spaces"), Changed: func() {}, Report: func(error) {}})
		if err != nil {
			return err
		}
		defer manager.Close()
		for n := len(manager.List()); n < c.spaces; n++ {
			if _, err := manager.Create(b.ctx, spaces.Options{Name: fmt.Sprint("Space ", n+1)}); err != nil {
				return err
			}
		}
		all := manager.List()
		for _, other := range all[1:] {
			err = errors.Join(err, addTabs(b.ctx, other, b.tabURLs(c.tabsInEachOther)))
		}
		return errors.Join(err, addTabs(b.ctx, all[0], b.tabURLs(c.tabs)), addLibrary(b.ctx, all[0], c), addThreads(b.ctx, all[0], c.threads))
	}
}

func addTabs(ctx context.Context, space *spaces.Space, urls []string) error {
	return space.DB().Write(ctx, func(tx *sql.Tx) error {
		for i, url := range urls {
			if _, err := tx.Exec(`INSERT INTO tabs (id, position, url, title, icon, active) VALUES (?, ?, ?, ?, '', ?)`,
				ident.New("t"), i, url, fmt.Sprint("Article ", i), i == 0); err != nil {
				return err
			}
		}
		return nil
	})
}

func addLibrary(ctx context.Context, space *spaces.Space, c contents) error {
	page := func(i int) (url, title string) {
		return fmt.Sprintf("https://site%d.test/notes/%d", i%500, i), fmt.Sprintf("Note %d on example %d", i, i%977)
	}
	visits, marks := make([]history.Visit, c.visits), make([]*bookmarks.Item, c.bookmarks)
	for i := range visits {
		visits[i].URL, visits[i].Title = page(i)
		visits[i].At = time.Now().Add(-time.Duration(i) * time.Minute)
	}
	for i := range marks {
		marks[i] = &bookmarks.Item{Added: time.Now()}
		marks[i].URL, marks[i].Title = page(i)
	}
	_, err := space.History().Import(ctx, visits, func(tx *sql.Tx) error {
		_, err := bookmarks.Import(ctx, tx, marks)
		return err
	})
	return err
}

func addThreads(ctx context.Context, space *spaces.Space, count int) error {
	book, err := transcript.Open(ctx, space.DB())
	if err != nil {
		return err
	}
	for i := range count {
		turn, err := book.Begin(ctx, "", fmt.Sprint("Sum up article ", i), "guided", "")
		if err != nil {
			return err
		}
		for range 10 {
			turn.Add(ctx, transcript.Item{Kind: transcript.Assistant, Text: strings.Repeat("It says little. ", 40)})
		}
		turn.Finish(ctx)
	}
	return nil
}
