package extensions

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const hostsFolder = "NativeMessagingHosts"

// browserFolders are where, in the person's configuration, programs register their hosts.
var browserFolders = []string{"chromium", "google-chrome", "BraveSoftware/Brave-Browser", "microsoft-edge"}

// LinkHosts offers a profile the native-messaging hosts that are registered for the person's other
// browsers. Chromium looks only in its own profile and in /etc, and no installer knows a Space's.
// Each host still names the extensions that may start it.
func LinkHosts(configHome, profile string) error {
	own := filepath.Join(profile, hostsFolder)
	if err := os.MkdirAll(own, 0o700); err != nil {
		return err
	}
	present, err := os.ReadDir(own)
	for _, entry := range present {
		path := filepath.Join(own, entry.Name())
		if _, gone := os.Stat(path); errors.Is(gone, fs.ErrNotExist) {
			err = errors.Join(err, os.Remove(path))
		}
	}
	for _, browser := range browserFolders {
		theirs := filepath.Join(configHome, browser, hostsFolder)
		hosts, _ := os.ReadDir(theirs) // most of these browsers are not installed
		for _, host := range hosts {
			if !strings.HasSuffix(host.Name(), ".json") {
				continue
			}
			if failed := os.Symlink(filepath.Join(theirs, host.Name()), filepath.Join(own, host.Name())); !errors.Is(failed, fs.ErrExist) {
				err = errors.Join(err, failed)
			}
		}
	}
	return err
}
