package history

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"alcove/spaces/store"
	"alcove/tests/rig"
)

var now = time.Now().Truncate(time.Second)

func daysAgo(days int) time.Time { return now.AddDate(0, 0, -days) }

func newLog(t testing.TB, visits ...Visit) (log *Log, dir string) {
	dir = t.TempDir()
	db, err := store.Open(filepath.Join(dir, "space.db"))
	rig.Check(t, err)
	t.Cleanup(func() { db.Close() })
	rig.Check(t, Migrate(t.Context(), db))
	log = In(db)
	for _, v := range visits {
		log.Note(v)
	}
	return log, dir
}

func nothingElse(*sql.Tx) error { return nil }

// expect checks entries, each written as "title×visits".
func expect(t *testing.T, want string) func([]Entry, error) {
	return func(entries []Entry, err error) {
		t.Helper()
		rig.Check(t, err)
		var got []string
		for _, e := range entries {
			got = append(got, fmt.Sprint(e.Title, "×", e.Visits))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSearchListsEachPageOnceWithTheLatestFirst(t *testing.T) {
	log, _ := newLog(t,
		Visit{URL: "https://a.test/tea", Title: "old", At: daysAgo(3)},
		Visit{URL: "https://b.test/100%zz", Title: "teapot", At: daysAgo(2)},
		Visit{URL: "https://a.test/tea", At: daysAgo(1)},
		Visit{URL: "https://a.test/tea", Title: "new"},
		Visit{URL: "https://never.test/", Title: "only-a-title"},
		Visit{URL: "chrome://settings/", Title: "not-web", At: now},
		Visit{URL: "https://c.test/", Title: "coffee", At: daysAgo(9)},
	)
	expect(t, "new×2 teapot×1 coffee×1")(log.Search(t.Context(), "", 0))
	expect(t, "new×2 teapot×1")(log.Search(t.Context(), "TEA", 0))
	expect(t, "new×2")(log.Search(t.Context(), "tea", 1))
	expect(t, "")(log.Search(t.Context(), `' OR 1 --`, 0))
}

func TestAPasswordInAnAddressIsNotKept(t *testing.T) {
	log, _ := newLog(t, Visit{URL: "http://ann:hunter2@a.test:81/in?x", At: now})
	if found, err := log.Search(t.Context(), "", 0); err != nil || found[0].URL != "http://a.test:81/in?x" {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestSuggestionsPreferTheStartOfAnAddressAndFrequentAndRecentPages(t *testing.T) {
	log, _ := newLog(t,
		Visit{URL: "https://a.test/old/git", Title: "old", At: daysAgo(300)},
		Visit{URL: "https://www.git.test/", Title: "site", At: daysAgo(5)},
		Visit{URL: "https://a.test/often/git", Title: "often", At: daysAgo(2)},
		Visit{URL: "https://a.test/often/git", At: daysAgo(1)},
		Visit{URL: "https://a.test/once/git", Title: "once", At: daysAgo(1)},
	)
	expect(t, "site×1 often×2 once×1")(log.Suggest(t.Context(), "git", 3))

	log.Note(Visit{URL: "https://git.test/new", Title: "new", At: now})
	expect(t, "new×1 site×1")(log.Suggest(t.Context(), "git", 2))
	log.Note(Visit{URL: "https://git.test/new", At: now, Undone: true})
	expect(t, "site×1 often×2")(log.Suggest(t.Context(), "git", 2))
	_, err := log.Delete(t.Context(), Selection{Host: "git.test"})
	rig.Check(t, err)
	expect(t, "often×2 once×1")(log.Suggest(t.Context(), "git", 2))
}

func TestDeletionTakesExactlyTheVisitsThatArePicked(t *testing.T) {
	for want, picked := range map[string]Selection{
		"":                     {},
		"shop×2 other×1":       {URL: "https://www.shop.test/"},
		"other×1":              {Host: "shop.test"},
		"other×1 shop×1":       {Since: daysAgo(2)},
		"shop×1 www×1":         {Until: daysAgo(2)},
		"shop×2":               {Since: daysAgo(3), Until: daysAgo(1)},
		"shop×1 www×1 other×1": {Host: "shop.test", Until: daysAgo(2)},
		"shop×2 www×1 other×1": {Host: "s_op.test"},
		"www×1 other×1":        {Origin: "https://shop.test:8443"},
	} {
		log, _ := newLog(t,
			Visit{URL: "https://shop.test:8443/", Title: "shop", At: daysAgo(1)},
			Visit{URL: "https://www.shop.test/", Title: "www", At: daysAgo(2)},
			Visit{URL: "https://myshop.test/shop.test", Title: "other", At: daysAgo(3)},
			Visit{URL: "https://shop.test:8443/", At: daysAgo(4)},
		)
		_, err := log.Delete(t.Context(), picked)
		rig.Check(t, err)
		expect(t, want)(log.Search(t.Context(), "", 0))
	}
}

// SQLite leaves copies of rows behind as it moves them between pages, so this takes many.
func TestDeletedHistoryLeavesNoTraceInTheFiles(t *testing.T) {
	log, dir := newLog(t)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 6000 {
		name := []string{"secret", "plain", "public"}[random.IntN(3)]
		address := fmt.Sprintf("https://%x.%s.test/%s", random.Uint32(), name, strings.Repeat("p", random.IntN(90)))
		log.Note(Visit{URL: address, At: now.Add(-time.Duration(i) * time.Minute)})
		if log.Note(Visit{URL: address, Title: name + " title"}); i%50 == 0 {
			rig.Check(t, log.Flush(t.Context()))
		}
	}
	count := func(word string) (n int) {
		files, _ := filepath.Glob(filepath.Join(dir, "*"))
		for _, file := range files {
			content, err := os.ReadFile(file)
			rig.Check(t, err)
			n += bytes.Count(content, []byte(word))
		}
		return n
	}
	_, err := log.Delete(t.Context(), Selection{Host: "secret.test"})
	rig.Check(t, err)
	if count("secret") > 0 || count("public") == 0 {
		t.Errorf("the deleted site is named %d times, and a kept one %d", count("secret"), count("public"))
	}
	_, err = log.Delete(t.Context(), Selection{Since: daysAgo(30)})
	rig.Check(t, err)
	if left := count(".test"); left > 0 {
		t.Errorf("%d addresses are left", left)
	}
}

func TestAnImportIsWholeOrNothingAndAddsNothingTheSecondTime(t *testing.T) {
	log, _ := newLog(t, Visit{URL: "https://a.test/", Title: "mine", At: now})
	theirs := []Visit{
		{URL: "https://a.test/", Title: "theirs", At: daysAgo(1)},
		{URL: "https://b.test/", Title: "b", At: daysAgo(2)},
		{URL: "https://b.test/", Title: "b", At: daysAgo(3)},
		{URL: "about:config", At: now},
	}
	failure := errors.New("the bookmarks failed")
	if _, err := log.Import(t.Context(), theirs, func(*sql.Tx) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	expect(t, "mine×1")(log.Suggest(t.Context(), "", 9))
	for _, want := range []Count{{Added: 1, Known: 1, NotWeb: 1}, {Known: 2, NotWeb: 1}} {
		if got, err := log.Import(t.Context(), theirs, nothingElse); err != nil || got != want {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
		expect(t, "mine×2 b×2")(log.Suggest(t.Context(), "", 9))
	}
}
