package harness

import (
	"slices"
	"strings"

	"alcove/problem"
)

// Capability is a part of Alcove that a harness can be given.
type Capability string

// The capabilities.
const (
	Browser Capability = "browser"
	Desktop Capability = "desktop"
	Loop    Capability = "loop"
)

// Capabilities lists them all.
func Capabilities() []Capability { return []Capability{Browser, Desktop, Loop} }

// UsualCapabilities are installed unless others are chosen.
func UsualCapabilities() []Capability { return []Capability{Browser, Loop} }

// About says what the capability gives.
func (c Capability) About() string {
	return map[Capability]string{
		Browser: "the browser's tools, a skill, and a hook that closes it",
		Desktop: "the tools that read and operate other programs' windows",
		Loop:    "a hook that shortens long tool results",
	}[c]
}

// ParseCapabilities gives them once each, in the usual order.
func ParseCapabilities(names []string) ([]Capability, error) {
	var chosen []Capability
	for _, name := range names {
		c := Capability(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(Capabilities(), c) {
			return nil, problem.Bad("there is no capability %q", name).WithHint("choose from %s", Join(Capabilities()))
		}
		chosen = append(chosen, c)
	}
	return slices.DeleteFunc(Capabilities(), func(c Capability) bool { return !slices.Contains(chosen, c) }), nil
}

// Join writes capabilities as --capabilities takes them.
func Join(capabilities []Capability) string { return strings.Join(Words(capabilities), ",") }

// Words gives capabilities or scopes as plain strings.
func Words[T ~string](values []T) []string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = string(value)
	}
	return words
}

// Scope is where a harness has Alcove.
type Scope string

// The scopes.
const (
	User    Scope = "user"    // in every folder
	Project Scope = "project" // in one
)

// Choices are all that an install follows from.
type Choices struct {
	Capabilities []Capability `json:"capabilities"`
	AutoApprove  bool         `json:"autoApprove"`
	Program      string       `json:"program"`        // Alcove's, by its absolute path
	Home         string       `json:"home,omitempty"` // ALCOVE_HOME, if it was set
}

func (c Choices) has(capability Capability) bool { return slices.Contains(c.Capabilities, capability) }

func (c Choices) servesTools() bool { return c.has(Browser) || c.has(Desktop) }
