//go:build unix

package whole

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Draft takes the file's place with CloseAtomicallyReplace. Cleanup removes one that has not.
type Draft = renameio.PendingFile

// Begin starts a file that only its owner can read.
func Begin(path string) (*Draft, error) {
	return renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(0o600))
}

// WriteFile is os.WriteFile in one step.
func WriteFile(path string, content []byte, mode os.FileMode) error {
	return renameio.WriteFile(path, content, mode, renameio.WithTempDir(filepath.Dir(path)))
}
