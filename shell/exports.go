package shell

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"alcove/problem"
	"alcove/spaces"
	"alcove/whole"
)

// exportPath is the path that was asked for or, with none, name and the time in the download folder.
func exportPath(s *spaces.Space, asked, name, extension string) string {
	if asked != "" {
		return asked
	}
	folder := s.DownloadFolder()
	_ = os.MkdirAll(folder, 0o750) // writing says why not
	return filepath.Join(folder, name+time.Now().Format("-2006-01-02-150405")+extension)
}

// writeExport makes a file that only the person can read, whole or not at all. unwritable is the
// kind of problem that a bad path is, on which each command's exit code rests.
func writeExport(path string, unwritable problem.Kind, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return problem.Bad("%s is not an ordinary file", path)
	}
	pending, err := whole.Begin(path)
	if err != nil {
		return cannotWrite(path, unwritable, err)
	}
	defer func() { _ = pending.Cleanup() }()
	if err := write(pending); err != nil {
		if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == pending.Name() {
			return cannotWrite(path, problem.Failed, err)
		}
		return err
	}
	if err := pending.CloseAtomicallyReplace(); err != nil {
		return cannotWrite(path, problem.Failed, err)
	}
	return nil
}

// cannotWrite leaves out the temporary file that err names.
func cannotWrite(path string, kind problem.Kind, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no folder %s", filepath.Dir(path))
	} else if cause, ok := errors.AsType[syscall.Errno](err); ok {
		err = cause
	}
	return &problem.Error{Kind: kind, Message: fmt.Sprintf("cannot write %s: %v", path, err)}
}
