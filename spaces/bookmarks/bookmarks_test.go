package bookmarks

import (
	"database/sql"
	"errors"
	"math"
	"strings"
	"testing"

	"alcove/spaces/store"
	"alcove/tests/rig"
)

func newShelf(t *testing.T) *Shelf {
	db, err := store.InMemory()
	rig.Check(t, err)
	t.Cleanup(func() { db.Close() })
	rig.Check(t, Migrate(t.Context(), db))
	return In(db)
}

// expect checks bookmarks, each written as "folder:title".
func expect(t *testing.T, want string) func([]Bookmark, error) {
	return func(found []Bookmark, err error) {
		t.Helper()
		rig.Check(t, err)
		var got []string
		for _, b := range found {
			got = append(got, b.Folder+":"+b.Title)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func add(t *testing.T, s *Shelf, url, title, folder string) Bookmark {
	t.Helper()
	b, err := s.Add(t.Context(), url, title, folder)
	rig.Check(t, err)
	return b
}

func TestBookmarksAreAddedFoundMovedAndDeletedWithTheirFolder(t *testing.T) {
	s, ctx := newShelf(t), t.Context()
	news := add(t, s, "https://news.test/", "News", "")
	wiki := add(t, s, "https://wiki.test/news", "", "Work/Tools")
	if again := add(t, s, wiki.URL, "Wiki", "work/tools"); again.ID != wiki.ID {
		t.Error("the same link in the same folder was added twice")
	}
	expect(t, ":Work Work:Tools")(s.Folders(ctx))
	expect(t, ":Work :News")(s.Inside(ctx, "", 0))
	expect(t, ":Work")(s.Inside(ctx, "", 1))
	expect(t, "Work/Tools:Wiki")(s.Links(ctx, "WIKI news", 0))
	expect(t, ":News Work/Tools:Wiki")(s.Suggest(ctx, "new", 5))

	_, err := s.Edit(ctx, wiki.FolderID, Edit{Title: new("A/B"), Folder: new("")})
	rig.Check(t, err)
	_, err = s.Edit(ctx, news.ID, Edit{URL: new("https://paper.test/"), Folder: new("A/B")})
	rig.Check(t, err)
	expect(t, "A/B:News A/B:Wiki")(s.Inside(ctx, wiki.FolderID, 0))
	expect(t, "A/B:News")(s.Links(ctx, "paper", 0))
	expect(t, "")(s.Of(ctx, news.URL))

	_, err = s.Delete(ctx, wiki.FolderID)
	rig.Check(t, err)
	expect(t, "")(s.Links(ctx, "", 0))
	expect(t, ":Work")(s.Folders(ctx))
}

func TestLinksAndFoldersAreReorderedAmongTheirOwnKind(t *testing.T) {
	s, ctx := newShelf(t), t.Context()
	a := add(t, s, "https://a.test/", "A", "")
	add(t, s, "https://x.test/", "X", "One")
	add(t, s, "https://b.test/", "B", "")
	two := add(t, s, "https://y.test/", "Y", "Two").FolderID
	add(t, s, "https://c.test/", "C", "")
	for _, step := range []struct {
		id   string
		by   int
		want string
	}{
		{a.ID, -1, ":One :Two :A :B :C"},
		{a.ID, 1, ":One :Two :B :A :C"},
		{a.ID, math.MinInt, ":One :Two :A :B :C"},
		{a.ID, math.MaxInt, ":One :Two :B :C :A"},
		{a.ID, -2, ":One :Two :A :B :C"},
		{two, -1, ":Two :One :A :B :C"},
	} {
		_, err := s.Reorder(ctx, step.id, step.by)
		rig.Check(t, err)
		expect(t, step.want)(s.Inside(ctx, "", 0))
	}
	expect(t, "Two:Y")(s.Inside(ctx, two, 0))
}

func TestARefusedEditChangesNothing(t *testing.T) {
	s, ctx := newShelf(t), t.Context()
	link := add(t, s, "https://a.test/", "A", "Top")
	for words, c := range map[string]struct {
		id string
		Edit
	}{
		"inside itself": {link.FolderID, Edit{Folder: new("Top/New")}},
		"no address":    {link.FolderID, Edit{URL: new("https://b.test/")}},
		"needs a name":  {link.FolderID, Edit{Title: new(" ")}},
		"only an http":  {link.ID, Edit{URL: new("javascript://%0Aalert(1)")}},
		"at most 100":   {link.ID, Edit{Folder: new(strings.Repeat("a/", 200))}},
		"no bookmark":   {"b0", Edit{Title: new("x")}},
	} {
		if _, err := s.Edit(ctx, c.id, c.Edit); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
	expect(t, ":Top")(s.Folders(ctx))
	expect(t, "Top:A")(s.Of(ctx, link.URL))
}

func TestAPathLeadsThroughAFolderWithASlashInItsName(t *testing.T) {
	s, ctx := newShelf(t), t.Context()
	folder, err := s.AddFolder(ctx, "CI/CD", "")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := s.Edit(ctx, folder.ID, Edit{Folder: new("ci/cd/sub")}); err == nil || !strings.Contains(err.Error(), "inside itself") {
		t.Errorf("got %v", err)
	}
	add(t, s, "https://a.test/", "A", "CI/CD/sub")
	expect(t, "CI/CD:sub")(s.Inside(ctx, folder.ID, 0))
}

func TestAnImportMergesFoldersAndIsUndoneWhenItFails(t *testing.T) {
	s, ctx := newShelf(t), t.Context()
	add(t, s, "https://a.test/", "Mine", "Work")
	items := []*Item{
		{Title: "Work", Folder: true, Children: []*Item{{Title: "Theirs", URL: "https://a.test/"}, {Title: "B", URL: " https://b.test/ "}}},
		{Title: "A", URL: "https://a.test/"},
		{URL: "place:sort=8"}, {URL: "https://"}, {URL: "https://a.test/\n<b>"},
	}
	var count Count
	bring := func(items ...*Item) error {
		return s.db.Write(ctx, func(tx *sql.Tx) (err error) { count, err = Import(ctx, tx, items); return err })
	}
	deep := items[1]
	for range Deepest + 1 {
		deep = &Item{Folder: true, Children: []*Item{deep}}
	}
	if err := bring(items[0], deep); !errors.Is(err, errTooDeep) {
		t.Errorf("got %v", err)
	}
	expect(t, "Work:Mine")(s.Links(ctx, "", 0))
	for _, want := range []Count{{Added: 2, Known: 1, NotWeb: 3}, {Known: 3, NotWeb: 3}} {
		if err := bring(items...); err != nil || count != want {
			t.Errorf("got %+v, %v; want %+v", count, err, want)
		}
		expect(t, "Work:Mine Work:B :A")(s.Links(ctx, "", 0))
	}
}
