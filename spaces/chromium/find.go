// Package chromium finds, starts and talks to a Chromium-based browser.
package chromium

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"alcove/problem"
)

const pathVariable = "ALCOVE_CHROMIUM"

// Program is an installed browser. Brand is empty when its file name does not tell.
type Program struct{ Brand, Path string }

// Find chooses the browser for a profile that maker made, or for a new one if maker is zero.
// It never answers with another brand, which could upgrade the profile past what maker reads.
func Find(maker Program) (Program, error) {
	if path := os.Getenv(pathVariable); path != "" {
		return chosen(path, maker)
	}
	if maker.Path != "" {
		if _, err := exec.LookPath(maker.Path); err == nil && !isSnap(maker.Path) {
			return maker, nil
		}
	}
	var snap string
	for _, candidate := range known {
		path, err := exec.LookPath(candidate.Path)
		switch {
		case err != nil || !sameBrand(candidate, maker):
		case isSnap(path):
			snap = path
		default:
			return Program{candidate.Brand, path}, nil
		}
	}
	switch {
	case snap != "":
		return Program{}, snapProblem(snap)
	case maker.Brand != "":
		return Program{}, problem.New("its profile was made by %s, which is no longer installed", maker.Brand).
			WithHint("install %s again, or set %s to its path", maker.Brand, pathVariable)
	}
	return Program{}, problem.New("no Chromium, Chrome, Brave or Edge is installed").WithHint("%s", installAdvice())
}

func chosen(path string, maker Program) (Program, error) {
	const hint = "set " + pathVariable + " to the absolute path of Chromium, Chrome, Brave or Edge, or unset it"
	if !filepath.IsAbs(path) {
		return Program{}, problem.New("%s is %q, which is not an absolute path", pathVariable, path).WithHint(hint)
	}
	if _, err := exec.LookPath(path); err != nil {
		return Program{}, problem.New("%s is %q, which is not a program that can be run", pathVariable, path).WithHint(hint)
	}
	if isSnap(path) {
		return Program{}, snapProblem(path)
	}
	program := Program{Path: path}
	if i := slices.IndexFunc(known, func(p Program) bool { return p.Path == path || p.Path == filepath.Base(path) }); i >= 0 {
		program.Brand = known[i].Brand
	}
	if !sameBrand(program, maker) {
		return Program{}, problem.New("its profile was made by %s, but %s names %s", maker.Brand, pathVariable, program.Brand).
			WithHint("unset %s, or set it to the path of %s", pathVariable, maker.Brand)
	}
	return program, nil
}

func sameBrand(a, b Program) bool { return a.Brand == "" || b.Brand == "" || a.Brand == b.Brand }

// isSnap recognises a snap's launcher, and Ubuntu's script that only runs it.
func isSnap(path string) bool {
	target, _ := filepath.EvalSymlinks(path)
	if strings.HasPrefix(path, "/snap/") || filepath.Base(target) == "snap" {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 8<<10))
	return bytes.HasPrefix(head, []byte("#!")) && bytes.Contains(head, []byte("/snap/bin/"))
}

func snapProblem(path string) error {
	return problem.New("%s is a snap, whose confinement keeps it out of Alcove's folders", path).WithHint("%s", installChrome)
}
