package chromium

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachBrandIsFoundAndASnapIsPassedOver(t *testing.T) {
	for name, brand := range map[string]string{
		"chromium": "Chromium", "google-chrome": "Google Chrome", "brave-browser": "Brave", "microsoft-edge": "Microsoft Edge",
	} {
		dir := t.TempDir()
		t.Setenv("PATH", dir)
		t.Setenv(pathVariable, "")
		for file, script := range map[string]string{name: "#!/bin/sh\n", "chromium-browser": "#!/bin/sh\nexec /snap/bin/chromium\n"} {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(script), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		if found, err := Find(Program{}); found != (Program{brand, filepath.Join(dir, name)}) {
			t.Errorf("with %s: %+v, %v", name, found, err)
		}
	}
}

func TestTheAdviceFitsTheDistribution(t *testing.T) {
	for release, want := range map[string]string{
		"VERSION_ID=\"12\"\nID=debian\n":                    "apt install chromium",
		"ID=ubuntu\nID_LIKE=debian\n":                       "google-chrome-stable",
		"ID=pop\nID_LIKE=\"ubuntu debian\"\n":               "google-chrome-stable",
		"ID_LIKE=\"ubuntu debian\"\nID=linuxmint\n":         "apt install chromium",
		"ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"":      "dnf install",
		"ID=manjaro\nID_LIKE=arch\n":                        "pacman -S",
		"ID=\"opensuse-leap\"\nID_LIKE=\"suse opensuse\"\n": "zypper install",
		"": pathVariable,
	} {
		if got := adviceFor(release); !strings.Contains(got, want) {
			t.Errorf("%q: %s", release, got)
		}
	}
}

func TestSettingAPreferenceKeepsTheOthersExactly(t *testing.T) {
	for before, want := range map[string]string{
		`{"a":{"big":13391234567890123456,"b":0},"z":[1]}`: `{"a":{"b":1,"big":13391234567890123456},"z":[1]}`,
		`{"a":null}`: `{"a":{"b":1}}`,
		`{"cut off`:  `{"a":{"b":1}}`,
	} {
		if got, err := withValue(json.RawMessage(before), []string{"a", "b"}, json.RawMessage("1")); string(got) != want {
			t.Errorf("%s becomes %s, %v", before, got, err)
		}
	}
}
