package api

import "alcove/problem"

// The controls of the deck that a Cue can name.
const (
	DeckRows         Control = "deck"          // the active tab's row
	TabSearch        Control = "tab-search"    // the list of every Space's tabs
	TabMenu          Control = "tab-menu"      // the menu of the active tab, or of the selected ones
	AddressCopier    Control = "copy-address"  // puts their addresses on the clipboard
	NewFolderForm    Control = "new-folder"    // the name of a folder for those tabs
	RenameFolderForm Control = "rename-folder" // the name of the active tab's folder
	SplitPicker      Control = "split-picker"  // the tabs that could show beside the active one
)

// TabFolder is a named run of tabs in the deck.
type TabFolder struct {
	ID        string `json:"id"`
	SpaceID   string `json:"spaceId"`
	Name      string `json:"name"`
	Collapsed bool   `json:"collapsed"`
}

// TabSwitch turns something on or off for tabs. Without On, it is on unless they all have it.
type TabSwitch struct {
	TabRef
	On *bool `json:"on,omitempty"`
}

// TabList names tabs of one Space. Empty is as an empty TabRef.
type TabList struct {
	Tabs []string `json:"tabs,omitempty"`
}

// Selection is the tabs of the active Space that commands act on together. Empty is none.
type Selection struct {
	Tabs []string `json:"tabs"`
}

// PlaceTabs moves tabs within their Space's deck.
type PlaceTabs struct {
	TabList
	Before string `json:"before,omitempty"` // a tab; empty for the end
	Folder string `json:"folder,omitempty"`
	Pinned bool   `json:"pinned,omitempty"`
}

// NewTabFolder gathers tabs in a folder.
type NewTabFolder struct {
	TabList
	Name string `json:"name"`
}

// TabFolderRef names a TabFolder. Empty is the active tab's.
type TabFolderRef struct {
	Folder string `json:"folder,omitempty"`
}

// RenameTabFolder gives a folder another name.
type RenameTabFolder struct {
	TabFolderRef
	Name string `json:"name"`
}

// SplitTabs shows a tab to the right of the active one: an open one, or a new one for typed Text.
type SplitTabs struct {
	With string `json:"with,omitempty"`
	Text string `json:"text,omitempty"`
}

// SplitShare is the left page's share of the width, in percent.
type SplitShare struct {
	Share int `json:"share"`
}

// Split is two tabs side by side.
type Split struct {
	SplitShare
	Sides []Side `json:"sides"` // the left one, then the right
}

// Side is one tab of a Split, and what its area shows.
type Side struct {
	Tab     string         `json:"tab"`
	Shows   string         `json:"shows"`
	Problem *problem.Error `json:"problem,omitempty"`
}
