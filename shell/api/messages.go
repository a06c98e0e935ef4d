package api

import (
	"encoding/json"

	"alcove/problem"
)

// MaxRequest is the size limit of one Request, on the control socket and the UI socket.
const MaxRequest = 4 << 20

// Request runs one command of the table.
type Request struct {
	ID      int             `json:"id"`
	Command string          `json:"command"`
	Args    json.RawMessage `json:"args,omitempty"`
}

// Reply answers the Request with the same ID.
type Reply struct {
	ID     int             `json:"id"`
	Result json.RawMessage `json:"result,omitempty"`
	Error  *problem.Error  `json:"error,omitempty"`
}

// Message goes from the instance to the UI. Each field that is set is news.
type Message struct {
	Commands []CommandInfo `json:"commands,omitempty"` // on connecting, and when their keys change
	State    *State        `json:"state,omitempty"`
	Cue      *Cue          `json:"cue,omitempty"`
	Reply    *Reply        `json:"reply,omitempty"`
}

// Cue asks the chrome to open a control and focus it. Typed keys wait until the chrome
// answers with chrome.ready, so that none is lost.
type Cue struct {
	ID      int     `json:"id"`
	Control Control `json:"control"`
	Subject string  `json:"subject,omitempty"` // the id of what to show in it
}

// Control is a part of the chrome that takes the keyboard.
type Control string

// The controls that a Cue can name.
const (
	AddressDock   Control = "address" // the command dock, holding the active tab's address
	NewTabDock    Control = "new-tab" // the command dock, empty; Enter opens a new tab
	PaletteDock   Control = "palette" // the command dock, listing commands
	AgentInput    Control = "agent"   // the agent dock's message box
	GoalList      Control = "goals"
	NewSpaceForm  Control = "new-space"  // the form for a new Space
	EditSpaceForm Control = "edit-space" // rename, recolour or delete the active Space
	FirstControl  Control = "first"      // Tab has walked off the end of the page
	LastControl   Control = "last"       // Shift+Tab has walked off its start
	ShortcutSheet Control = "shortcuts"  // the list of keys

	BookmarkForm     Control = "bookmark" // adds the active tab's page, or edits its bookmark
	BookmarkDrawer   Control = "bookmarks"
	HistoryDrawer    Control = "history"
	ClearHistoryForm Control = "clear-history"
	ImportForm       Control = "import"
	SiteDrawer       Control = "site"

	SettingsPage     Control = "settings"
	SpaceOptionsForm Control = "space-options" // the active Space's rules, proxy and download folder
	HarnessPage      Control = "harnesses"
	SpaceImportForm  Control = "space-import"
	LinkChooser      Control = "link-space" // asks where State.WaitingLinks are to open
)
