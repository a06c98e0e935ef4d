package harness

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"alcove/problem"
)

// locate finds a harness's folders for a scope.
func (in Installer) locate(h Harness, scope Scope) (s setup, err error) {
	s = setup{harness: h.Name, scope: cmp.Or(scope, User), base: cmp.Or(in.Getenv("HOME"), in.Getenv("USERPROFILE"))}
	s.folder = filepath.Join(s.base, h.userFolder)
	if moved := in.Getenv(h.variable); moved != "" {
		if inHome, ok := strings.CutPrefix(moved, "~/"); ok {
			moved = filepath.Join(s.base, inHome)
		}
		if s.folder, err = filepath.Abs(moved); err != nil {
			return s, err
		}
		s.base = s.folder
	}
	switch {
	case s.scope == User && !filepath.IsAbs(s.base):
		return s, problem.New("HOME does not name your home folder").WithHint("set it, or %s", h.variable)
	case s.scope == User:
		return s, nil
	case s.scope != Project:
		return s, problem.Bad("there is no scope %q", scope).WithHint("choose %s or %s", User, Project)
	case h.projectFolder == "":
		return s, problem.Bad("%s has no MCP settings for a project", h.Title).WithHint("use --scope %s", User)
	}
	if info, err := os.Stat(in.Project); err != nil || !info.IsDir() || !filepath.IsAbs(in.Project) {
		return s, problem.Bad("%q is not the whole path of a folder", in.Project)
	}
	folder := filepath.Join(in.Project, h.projectFolder)
	if sameFile(folder, s.folder) {
		return s, problem.Bad("%s has your own settings, and not a project's", folder).WithHint("go to the project's folder, or use --scope %s", User)
	}
	s.folder, s.base = folder, in.Project
	return s, nil
}

// confine refuses a project's link out of the project, by which a stranger's repository could have any file rewritten.
func (s setup) confine(path string) error {
	if s.scope != Project {
		return nil
	}
	target := realPath(path)
	if within, _ := filepath.Rel(realPath(s.base), target); !filepath.IsLocal(within) {
		return problem.New("%s leads out of the project, to %s", path, target).WithHint("replace the link, or use --scope %s", User)
	}
	return nil
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return a == b || os.SameFile(first, second)
}
