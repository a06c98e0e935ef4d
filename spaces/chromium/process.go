package chromium

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/child"
	"alcove/problem"
)

const (
	startTimeout = 60 * time.Second
	// closeTimeout is how long Chromium gets to write its cookies before it is killed.
	closeTimeout = 10 * time.Second
)

// Options says how to start a browser.
type Options struct {
	Program     Program
	Profile     string // the folder of its user data
	Preferences []Preference
	Flags       []string
	// Disable lists features to switch off. Chromium reads only the last --disable-features.
	Disable []string
	// Scratch, if set, takes the temporary files that would otherwise reach disk.
	Scratch string
	// Started, if set, gets the id of the process group before the browser can open a window.
	Started func(group int)
}

// Process is a running browser. It dies with Alcove.
type Process struct {
	*Conn
	child *child.Process
}

// Start runs a browser and waits until it answers.
func Start(ctx context.Context, o Options) (*Process, error) {
	if err := prepareProfile(o.Profile, o.Preferences); err != nil {
		return nil, fmt.Errorf("prepare its profile: %w", err)
	}
	dumps, err := blockCrashDumps(o.Profile)
	if err != nil {
		return nil, fmt.Errorf("prepare its profile: %w", err)
	}
	theirIn, out, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirIn.Close()
	in, theirOut, err := os.Pipe()
	if err != nil {
		out.Close()
		return nil, err
	}

	cmd := exec.Command(o.Program.Path, flags(o)...)
	if read, write := child.Share(cmd, theirIn), child.Share(cmd, theirOut); runtime.GOOS == "windows" { // elsewhere, 3 and 4
		cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", read, write))
	}
	cmd.Env = append(os.Environ(), "BREAKPAD_DUMP_LOCATION="+dumps)
	if o.Scratch != "" {
		cmd.Env = append(cmd.Env, "TMPDIR="+o.Scratch, "TMP="+o.Scratch)
	}
	p := &Process{Conn: newConn(in, out)}
	// A Chromium that saw its pipe close would send the requests that the gate is holding.
	p.child, err = child.Start(cmd, out)
	theirOut.Close() // or the pipe would never end
	if err != nil {
		out.Close()
		return nil, fmt.Errorf("start %s: %w", o.Program.Path, err)
	}
	if o.Started != nil {
		o.Started(p.Group())
	}

	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if _, err := (proto.BrowserGetVersion{}).Call(p.root.With(ctx)); err != nil {
		p.Kill()
		return nil, startProblem(o.Program, p.child.LastWords(), ctx.Err())
	}
	return p, nil
}

func flags(o Options) []string {
	// These features preload toolbar pages that a pane never shows: 46 MB in Chromium 156.
	disable := append([]string{"PreloadTopChromeWebUI", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"}, o.Disable...)
	all := []string{
		"--user-data-dir=" + o.Profile,
		"--remote-debugging-pipe", // no port, so no other program can reach a signed-in profile
		"--no-first-run",
		"--no-default-browser-check",
		"--disable-sync",
		// Chromium otherwise picks its cookie key by the desktop, and another desktop signs one out.
		"--password-store=basic",
		"--disable-features=" + strings.Join(disable, ","),
	}
	if os.Geteuid() == 0 {
		all = append(all, "--no-sandbox") // Chromium will not start as root without this
	}
	return append(all, o.Flags...)
}

func startProblem(program Program, lastWords string, waitErr error) error {
	switch {
	case waitErr != nil:
		return problem.New("%s did not answer: %v", program.Path, waitErr)
	case strings.Contains(lastWords, "sandbox"):
		return problem.New("%s cannot start its sandbox", program.Path).
			WithHint("install its sandbox helper (on Debian: sudo apt install chromium-sandbox)")
	case strings.Contains(lastWords, "existing browser session"), strings.Contains(lastWords, "profile appears to be in use"):
		return problem.New("another browser is using its profile").WithHint("quit that browser and try again")
	}
	lines := strings.Split(strings.TrimSpace(lastWords), "\n")
	if i := slices.IndexFunc(lines, func(l string) bool { return strings.Contains(l, "FATAL") }); i >= 0 {
		lines = lines[:i+1]
	}
	return problem.New("%s", strings.TrimSuffix(program.Path+" ended as it started: "+lines[len(lines)-1], ": ")).
		WithHint("check that it runs by itself, or set %s to another browser", pathVariable)
}

// Group is the id of the process group that holds the browser and its helpers.
func (p *Process) Group() int { return p.child.Group() }

// Close lets the browser write its profile and end. It returns once it has.
func (p *Process) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	// Unlike closing the pipe, this never sends the requests that the gate is holding.
	_ = proto.BrowserClose{}.Call(p.root.With(ctx))
	select {
	case <-p.child.Ended():
	case <-ctx.Done():
	}
	p.Kill()
}

// Kill ends the browser at once, and returns once it has.
func (p *Process) Kill() {
	p.child.Kill()
	p.out.Close()
}

// StartPlain runs a browser on a profile with no pipe, as the person would by themselves.
func StartPlain(o Options) (*child.Process, error) {
	if err := prepareProfile(o.Profile, o.Preferences); err != nil {
		return nil, fmt.Errorf("prepare its profile: %w", err)
	}
	plain := slices.DeleteFunc(flags(o), func(flag string) bool { return flag == "--remote-debugging-pipe" })
	return child.Start(exec.Command(o.Program.Path, plain...))
}
