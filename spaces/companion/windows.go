package companion

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

// This file is what the companion does only for windows that stay on the desktop, where Alcove
// sees neither their keys nor their moves. The shapes mirror assets/companion/windows.ts.

// Happening is what happened in or to a window.
type Happening string

// The kinds of WindowNews.
const (
	Focused  Happening = "focused"
	Moved    Happening = "moved" // only a reason to look where the windows are
	Closed   Happening = "closed"
	Pressed  Happening = "pressed" // a key or a mouse button, in a page
	Shortcut Happening = "shortcut"
	// Dismissed is the person closing a window that had tabs. Its tabs' reports tell of that.
	Dismissed Happening = "dismissed"
)

// WindowNews is the Report of kind InWindow.
type WindowNews struct {
	What   Happening             `json:"what"`
	Window proto.BrowserWindowID `json:"window"`
	Chord  string                `json:"chord"`
	At     int64                 `json:"at"` // in Unix milliseconds
}

// Shortcuts are Alcove's chords, such as Ctrl+Shift+T. A page is offered the polite ones first.
type Shortcuts struct {
	Taken  []string `json:"taken"`
	Polite []string `json:"polite"`
}

// Declare puts them before a script of assets/beside, which expects them there.
func (s Shortcuts) Declare(script string) string {
	lists, _ := json.Marshal(Shortcuts{append([]string{}, s.Taken...), append([]string{}, s.Polite...)})
	return fmt.Sprintf("{const shortcuts = %s;\n%s}", lists, script)
}

// commandKey fixes the companion's id, which the profile must name before the companion is loaded.
const commandKey = "Alcove's companion"

func commandID() string {
	sum := sha256.Sum256([]byte(commandKey))
	var id []byte
	for _, b := range sum[:16] {
		id = append(id, 'a'+b>>4, 'a'+b&0xf)
	}
	return string(id)
}

// commandChord matches what Chromium takes as an extension's command. A command works in any page
// and in the toolbar, and comes before Chromium's own Ctrl+T. Other chords are left to a content script.
var commandChord = regexp.MustCompile(`^(Ctrl|Alt)(\+Shift)?\+([A-Z0-9]|Tab|Home|End|PageUp|PageDown|Space|Insert|Delete|Up|Down|Left|Right)$`)

func (s Shortcuts) commands() (chords []string) {
	for _, chord := range s.Taken {
		if commandChord.MatchString(chord) {
			chords = append(chords, chord)
		}
	}
	return chords
}

// Preferences give the commands their keys, as chrome://extensions/shortcuts would. A manifest may suggest only four.
func (s Shortcuts) Preferences() (preferences []chromium.Preference) {
	for _, chord := range s.commands() {
		key := runtime.GOOS + ":" + chord
		if runtime.GOOS == "darwin" {
			if key = "mac:" + chord; !strings.HasSuffix(chord, "+Tab") { // Command+Tab is the system's
				key = strings.Replace(key, "Ctrl", "Command", 1)
			}
		}
		preferences = append(preferences, chromium.Preference{
			Name: "extensions.commands." + key, Value: fmt.Sprintf(`{"command_name": %q, "extension": %q, "global": false}`, chord, commandID()),
		})
	}
	return preferences
}

// extend gives a manifest the commands, and the content script in file.
func (s Shortcuts) extend(manifest, file string) string {
	type command struct {
		Description string `json:"description"`
	}
	commands := map[string]command{}
	for _, chord := range s.commands() {
		commands[chord] = command{"Alcove's " + chord}
	}
	listed, _ := json.Marshal(commands)
	return strings.Replace(manifest, `"content_scripts": [`, fmt.Sprintf(`"key": %q, "commands": %s, "content_scripts": [
    { "matches": ["<all_urls>"], "js": [%q], "run_at": "document_start", "all_frames": true, "match_about_blank": true },`,
		base64.StdEncoding.EncodeToString([]byte(commandKey)), listed, file), 1)
}
