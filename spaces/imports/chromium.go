package imports

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"alcove/problem"
	"alcove/spaces/bookmarks"
)

type chromiumNode struct {
	Type, Name, URL string
	DateAdded       json.RawMessage `json:"date_added"`
	Children        []chromiumNode
}

// parseJSON reads Chromium's file or Arc's.
func parseJSON(text []byte) ([]*bookmarks.Item, error) {
	var file struct {
		Roots *struct {
			Bar           *chromiumNode `json:"bookmark_bar"`
			Other, Synced *chromiumNode
		}
		Sidebar  *arcSidebar
		TypeCode int // Firefox's
	}
	err := json.Unmarshal(text, &file)
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, problem.Bad("its JSON is broken on line %d: %v", bytes.Count(text[:broken.Offset], []byte("\n"))+1, err)
	}
	switch {
	case file.Sidebar != nil:
		return file.Sidebar.items()
	case file.TypeCode != 0:
		return nil, problem.Bad("it is a Firefox backup").WithHint("export bookmarks from Firefox as HTML, or import its profile")
	case file.Roots == nil:
		return nil, problem.Bad("it is JSON, but not a file of bookmarks").WithHint(formats)
	case err != nil:
		return nil, problem.Bad("it is not as Chromium writes it: %v", err)
	}
	var items []*bookmarks.Item
	for _, root := range []*chromiumNode{file.Roots.Bar, file.Roots.Other, file.Roots.Synced} {
		if root != nil && len(root.Children) > 0 {
			item := root.item()
			item.Toolbar, items = root == file.Roots.Bar, append(items, item)
		}
	}
	return items, nil
}

func (n chromiumNode) item() *bookmarks.Item {
	added, _ := strconv.ParseInt(strings.Trim(string(n.DateAdded), `"`), 10, 64)
	item := &bookmarks.Item{Title: n.Name, URL: n.URL, Folder: n.Type == "folder" || n.Children != nil, Added: chromiumTime(added)}
	for _, child := range n.Children {
		item.Children = append(item.Children, child.item())
	}
	return item
}

// chromiumTime reads microseconds since 1601.
func chromiumTime(stamp int64) time.Time {
	const unixEpoch = 11_644_473_600_000_000
	return unixTime(stamp - unixEpoch)
}

// unixTime gives the zero time for a stamp that cannot be right.
func unixTime(microseconds int64) time.Time {
	if at := time.UnixMicro(microseconds); microseconds > 0 && at.Year() < 3000 {
		return at
	}
	return time.Time{}
}
