// Package launcher asks the desktop which browser opens links, and makes that Alcove.
package launcher

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"alcove/problem"
	"alcove/x11"
)

const (
	entry = "alcove.desktop"
	// patience allows for xdg-settings, which under KDE waits for a cache to be built for each type.
	patience = time.Minute
)

var errOnlyLinux = problem.New("Alcove can be the default browser only on Linux")

// Default is the desktop's default browser.
type Default struct {
	Alcove bool `json:"isDefault"`
	// Browser is its desktop entry's name; empty if there is none.
	Browser string `json:"browser"`
	// Installed says whether the desktop has Alcove's entry.
	Installed bool `json:"installed"`
}

// Describe says what it is, and the next step to making it Alcove.
func (d Default) Describe() string {
	now := "the default browser is " + cmp.Or(strings.TrimSuffix(d.Browser, ".desktop"), "not set")
	switch {
	case d.Alcove:
		return "Alcove is the default browser"
	case d.Installed:
		return now + "; `alcove default-browser --set` makes it Alcove"
	}
	return now + ", and Alcove is not installed on this desktop"
}

// DefaultBrowser changes nothing.
func DefaultBrowser(ctx context.Context) (Default, error) {
	browser, err := run(ctx, "xdg-settings", "get", "default-web-browser")
	return Default{Alcove: browser == entry, Browser: browser, Installed: installed()}, err
}

// MakeDefault has links and HTML files open in the installed Alcove.
func MakeDefault(ctx context.Context) error {
	if x11.Native && !installed() {
		return problem.New("Alcove is not installed on this desktop, so it cannot be the default browser").
			WithHint("install its package, or run `make install` in its source folder")
	}
	if _, err := run(ctx, "xdg-settings", "set", "default-web-browser", entry); err != nil {
		return err
	}
	// xdg-settings leaves this one out, and many a saved page counts as XHTML.
	_, err := run(ctx, "xdg-mime", "default", entry, "application/xhtml+xml")
	return err
}

func installed() bool {
	_, err := xdg.SearchDataFile(filepath.Join("applications", entry))
	return err == nil
}

func run(ctx context.Context, program string, args ...string) (string, error) {
	if !x11.Native {
		return "", errOnlyLinux
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", explain(program, failure)
	} else if err != nil {
		return "", problem.New("cannot run %s: %v", program, err).WithHint("install xdg-utils")
	}
	return strings.TrimSpace(string(out)), nil
}

func explain(program string, failure *exec.ExitError) error {
	const fileMissing = 2 // it says nothing then
	said := strings.TrimPrefix(strings.Join(strings.Fields(string(failure.Stderr)), " "), program+": ")
	switch {
	case os.Getenv("BROWSER") != "" && strings.Contains(said, "$BROWSER"):
		return problem.New("the variable BROWSER chooses the browser here").WithHint("unset it, or set it to alcove, where your session sets it")
	case failure.ExitCode() == fileMissing:
		return problem.New("%s cannot find the program that %s names", program, entry).
			WithHint("install Alcove again, in a folder whose path has no space")
	}
	return problem.New("%s failed: %s", program, cmp.Or(said, failure.Error())).WithHint("choose the browser in your desktop's settings")
}
