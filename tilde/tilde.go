// Package tilde reads paths as a person writes them.
package tilde

import (
	"os"
	"strings"
)

// Expand puts the home folder in place of ~, alone or before a slash. Any other path stays as it is.
func Expand(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return strings.TrimSuffix(home, "/") + path[1:]
	}
	return path
}
