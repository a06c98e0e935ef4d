package api

import (
	"strings"

	"alcove/agent/transcript"
	"alcove/origin"
	"alcove/problem"
)

// None is the arguments, or the result, of a command that has none.
type None struct{}

// Status describes the running instance.
type Status struct {
	Running  bool   `json:"running"`
	PID      int    `json:"pid"`
	Version  string `json:"version,omitempty"`
	Home     string `json:"home,omitempty"`
	Window   bool   `json:"window"`
	Headless bool   `json:"headless"`
}

// Usage is what the instance holds, for finding leaks.
type Usage struct {
	Goroutines int `json:"goroutines"`
	HeapBytes  int `json:"heapBytes"`
}

// Launch is what `alcove [URL...]` asks for.
type Launch struct {
	// Display and XAuthority are as in Screen.
	Display    string   `json:"display,omitempty"`
	XAuthority string   `json:"xauthority,omitempty"`
	URLs       []string `json:"urls,omitempty"`
	Space      string   `json:"space,omitempty"`
	Private    bool     `json:"private,omitempty"`
	Headless   bool     `json:"headless,omitempty"`
}

// Text is what someone typed in the command dock.
type Text struct {
	Text string `json:"text"`
}

// Destination is where typed text leads.
type Destination struct {
	Kind string `json:"kind"` // url or search
	URL  string `json:"url"`
}

// Resolved is a Destination, with the name of the engine if it is a search.
type Resolved struct {
	Destination
	Engine string `json:"engine,omitempty"`
}

// Go sends a tab to the address or search that Text stands for.
type Go struct {
	SpaceRef
	Text   string `json:"text"`
	NewTab bool   `json:"newTab,omitempty"`
}

// SpaceRef names a Space by id, or by name in any letter case. Empty is the active Space.
type SpaceRef struct {
	Space string `json:"space,omitempty"`
}

// Ref gives it back from the arguments that embed it.
func (r SpaceRef) Ref() SpaceRef { return r }

// NewSpace describes a Space to make. An empty Color picks an unused one.
type NewSpace struct {
	Name     string `json:"name"`
	Color    string `json:"color,omitempty"`
	Private  bool   `json:"private,omitempty"`
	Activate bool   `json:"activate,omitempty"`
}

// EditSpace changes the fields that are set.
type EditSpace struct {
	SpaceRef
	Name  *string `json:"name,omitempty"`
	Color *string `json:"color,omitempty"`
}

// Grant lets tasks from outside the window into a lasting Space.
type Grant struct {
	SpaceRef
	Mode string `json:"mode,omitempty"`
}

// Position counts from 1.
type Position struct {
	Position int `json:"position"`
}

// TabRef names a tab. Empty is the active Space's active tab or, for a command that can take
// several, its selected tabs if it has any.
type TabRef struct {
	Tab string `json:"tab,omitempty"`
}

// OpenTab opens an address in a new tab.
type OpenTab struct {
	SpaceRef
	URL        string `json:"url"`
	Background bool   `json:"background,omitempty"`
}

// MoveTab moves a tab's address to another Space.
type MoveTab struct {
	TabRef
	Tabs  []string `json:"tabs,omitempty"` // several of one Space, in place of Tab
	Space string   `json:"space"`
}

// Prompt is a message from the agent dock: it starts, follows up or steers the open thread.
type Prompt struct {
	SpaceRef
	Prompt string `json:"prompt"`
}

// Mode is full, guided or observe.
type Mode struct {
	Mode string `json:"mode"`
}

// Task is a job handed in from outside the window.
type Task struct {
	Folders
	Prompt   string   `json:"prompt"`
	Space    string   `json:"space,omitempty"` // empty for a new Private Space
	Mode     string   `json:"mode,omitempty"`
	Model    string   `json:"model,omitempty"`
	Allow    []string `json:"allow,omitempty"`
	Headless bool     `json:"headless,omitempty"`
	Thread   string   `json:"thread,omitempty"`
	// TypePasswords lets it type into password fields.
	TypePasswords bool `json:"typePasswords,omitempty"`
	// Logins are origins, for each of which the person is asked to grant it a saved login.
	Logins    []string `json:"logins,omitempty"`
	Check     bool     `json:"check,omitempty"` // its answer is to end with a verdict
	NoRefocus bool     `json:"noRefocus,omitempty"`
}

// ParseLogin reads one of Task.Logins. With no scheme it is https, or on this computer http.
func ParseLogin(text string) (origin.Origin, error) {
	at, err := origin.Parse(text)
	if !strings.Contains(text, "://") {
		if at, err = origin.Parse("http://" + text); err == nil && !at.Loopback() {
			at, err = origin.Parse("https://" + text)
		}
	}
	if err != nil {
		return at, problem.Bad("%.80q is not an origin", text).WithHint("write it as https://app.example or http://localhost:3000")
	}
	return at, nil
}

// Progress is how far a thread's turn has come. A caller gives back what it last got.
type Progress struct {
	Thread string            `json:"thread"`
	Told   int               `json:"told,omitempty"`  // how many of its items have been passed on
	Items  []transcript.Item `json:"items,omitempty"` // the new ones
	Asks   string            `json:"asks,omitempty"`  // the question that it waits on
	Ended  bool              `json:"ended,omitempty"`
}

// ThreadRef names a thread. Empty is the one in the agent dock.
type ThreadRef struct {
	Thread string `json:"thread,omitempty"`
}

// Answer is the person's decision on an Approval.
type Answer struct {
	ID      string `json:"id"`
	Allow   bool   `json:"allow"`
	Reach   string `json:"reach,omitempty"`   // address or site, for the rest of the task; empty is once
	Skipped []int  `json:"skipped,omitempty"` // the parts that a yes leaves out
}

// NoticeRef names a Notice.
type NoticeRef struct {
	ID string `json:"id"`
}

// CueRef names a Cue.
type CueRef struct {
	ID int `json:"id"`
}

// Layout is where the chrome has drawn things, in CSS pixels from the window's top left.
type Layout struct {
	Scale float64 `json:"scale"` // devicePixelRatio
	// Width and Height are the chrome's own, so that the page keeps its margins during a resize.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Page   Box     `json:"page"`
	// Sides are the left and the right page of a split view, within Page.
	Sides []Box `json:"sides,omitempty"`
	// Overlays are drawn over the page. The page is cut away there to let them show.
	Overlays []Box  `json:"overlays"`
	Grips    []Grip `json:"grips"`
}

// Box is a rectangle with round corners.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Radius float64 `json:"radius"`
}

// Grip is a place where a press moves or resizes the window. The chrome never sees that press.
type Grip struct {
	Box
	Action string `json:"action"` // move, or the edge to drag: n, ne, e, se, s, sw, w, nw
}
