package chromium

import (
	"os"
	"strings"
)

const installChrome = "install Google Chrome: " +
	"wget -P /tmp https://dl.google.com/linux/direct/google-chrome-stable_current_amd64.deb && " +
	"sudo apt install /tmp/google-chrome-stable_current_amd64.deb"

// adviceByDistribution is keyed by the names that os-release gives in ID and ID_LIKE.
var adviceByDistribution = map[string]string{
	"ubuntu":    installChrome, // its own Chromium is a snap
	"linuxmint": "run: sudo apt install chromium",
	"debian":    "run: sudo apt install chromium chromium-sandbox",
	"fedora":    "run: sudo dnf install chromium",
	"arch":      "run: sudo pacman -S chromium",
	"suse":      "run: sudo zypper install chromium",
	"alpine":    "run: sudo apk add chromium",
	"void":      "run: sudo xbps-install chromium",
	"gentoo":    "run: sudo emerge www-client/google-chrome",
	"nixos":     "run: nix-env -iA nixos.chromium",
}

func installAdvice() string {
	release, _ := os.ReadFile("/etc/os-release")
	return adviceFor(string(release))
}

func adviceFor(osRelease string) string {
	for _, key := range []string{"ID=", "ID_LIKE="} {
		for line := range strings.Lines(osRelease) {
			names, found := strings.CutPrefix(line, key)
			if !found {
				continue
			}
			for name := range strings.FieldsSeq(strings.Trim(names, "\"'\n")) {
				if advice := adviceByDistribution[name]; advice != "" {
					return advice
				}
			}
		}
	}
	return "install Chromium, Chrome, Brave or Edge, or set " + pathVariable + " to the path of one"
}
