package harness

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"alcove/problem"
	"alcove/whole"
)

const mostLinks = 40

// onDisk is a file as it was read. content is nil if there was none.
type onDisk struct {
	path    string
	target  string // where its links lead: people keep their settings in a repository, and link to them
	content []byte
	mode    fs.FileMode
}

func read(path string) (onDisk, error) {
	file := onDisk{path: path, target: followLinks(path)}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return file, problem.New("%s is not a plain file", path).WithHint("move it away and try again")
	}
	if err == nil {
		file.mode = info.Mode().Perm()
		file.content, err = os.ReadFile(path)
	}
	if err != nil {
		return file, problem.New("cannot read %s: %v", path, cause(err)).WithHint("check its permissions, and those of its folder")
	}
	return file, nil
}

// followLinks also follows one to a file that is not there yet.
func followLinks(path string) string {
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.EvalSymlinks(filepath.Dir(path))
			next = filepath.Join(folder, next)
		}
		path = next
	}
	return path
}

// realPath follows the links in every part of a path, whose end need not exist.
func realPath(path string) string {
	path = followLinks(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	folder := filepath.Dir(path)
	if _, err := os.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
		folder = realPath(folder)
	} else if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	} else {
		return "" // a link to nowhere
	}
	return filepath.Join(folder, filepath.Base(path))
}

// become replaces the file in one step. With nil, it deletes it.
func (f onDisk) become(content []byte) error {
	if content == nil {
		return os.Remove(f.target)
	}
	return whole.WriteFile(f.target, content, f.mode)
}

// missingFolders are those that a new file needs, the outermost first.
func missingFolders(path string) []string {
	folder := filepath.Dir(path)
	if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return append(missingFolders(folder), folder)
}

// cause leaves out the path, which may be a temporary file's.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}
