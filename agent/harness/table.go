// Package harness sets Alcove up in other agents' programs, and takes it out again. An Installer
// makes a Plan, which changes nothing until it is applied.
package harness

import (
	"slices"
	"strings"

	"alcove/agent/harness/edit"
	"alcove/problem"
)

// Harness is a program that runs an agent: a row of the table.
type Harness struct {
	Name, Title string
	// Program is its name on PATH.
	Program string

	// Its settings are in the folder that variable names, or else in userFolder under the home.
	variable, userFolder string
	// projectFolder is empty if it has no settings for a project.
	projectFolder string
	// asks says whether it asks the person before a tool runs.
	asks bool
	// lacks says why it cannot have a capability.
	lacks map[Capability]string
	// files lists each file that Alcove may edit, also one in which it wants nothing this time.
	files func(setup) []file
	// advice is what the person should know after installing.
	advice func(setup) []string
	// shorten answers its hook for a tool's result.
	shorten func(Event, shortener) (answer any)
}

// file is one of a harness's files. The record knows it by role, so that a home or a project can move.
type file struct {
	role, path string
	format     edit.Format
	edits      []edit.Edit
}

// Table lists the harnesses.
func Table() []Harness { return []Harness{claudeCode(), pi(), codex(), deepSeek()} }

// Names are those of the table's rows.
func Names() (names []string) {
	for _, h := range Table() {
		names = append(names, h.Name)
	}
	return names
}

// Find gives a harness by its name.
func Find(name string) (Harness, error) {
	table := Table()
	if i := slices.IndexFunc(table, func(h Harness) bool { return h.Name == name }); i >= 0 {
		return table[i], nil
	}
	return Harness{}, problem.Bad("there is no harness %q", name).WithHint("choose from %s", strings.Join(Names(), ", "))
}

// Scopes are those that the harness can have.
func (h Harness) Scopes() []Scope {
	if h.projectFolder == "" {
		return []Scope{User}
	}
	return []Scope{User, Project}
}

// Capabilities are those that the harness can have.
func (h Harness) Capabilities() []Capability {
	return slices.DeleteFunc(Capabilities(), func(c Capability) bool { return h.lacks[c] != "" })
}

// Asks says whether the harness asks the person before a tool runs, so that there is something to approve.
func (h Harness) Asks() bool { return h.asks }
