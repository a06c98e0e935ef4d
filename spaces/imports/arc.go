package imports

import (
	"cmp"
	"encoding/json"

	"alcove/problem"
	"alcove/spaces/bookmarks"
)

// arcSidebar is unofficial. Its lists mix markers and objects, so each entry is read by itself.
type arcSidebar struct {
	Containers []json.RawMessage
}

type arcContainer struct {
	Spaces, Items, TopAppsContainerIDs []json.RawMessage
}

type arcSpace struct {
	Title        string
	ContainerIDs []json.RawMessage
}

type arcItem struct {
	ID, Title   string
	ChildrenIDs []string
	Data        struct {
		Tab *struct{ SavedURL, SavedTitle string }
	}
}

func (i arcItem) link() *bookmarks.Item {
	return &bookmarks.Item{Title: cmp.Or(i.Title, i.Data.Tab.SavedTitle), URL: i.Data.Tab.SavedURL}
}

// each gives the entries of a list that are a T. A field of another type than expected is passed over.
func each[T any](entries []json.RawMessage, start byte) (found []T) {
	for _, entry := range entries {
		if entry[0] == start {
			var value T
			_ = json.Unmarshal(entry, &value)
			found = append(found, value)
		}
	}
	return found
}

// items has a folder for the favourites, and one for each of Arc's spaces with its pinned tabs.
// Its other tabs, which Arc would archive, are in a folder inside that.
func (s arcSidebar) items() (items []*bookmarks.Item, err error) {
	found := false
	for _, container := range each[arcContainer](s.Containers, '{') {
		found = found || container.Items != nil
		tree := arcTree{}
		listed := each[arcItem](container.Items, '{')
		for _, item := range listed {
			tree[item.ID] = item
		}
		favourites := &bookmarks.Item{Title: "Favourites", Folder: true}
		for _, id := range each[string](container.TopAppsContainerIDs, '"') {
			favourites.Children = append(favourites.Children, tree.take(id)...)
		}
		if len(favourites.Children) > 0 {
			items = append(items, favourites)
		}
		for _, space := range each[arcSpace](container.Spaces, '{') {
			items = append(items, tree.folderOf(space))
		}
		unsorted := &bookmarks.Item{Title: "Unsorted", Folder: true} // tabs that nothing led to
		for _, item := range listed {
			if _, left := tree[item.ID]; left && item.Data.Tab != nil {
				unsorted.Children = append(unsorted.Children, item.link())
			}
		}
		if len(unsorted.Children) > 0 {
			items = append(items, unsorted)
		}
	}
	if !found {
		return nil, problem.Bad("it has no sidebar that Alcove can read").WithHint(formats)
	}
	return items, nil
}

type arcTree map[string]arcItem

func (t arcTree) folderOf(space arcSpace) *bookmarks.Item {
	roots, ids := map[string]string{}, each[string](space.ContainerIDs, '"')
	for i := 1; i < len(ids); i++ {
		roots[ids[i-1]] = ids[i]
	}
	folder := &bookmarks.Item{Title: cmp.Or(space.Title, "Arc"), Folder: true, Children: t.take(roots["pinned"])}
	if others := t.take(roots["unpinned"]); len(others) > 0 {
		folder.Children = append(folder.Children, &bookmarks.Item{Title: "Unpinned", Folder: true, Children: others})
	}
	return folder
}

// take gives an item's children, and forgets the item, so that a loop in the file ends.
func (t arcTree) take(id string) (items []*bookmarks.Item) {
	parent := t[id]
	delete(t, id)
	for _, childID := range parent.ChildrenIDs {
		switch child, known := t[childID]; {
		case !known:
		case child.Data.Tab != nil:
			items = append(items, child.link())
			items = append(items, t.take(childID)...)
		case child.Title == "": // a split view
			items = append(items, t.take(childID)...)
		default:
			items = append(items, &bookmarks.Item{Title: child.Title, Folder: true, Children: t.take(childID)})
		}
	}
	return items
}
