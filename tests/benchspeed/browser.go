package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"alcove/tests/rig"
)

type kind int

const (
	alcove kind = iota
	bare
)

// toolbarHeight is what bare Chromium's window has above its page.
const toolbarHeight = 87

// browser is Alcove or bare Chromium, with a throw-away home.
type browser struct {
	*bench
	kind    kind
	home    string
	running *exec.Cmd // nil until it is started
	started time.Time
}

func (b *bench) newBrowser(k kind) (*browser, error) {
	home, err := os.MkdirTemp(b.dir, "home-")
	return &browser{bench: b, kind: k, home: home}, err
}

// command sees nothing of the person's environment.
func (b *browser) command(args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(rig.Root(), "bin", "alcove"), args...)
	if b.kind == bare {
		cmd = exec.Command(b.chromium, append(b.bareFlags(), args...)...)
	}
	cmd.Env = []string{
		"PATH=/usr/bin:/bin", "LANG=C.UTF-8", "HOME=" + b.home, "DISPLAY=" + b.screen.display,
		"ALCOVE_HOME=" + b.home, "ALCOVE_CHROMIUM=" + b.chromium,
	}
	return cmd
}

func (b *browser) bareFlags() []string {
	flags := []string{
		"--user-data-dir=" + filepath.Join(b.home, "chromium"), "--no-first-run", "--no-default-browser-check", "--password-store=basic",
	}
	if b.running == nil {
		width, height := b.page.Width, b.page.Height+toolbarHeight
		flags = append(flags, fmt.Sprintf("--window-size=%d,%d", width, height),
			fmt.Sprintf("--window-position=%d,%d", (screenSize.Width-width)/2, (screenSize.Height-height)/2))
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // as Alcove must too
	}
	return flags
}

// launch starts the browser, or hands the arguments to it if it runs.
func (b *browser) launch(args ...string) error {
	b.site.forget()
	cmd := b.command(args...)
	if b.running != nil {
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, out)
		}
		return nil
	}
	b.started = time.Now()
	err := cmd.Start()
	if err == nil {
		b.running = cmd
	}
	return err
}

// run takes the steps, and ends the browser.
func (b *browser) run(steps []step, f figures) error {
	defer b.quit()
	return b.take(steps, f)
}

func (b *browser) take(steps []step, f figures) error {
	for _, next := range steps {
		if err := next(b, f); err != nil {
			return err
		}
	}
	return nil
}

// show launches the browser, and waits for a page to load.
func (b *browser) show(args ...string) error {
	if err := b.launch(args...); err != nil {
		return err
	}
	_, err := b.hear("loaded")
	return err
}

// quit ends the browser cleanly, and waits for all of its processes.
func (b *browser) quit() {
	if b.running == nil {
		return
	}
	_ = b.running.Process.Signal(syscall.SIGINT)
	stuck := time.AfterFunc(patience, func() {
		for _, pid := range b.processes() {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	})
	defer stuck.Stop()
	_ = b.running.Wait()
	b.running = nil
	for left := b.processes(); len(left) > 0; left = b.processes() {
		reap(left)
		time.Sleep(10 * time.Millisecond)
	}
}

// wipe makes the next start a first one.
func (b *browser) wipe() error { return errors.Join(os.RemoveAll(b.home), os.Mkdir(b.home, 0o700)) }
