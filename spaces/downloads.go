package spaces

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"alcove/spaces/chromium"
)

// DownloadFolder is where the Space saves files: the one chosen in its Chromium's settings, or
// else the desktop's. It may not exist yet.
func (s *Space) DownloadFolder() string {
	if chosen := chromium.DownloadFolder(s.profile()); filepath.IsAbs(chosen) {
		return chosen
	}
	return xdg.UserDirs.Download
}

// Shelters reports whether a path, which has no links in it, is among the files of any Space.
func (s *Space) Shelters(path string) bool {
	return slices.ContainsFunc([]string{s.manager.config.Dir, s.manager.config.MemoryDir}, func(dir string) bool {
		dir, err := filepath.EvalSymlinks(dir)
		return err == nil && strings.HasPrefix(path, dir+string(filepath.Separator))
	})
}
