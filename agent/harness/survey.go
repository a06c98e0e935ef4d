package harness

import (
	"os"
	"os/exec"
	"slices"

	"alcove/problem"
)

// Found is a harness as it is on this machine.
type Found struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Found says whether it has a program on PATH, or a folder of settings.
	Found    bool      `json:"found"`
	Program  string    `json:"program,omitempty"`
	Folder   string    `json:"folder,omitempty"`
	Installs []Install `json:"installs"`
}

// Install is Alcove in one harness and scope.
type Install struct {
	Harness string `json:"harness"`
	Scope   Scope  `json:"scope"`
	Folder  string `json:"folder"`
	Choices
	// Problem says why it would not work.
	Problem *problem.Error `json:"problem,omitempty"`
}

// Scan looks for each harness. It runs none, since a harness writes files as it starts.
func (in Installer) Scan() (all []Found) {
	for _, h := range Table() {
		found := Found{Name: h.Name, Title: h.Title, Installs: []Install{}}
		found.Program, _ = exec.LookPath(h.Program)
		for _, scope := range h.Scopes() {
			s, err := in.locate(h, scope)
			if err != nil {
				continue
			}
			if _, err := os.Stat(s.folder); err == nil && scope == User {
				found.Folder = s.folder
			}
			if install, present := in.inspect(s); present {
				found.Installs = append(found.Installs, install)
			}
		}
		found.Found = found.Program != "" || found.Folder != ""
		all = append(all, found)
	}
	return all
}

// Installs are those of the user scope, and of this project.
func (in Installer) Installs() []Install {
	installs := []Install{}
	for _, found := range in.Scan() {
		installs = append(installs, found.Installs...)
	}
	return installs
}

func (in Installer) inspect(s setup) (_ Install, present bool) {
	r, file, err := readRecord(s)
	if file.content == nil {
		return Install{}, false
	}
	install := Install{Harness: s.harness, Scope: s.scope, Folder: s.folder, Choices: r.Choices}
	if err == nil {
		err = in.fault(install)
	}
	if err != nil {
		install.Problem = problem.From(err)
	}
	return install, true
}

func (in Installer) fault(install Install) error {
	const again = "run `alcove install --harness %s --scope %s --capabilities %s --apply`"
	mend := []any{install.Harness, install.Scope, Join(install.Capabilities)}
	if _, err := exec.LookPath(install.Program); err != nil {
		return problem.New("it runs %s, which is no longer there", install.Program).WithHint(again, mend...)
	}
	p, err := in.plan(Request{Harness: install.Harness, Scope: install.Scope}, func(Harness, *setup) ([]string, error) { return nil, nil })
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(p.Changes, func(c Change) bool { return !c.isRecord() }); i >= 0 {
		return problem.New("Alcove's part of %s is missing or out of date", p.Changes[i].Path).WithHint(again, mend...)
	}
	return nil
}
