package shell

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/shell/beside"
	"alcove/shell/window"
	"alcove/spaces/companion"
	"alcove/x11"
)

const windowsVariable = "ALCOVE_WINDOWS"

// HasScreen says whether windows can be opened.
func HasScreen() bool { return !x11.Native || os.Getenv("DISPLAY") != "" }

// connectScreen chooses how windows are shown.
func (a *App) connectScreen() (window.Screen, error) {
	switch mode := os.Getenv(windowsVariable); {
	case mode == "side-by-side", mode == "" && !x11.Native:
		return beside.Open(beside.Config{
			PageKeys: a.keysForPages, ChromeKeys: a.keysForChrome, Report: a.report,
			Summoned: func(tab string) { a.spawn(func() { a.summonTab(tab) }) },
		}), nil
	case mode != "" && mode != "framed":
		return nil, problem.Bad("%s is %.30q", windowsVariable, mode).WithHint("set it to framed or side-by-side, or unset it")
	case !x11.Native:
		return nil, problem.Bad("framed windows need X11").WithHint("unset %s", windowsVariable)
	}
	return window.Connect()
}

// summonTab turns to the tab before it raises the window, whose last page would otherwise come up first.
func (a *App) summonTab(id string) {
	if _, err := a.activateTab(a.life, api.TabRef{Tab: id}); err == nil {
		a.withWindow((*chrome).draw)
		a.raiseTab(id)
	}
}

// keysForPages leaves Chromium the keys for which it would do the same.
func (a *App) keysForPages() companion.Shortcuts {
	return a.preferences().keys.shortcuts(func(command, chord string) bool {
		usual, _, _ := a.commands.forKey(chord)
		return usual.Command != command || command != "window.fullscreen" && !slices.Contains(chromiumsCommands, command)
	})
}

func (a *App) keysForChrome() companion.Shortcuts {
	all := a.preferences().keys.shortcuts(func(string, string) bool { return true })
	return companion.Shortcuts{Taken: slices.Concat(all.Taken, all.Polite, pageKeys)}
}

// shortcuts lists the table's chords, one by one.
func (t table) shortcuts(wanted func(command, chord string) bool) (s companion.Shortcuts) {
	for _, command := range t {
		s.Polite = append(s.Polite, command.PoliteKeys...)
		for _, key := range command.Keys {
			if modifiers, numbered := strings.CutSuffix(key, places); numbered {
				for place := 1; place <= 9; place++ {
					s.Taken = append(s.Taken, modifiers+strconv.Itoa(place))
				}
			} else if wanted(command.Name, key) {
				s.Taken = append(s.Taken, key)
			}
		}
	}
	return s
}
