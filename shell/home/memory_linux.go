package home

import (
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// maxParentLength leaves room for the socket that Chromium makes two folders further down, whose
// whole path can have only 107 bytes.
const maxParentLength = 24

func memoryParents() []string {
	return slices.DeleteFunc([]string{os.Getenv("XDG_RUNTIME_DIR"), "/dev/shm"}, func(dir string) bool {
		var stat unix.Statfs_t
		return len(dir) > maxParentLength || unix.Statfs(dir, &stat) != nil || stat.Type != unix.TMPFS_MAGIC
	})
}
