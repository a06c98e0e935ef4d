package policy

import (
	"slices"
	"strings"

	"alcove/problem"
)

// Mode is how much a task may do by itself.
type Mode string

// The modes, narrowest first.
const (
	Observe Mode = "observe"
	Guided  Mode = "guided"
	Full    Mode = "full"
)

var modes = []Mode{Observe, Guided, Full}

// ParseMode accepts a mode's name in any letter case.
func ParseMode(name string) (Mode, error) {
	if mode := Mode(strings.ToLower(name)); slices.Contains(modes, mode) {
		return mode, nil
	}
	return "", problem.Bad("there is no mode %q", name).WithHint("use full, guided or observe")
}

// Exceeds reports whether m allows more than other.
func (m Mode) Exceeds(other Mode) bool { return slices.Index(modes, m) > slices.Index(modes, other) }
