package settings

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"alcove/shell/address"
	"alcove/shell/window"
)

const mostMinutes = 366 * 24 * 60

// fault is a setting whose value makes no sense. With no name, it is a whole section.
type fault struct{ section, name, reason string }

func (f *fault) Error() string { return strings.TrimSuffix(f.section+"."+f.name, ".") + " " + f.reason }

// tidy puts each value in its one spelling, or finds what is wrong with it. commands are those
// that can be given keys; nil stands for any.
func (s *Settings) tidy(commands []string) *fault {
	for _, text := range []*string{&s.Agent.Model, &s.Appearance.Theme, &s.Search.Engine, &s.Links.OpenIn} {
		*text = strings.TrimSpace(*text)
	}
	switch s.Appearance.Theme = strings.ToLower(s.Appearance.Theme); {
	case s.Agent.Model == "":
		return &fault{"agent", "model", "is empty"}
	case s.Appearance.Theme != "dark" && s.Appearance.Theme != "light":
		return &fault{"appearance", "theme", `must be "dark" or "light"`}
	case s.Tabs.HibernateAfterMinutes < 0 || s.Tabs.HibernateAfterMinutes > mostMinutes:
		return &fault{"tabs", "hibernate_after_minutes", fmt.Sprint("must be from 0 to ", mostMinutes)}
	case s.Vault.LockAfterMinutes < 0 || s.Vault.LockAfterMinutes > mostMinutes:
		return &fault{"vault", "lock_after_minutes", fmt.Sprint("must be from 0 to ", mostMinutes)}
	case s.Vault.ClearClipboardSeconds < 1 || s.Vault.ClearClipboardSeconds > 3600:
		return &fault{"vault", "clear_clipboard_seconds", "must be from 1 to 3600"}
	case s.Agent.TimeoutSeconds < 1 || s.Agent.TimeoutSeconds > mostMinutes*60:
		return &fault{"agent", "timeout_seconds", fmt.Sprint("must be from 1 to ", mostMinutes*60)}
	case s.Links.OpenIn == "":
		return &fault{"links", "open_in", `must be "active", "ask" or the name of a Space`}
	}
	if fault := s.tidyWindowSize(); fault != nil {
		return fault
	}
	if _, err := address.EngineFor(s.Search.Engine); err != nil {
		return &fault{"search", "engine", err.Error()}
	}
	for _, keyword := range slices.Sorted(maps.Keys(s.Keywords)) {
		if keyword == "" || strings.ContainsFunc(keyword, unicode.IsSpace) {
			return &fault{"keywords", keyword, "must be one word"}
		}
		if _, err := address.EngineFor(s.Keywords[keyword]); err != nil {
			return &fault{"keywords", keyword, err.Error()}
		}
	}
	return s.tidyKeys(commands)
}

func (s *Settings) tidyKeys(commands []string) *fault {
	taken := map[string]string{}
	for _, command := range slices.Sorted(maps.Keys(s.Keys)) {
		if commands != nil && !slices.Contains(commands, command) {
			return &fault{"keys", command, "is not a command that a key can run"}
		}
		for i, written := range s.Keys[command] {
			chord, err := window.ParseChord(written)
			if err != nil {
				return &fault{"keys", command, err.Error()}
			}
			if other := taken[chord]; other != "" && other != command {
				return &fault{"keys", command, fmt.Sprintf("has %s, which %s has too", chord, other)}
			}
			s.Keys[command][i], taken[chord] = chord, command
		}
	}
	return nil
}

// Searches are the engine and the keywords, ready for the command dock.
func (s Settings) Searches() address.Searches {
	searches := address.Searches{Keywords: map[string]address.Engine{}}
	searches.Engine, _ = address.EngineFor(s.Search.Engine) // tidy has checked them
	for keyword, engine := range s.Keywords {
		searches.Keywords[strings.ToLower(keyword)], _ = address.EngineFor(engine)
	}
	return searches
}
