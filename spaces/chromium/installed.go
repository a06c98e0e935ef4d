package chromium

import (
	"os/exec"
	"slices"
)

// Installed lists the browsers that Alcove could use, once each. The first is the one for a new Space, if there is one.
func Installed() (programs []Program) {
	if first, err := Find(Program{}); err == nil {
		programs = append(programs, first)
	}
	for _, candidate := range known {
		path, err := exec.LookPath(candidate.Path)
		if err == nil && !isSnap(path) && !slices.ContainsFunc(programs, func(p Program) bool { return p.Brand == candidate.Brand }) {
			programs = append(programs, Program{candidate.Brand, path})
		}
	}
	return programs
}
