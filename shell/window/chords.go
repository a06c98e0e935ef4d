package window

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	modifierNames = []string{"Ctrl", "Alt", "Shift", "Super"}
	functionKey   = regexp.MustCompile(`^F([1-9]|1[0-2])$`)
	browserKeys   = []string{"Back", "Forward", "Reload", "Search", "HomePage", "Favorites", "New"}
	otherSpelling = map[string]string{
		"control": "Ctrl", "meta": "Super", "win": "Super", "esc": "Escape", "return": "Enter", "del": "Delete",
		"pgup": "PageUp", "pgdn": "PageDown", "arrowleft": "Left", "arrowright": "Right", "arrowup": "Up", "arrowdown": "Down",
	}
)

// ParseChord spells a shortcut as Key.Chord does. Its error completes a sentence about the setting.
func ParseChord(written string) (string, error) {
	known := slices.Concat(modifierNames, slices.Collect(maps.Values(keyNames)))
	var parts []string
	for part := range strings.SplitSeq(written, "+") {
		part = strings.TrimSpace(part)
		if i := slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, part) }); i >= 0 {
			part = known[i]
		} else if name := otherSpelling[strings.ToLower(part)]; name != "" {
			part = name
		} else if part = strings.ToUpper(part); !functionKey.MatchString(part) && (len(part) != 1 || part[0] <= ' ' || part[0] > '~') {
			return "", fmt.Errorf("has %.30q, which is not a shortcut such as Ctrl+Shift+K", written)
		}
		parts = append(parts, part)
	}
	key, held := parts[len(parts)-1], parts[:len(parts)-1]
	isKey := func(name string) bool { return !slices.Contains(modifierNames, name) }
	if !isKey(key) || slices.ContainsFunc(held, isKey) {
		return "", fmt.Errorf("has %.30q, which must be modifiers and then one key", written)
	}
	ordered := slices.DeleteFunc(slices.Clone(modifierNames), func(name string) bool { return !slices.Contains(held, name) })
	if types := len(ordered) == 0 || slices.Equal(ordered, []string{"Shift"}); types && !functionKey.MatchString(key) && !slices.Contains(browserKeys, key) {
		return "", fmt.Errorf("has %.30q, which pages need for typing; add Ctrl or Alt", written)
	}
	return strings.Join(append(ordered, key), "+"), nil
}
