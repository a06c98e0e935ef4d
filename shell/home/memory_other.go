//go:build !linux

package home

import "os"

// memoryParents is on the disk, as macOS and Windows have no folder in memory. A Private Space's
// cookies, storage and tabs stay in memory all the same; the folder has Chromium's empty profile.
func memoryParents() []string { return []string{os.TempDir()} }
