package api

import "alcove/problem"

// HarnessSession is one conversation in an agent's program.
type HarnessSession struct {
	PID int `json:"pid"`
	// ID tells apart those of one process. A visit with none belongs to the whole process.
	ID string `json:"id,omitempty"`
}

// GuestOwner says whose MCP client a guest is.
type GuestOwner struct {
	GuestRef
	Session HarnessSession `json:"session"`
}

// OpenHandoff is an agent that waits for the person. It has nothing that a page or a model wrote.
type OpenHandoff struct {
	Agent string `json:"agent"` // a thread, or an MCP client
	Space string `json:"space"`
}

// OpenSetup is what `alcove gui` asks for.
type OpenSetup struct {
	Screen
	Project string `json:"project,omitempty"`
}

// ProjectRef is the folder of the project scope. If it is empty, it is where `alcove gui` last ran.
type ProjectRef struct {
	Project string `json:"project,omitempty"`
}

// Harnesses is what the set-up page lists.
type Harnesses struct {
	Project      string              `json:"project"`
	Harnesses    []Harness           `json:"harnesses"`
	Capabilities []HarnessCapability `json:"capabilities"`
}

// Harness is an agent's program, and what it has of Alcove.
type Harness struct {
	Name         string           `json:"name"`
	Title        string           `json:"title"`
	Found        bool             `json:"found"`
	Asks         bool             `json:"asks"`
	Scopes       []string         `json:"scopes"`
	Capabilities []string         `json:"capabilities"`
	Installs     []HarnessInstall `json:"installs"`
}

// HarnessCapability is a part of Alcove that a harness can be given.
type HarnessCapability struct {
	Name  string `json:"name"`
	About string `json:"about"`
	Usual bool   `json:"usual"`
}

// HarnessInstall is Alcove in one scope.
type HarnessInstall struct {
	Scope        string         `json:"scope"`
	Capabilities []string       `json:"capabilities"`
	AutoApprove  bool           `json:"autoApprove"`
	Problem      *problem.Error `json:"problem,omitempty"`
}

// HarnessWish is how a harness should be. With no capabilities, Alcove is uninstalled.
type HarnessWish struct {
	ProjectRef
	Harness      string   `json:"harness"`
	Scope        string   `json:"scope"`
	Capabilities []string `json:"capabilities"`
	AutoApprove  bool     `json:"autoApprove"`
}

// HarnessPlan is what a wish would change.
type HarnessPlan struct {
	Changes []FileChange `json:"changes"`
	Notes   []string     `json:"notes"`
	Digest  string       `json:"digest"`
}

// FileChange is one file of a HarnessPlan.
type FileChange struct {
	Action string   `json:"action"`
	Path   string   `json:"path"`
	Target string   `json:"target,omitempty"`
	Steps  []string `json:"steps"`
}

// ShownPlan is a wish, and the Digest of the plan that the person has read for it.
type ShownPlan struct {
	HarnessWish
	Digest string `json:"digest"`
}
