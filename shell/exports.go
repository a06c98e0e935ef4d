package shell

import (
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"

	"alcove/problem"
	"alcove/spaces"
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

// writeExport makes a file that only the person can read, whole or not at all.
func writeExport(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return problem.Bad("%s is not an ordinary file", path)
	}
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return problem.New("cannot write %s: %v", path, err)
	}
	defer func() { _ = pending.Cleanup() }()
	if err := write(pending); err != nil {
		return err
	}
	if err := pending.CloseAtomicallyReplace(); err != nil {
		return problem.New("cannot write %s: %v", path, err)
	}
	return nil
}
