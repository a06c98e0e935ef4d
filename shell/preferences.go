package shell

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"alcove/problem"
	"alcove/shell/address"
	"alcove/shell/api"
	"alcove/shell/settings"
	"alcove/spaces"
	"alcove/whole"
)

const (
	never       = -time.Minute // as an idle time
	mendingPoll = 500 * time.Millisecond
)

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
	searches          address.Searches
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
	if before != nil && whole.SameVersion(file, cache.file) {
		cache.mu.Unlock()
		return before
	}
	now := &preferences{}
	if now.Settings, now.fault = settings.ReadFor(path, a.commands.bindable()); now.fault != nil {
		if now.Settings = settings.Defaults(); before != nil {
			now.Settings = before.Settings
		}
	}
	now.keys, now.searches = a.commands.rebound(now.Keys), now.Searches()
	cache.file, cache.current = file, now
	a.spaces.SetIdleTime(cmp.Or(time.Duration(now.Tabs.HibernateAfterMinutes)*time.Minute, never))
	a.vault.LockAfter(time.Duration(now.Vault.LockAfterMinutes) * time.Minute)
	cache.mu.Unlock()

	if before != nil && before.fault != nil {
		a.withdraw(before.fault)
	}
	if now.fault != nil {
		a.report(now.fault)
		a.spawn(func() { a.awaitMending(now) })
	} else if err := a.config.Home.StartAtLogin(now.Agent.StartAtLogin); err != nil {
		a.report(fmt.Errorf("cannot change whether Alcove starts at login: %w", err))
	}
	a.changed()
	return now
}

// awaitMending keeps looking at a broken file, so that its notice goes while the person is still in their editor.
func (a *App) awaitMending(broken *preferences) {
	poll := time.NewTicker(mendingPoll)
	defer poll.Stop()
	for a.preferences() == broken {
		select {
		case <-poll.C:
		case <-a.life.Done():
			return
		}
	}
}

// withdraw takes back what report has shown.
func (a *App) withdraw(err error) {
	a.change(func() {
		a.notices = slices.DeleteFunc(a.notices, func(n api.Notice) bool { return n.Message == err.Error() })
	})
}

// readModel fails while the file is broken: the model in it may not be the last good one.
func (a *App) readModel() (string, error) {
	p := a.preferences()
	return p.Agent.Model, p.fault
}

func (a *App) settingsView(p *preferences) api.Settings {
	view := api.Settings{
		Path: a.config.Home.Settings(), Theme: p.Appearance.Theme, Engine: p.Search.Engine, Keywords: []api.Keyword{},
		HibernateAfterMinutes: p.Tabs.HibernateAfterMinutes, OpenLinksIn: p.Links.OpenIn, Model: p.Agent.Model, StartAtLogin: p.Agent.StartAtLogin,
		LockAfterMinutes: p.Vault.LockAfterMinutes, ClearClipboardSeconds: p.Vault.ClearClipboardSeconds, OfferToSave: p.Vault.OfferToSave,
		Headless: p.Agent.Headless, WindowSize: p.Agent.WindowSize, TimeoutSeconds: p.Agent.TimeoutSeconds, UseAPIKey: p.Agent.UseAPIKey, Desktop: p.Desktop.Enabled,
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

// keepLinksIn runs rename, and has links.open_in follow if it named that Space.
func (a *App) keepLinksIn(s *spaces.Space, rename func() error) error {
	isMode := func(text string) bool { return strings.EqualFold(text, "ask") || strings.EqualFold(text, "active") }
	chosen := a.preferences().Links.OpenIn
	names := func() bool { found, _ := a.spaces.Find(chosen); return found == s && !isMode(chosen) }
	named := names()
	if err := rename(); err != nil || !named || names() {
		return err
	}
	info := s.Info()
	if chosen = info.Name; isMode(chosen) {
		chosen = info.ID
	}
	if err := a.editSettings(settings.Change{Section: "links", Name: "open_in", Value: chosen}); err != nil {
		a.report(fmt.Errorf("links are still set to open in the Space's old name: %w", err))
	}
	return nil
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
