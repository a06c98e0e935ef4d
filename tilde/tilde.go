// Package tilde reads paths as a person writes them.
package tilde

import (
	"os"
	"strings"
)

// Expand puts the home folder in place of the ~ of a leading ~/. Any other path stays as it is.
func Expand(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return strings.TrimSuffix(home, "/") + path[1:]
	}
	return path
}
