package settings_test

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"alcove/shell/settings"
	"alcove/tests/rig"
)

// A fixed seed keeps runs repeatable. -rapid.seed, parsed later, still overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }

var commands = []string{"tab.clone", "tab.close"}

func fileWith(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "settings.toml")
	rig.Check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestAnEditChangesOneLineAndKeepsTheRest(t *testing.T) {
	theme := settings.Change{Section: "appearance", Name: "theme", Value: "light"}
	for _, c := range []struct {
		before string
		change settings.Change
		after  string
	}{
		{"# mine\n", theme, "# mine\n\n[appearance]\ntheme = 'light'\n"},
		{"[Appearance]\r\nTheme = \"dark\"  # at night\r\n", theme, "[Appearance]\r\ntheme = 'light'  # at night\r\n"},
		{"[appearance]\n# theme = \"dark\"\n\n[agent]\n", theme, "[appearance]\n# theme = \"dark\"\ntheme = 'light'\n\n[agent]\n"},
		{"[keys]\n\"tab.clone\" = [\n  \"F2\",\n]\n\"tab.close\" = []\n", settings.Change{Section: "keys", Name: "tab.clone"}, "[keys]\n\"tab.close\" = []\n"},
	} {
		path := fileWith(t, c.before)
		rig.Check(t, settings.Edit(path, c.change, commands))
		if got, _ := os.ReadFile(path); string(got) != c.after {
			t.Errorf("%q became %q", c.before, got)
		}
	}
}

func TestABrokenFileOrABadValueIsNamedAndNothingIsWritten(t *testing.T) {
	theme := settings.Change{Section: "appearance", Name: "theme", Value: "light"}
	for _, c := range []struct {
		content string
		change  settings.Change
		want    string
	}{
		{"[agent\n", theme, "line 1"},
		{"\n[appearance]\ntheme = 'blue'", theme, "line 3: appearance.theme must be"},
		{"[keys]\n\n'tab.clone' = ['K']", theme, "line 3: keys.tab.clone has \"K\", which pages need"},
		{"[keys]\n'tab.fly' = []", theme, "line 2: keys.tab.fly is not a command"},
		{"[keys]\n'tab.clone' = ['shift+ctrl+k']\n'tab.close' = ['Control+Shift+K']", theme, "which tab.clone has too"},
		{"[keywords]\nw = 'https://%s.example/'", theme, "line 2: keywords.w must be"},
		{"appearance = { theme = 'dark' }", theme, "a form that Alcove does not edit"},
		{"", settings.Change{Section: "search", Name: "engine", Value: "javascript:%s"}, "search.engine must be"},
		{"", settings.Change{Section: "tabs", Name: "hibernate_after_minutes", Value: "soon"}, "must be a whole number"},
		{"[tabs]\nhibernate_after_minutes = 0.5", theme, "line 2: tabs.hibernate_after_minutes must be a whole number"},
		{"[keys]\n'tab.clone' = 'Ctrl+Shift+K'", theme, "line 2: keys.tab.clone must be a list"},
		{"[keys]\n'tab.clone' = [1]", theme, "line 2: keys.tab.clone must be a list"},
		{"[keys]\ntab.clone = ['Ctrl+Shift+K']", theme, `line 2: keys.tab goes on after a dot, so its name needs quotes: "tab.clone"`},
		{"\nsearch.engine = true", theme, "line 2: search.engine must be text in quotes"},
		{"\nsearch = 'bing'", theme, "line 2: search must be a section"},
		{"[[search]]", theme, "search must be a section"},
	} {
		path := fileWith(t, c.content)
		if err := settings.Edit(path, c.change, commands); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.content, err, c.want)
		}
		if now, _ := os.ReadFile(path); string(now) != c.content {
			t.Errorf("%q was overwritten", c.content)
		}
	}
}

func TestAnyKeywordsAreReadBackAsTheyWereSet(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	rapid.Check(t, func(t *rapid.T) {
		_ = os.Remove(path)
		want := map[string]string{}
		for range 4 {
			keyword := rapid.StringMatching(`[a#."'\[=é\\]{1,3}`).Draw(t, "keyword")
			change := settings.Change{Section: "keywords", Name: keyword}
			if delete(want, keyword); rapid.Bool().Draw(t, "set") {
				want[keyword] = "https://s.example/?q=%s" + rapid.StringMatching(`[#"'\n\]]{0,3}`).Draw(t, "tail")
				change.Value = want[keyword]
			}
			if err := settings.Edit(path, change, nil); err != nil {
				t.Fatal(err)
			}
		}
		got, err := settings.Read(path)
		if err != nil || len(want)+len(got.Keywords) > 0 && !reflect.DeepEqual(got.Keywords, want) {
			t.Fatalf("got %q, %v; want %q", got.Keywords, err, want)
		}
	})
}

func TestTheEngineAndKeywordsDecideWhereASearchGoes(t *testing.T) {
	s, err := settings.Read(fileWith(t, "[search]\nengine = 'DuckDuckGo'\n[keywords]\nW = 'https://wiki.example/%s'"))
	rig.Check(t, err)
	for text, want := range map[string]string{
		"a&b c": "https://duckduckgo.com/?q=a%26b+c", "w blue kettle": "https://wiki.example/blue%20kettle",
		"w": "https://duckduckgo.com/?q=w", "?w tea": "https://duckduckgo.com/?q=w+tea", "w.example": "https://w.example/",
	} {
		if got, _, err := s.Searches().Resolve(text); err != nil || got.URL != want {
			t.Errorf("%q leads to %q, %v", text, got.URL, err)
		}
	}
}
