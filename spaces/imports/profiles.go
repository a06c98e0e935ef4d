package imports

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"alcove/problem"
	"alcove/spaces/bookmarks"
	"alcove/spaces/history"
	"alcove/tilde"
)

const firefoxDatabase = "places.sqlite"

// Profile is one identity of an installed browser.
type Profile struct {
	Browser string `json:"browser"`
	Name    string `json:"name"`
	Path    string `json:"path"`
}

// homes are where each browser keeps its profiles on Linux, as a package, a Flatpak or a Snap, and on macOS and Windows.
// One that begins with ~ is under the home folder, and any other under the configuration folder.
var homes = [][]string{
	{"Chrome", "google-chrome", "~/.var/app/com.google.Chrome/config/google-chrome", "Google/Chrome", "~/AppData/Local/Google/Chrome/User Data"},
	{"Edge", "microsoft-edge", "~/.var/app/com.microsoft.Edge/config/microsoft-edge", "Microsoft Edge", "~/AppData/Local/Microsoft/Edge/User Data"},
	{"Brave", "BraveSoftware/Brave-Browser", "~/.var/app/com.brave.Browser/config/BraveSoftware/Brave-Browser", "~/snap/brave/current/.config/BraveSoftware/Brave-Browser", "~/AppData/Local/BraveSoftware/Brave-Browser/User Data"},
	{"Chromium", "chromium", "~/.var/app/org.chromium.Chromium/config/chromium", "~/snap/chromium/common/chromium", "~/AppData/Local/Chromium/User Data"},
	{"Firefox", "~/.mozilla/firefox", "mozilla/firefox", "~/.var/app/org.mozilla.firefox/.mozilla/firefox", "~/snap/firefox/common/.mozilla/firefox", "Firefox/Profiles", "Mozilla/Firefox/Profiles"},
	{"Zen", "~/.zen", "zen", "~/.var/app/app.zen_browser.zen/.zen", "zen/Profiles"},
}

// Profiles lists those of the browsers that this user has.
func Profiles() []Profile {
	config, _ := os.UserConfigDir()
	found := []Profile{}
	for _, browser := range homes {
		for _, place := range browser[1:] {
			dir := filepath.Join(config, place)
			if strings.HasPrefix(place, "~/") {
				dir = tilde.Expand(place)
			}
			found = append(found, profilesIn(browser[0], dir)...)
		}
	}
	return found
}

func profilesIn(browser, dir string) (found []Profile) {
	var state struct {
		Profile struct {
			InfoCache map[string]struct{ Name string } `json:"info_cache"`
		}
	}
	if data, err := os.ReadFile(filepath.Join(dir, "Local State")); err == nil {
		_ = json.Unmarshal(data, &state) // it only has nicer names
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		if !isProfile(path) || name == "System Profile" || name == "Guest Profile" {
			continue
		}
		if _, given, salted := strings.Cut(name, "."); salted && has(path, firefoxDatabase) {
			name = given
		}
		found = append(found, Profile{browser, cmp.Or(state.Profile.InfoCache[name].Name, name), path})
	}
	return found
}

func has(dir, file string) bool {
	_, err := os.Stat(filepath.Join(dir, file))
	return err == nil
}

func isProfile(dir string) bool {
	return has(dir, firefoxDatabase) || has(dir, "History") || has(dir, "Bookmarks") || has(dir, "AccountBookmarks")
}

// ReadProfile gives the bookmarks and history in a profile's folder. Its browser may be running.
// scratch is a folder for copies of its databases.
func ReadProfile(ctx context.Context, dir, scratch string) (items []*bookmarks.Item, visits []history.Visit, err error) {
	if !isProfile(dir) {
		return nil, nil, problem.Bad("%s is not a browser's profile", dir).WithHint("`alcove import list` shows those that are installed")
	}
	if has(dir, firefoxDatabase) {
		return readFirefox(ctx, filepath.Join(dir, firefoxDatabase), scratch)
	}
	// Those of a Google account that does not sync are in a file of their own.
	for _, name := range []string{"Bookmarks", "AccountBookmarks"} {
		if has(dir, name) {
			more, err := File(filepath.Join(dir, name))
			if err != nil {
				return nil, nil, err
			}
			items = append(items, more...)
		}
	}
	if has(dir, "History") {
		visits, err = readChromiumHistory(ctx, filepath.Join(dir, "History"), scratch)
	}
	return items, visits, err
}
