package shell

import (
	"os"
	"runtime"

	"alcove/shell/window"
)

// HasScreen says whether windows can be opened. macOS and Windows need no DISPLAY for it.
func HasScreen() bool {
	return runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY") != ""
}

func (a *App) connectScreen() (window.Screen, error) { return window.Connect() }
