package main

import (
	"path/filepath"

	"alcove/tilde"
)

// wholePath is an argument's path for the instance, which runs in another folder. A shell leaves the ~
// of a quoted path, or of --flag=~/path.
func wholePath(path string) (string, error) { return filepath.Abs(tilde.Expand(path)) }
