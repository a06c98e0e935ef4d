// Package doctor tries what Alcove depends on, and says how to mend what fails.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"alcove/agent/desktop"
	"alcove/agent/harness"
	"alcove/problem"
	"alcove/shell/home"
	"alcove/shell/launcher"
	"alcove/shell/settings"
	"alcove/shell/window"
	"alcove/x11"
)

const checkTimeout = time.Minute

// Patient is what is examined.
type Patient struct {
	Home      home.Home
	Version   string
	Installer harness.Installer
	Refusal   error // why Alcove would not open the home, if it would not
}

// Result is one check's. One that fails has a Fix.
type Result struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// check says what it found. fix is for an error that has no hint of its own.
type check struct {
	name string
	run  func(context.Context, Patient) (found string, err error)
	fix  string
}

func checks() []check {
	return []check{
		{"home", checkHome, "set ALCOVE_HOME to a folder that you can write to"},
		{"settings", checkSettings, "correct that file, or delete it"},
		{"display", checkDisplay, "use an X11 or XWayland display, or unset DISPLAY to work headless"},
		{"chromium", checkChromium, "check that the browser runs by itself, or set ALCOVE_CHROMIUM to another"},
		{"codex", checkCodex, "check Codex's config.toml, and that `codex` runs in a terminal"},
		{"desktop", checkDesktop, "use an X11 session with at-spi2-core, or run `alcove configure --desktop off`"},
		{"links", checkLinks, ""},
		{"harnesses", checkHarnesses, "run `alcove install` for it again"},
	}
}

// Examine runs the checks side by side.
func Examine(ctx context.Context, p Patient) []Result {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	table := checks()
	results := make([]Result, len(table))
	var running sync.WaitGroup
	for i, c := range table {
		running.Go(func() {
			found, err := c.run(ctx, p)
			results[i] = Result{Name: c.name, OK: true, Detail: found}
			if err != nil {
				results[i] = Result{Name: c.name, Detail: err.Error(), Fix: cmp.Or(problem.From(err).Hint, c.fix)}
			}
		})
	}
	running.Wait()
	return results
}

// checkHome makes no folder: for one that is not there yet, it asks of the nearest that is.
func checkHome(_ context.Context, p Patient) (string, error) {
	if p.Refusal != nil {
		return "", p.Refusal
	}
	for _, folder := range []string{p.Home.Data, p.Home.Config} {
		err := writable(folder)
		for ; errors.Is(err, fs.ErrNotExist) && folder != filepath.Dir(folder); err = writable(folder) {
			folder = filepath.Dir(folder)
		}
		if err != nil {
			return "", p.Home.Unusable(&fs.PathError{Op: "write", Path: folder, Err: err})
		}
	}
	return p.Home.Data, nil
}

func checkSettings(_ context.Context, p Patient) (string, error) {
	_, err := settings.Read(p.Home.Settings())
	return p.Home.Settings(), err
}

func checkDisplay(context.Context, Patient) (string, error) {
	if !x11.Native {
		return "windows stand side by side", nil
	}
	name := os.Getenv("DISPLAY")
	if name == "" && os.Getenv("WAYLAND_DISPLAY") != "" {
		return "DISPLAY is not set, so pages are headless; a window needs XWayland", nil
	} else if name == "" {
		return "DISPLAY is not set, so pages are headless", nil
	}
	display, err := window.Connect()
	if err == nil {
		display.Close()
	}
	return name, err
}

// checkDesktop fails only once desktop control is on, but says beforehand what would be in its way.
func checkDesktop(ctx context.Context, p Patient) (string, error) {
	chosen, _ := settings.Read(p.Home.Settings()) // which has a check of its own
	switch err := desktop.Diagnose(ctx); {
	case chosen.Desktop.Enabled:
		return "desktop control is on", err
	case err != nil:
		return "desktop control is off, and would not work: " + err.Error(), nil
	}
	return "desktop control is off; `alcove configure --desktop on` switches it on", nil
}

// checkLinks never fails: another default browser is no fault, and a server has no desktop to ask.
func checkLinks(ctx context.Context, _ Patient) (string, error) {
	now, err := launcher.DefaultBrowser(ctx)
	if err != nil {
		return "the default browser is unknown: " + err.Error(), nil
	}
	return now.Describe(), nil
}

func checkHarnesses(_ context.Context, p Patient) (string, error) {
	var sound, faults, fixes []string
	for _, install := range p.Installer.Installs() {
		name := fmt.Sprintf("%s (%s)", install.Harness, install.Scope)
		if install.Problem == nil {
			sound = append(sound, name)
		} else {
			faults, fixes = append(faults, name+": "+install.Problem.Message), append(fixes, install.Problem.Hint)
		}
	}
	if len(faults) > 0 {
		return "", problem.New("%s", strings.Join(faults, "; ")).WithHint("%s", strings.Join(fixes, "; "))
	}
	return cmp.Or(strings.Join(sound, ", "), "Alcove is installed in none"), nil
}
