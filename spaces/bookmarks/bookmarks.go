// Package bookmarks is one Space's bookmarks and their folders.
package bookmarks

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"io/fs"
	"slices"
	"strings"
	"time"

	"alcove/problem"
	"alcove/spaces/store"
	"alcove/spaces/words"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// Bookmark is a link or, with no URL, a folder.
type Bookmark struct {
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	URL      string    `json:"url"`
	Folder   string    `json:"folder"` // the path of the one that it is in, such as Work/Tools; empty at the top
	FolderID string    `json:"folderId"`
	Added    time.Time `json:"added"`

	toolbar bool
	search  string
}

// Shelf holds a Space's bookmarks.
type Shelf struct{ db *store.DB }

// Migrate prepares a Space's database.
func Migrate(ctx context.Context, db *store.DB) error {
	migrations, err := fs.Sub(migrationFiles, "migrations")
	if err != nil {
		return err
	}
	return db.Migrate(ctx, "bookmarks", migrations)
}

// In gives the bookmarks in a migrated database.
func In(db *store.DB) *Shelf { return &Shelf{db} }

type querier interface {
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
}

func read(ctx context.Context, from querier, condition string, args ...any) ([]Bookmark, error) {
	rows, err := from.QueryContext(ctx, `
		WITH RECURSIVE paths (folder, path) AS (
			SELECT id, title FROM bookmarks WHERE url = '' AND parent IS NULL
			UNION ALL SELECT id, path || '/' || title FROM paths CROSS JOIN bookmarks INDEXED BY bookmarks_by_url ON url = '' AND parent = folder)
		SELECT id, title, url, coalesce(path, ''), coalesce(parent, ''), added, toolbar, search
		FROM bookmarks LEFT JOIN paths ON folder = parent WHERE `+condition+" ORDER BY seq", args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	found := []Bookmark{}
	for rows.Next() {
		var b Bookmark
		var added int64
		if err := rows.Scan(&b.ID, &b.Title, &b.URL, &b.Folder, &b.FolderID, &added, &b.toolbar, &b.search); err != nil {
			return nil, err
		}
		b.Added = time.Unix(added, 0).UTC()
		found = append(found, b)
	}
	return found, rows.Err()
}

func get(ctx context.Context, from querier, id string) (Bookmark, error) {
	found, err := read(ctx, from, "id = ?", id)
	if err != nil || len(found) == 0 {
		return Bookmark{}, cmp.Or(err, error(problem.Bad("there is no bookmark or folder %q in this Space", id)))
	}
	return found[0], nil
}

// Links lists those that have every word of a text, in the order in which they were added.
func (s *Shelf) Links(ctx context.Context, text string) ([]Bookmark, error) {
	condition, args := words.Condition("search", words.Of(text))
	return read(ctx, s.db, "url != '' AND "+condition, args...)
}

// Folders lists every folder, each before those in it.
func (s *Shelf) Folders(ctx context.Context) ([]Bookmark, error) {
	all, err := read(ctx, s.db, "url = ''")
	children, ordered := byFolder(all), make([]Bookmark, 0, len(all))
	var descend func(id string)
	descend = func(id string) {
		for _, folder := range children[id] {
			ordered = append(ordered, folder)
			descend(folder.ID)
		}
	}
	descend("")
	return ordered, err
}

// Inside lists what is directly in a folder, or with "" at the top.
func (s *Shelf) Inside(ctx context.Context, folder string) ([]Bookmark, error) {
	return read(ctx, s.db, "parent IS nullif(?, '')", folder)
}

// Of lists the bookmarks of an address.
func (s *Shelf) Of(ctx context.Context, url string) ([]Bookmark, error) {
	return read(ctx, s.db, "url = ? AND url != ''", url)
}

// Suggest gives the links that a text most likely means, the best first.
func (s *Shelf) Suggest(ctx context.Context, text string, limit int) ([]Bookmark, error) {
	const mostWeighed = 300
	sought := words.Of(text)
	condition, args := words.Condition("search", sought)
	found, err := read(ctx, s.db, "seq IN (SELECT seq FROM bookmarks WHERE url != '' AND "+condition+" ORDER BY seq DESC LIMIT ?)", append(args, mostWeighed)...)
	slices.SortStableFunc(found, func(a, b Bookmark) int { return cmp.Compare(words.Fit(b.search, sought), words.Fit(a.search, sought)) })
	return found[:min(len(found), limit)], err
}

func byFolder(all []Bookmark) map[string][]Bookmark {
	children := map[string][]Bookmark{}
	for _, b := range all {
		children[b.FolderID] = append(children[b.FolderID], b)
	}
	return children
}

// Keeps reports whether an address can be a bookmark. Others run code or mean something to one browser only.
func Keeps(url string) bool {
	const longest = 32 << 10
	scheme, rest, _ := strings.Cut(url, "://")
	return slices.Contains([]string{"http", "https", "file"}, strings.ToLower(scheme)) && rest != "" && len(url) <= longest
}
