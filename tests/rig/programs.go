// Package rig gives tests the real programs that Alcove runs, set up to stay on loopback.
package rig

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"alcove/spaces/chromium"
)

// browser is found before any test points ALCOVE_CHROMIUM at a wrapper.
var browser, errNoBrowser = chromium.Find(chromium.Program{})

// watchChrome gives the chrome's own Chromium a debugging port, through which tests read the UI.
const watchChrome = `case "$*" in *--app=*) set -- --remote-debugging-port=0 "$@" ;; esac
`

// runOnLoopback runs the browser linked beside the script. Names other than the test sites' do not resolve.
const runOnLoopback = `case "$*" in *--proxy-server=*) ;; *) set -- --no-proxy-server "$@" ;; esac
exec "$(readlink "$0.real")" --disable-background-networking --disable-component-update \
	--host-resolver-rules="MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost" "$@"
`

// Root is the project's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "..", "..", "..")
}

// Chromium is a value for ALCOVE_CHROMIUM: the real browser, with background networking off.
// In it, every name under .test is 127.0.0.1.
func Chromium(t testing.TB) string {
	t.Helper()
	path, err := WrapChromium(Folder(t))
	Check(t, err)
	return path
}

// WrapChromium is Chromium for a program that is not a test. It writes in dir.
func WrapChromium(dir string) (string, error) { return wrap(dir, watchChrome+runOnLoopback) }

// WrapChromiumUnwatched is WrapChromium with no way to read the UI, as a person has it.
func WrapChromiumUnwatched(dir string) (string, error) { return wrap(dir, runOnLoopback) }

func wrap(dir, script string) (string, error) {
	if errNoBrowser != nil {
		return "", errNoBrowser
	}
	path := filepath.Join(dir, "browser")
	if err := os.Symlink(browser.Path, path+".real"); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o755)
}

// Codex is a value for ALCOVE_CODEX: the real program, as `make test` installs it.
func Codex(t testing.TB) string {
	t.Helper()
	return installed(t, "codex")
}

// Claude is the real Claude Code, as `make test` installs it.
func Claude(t testing.TB) string {
	t.Helper()
	return installed(t, "claude")
}

// Pi is the real Pi, as `make test` installs it.
func Pi(t testing.TB) string {
	t.Helper()
	return installed(t, "pi")
}

func installed(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(filepath.Join(Root(), "node_modules", ".bin", name))
	Check(t, err)
	return path
}

// Folder is a throw-away folder with a short path, which any user can enter.
func Folder(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "alcove-test-")
	Check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	Check(t, os.Chmod(dir, 0o755))
	return dir
}
