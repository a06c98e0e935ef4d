package chromium

import (
	"os"
	"path/filepath"
	"runtime"
)

// known is in order of preference. Each Path is absolute, or a name to look up on PATH.
var known = knownHere()

func knownHere() []Program {
	switch runtime.GOOS {
	case "darwin":
		return under([]string{"/Applications", filepath.Join(os.Getenv("HOME"), "Applications")}, []Program{
			{"Chromium", "Chromium.app/Contents/MacOS/Chromium"},
			{"Google Chrome", "Google Chrome.app/Contents/MacOS/Google Chrome"},
			{"Brave", "Brave Browser.app/Contents/MacOS/Brave Browser"},
			{"Microsoft Edge", "Microsoft Edge.app/Contents/MacOS/Microsoft Edge"},
		})
	case "windows":
		return under([]string{os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("LOCALAPPDATA")}, []Program{
			{"Chromium", "Chromium/Application/chrome.exe"},
			{"Google Chrome", "Google/Chrome/Application/chrome.exe"},
			{"Brave", "BraveSoftware/Brave-Browser/Application/brave.exe"},
			{"Microsoft Edge", "Microsoft/Edge/Application/msedge.exe"},
		})
	}
	return []Program{
		{"Chromium", "chromium"},
		{"Chromium", "chromium-browser"},
		{"Google Chrome", "google-chrome-stable"},
		{"Google Chrome", "google-chrome"},
		{"Brave", "brave-browser"},
		{"Brave", "brave"},
		{"Microsoft Edge", "microsoft-edge-stable"},
		{"Microsoft Edge", "microsoft-edge"},
	}
}

// under skips a folder whose variable is not set, which would mean the working folder.
func under(folders []string, programs []Program) (placed []Program) {
	for _, p := range programs {
		for _, folder := range folders {
			if filepath.IsAbs(folder) {
				placed = append(placed, Program{p.Brand, filepath.Join(folder, p.Path)})
			}
		}
	}
	return placed
}
