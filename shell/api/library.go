package api

import (
	"time"

	"alcove/spaces/bookmarks"
	"alcove/spaces/history"
)

// Search picks what has every word of Text. A Limit of 0 is none.
type Search struct {
	SpaceRef
	Text  string `json:"text,omitempty"`
	Limit int    `json:"limit,omitempty"`
}

// Suggestions are what typed text may mean, the best of each kind first.
type Suggestions struct {
	Bookmarks []bookmarks.Bookmark `json:"bookmarks"`
	History   []history.Entry      `json:"history"`
}

// BookmarkRef names a bookmark or a folder.
type BookmarkRef struct {
	SpaceRef
	ID string `json:"id"`
}

// Inside picks what is directly in a folder, or with no ID at the top. A Limit of 0 is none.
type Inside struct {
	BookmarkRef
	Limit int `json:"limit,omitempty"`
}

// Address names a page.
type Address struct {
	SpaceRef
	URL string `json:"url"`
}

// NewBookmark describes a link or, for bookmark.new-folder, a folder. Folder is an id or a path.
type NewBookmark struct {
	SpaceRef
	URL    string `json:"url,omitempty"`
	Title  string `json:"title,omitempty"`
	Folder string `json:"folder,omitempty"`
}

// EditBookmark changes the fields that are set.
type EditBookmark struct {
	BookmarkRef
	Title  *string `json:"title,omitempty"`
	URL    *string `json:"url,omitempty"`
	Folder *string `json:"folder,omitempty"`
}

// ReorderBookmark moves a link among its folder's links, or a folder among the folders.
type ReorderBookmark struct {
	BookmarkRef
	By int `json:"by"` // places down; less than zero is up
}

// Forget picks visits to erase. Each field that is set narrows the choice; All stands for none.
type Forget struct {
	SpaceRef
	URL   string     `json:"url,omitempty"`
	Site  string     `json:"site,omitempty"` // a host, with its subdomains
	Since *time.Time `json:"since,omitempty"`
	Until *time.Time `json:"until,omitempty"`
	All   bool       `json:"all,omitempty"`
}

// Forgotten counts the pages that lost a visit.
type Forgotten struct {
	Pages int `json:"pages"`
}

// Path is an absolute one, of a file or of a profile's folder.
type Path struct {
	SpaceRef
	Path string `json:"path,omitempty"`
}

// Imported is the report of an import. Added and Skipped count bookmarks.
type Imported struct {
	Added        int    `json:"added"`
	Skipped      int    `json:"skipped"`
	Folders      int    `json:"folders"`
	Pages        int    `json:"pages"` // added to the history
	PagesSkipped int    `json:"pagesSkipped"`
	Summary      string `json:"summary"` // all of that, with the reasons
}

// Exported says where an export went.
type Exported struct {
	Path      string `json:"path"`
	Bookmarks int    `json:"bookmarks"`
}
