package policy

import (
	"cmp"
	"fmt"
	"slices"

	"alcove/origin"
)

// The number of tabs that a task may have, unless the person says otherwise, and at most.
const (
	UsualTabs = 20
	MostTabs  = 100
)

// Scope is where a task may work, and what it may do there, in every mode. The zero value is its
// own Space, with any tab, site and action, and the vault.
type Scope struct {
	Spaces  []string `json:"spaces,omitempty"`  // the ids of other Spaces
	Private bool     `json:"private,omitempty"` // Private Spaces beside its own: those among Spaces, and new ones
	Tabs    List     `json:"tabs"`              // ids of the person's tabs
	Sites   List     `json:"sites"`             // one that is in counts as named
	Barred  []Kind   `json:"barred,omitempty"`
	NoVault bool     `json:"noVault,omitempty"`
	// TabCount is how many tabs it may have. Zero is UsualTabs.
	TabCount int `json:"tabCount,omitempty"`
}

// List admits everything that is not out or, with Only, nothing but what is in.
type List struct {
	Only bool     `json:"only,omitempty"`
	In   []string `json:"in,omitempty"`
	Out  []string `json:"out,omitempty"`
}

func (l List) admits(name string) bool {
	return !slices.Contains(l.Out, name) && (!l.Only || slices.Contains(l.In, name))
}

// Kind is a word for the classes of action that the person allows or denies together.
type Kind string

// Kinds lists them in the order in which they are shown.
func Kinds() []Kind {
	return []Kind{"navigate", "click", "type", "send", "upload", "download", "tabs", "close", "desktop"}
}

var kindOf = map[Class]Kind{
	Visit: "navigate", Click: "click", Type: "type", Upload: "upload", Download: "download", ManageTabs: "tabs", CloseUserTab: "close",
	OwnEffect: "send", Effect: "send", Beacon: "send", Unheld: "send", ReadProgram: "desktop", UseProgram: "desktop",
}

// LimitsRequests says whether the scope keeps a page from sending something that Full mode would let it.
func (s Scope) LimitsRequests() bool {
	return s.Sites.Only || len(s.Sites.Out) > 0 || slices.Contains(s.Barred, kindOf[Effect])
}

// excludes says why an action lies outside the scope, if it does.
func (s Scope) excludes(a Action, to *origin.Origin) string {
	if reason := s.excludesPlace(a.Place); reason != "" {
		return reason
	}
	switch most := cmp.Or(s.TabCount, UsualTabs); {
	case slices.Contains(s.Barred, kindOf[a.Class]):
		return fmt.Sprintf("%q is outside this task's scope", kindOf[a.Class])
	case a.Class == OpenTab && a.Place.Tabs > 0 && slices.Contains(s.Barred, kindOf[ManageTabs]):
		return "more tabs are outside this task's scope"
	case s.NoVault && (a.Class == ListLogins || a.Class == FillLogin):
		return "the vault is outside this task's scope"
	case a.Class == OpenTab && a.Place.Tabs >= most:
		return fmt.Sprintf("the task already has as many tabs as its scope allows (%d); close one first", most)
	case to == nil:
		return ""
	}
	sites := s.Sites
	sites.Only = sites.Only && a.Class != Fetch // few pages work without the scripts and images of other sites
	if site := SiteOf(*to); !sites.admits(string(site)) || slices.Contains(sites.Out, withoutPort(site)) {
		return fmt.Sprintf("%s is outside this task's scope", site)
	}
	return ""
}

// withoutPort lets a denial of localhost hold for each of its ports.
func withoutPort(site Site) string { return hasPort.ReplaceAllString(string(site), "") }

func (s Scope) excludesPlace(p Place) string {
	switch {
	case p.Closed:
		return "that Space is closed to agents"
	case p.Space != "" && !p.Made && !slices.Contains(s.Spaces, p.Space):
		return "that Space is outside this task's scope"
	case p.Space != "" && p.Private && !s.Private:
		return "Private Spaces are outside this task's scope"
	case p.Tab != "" && !s.Tabs.admits(p.Tab):
		return "that tab is outside this task's scope"
	}
	return ""
}
