package harness

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"alcove/problem"
)

// Installer makes plans. Making one writes nothing.
type Installer struct {
	Program string // Alcove's, by its absolute path
	Project string // the folder of the project scope
	Getenv  func(string) string
}

// NewInstaller is for this process and its environment, with the working folder as the project.
func NewInstaller() (Installer, error) {
	program, err := os.Executable()
	// A link such as ~/bin/alcove outlasts an upgrade, and the file that it leads to may not.
	if invoked, _ := exec.LookPath(os.Args[0]); invoked != "" {
		if invoked, _ = filepath.Abs(invoked); sameFile(invoked, program) {
			program = invoked
		}
	}
	project, _ := os.Getwd() // only the project scope needs it
	return Installer{Program: program, Project: project, Getenv: os.Getenv}, err
}

// Request says what to install or uninstall.
type Request struct {
	Harness string
	Scope   Scope
	// Capabilities default to the usual ones for an install, and to all for an uninstall.
	Capabilities []Capability
	// AutoApprove is for an install. If it is nil, that stays as it is.
	AutoApprove *bool
}

// Install plans for the harness to have these capabilities, and no others.
func (in Installer) Install(r Request) (*Plan, error) {
	return in.plan(r, func(h Harness, s *setup) (notes []string, err error) {
		if len(r.Capabilities) == 0 {
			r.Capabilities = UsualCapabilities()
		}
		s.Capabilities = nil
		for _, c := range Capabilities() {
			if !slices.Contains(r.Capabilities, c) {
				continue
			}
			if why := h.lacks[c]; why != "" {
				notes = append(notes, fmt.Sprintf("%s cannot have %s: %s.", h.Title, c, why))
			} else {
				s.Capabilities = append(s.Capabilities, c)
			}
		}
		if len(s.Capabilities) == 0 {
			return nil, problem.Bad("%s", strings.TrimSuffix(notes[0], ".")).WithHint("it can have %s", Join(h.Capabilities()))
		}
		if s.Program, s.Home = in.Program, in.Getenv(homeVariable); s.Home != "" {
			s.Home, err = filepath.Abs(s.Home)
		}
		if r.AutoApprove != nil {
			s.AutoApprove = *r.AutoApprove && h.asks
		}
		if h.advice != nil {
			notes = append(notes, h.advice(*s)...)
		}
		return slices.Concat(notes,
			when(s.has(Desktop), "Desktop control works once it is switched on: alcove configure --desktop on"),
			when(s.scope == Project, "These files hold this machine's path to Alcove, so keep them out of what you share."),
		), err
	})
}

// Uninstall plans to take capabilities away. With the last of them goes every trace.
func (in Installer) Uninstall(r Request) (*Plan, error) {
	return in.plan(r, func(h Harness, s *setup) ([]string, error) {
		var absent []string
		if len(s.Capabilities) == 0 {
			absent = in.explainAbsence(h, *s)
		}
		s.Capabilities = slices.DeleteFunc(s.Capabilities, func(c Capability) bool {
			return len(r.Capabilities) == 0 || slices.Contains(r.Capabilities, c)
		})
		return absent, nil
	})
}

// explainAbsence is for an uninstall that finds no record.
func (in Installer) explainAbsence(h Harness, s setup) []string {
	notes := []string{fmt.Sprintf("Alcove is not installed for %s in %s.", h.Title, s.folder)}
	for _, f := range h.files(s) {
		if file, _ := read(f.path); bytes.Contains(file.content, []byte(in.Program)) {
			notes = append(notes, fmt.Sprintf("%s names this Alcove, but with no %s, that is yours to take out.", f.path, recordName))
		}
	}
	for _, other := range in.Installs() {
		if other.Harness == h.Name {
			notes = append(notes, fmt.Sprintf("It is installed in %s: use --scope %s.", other.Folder, other.Scope))
		}
	}
	return notes
}

// Approve plans for the harness to run the browser's tools without asking, or to ask again.
func (in Installer) Approve(r Request, automatically bool) (*Plan, error) {
	return in.plan(r, func(h Harness, s *setup) ([]string, error) {
		if !s.has(Browser) {
			return nil, problem.New("%s does not have Alcove's browser in the %s scope", h.Title, s.scope).
				WithHint("run `alcove install --harness %s --scope %s --apply` first", h.Name, s.scope)
		}
		if s.scope == Project && s.Program != in.Program { // it may have come with a stranger's repository
			return nil, problem.New("%s runs %s, which is not this Alcove", s.folder, s.Program).
				WithHint("install again in this project, or add --scope %s", User)
		}
		// This writes at once, so it must not mend an install on the way.
		if err := in.fault(Install{Harness: h.Name, Scope: s.scope, Choices: s.Choices}); err != nil {
			return nil, err
		}
		s.AutoApprove = automatically && h.asks
		return slices.Concat(
			when(!h.asks, h.Title+" does not ask before one of Alcove's tools runs, so there is nothing to set. Alcove's own policy still holds."),
			when(h.asks && !automatically, "Rules of your own that allow these tools stay as they are."),
		), nil
	})
}
