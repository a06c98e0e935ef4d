package home

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

// NewMemoryDir makes a folder whose files never reach a disk, or gives "" if there can be none.
// It first removes those that a killed instance of this home left, so the caller must hold the Claim.
func (h Home) NewMemoryDir() string {
	sum := sha256.Sum256([]byte(h.Data))
	prefix := fmt.Sprintf("alcove-%x-", sum[:4])
	made := ""
	for _, parent := range memoryParents() {
		leftovers, _ := filepath.Glob(filepath.Join(parent, prefix+"*"))
		for _, dir := range leftovers {
			if dir != made {
				_ = os.RemoveAll(dir)
			}
		}
		if made == "" {
			made, _ = os.MkdirTemp(parent, prefix)
		}
	}
	return made
}
