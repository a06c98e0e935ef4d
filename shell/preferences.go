package shell

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/shell/settings"
)

// never is an idle time.
const never = -time.Minute

func settingsCommands() table {
	return table{
		{Name: "settings.show", Help: "Settings", Listed: true, PoliteKeys: keys{"Ctrl+,"}, action: cues(api.SettingsPage)},
		{Name: "settings.theme", Help: "Switch between the light and the dark theme", Listed: true, action: acts((*App).switchTheme)},
		{Name: "settings.set", Help: "Change one line of the settings file", WindowOnly: true, action: acts((*App).changeSetting)},
	}
}

// preferences are the settings file as it was last read.
type preferences struct {
	settings.Settings       // the last good ones
	fault             error // why the file is not them
	keys              table // the commands, with the keys that they have now
}

// preferenceCache spares reading the file at each key press.
type preferenceCache struct {
	mu      sync.Mutex
	file    os.FileInfo // nil if there was none
	current *preferences
}

// preferences looks at the file each time, so that an edit needs neither a restart nor a watcher.
func (a *App) preferences() *preferences {
	cache, path := &a.preferenceCache, a.config.Home.Settings()
	cache.mu.Lock()
	file, _ := os.Stat(path)
	before := cache.current
	if before != nil && sameVersion(file, cache.file) {
		cache.mu.Unlock()
		return before
	}
	now := &preferences{}
	if now.Settings, now.fault = settings.ReadFor(path, a.commands.bindable()); now.fault != nil {
		if now.Settings = settings.Defaults(); before != nil {
			now.Settings = before.Settings
		}
	}
	now.keys = a.commands.rebound(now.Keys)
	cache.file, cache.current = file, now
	a.spaces.SetIdleTime(cmp.Or(time.Duration(now.Tabs.HibernateAfterMinutes)*time.Minute, never))
	cache.mu.Unlock()

	if now.fault != nil {
		a.report(now.fault)
	}
	a.changed()
	return now
}

func sameVersion(a, b os.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// readModel fails while the file is broken: the model in it may not be the last good one.
func (a *App) readModel() (string, error) {
	p := a.preferences()
	return p.Agent.Model, p.fault
}

func (a *App) settingsView() api.Settings {
	p := a.preferences()
	view := api.Settings{
		Path: a.config.Home.Settings(), Theme: p.Appearance.Theme, Engine: p.Search.Engine, Keywords: []api.Keyword{},
		HibernateAfterMinutes: p.Tabs.HibernateAfterMinutes, OpenLinksIn: p.Links.OpenIn, Model: p.Agent.Model,
		Rebound: append([]string{}, slices.Sorted(maps.Keys(p.Keys))...),
	}
	for _, keyword := range slices.Sorted(maps.Keys(p.Keywords)) {
		view.Keywords = append(view.Keywords, api.Keyword{Keyword: keyword, Engine: p.Keywords[keyword]})
	}
	if p.fault != nil {
		view.Problem = problem.From(p.fault)
	}
	return view
}

func (a *App) changeSetting(_ context.Context, s api.Setting) error {
	change := settings.Change{Section: s.Section, Name: s.Name}
	if len(s.Value) > 0 {
		if err := json.Unmarshal(s.Value, &change.Value); err != nil {
			return err
		}
	}
	if number, ok := change.Value.(float64); ok && number == float64(int(number)) {
		change.Value = int(number)
	}
	return a.editSettings(change)
}

func (a *App) switchTheme(context.Context, api.None) error {
	other := map[string]string{"dark": "light", "light": "dark"}[a.preferences().Appearance.Theme]
	return a.editSettings(settings.Change{Section: "appearance", Name: "theme", Value: other})
}

func (a *App) editSettings(change settings.Change) error {
	defer a.changed()
	a.preferenceCache.mu.Lock() // two edits would each write the file without the other's line
	defer a.preferenceCache.mu.Unlock()
	return settings.Edit(a.config.Home.Settings(), change, a.commands.bindable())
}

// bindable names the commands that need no arguments, and that the person can see.
func (t table) bindable() (names []string) {
	for _, c := range t {
		if c.Listed {
			names = append(names, c.Name)
		}
	}
	return names
}

// rebound gives the table with the person's keys, each of which leaves the command that had it.
func (t table) rebound(chosen map[string][]string) table {
	taken := slices.Concat(slices.Collect(maps.Values(chosen))...)
	free := func(usual keys) keys {
		return slices.DeleteFunc(slices.Clone(usual), func(chord string) bool { return slices.Contains(taken, chord) })
	}
	t = slices.Clone(t)
	for i, c := range t {
		if chords, ok := chosen[c.Name]; ok {
			t[i].Keys, t[i].PoliteKeys = chords, nil
		} else {
			t[i].Keys, t[i].PoliteKeys = free(c.Keys), free(c.PoliteKeys)
		}
	}
	return t
}
