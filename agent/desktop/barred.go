package desktop

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	xp "github.com/jezek/xgb/xproto"
)

// Barred is the error of what no grant allows.
type Barred struct{ Reason string }

func (b *Barred) Error() string { return b.Reason }

var (
	errGone     = errors.New("that window has closed; call desktop_windows")
	errOwn      = &Barred{"an agent may never reach Alcove's own windows"}
	errTerminal = &Barred{"an agent may never reach a program that has a terminal"}
	errPrompt   = &Barred{"an agent may never reach a keyring or a prompt for a password"}
	errShell    = &Barred{"an agent may never reach the desktop's panels and launchers"}
	errUnknown  = &Barred{"Alcove cannot tell what program that window belongs to"}
)

// byName goes by the executable and the window's class, in lower case.
var byName = []struct {
	pattern *regexp.Regexp
	err     error
}{
	{regexp.MustCompile(`^alcove($|-)`), errOwn},
	// Most are known by the terminal device that they hold. These may leave that to a helper.
	{regexp.MustCompile(`term$|terminal|terminator|rxvt|konsole|yakuake|alacritty|kitty|wezterm|ghostty|tilix|guake|ptyxis|putty|^(kgx|org\.gnome\.console)$`), errTerminal},
	{regexp.MustCompile(`keyring|^gcr-|pinentry|askpass|polkit|policykit|kwallet|ksecret|seahorse|keepass|bitwarden|1password|screensaver|screenlock`), errPrompt},
	{regexp.MustCompile(`^(rofi|dmenu|krunner|ulauncher|albert|gmrun|plasmashell|gnome-shell|xfce4-appfinder|xfrun4)$`), errShell},
	// These show other machines' and other displays' windows as their own.
	{regexp.MustCompile(`^(ssh|xephyr|xnest|xpra|remmina|x?freerdp\d?)$|vnc`), errUnknown},
}

// barred covers a dialog that another program shows for a barred window, such as Alcove's file chooser.
func (d *display) barred(w xp.Window) error {
	if d.bounds(w).Empty() {
		return errGone
	}
	for seen := []xp.Window{d.root}; !slices.Contains(seen, w) && !d.bounds(w).Empty(); {
		if d.Lists(w, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DOCK", "_NET_WM_WINDOW_TYPE_DESKTOP") {
			return errShell
		}
		if err := barredProcess(d.pid(w), d.classNames(w)); err != nil {
			return err
		}
		seen = append(seen, w)
		if parent := d.Words(w, "WM_TRANSIENT_FOR"); len(parent) > 0 {
			w = xp.Window(parent[0])
		}
	}
	return nil
}

func barredProcess(pid int, classNames []string) error {
	executable := executableOf(pid)
	for _, name := range append(classNames, filepath.Base(executable)) {
		for _, row := range byName {
			if row.pattern.MatchString(strings.ToLower(name)) {
				return row.err
			}
		}
	}
	if executable == "" { // on another machine, another user's, or one that guards its memory
		return errUnknown
	}
	own := executableOf(os.Getpid())
	for ancestor := pid; ancestor > 1; ancestor = parentOf(ancestor) {
		if executableOf(ancestor) == own {
			return errOwn
		}
	}
	if holdsTerminal(pid, executable) {
		return errTerminal
	}
	return nil
}

// holdsTerminal also looks at the helpers that run the same executable, as an editor's terminal does.
func holdsTerminal(pid int, executable string) bool {
	files, _ := filepath.Glob(proc(pid, "fd/*"))
	for _, file := range files {
		if target, _ := os.Readlink(file); filepath.Base(target) == "ptmx" {
			return true
		}
	}
	lists, _ := filepath.Glob(proc(pid, "task/*/children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for word := range strings.FieldsSeq(string(children)) {
			if child, _ := strconv.Atoi(word); executableOf(child) == executable && holdsTerminal(child, executable) {
				return true
			}
		}
	}
	return false
}

// executableOf is empty if the process cannot be looked into.
func executableOf(pid int) string {
	path, _ := os.Readlink(proc(pid, "exe"))
	return strings.TrimSuffix(path, " (deleted)") // as it is after an upgrade
}

func parentOf(pid int) (parent int) {
	status, _ := os.ReadFile(proc(pid, "status"))
	_, rest, _ := strings.Cut(string(status), "\nPPid:")
	_, _ = fmt.Sscan(rest, &parent) // 0 for a process that has gone
	return parent
}

func proc(pid int, name string) string { return filepath.Join("/proc", strconv.Itoa(pid), name) }
