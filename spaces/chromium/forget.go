package chromium

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"alcove/origin"
	"alcove/whole"
)

// secondsBefore1970 is how much earlier Chromium's clock begins.
const secondsBefore1970 = 11_644_473_600

// ForgetSites takes origins out of a profile whose browser is not running. Chromium keeps notes on a
// site that no interface removes, such as its engagement and its dismissed prompts. A note made after
// an origin's time is of a later visit, and stays.
func ForgetSites(dir string, forgotten map[origin.Origin]time.Time) error {
	path := filepath.Join(dir, "Default", "Preferences")
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var preferences struct {
		Profile struct {
			Sites struct {
				Exceptions map[string]json.RawMessage `json:"exceptions"` // by kind
			} `json:"content_settings"`
		} `json:"profile"`
	}
	if err := json.Unmarshal(content, &preferences); err != nil {
		return err
	}
	kinds := preferences.Profile.Sites.Exceptions
	for kind, encoded := range kinds {
		var notes map[string]json.RawMessage // by pair of patterns
		if json.Unmarshal(encoded, &notes) != nil {
			continue // a flag that stands among them
		}
		maps.DeleteFunc(notes, func(patterns string, note json.RawMessage) bool {
			return slices.ContainsFunc(strings.Split(patterns, ","), func(pattern string) bool {
				o, _ := origin.Parse(pattern)
				at, ok := forgotten[o]
				return ok && !saysMoreSince(note, at)
			})
		})
		if kinds[kind], err = json.Marshal(notes); err != nil {
			return err
		}
	}
	kept, err := json.Marshal(kinds)
	if err == nil {
		content, err = withValue(content, []string{"profile", "content_settings", "exceptions"}, kept)
	}
	if err != nil {
		return err
	}
	return whole.WriteFile(path, content, 0o600)
}

// saysMoreSince is false for an empty note, which Chromium makes whenever a site's permissions are read.
func saysMoreSince(encoded json.RawMessage, at time.Time) bool {
	var note struct {
		Microseconds int64           `json:"last_modified,string"`
		Setting      json.RawMessage `json:"setting"`
	}
	_ = json.Unmarshal(encoded, &note) // one with no time counts as old
	return string(note.Setting) != "{}" && time.UnixMicro(note.Microseconds-secondsBefore1970*1e6).After(at)
}
