// Package bookmarks is one Space's bookmarks and their folders.
package bookmarks

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"slices"
	"strings"
	"time"
	"unicode"

	"alcove/origin"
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

	seq     int64
	toolbar bool
	search  string
}

// Shelf holds a Space's bookmarks.
type Shelf struct{ db *store.DB }

// Migrate prepares a Space's database.
func Migrate(ctx context.Context, db *store.DB) error {
	return db.MigrateFrom(ctx, "bookmarks", migrationFiles)
}

// In gives the bookmarks in a migrated database.
func In(db *store.DB) *Shelf { return &Shelf{db} }

type querier interface {
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
}

func read(ctx context.Context, from querier, condition string, args ...any) ([]Bookmark, error) {
	// With a context that can end, the driver starts a goroutine for each row.
	rows, err := from.QueryContext(context.WithoutCancel(ctx), `
		WITH RECURSIVE paths (folder, path) AS (
			SELECT id, title FROM bookmarks INDEXED BY folders_by_parent WHERE url = '' AND parent IS NULL
			UNION ALL SELECT id, path || '/' || title FROM paths CROSS JOIN bookmarks INDEXED BY folders_by_parent ON url = '' AND parent = folder)
		SELECT seq, id, title, url, coalesce(path, ''), coalesce(parent, ''), added, toolbar, search
		FROM bookmarks LEFT JOIN paths ON folder = parent WHERE `+condition+" ORDER BY seq", args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	found := []Bookmark{}
	for rows.Next() {
		var b Bookmark
		var added int64
		if err := rows.Scan(&b.seq, &b.ID, &b.Title, &b.URL, &b.Folder, &b.FolderID, &added, &b.toolbar, &b.search); err != nil {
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

// Links lists those that have every word of a text, those of each folder in its order. A
// limit of 0 is none.
func (s *Shelf) Links(ctx context.Context, text string, limit int) ([]Bookmark, error) {
	condition, args := words.Condition("search", words.Of(text))
	return s.first(ctx, limit, "url != '' AND "+condition+" ORDER BY seq", args...)
}

// first picks rows before their folders' paths are looked up.
func (s *Shelf) first(ctx context.Context, limit int, ordered string, args ...any) ([]Bookmark, error) {
	return read(ctx, s.db, "seq IN (SELECT seq FROM bookmarks WHERE "+ordered+" LIMIT ?)", append(args, cmp.Or(limit, -1))...)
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

// Inside lists what is directly in a folder, or with "" at the top: folders, then links.
func (s *Shelf) Inside(ctx context.Context, folder string, limit int) ([]Bookmark, error) {
	found, err := s.first(ctx, limit, "parent IS nullif(?, '') ORDER BY url != '', seq", folder)
	slices.SortStableFunc(found, func(a, b Bookmark) int { return min(len(a.URL), 1) - min(len(b.URL), 1) })
	return found, err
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
	// Those whose address begins with the text come first, and then the newest.
	start := append(sought, "")[0]
	found, err := s.first(ctx, limit, "seq IN (SELECT seq FROM bookmarks WHERE url != '' AND "+condition+" ORDER BY seq DESC LIMIT ?) ORDER BY instr(search, ?) != 1, seq DESC", append(args, mostWeighed, start)...)
	slices.SortStableFunc(found, func(a, b Bookmark) int { return cmp.Compare(words.Fit(b.search, sought), words.Fit(a.search, sought)) })
	return found, err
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
	if len(url) > longest || strings.ContainsFunc(url, unicode.IsControl) {
		return false
	}
	scheme, rest, _ := strings.Cut(url, "://")
	if strings.EqualFold(scheme, "file") {
		return rest != ""
	}
	_, err := origin.Parse(url)
	return err == nil && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}
