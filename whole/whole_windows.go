package whole

import (
	"errors"
	"os"
	"path/filepath"
)

// Draft takes the file's place with CloseAtomicallyReplace. Cleanup removes one that has not.
// renameio has none for Windows.
type Draft struct {
	*os.File
	path   string
	placed bool
}

// Begin starts a file, which those can read who can read its folder.
func Begin(path string) (*Draft, error) {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path))
	if err != nil {
		return nil, err
	}
	return &Draft{File: file, path: path}, nil
}

// CloseAtomicallyReplace fails while another program has the old file open.
func (d *Draft) CloseAtomicallyReplace() error {
	err := errors.Join(d.Sync(), d.Close())
	if err == nil {
		err = os.Rename(d.Name(), d.path)
	}
	d.placed = err == nil
	return err
}

// Cleanup does nothing once the draft has taken the file's place.
func (d *Draft) Cleanup() error {
	if d.placed {
		return nil
	}
	_ = d.Close() // it may be closed already
	return os.Remove(d.Name())
}

// WriteFile is os.WriteFile in one step. Windows has no modes.
func WriteFile(path string, content []byte, _ os.FileMode) error {
	draft, err := Begin(path)
	if err != nil {
		return err
	}
	defer func() { _ = draft.Cleanup() }()
	if _, err := draft.Write(content); err != nil {
		return err
	}
	return draft.CloseAtomicallyReplace()
}
