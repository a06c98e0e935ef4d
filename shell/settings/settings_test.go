package settings_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"alcove/shell/settings"
	"alcove/tests/rig"
)

func TestAFileGivesItsModelOrNamesItsFault(t *testing.T) {
	for content, want := range map[string]string{
		"":                                   "gpt-5.6-luna",
		"[agent]\nmodel = 'other'":           "other",
		"\ufeff[Agent]\r\n\r\nModel='other'": "other",
		"[agent]\nmodel = other":             "line 2",
		"[agent]\nmodel = 5":                 "line 2",
		"\n\nmodel = 'other'":                `line 3: there is no setting "model"`,
		"[agent]\nmodel = ' '":               "is empty",
	} {
		path := filepath.Join(t.TempDir(), "settings.toml")
		rig.Check(t, os.WriteFile(path, []byte(content), 0o600))
		rig.Check(t, settings.Create(path))
		s, err := settings.Read(path)
		if err == nil && s.Agent.Model != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %q, %v; want %q", content, s.Agent.Model, err, want)
		}
		if now, _ := os.ReadFile(path); string(now) != content {
			t.Errorf("%q was overwritten", content)
		}
	}
}

func TestTheFirstFileShowsTheDefault(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "settings.toml")
	rig.Check(t, settings.Create(path))
	content, _ := os.ReadFile(path)
	if s, err := settings.Read(path); err != nil || !strings.Contains(string(content), `"`+s.Agent.Model+`"`) {
		t.Errorf("%v, with:\n%s", err, content)
	}
}
