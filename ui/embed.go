// Package ui embeds the chrome: the web page that draws Alcove's window. Its source is in src.
package ui

import (
	"embed"
	"io/fs"
)

//go:embed dist
var bundle embed.FS

// Files returns the built chrome, with index.html at its root.
func Files() fs.FS {
	files, err := fs.Sub(bundle, "dist")
	if err != nil {
		panic(err) // only a malformed folder name fails, and this one is a constant
	}
	return files
}
