package spaces

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"alcove/ident"
	"alcove/problem"
)

// Folder is a named run of tabs in the deck. It lasts as long as a tab is in it.
type Folder struct {
	ID, Name  string
	Collapsed bool
}

// Folders lists the folders in deck order.
func (s *Space) Folders() []Folder {
	s.mu.Lock()
	defer s.mu.Unlock()
	var folders []Folder
	for i, t := range s.tabs {
		if t.folder != nil && (i == 0 || s.tabs[i-1].folder != t.folder) {
			folders = append(folders, *t.folder)
		}
	}
	return folders
}

// NewFolder gathers tabs in a folder, where the first of them is.
func (s *Space) NewFolder(name string, ids []string) (made Folder, err error) {
	if name, err = folderName(name); err != nil {
		return made, err
	}
	if len(ids) == 0 {
		return made, problem.Bad("a folder needs a tab")
	}
	made = Folder{ID: ident.New("f"), Name: name}
	return made, s.changeTabs(ids, func(tabs []*tab) error {
		folder := new(made)
		for _, t := range tabs {
			t.folder, t.pinned, t.selected = folder, false, false
		}
		return nil
	})
}

// EditFolder renames, collapses or opens a folder.
func (s *Space) EditFolder(id string, edit func(*Folder)) (edited Folder, err error) {
	s.change(func() {
		var folder *Folder
		if folder, err = s.folder(id); err != nil {
			return
		}
		edited = *folder
		edit(&edited)
		if edited.Name, err = folderName(edited.Name); err == nil {
			folder.Name, folder.Collapsed = edited.Name, edited.Collapsed
		}
	})
	return edited, err
}

// RemoveFolder leaves a folder's tabs where they are, in no folder.
func (s *Space) RemoveFolder(id string) (err error) {
	s.change(func() {
		var folder *Folder
		if folder, err = s.folder(id); err != nil {
			return
		}
		for _, t := range s.tabsIn(folder) {
			t.folder = nil
		}
		for _, closed := range s.closed {
			if closed.tab.folder == folder {
				closed.tab.folder = nil
			}
		}
	})
	return err
}

// FindFolder finds the Space that holds a folder.
func (m *Manager) FindFolder(id string) (*Space, error) {
	for _, s := range m.List() {
		if slices.ContainsFunc(s.Folders(), func(f Folder) bool { return f.ID == id }) {
			return s, nil
		}
	}
	return nil, unknownFolder(id)
}

func (s *Space) folder(id string) (*Folder, error) {
	for _, t := range s.tabs {
		if t.folder != nil && t.folder.ID == id {
			return t.folder, nil
		}
	}
	return nil, unknownFolder(id)
}

func (s *Space) tabsIn(folder *Folder) []*tab {
	return s.tabsWhere(func(t *tab) bool { return t.folder == folder })
}

func folderName(name string) (string, error) {
	switch name = strings.TrimSpace(name); {
	case name == "":
		return "", problem.Bad("a folder needs a name")
	case utf8.RuneCountInString(name) > maxNameLength:
		return "", problem.Bad("a folder's name can have at most %d characters", maxNameLength)
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", problem.Bad("a folder's name must be one line of text")
	}
	return name, nil
}

func unknownFolder(id string) error { return problem.Bad("there is no folder %q", id) }
