package extensions

import (
	"encoding/base64"
	"encoding/json"
	"io/fs"
	"maps"
	"mime"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	iconSide    = 32 // in pixels; enough for a row on a dense screen
	largestFile = 256 << 10
)

// Icon is the extension's own as a data: address, or empty. Chromium lets no extension fetch
// another's, so it is read from the extension's folder, or from its copy in the profile.
func (e Extension) Icon(profile string) string {
	dir := e.Folder
	if dir == "" {
		copies, _ := filepath.Glob(filepath.Join(profile, "Default", "Extensions", e.ID, e.Version+"_*"))
		if len(copies) == 0 {
			return ""
		}
		dir = copies[0]
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return ""
	}
	defer root.Close()
	var manifest struct{ Icons map[int]string }
	if json.Unmarshal(readSmall(root.FS(), "manifest.json"), &manifest) != nil || len(manifest.Icons) == 0 {
		return ""
	}
	sides := slices.Sorted(maps.Keys(manifest.Icons))
	at, _ := slices.BinarySearch(sides, iconSide)
	name := path.Clean("/" + manifest.Icons[sides[min(at, len(sides)-1)]])[1:]
	kind, image := mime.TypeByExtension(path.Ext(name)), readSmall(root.FS(), name)
	if !strings.HasPrefix(kind, "image/") || len(image) == 0 {
		return ""
	}
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(image)
}

func readSmall(dir fs.FS, name string) []byte {
	if info, err := fs.Stat(dir, name); err != nil || !info.Mode().IsRegular() || info.Size() > largestFile {
		return nil
	}
	content, _ := fs.ReadFile(dir, name)
	return content
}
