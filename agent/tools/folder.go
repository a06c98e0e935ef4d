package tools

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"
)

const longestFileName = 120

// folder is the one place in which a task makes files.
type folder string

func (s Setup) folder() folder { return folder(s.Out) }

// plainName makes any text the name of a visible file in the folder itself.
func plainName(name string) string {
	name = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || strings.ContainsRune(`/\:*?"<>|[]`, r) {
			return '_'
		}
		return r
	}, name)
	name = strings.TrimLeft(strings.TrimRight(name, ". "), ". -")
	extension := filepath.Ext(name)
	if len(extension) > 12 {
		extension = ""
	}
	stem := strings.TrimSuffix(name, extension)
	if len(stem) > longestFileName {
		stem = cut(stem, longestFileName)
	}
	return cmp.Or(stem, "file") + extension
}

// create makes a file under the name, or if that is taken, the name and a number. It never
// replaces a file or follows a link, and leaves nothing if write fails.
func (f folder) create(name string, write func(io.Writer) error) (path string, err error) {
	if err := os.MkdirAll(string(f), 0o750); err != nil {
		return "", err
	}
	name = plainName(name)
	extension := filepath.Ext(name)
	path = filepath.Join(string(f), name)
	for number := 2; ; number++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, fs.ErrExist) {
			path = filepath.Join(string(f), fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), number, extension))
			continue
		} else if err != nil {
			return "", err
		}
		if err = errors.Join(write(file), file.Close()); err != nil {
			return "", errors.Join(err, os.Remove(path))
		}
		return path, nil
	}
}

// createWhole gives a file its name only once it is written, so that no crash leaves a part of it there.
func (f folder) createWhole(name string, write func(io.Writer) error) (string, error) {
	part, err := f.create(plainName(name)+".part", write)
	if err != nil {
		return "", err
	}
	path, err := f.adopt(name, part)
	if err != nil {
		return "", errors.Join(err, os.Remove(part))
	}
	return path, nil
}

// adopt moves a file into the folder.
func (f folder) adopt(name, from string) (string, error) {
	if filepath.Dir(from) == string(f) && filepath.Base(from) == plainName(name) {
		return from, nil
	}
	path, err := f.create(name, func(io.Writer) error { return nil })
	if err != nil || os.Rename(from, path) == nil {
		return path, err
	}
	source, err := os.Open(from) // it is on another file system
	if err = errors.Join(err, os.Remove(path)); err != nil {
		return "", err
	}
	defer source.Close()
	path, err = f.create(name, func(to io.Writer) error {
		_, err := io.Copy(to, source)
		return err
	})
	if err != nil {
		return "", err
	}
	return path, os.Remove(from)
}

// kept gives the path of a file that the task has just made, or of the same that it made before it was interrupted.
func (s Setup) kept(path string) string {
	if twin := twinSince(path, s.Since); twin != "" && os.Remove(path) == nil {
		path = twin
	}
	if s.Saved != nil {
		s.Saved(path)
	}
	return path
}

func twinSince(path string, since time.Time) string {
	made, err := os.Stat(path)
	if since.IsZero() || err != nil {
		return ""
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		other := filepath.Join(filepath.Dir(path), entry.Name())
		if info, err := entry.Info(); err == nil && other != path && info.Mode().IsRegular() && info.Size() == made.Size() &&
			!info.ModTime().Before(since) && sumOfFile(other) == sumOfFile(path) {
			return other
		}
	}
	return ""
}

// sumOfFile is the path itself for one that cannot be read.
func sumOfFile(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return path
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return path
	}
	return string(sum.Sum(nil))
}
