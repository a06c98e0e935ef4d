package chromium

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"alcove/whole"
)

// Preference is one value of Chromium's Preferences file, by its dotted name. Value is JSON.
type Preference struct{ Name, Value string }

// everyProfile holds for the chrome's profile and for every Space's.
var everyProfile = []Preference{
	{"browser.custom_chrome_frame", "false"}, // else Chromium draws borders inside our frame
	{"credentials_enable_service", "false"},  // the "basic" store would keep passwords readable
	{"translate.enabled", "false"},           // its bubble hangs from the hidden toolbar
	{"profile.exit_type", `"Normal"`},        // no offer to restore pages after a crash
}

// prepareProfile sets preferences in the profile at dir, and keeps its others.
func prepareProfile(dir string, preferences []Preference) error {
	dir = filepath.Join(dir, "Default")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// Alcove restores tabs itself. Chromium would reopen them too, and would keep here what their
	// forms have sent, a password that was shown included.
	if err := blockFolder(filepath.Join(dir, "Sessions")); err != nil {
		return err
	}
	path := filepath.Join(dir, "Preferences")
	content, err := os.ReadFile(path)
	if err != nil && !os.IsNotExist(err) {
		return err
	}
	for _, p := range append(preferences, everyProfile...) {
		if content, err = withValue(content, strings.Split(p.Name, "."), json.RawMessage(p.Value)); err != nil {
			return err
		}
	}
	return whole.WriteFile(path, content, 0o600)
}

// blockCrashDumps gives a folder for them in which none can be written. A dump holds a page's memory,
// passwords too, and in Chromium 156 only a flag for tests stops one.
func blockCrashDumps(profile string) (folder string, err error) {
	folder = filepath.Join(profile, "Crash Reports")
	return folder, errors.Join(os.MkdirAll(folder, 0o700), blockFolder(filepath.Join(folder, "new")))
}

// blockFolder puts a file where Chromium wants a folder, which stops even root from writing there.
func blockFolder(path string) error {
	return errors.Join(os.RemoveAll(path), os.WriteFile(path, nil, 0o600))
}

// SetDownloadFolder chooses that for a profile whose browser is not running. "" is the desktop's.
func SetDownloadFolder(dir, folder string) error {
	value, err := json.Marshal(folder)
	if err != nil {
		return err
	}
	return prepareProfile(dir, []Preference{{"download.default_directory", string(value)}, {"savefile.default_directory", string(value)}})
}

// DownloadFolder is the one that the person has chosen in the profile at dir, if any.
func DownloadFolder(dir string) string {
	var preferences struct {
		Download struct {
			Folder string `json:"default_directory"`
		} `json:"download"`
	}
	if content, err := os.ReadFile(filepath.Join(dir, "Default", "Preferences")); err == nil {
		_ = json.Unmarshal(content, &preferences) // a damaged file chooses nothing
	}
	return preferences.Download.Folder
}

func withValue(object json.RawMessage, path []string, value json.RawMessage) (json.RawMessage, error) {
	if len(path) == 0 {
		return value, nil
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(object, &fields) != nil || fields == nil {
		fields = map[string]json.RawMessage{} // missing or damaged: Chromium would start afresh too
	}
	inner, err := withValue(fields[path[0]], path[1:], value)
	if err != nil {
		return nil, err
	}
	fields[path[0]] = inner
	return json.Marshal(fields)
}
