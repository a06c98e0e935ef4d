// Package tilde reads paths as a person writes them.
package tilde

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// Expand puts the home folder in place of ~, alone or before a slash. Any other path stays as it is.
func Expand(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return strings.TrimSuffix(home, "/") + path[1:]
	}
	return path
}

// FileURL is the address of a path. On Windows, a slash goes before the drive.
func FileURL(path string) *url.URL {
	if filepath.VolumeName(path) != "" {
		path = "/" + path
	}
	return &url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
}
