package bookmarks

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"alcove/ident"
	"alcove/problem"
	"alcove/spaces/words"
)

var errAddress = problem.Bad("only an http, https or file address can be a bookmark")

func insert(ctx context.Context, tx *sql.Tx, parent string, item Item) (id string, err error) {
	id, added := ident.New("b"), item.Added
	if added.IsZero() {
		added = time.Now()
	}
	_, err = tx.ExecContext(ctx, "INSERT INTO bookmarks VALUES (NULL, ?, nullif(?, ''), ?, ?, ?, ?, ?)",
		id, parent, item.Title, item.URL, words.Index(item.URL, item.Title), added.Unix(), item.Toolbar)
	return id, err
}

// folderFor finds a folder by its id or its path, and makes the path if there is none. "" is the top.
func folderFor(ctx context.Context, tx *sql.Tx, name string) (id string, err error) {
	folders, err := read(ctx, tx, "url = ''")
	if err != nil {
		return "", err
	}
	if slices.ContainsFunc(folders, func(f Bookmark) bool { return f.ID == name }) {
		return name, nil
	}
	// The longest known beginning is matched whole, because a folder's own name can have a slash.
	parts, known := strings.Split(name, "/"), 0
	for _, f := range folders {
		path := strings.TrimPrefix(f.Folder+"/"+f.Title, "/")
		if n := strings.Count(path, "/") + 1; n > known && n <= len(parts) && strings.EqualFold(path, strings.Join(parts[:n], "/")) {
			id, known = f.ID, n
		}
	}
	if known < len(parts) && len(parts) > Deepest {
		return "", errTooDeep
	}
	for _, part := range parts[known:] {
		title := words.Title(part)
		if i := slices.IndexFunc(folders, func(f Bookmark) bool { return f.FolderID == id && strings.EqualFold(f.Title, title) }); i >= 0 {
			id = folders[i].ID
		} else if title != "" {
			if id, err = insert(ctx, tx, id, Item{Title: title}); err != nil {
				return "", err
			}
		}
	}
	return id, nil
}

// change runs edit in a transaction, and gives the bookmark whose id that returns.
func (s *Shelf) change(ctx context.Context, edit func(*sql.Tx) (string, error)) (changed Bookmark, err error) {
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		id, err := edit(tx)
		if err == nil {
			changed, err = get(ctx, tx, id)
		}
		return err
	})
	return changed, err
}

// Add puts a link in a folder. One that is already there stays, with the title if that is given.
func (s *Shelf) Add(ctx context.Context, url, title, folder string) (Bookmark, error) {
	if !Keeps(url) {
		return Bookmark{}, errAddress
	}
	return s.change(ctx, func(tx *sql.Tx) (string, error) {
		parent, err := folderFor(ctx, tx, folder)
		if err != nil {
			return "", err
		}
		same, err := read(ctx, tx, "url = ? AND parent IS nullif(?, '')", url, parent)
		if err != nil {
			return "", err
		}
		if title = words.Title(title); len(same) == 0 {
			return insert(ctx, tx, parent, Item{Title: cmp.Or(title, words.Title(url)), URL: url})
		}
		same[0].Title = cmp.Or(title, same[0].Title)
		return same[0].ID, update(ctx, tx, same[0])
	})
}

// AddFolder makes a folder inside another or with "" at the top.
func (s *Shelf) AddFolder(ctx context.Context, title, parent string) (Bookmark, error) {
	if title = words.Title(title); title == "" {
		return Bookmark{}, problem.Bad("a folder needs a name")
	}
	return s.change(ctx, func(tx *sql.Tx) (string, error) {
		parent, err := folderFor(ctx, tx, parent)
		if err != nil {
			return "", err
		}
		return insert(ctx, tx, parent, Item{Title: title})
	})
}

// Edit is a change of the fields that are set.
type Edit struct{ Title, URL, Folder *string }

// Edit renames or moves a link or a folder, or gives a link another address.
func (s *Shelf) Edit(ctx context.Context, id string, e Edit) (Bookmark, error) {
	return s.change(ctx, func(tx *sql.Tx) (string, error) {
		b, err := get(ctx, tx, id)
		switch {
		case err != nil:
			return "", err
		case e.URL != nil && b.URL == "":
			return "", problem.Bad("a folder has no address")
		case e.URL != nil && !Keeps(*e.URL):
			return "", errAddress
		}
		b.URL = *cmp.Or(e.URL, &b.URL)
		if b.Title = cmp.Or(words.Title(*cmp.Or(e.Title, &b.Title)), words.Title(b.URL)); b.Title == "" {
			return "", problem.Bad("a folder needs a name")
		}
		if e.Folder != nil {
			if b.FolderID, err = folderFor(ctx, tx, *e.Folder); err != nil {
				return "", err
			}
		}
		for above := b; above.FolderID != "" && err == nil; above, err = get(ctx, tx, above.FolderID) {
			if above.FolderID == id {
				return "", problem.Bad("a folder cannot go inside itself")
			}
		}
		return id, errors.Join(err, update(ctx, tx, b))
	})
}

func update(ctx context.Context, tx *sql.Tx, b Bookmark) error {
	_, err := tx.ExecContext(ctx, "UPDATE bookmarks SET parent = nullif(?, ''), title = ?, url = ?, search = ? WHERE id = ?",
		b.FolderID, b.Title, b.URL, words.Index(b.URL, b.Title), b.ID)
	return err
}

// Delete removes a link, or a folder with all that is in it.
func (s *Shelf) Delete(ctx context.Context, id string) (Bookmark, error) {
	b, err := get(ctx, s.db, id)
	if err != nil {
		return b, err
	}
	if _, err := s.db.ExecContext(ctx, "DELETE FROM bookmarks WHERE id = ?", id); err != nil {
		return b, err
	}
	return b, s.db.Scrub(ctx)
}
