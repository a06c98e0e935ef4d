package imports

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"alcove/spaces/store"
	"alcove/tests/rig"
)

func put(t *testing.T, path, content string) {
	rig.Check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	rig.Check(t, os.WriteFile(path, []byte(content), 0o600))
}

func TestInstalledProfilesAreFoundByTheirNames(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	put(t, filepath.Join(home, ".config/google-chrome/Local State"), `{"profile": {"info_cache": {"Profile 1": {"name": "Ann"}}}}`)
	for _, path := range []string{
		".config/google-chrome/Profile 1/History", ".config/google-chrome/System Profile/History", ".config/google-chrome/Crashpad/settings",
		".config/microsoft-edge/Default/Bookmarks", ".var/app/com.brave.Browser/config/BraveSoftware/Brave-Browser/Default/History",
		".mozilla/firefox/x1y2.default-esr/places.sqlite", ".mozilla/firefox/z3.unused/times.json",
	} {
		put(t, filepath.Join(home, path), "")
	}
	var got []string
	for _, p := range Profiles() {
		got = append(got, p.Browser+" "+p.Name)
	}
	if strings.Join(got, ", ") != "Chrome Ann, Edge Default, Brave Default, Firefox default-esr" {
		t.Errorf("got %q", got)
	}
}

func fingerprint(t *testing.T, dir string) (sums string) {
	entries, err := os.ReadDir(dir)
	rig.Check(t, err)
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		rig.Check(t, err)
		sums += fmt.Sprintf("%s %x\n", entry.Name(), sha256.Sum256(content))
	}
	return sums
}

func TestAFirefoxProfileIsReadWhileItIsLockedAndIsLeftAsItWas(t *testing.T) {
	dir, scratch := t.TempDir(), t.TempDir()
	firefox, err := store.Open(filepath.Join(dir, firefoxDatabase))
	rig.Check(t, err)
	defer firefox.Close()
	// As in a running Firefox, the rows are only in the write-ahead log.
	_, err = firefox.Exec("PRAGMA locking_mode=EXCLUSIVE;" + string(fixture(t, "places.sql")))
	rig.Check(t, err)
	before := fingerprint(t, dir)

	items, visits, err := ReadProfile(t.Context(), dir, scratch)
	rig.Check(t, err)
	if got := outline(items); got != "*Bookmarks Toolbar[Later[Unvisited<https://unvisited.test/>] Page A<https://a.test/>@1700000001]" {
		t.Errorf("the bookmarks are %s", got)
	}
	if len(visits) != 2 || visits[1].Title != "Page A" || visits[1].At.Unix() != 1700000002 {
		t.Errorf("the visits are %v", visits)
	}
	if fingerprint(t, dir) != before || fingerprint(t, scratch) != "" {
		t.Error("the profile has changed, or its copy is left")
	}
}

func TestADamagedProfileOrAnotherFolderIsNamed(t *testing.T) {
	dir := t.TempDir()
	for _, words := range []string{"is not a browser's profile", "History: file is not a database"} {
		if _, _, err := ReadProfile(t.Context(), dir, t.TempDir()); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
		put(t, filepath.Join(dir, "History"), strings.Repeat("junk", 2000))
	}
}
