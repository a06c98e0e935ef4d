package vault

import (
	"bufio"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"alcove/problem"
	"alcove/whole"
)

// replaceFile leaves the old file whole unless the new one is all on the disk.
func replaceFile(path string, write func(*bufio.Writer)) error {
	return unwritten(path, writeAndRename(path, write))
}

// unwritten explains why a file could not be replaced, if it could not.
func unwritten(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err // its path is the draft's
	}
	if err != nil {
		return problem.New("cannot write %s: %v", path, err).WithHint("the vault is as it was; put that right, and try again")
	}
	return nil
}

func writeAndRename(path string, write func(*bufio.Writer)) error {
	removeDrafts(path)
	draft, err := whole.Begin(path)
	if err != nil {
		return err
	}
	defer func() { _ = draft.Cleanup() }()
	buffered := bufio.NewWriterSize(draft, 1<<16)
	write(buffered)
	if err := buffered.Flush(); err != nil {
		return err
	}
	if err := draft.CloseAtomicallyReplace(); err != nil {
		return err
	}
	// Past the rename there is no way back, so a file system that cannot sync a folder is no failure.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
	return nil
}

// removeDrafts clears away what a crash in the middle of a write has left.
func removeDrafts(path string) {
	folder, name := filepath.Split(path)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if number, ok := strings.CutPrefix(entry.Name(), "."+name); ok && number != "" && strings.Trim(number, "0123456789") == "" {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
