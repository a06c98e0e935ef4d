// Package api holds the JSON that the UI and the command line exchange with the running
// instance. The UI's TypeScript types are generated from it.
package api

import (
	"alcove/agent/goals"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/vault"
)

// Space is one identity.
type Space struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Color   string `json:"color"` // #rrggbb
	Private bool   `json:"private"`
	Active  bool   `json:"active"`
	Working bool   `json:"working,omitempty"` // a task is running in it
	Grant   string `json:"grant,omitempty"`   // the widest mode that outside tasks may use here

	ClosedToAgents bool `json:"closedToAgents,omitempty"`
	GoalWaits      bool `json:"goalWaits,omitempty"` // for the person
}

// Tab is one page of a Space.
type Tab struct {
	ID      string `json:"id"`
	Space   string `json:"space"` // the Space's name
	SpaceID string `json:"spaceId"`
	URL     string `json:"url"`
	Title   string `json:"title"`
	State   string `json:"state"` // active, background, hibernated or crashed; closed if tab.open left none
	Loading bool   `json:"loading"`
	Audible bool   `json:"audible,omitempty"`
	Popup   bool   `json:"popup,omitempty"`
	Icon    string `json:"icon,omitempty"`   // its path on the UI server
	Thread  string `json:"thread,omitempty"` // the thread whose task owns it
	Error   string `json:"error,omitempty"`  // why it did not load, or why it crashed

	Closed   bool   `json:"closed,omitempty"` // by the time that its opening is reported, as a download's is
	Pinned   bool   `json:"pinned,omitempty"`
	Muted    bool   `json:"muted,omitempty"`
	Selected bool   `json:"selected,omitempty"`
	Folder   string `json:"folder,omitempty"` // the id of the TabFolder that it is in
	Beside   string `json:"beside,omitempty"` // the other tab of its split view
}

// State is everything that the chrome draws.
type State struct {
	Spaces     []Space              `json:"spaces"`
	Tabs       []Tab                `json:"tabs"`      // of every Space, in deck order
	Folders    []TabFolder          `json:"folders"`   // of every Space
	ActiveTab  string               `json:"activeTab"` // of the active Space; empty if it has none
	Stage      Stage                `json:"stage"`
	View       View                 `json:"view"`
	Window     Window               `json:"window"`
	Downloads  []Download           `json:"downloads"` // of the active Space, newest first
	Model      string               `json:"model"`
	Threads    []transcript.Summary `json:"threads"` // of the active Space, newest first
	Thread     *transcript.Thread   `json:"thread"`  // the one in the agent dock; null for a new one
	Goals      []goals.Goal         `json:"goals"`   // of the active Space, newest first
	Approvals  []Approval           `json:"approvals"`
	Activities []Activity           `json:"activities"` // of every Space
	Scope      policy.Scope         `json:"scope"`      // of the thread in the agent dock, or of its next new one
	Disclosure string               `json:"disclosure"` // what goes to the model's provider; empty once the person has read it
	Notices    []Notice             `json:"notices"`
	// LibraryEdits changes when bookmarks or history are edited, which the chrome asks for itself.
	LibraryEdits int64 `json:"libraryEdits"`

	Vault vault.Status `json:"vault"`
	Offer *Offer       `json:"offer"` // of the active Space

	Settings     Settings `json:"settings"`
	WaitingLinks []string `json:"waitingLinks"` // from other programs, until the person picks their Space
}

// What a Stage shows.
const (
	ShowsPage     = "page" // a pane covers the area
	ShowsEmpty    = "empty"
	ShowsStarting = "starting"
	ShowsProblem  = "problem"
)

// Stage says what the page area shows.
type Stage struct {
	Shows   string         `json:"shows"`
	Problem *problem.Error `json:"problem,omitempty"`
	// CanGoBack and CanGoForward are about the active tab's history.
	CanGoBack    bool `json:"canGoBack"`
	CanGoForward bool `json:"canGoForward"`
	// Split is set while the active tab shows beside another.
	Split *Split `json:"split,omitempty"`
}

// View is how the person has arranged the chrome. It survives a restart.
type View struct {
	AllSpaces  bool   `json:"allSpaces"`
	DeckHidden bool   `json:"deckHidden"`
	AgentDock  bool   `json:"agentDock"`
	Mode       string `json:"mode"` // for the agent dock's next task: full, guided or observe
	// OffersImport holds from the first start until the person imports something, or declines.
	OffersImport bool `json:"offersImport,omitempty"`
}

// Window is the frame's state with the window manager.
type Window struct {
	Maximized  bool `json:"maximized"`
	Fullscreen bool `json:"fullscreen"`
	// Beside says that the chrome has a window of its own, next to the page's.
	Beside bool `json:"beside,omitempty"`
}

// Approval is a question that only the person, in Alcove's window, can answer.
type Approval struct {
	ID      string   `json:"id"`
	Thread  string   `json:"thread,omitempty"`
	Space   string   `json:"space"` // the Space's name
	Title   string   `json:"title"`
	Yes     string   `json:"yes"`           // the words on the button that allows it
	Target  string   `json:"target"`        // where it goes: POST https://shop.example/order
	Details []string `json:"details"`       // what it carries, a line each, with secrets masked
	Tab     string   `json:"tab,omitempty"` // set for a handoff: the tab in which the person is needed

	// Agent is the thread or MCP client that asks. With Goal, a standing yes is for that Goal.
	Agent string         `json:"agent,omitempty"`
	Goal  string         `json:"goal,omitempty"`
	Cause string         `json:"cause,omitempty"` // the agent's action that led to it
	Parts []ApprovalPart `json:"parts,omitempty"` // if there are several; Target and Details then sum them up
	// Single makes the parts a choice of one.
	Single bool   `json:"single,omitempty"`
	Note   string `json:"note,omitempty"`  // Alcove's own explanation
	Lasts  bool   `json:"lasts,omitempty"` // a yes can stand for the address or the site
}

// Notice is a problem that no command's caller was there to hear.
type Notice struct {
	ID      string `json:"id"`
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
}

// CommandInfo describes a command that has a key, or that the palette offers.
type CommandInfo struct {
	Name   string   `json:"name"`
	Title  string   `json:"title"`
	Keys   []string `json:"keys"`   // such as Ctrl+Shift+T
	Listed bool     `json:"listed"` // it is in the palette, and runs with no arguments
}
