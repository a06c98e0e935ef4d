package spaces

import (
	"path/filepath"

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
