package edit

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"
)

const seeds = 300

type entry struct {
	Command string
	Args    []string
	Env     map[string]string
}

// Each format is read back by a decoder that knows nothing of the editors.
var formats = map[string]struct {
	format Format
	sample func(seed ...int) string
	edits  []Edit
	read   func(text []byte) (entry, error)
}{
	"JSON": {JSON, asSaved(jsonFile).Example, []Edit{jsonEntry, jsonRule, jsonHook}, func(text []byte) (entry, error) {
		var file struct{ MCPServers map[string]entry }
		text, err := hujson.Standardize(append(text, '\n'))
		if err == nil {
			err = json.Unmarshal(text, &file)
		}
		return file.MCPServers["alcove"], err
	}},
	"TOML": {TOML, asSaved(tomlFile).Example, []Edit{tomlEntry}, func(text []byte) (entry, error) {
		var file struct {
			Servers map[string]entry `toml:"mcp_servers"`
		}
		err := toml.Unmarshal(text, &file)
		return file.Servers["alcove"], err
	}},
	"Cordis": {Cordis, asSaved(cordisFile).Example, []Edit{cordisEntry}, func(text []byte) (entry, error) {
		var patches []struct{ Insert []struct{ Config entry } }
		if err := yaml.Unmarshal(text, &patches); err != nil {
			return entry{}, err
		}
		return patches[len(patches)-1].Insert[0].Config, nil
	}},
}

func TestAnyInstallIsReadableRepeatableAndUndoneByteForByte(t *testing.T) {
	for name, f := range formats {
		t.Run(name, func(t *testing.T) {
			moved := slices.Clone(f.edits[:1])
			moved[0].Value = `{"command":"/my \"new\" é/alcove","args":["mcp","--tools"],"env":{"HOME":"C:\\a"}}`
			for seed := range seeds {
				before := f.sample(seed)
				now := saved(before)
				for _, wanted := range [][][]Edit{{f.edits}, {f.edits, moved}, {moved, f.edits}}[seed%3] {
					now = converge(t, f.format, now, wanted...)
					after := string(now.Content)
					var want entry
					_ = json.Unmarshal([]byte(wanted[0].Value), &want)
					got, err := f.read([]byte(strings.TrimPrefix(after, bom)))
					switch again := converge(t, f.format, now, wanted...); {
					case err != nil || !reflect.DeepEqual(got, want):
						t.Fatalf("seed %d: %q became %q, which reads as %+v, %v", seed, before, after, got, err)
					case string(again.Content) != after || len(again.Steps) > 0:
						t.Fatalf("seed %d: a second install turned %q into %q", seed, after, again.Content)
					case strings.Count(after, "note") != strings.Count(before, "note"):
						t.Fatalf("seed %d: %q lost a comment in %q", seed, before, after)
					case strings.Contains(before, "\r\n") && strings.Count(after, "\n") != strings.Count(after, "\r\n"):
						t.Fatalf("seed %d: %q has mixed line ends", seed, after)
					}
				}
				if left := converge(t, f.format, now).Content; string(left) != before || left == nil {
					t.Fatalf("seed %d:\n%q became\n%q and then\n%q", seed, before, now.Content, left)
				}
			}
		})
	}
}

func TestStrictJSONStaysStrict(t *testing.T) {
	for seed := range seeds {
		if before := formats["JSON"].sample(seed); json.Valid([]byte(before)) {
			if after := converge(t, JSON, saved(before), jsonEntry, jsonRule, jsonHook).Content; !json.Valid(after) {
				t.Fatalf("seed %d: %q became %q", seed, before, after)
			}
		}
	}
}
