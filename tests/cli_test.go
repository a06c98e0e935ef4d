package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"alcove/shell/api"
	"alcove/tests/rig"
)

func TestStatusAndQuitStartNothingAndWriteNothing(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	a.run("quit")
	if got := ask[api.Destination](a, "resolve", "café.com"); got != (api.Destination{Kind: "url", URL: "https://xn--caf-dma.com/"}) {
		t.Errorf("resolve gives %+v", got)
	}
	if got := a.run("resolve", "blue", "kettle"); got != "search https://www.google.com/search?q=blue+kettle\n" {
		t.Errorf("resolve prints %q", got)
	}
	if _, err := os.Stat(a.home); a.status().Running || err == nil {
		t.Error("an instance was started, or its home made")
	}
}

func TestBadArgumentsExitWith4AndNameTheCause(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	for words, args := range map[string][]string{
		"--nope":                         {"--nope"},
		"did you mean `alcove status`":   {"statsu"},
		"needs a subcommand":             {"tab"},
		`unknown command "opne"`:         {"tab", "opne"},
		"--timeout takes a plain number": {"task", "--prompt", "x", "--timeout", "5m"},
		"--tokens takes a whole number":  {"goal", "new", "x", "--tokens", "10k"},
		"goes after --prompt":            {"task", "hello"},
		"accepts 1 arg":                  {"tab", "close"},
		"argument 1 is empty":            {"tab", "close", ""},
		`no tab "t0"`:                    {"tab", "activate", "t0"},
		"Personal, Work":                 {"tab", "list", "--space", "Play"},
		"must name a Space":              {"tab", "open", "example.test", "--space", ""},
		"port":                           {"tab", "open", "http://example.test:99999/"},
		"javascript":                     {"tab", "open", "javascript:alert(1)"},
		"no file ./gone.html":            {"./gone.html"},
		`already a Space called "Work"`:  {"space", "new", " work "},
		"at most 60":                     {"space", "new", strings.Repeat("x", 61)},
		"not a colour":                   {"space", "color", "Work", "red;"},
		"--yes":                          {"space", "delete", "Work"},
		"reckless":                       {"space", "grant", "Work", "--mode", "reckless"},
		"[prompt prompt-file]":           {"task"},
		"empty":                          {"task", "--prompt", " "},
		"cannot read the prompt":         {"task", "--prompt-file", "gone.txt"},
		"longer than":                    {"task", "--prompt-file", "/dev/zero"},
		"--timeout":                      {"task", "--prompt", "hi", "--timeout", "0"},
		`no Space called "Play"`:         {"task", "--prompt", "hi", "--space", "Play"},
		"h0":                             {"thread", "show", "h0"},
		"takes no address":               {"--new-window", "example.test"},
		"[private space] were all set":   {"--private", "--space", "Work"},
	} {
		a.refuses(4, []string{words}, args...)
	}
	if names, tabs := a.spaceNames(), a.tabs(); len(names) != 2 || len(tabs) != 0 {
		t.Errorf("refused commands left %q and %+v", names, tabs)
	}
}

func TestASecondLaunchHandsItsAddressesToTheFirst(t *testing.T) {
	t.Parallel()
	a, s := newAlcove(t), newSite(t)
	// Longer than a socket's address can be.
	a.home = filepath.Join(a.disk, strings.Repeat("long ", 24))
	a.set("ALCOVE_HOME", a.home)
	a.start("--headless", s.URL+"/titled?title=first")
	a.awaitTabs("Personal active first")
	a.run(s.URL+"/titled?title=second", s.URL+"/titled?title=third", "--space", "work")
	a.run("--private", s.URL+"/titled?title=fourth")
	a.awaitTabs("Personal active first", "Work active second", "Work background third", "Private active fourth")
	if pid := a.status().PID; pid != a.foreground.Process.Pid {
		t.Errorf("the instance is now %d", pid)
	}
	info, err := os.Stat(filepath.Join(a.home, "run"))
	rig.Check(t, err)
	if info.Mode().Perm() != 0o700 {
		t.Errorf("the socket's folder has mode %v", info.Mode())
	}
}

func TestAMissingBrowserIsNamedWithTheCommandThatHelps(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	empty := rig.Folder(t)
	a.set("ALCOVE_CHROMIUM", "", "PATH", empty)
	a.refuses(1, []string{"no Chromium", "hint: ", "install"}, "--headless")
	a.refuses(1, []string{`"Personal"`, "no Chromium"}, "tab", "open", "example.test")
	a.awaitTabs()

	rig.Check(t, os.WriteFile(filepath.Join(empty, "chromium-browser"), []byte("#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n"), 0o755))
	a.refuses(1, []string{"is a snap", "sudo apt install"}, "tab", "open", "example.test")
	a.quit()

	a.set("PATH", os.Getenv("PATH")) // a bad value is never replaced by the browser that is there
	for value, words := range map[string]string{"chromium": "not an absolute path", "/no/such": "not a program", "/bin/false": "ended as it started"} {
		a.set("ALCOVE_CHROMIUM", value)
		a.refuses(1, []string{value, words}, "tab", "open", "example.test")
		a.quit()
	}
}

func TestAnUnwritableHomeIsNamed(t *testing.T) {
	t.Parallel()
	a := newAlcove(t).asOrdinaryUser()
	rig.Check(t, os.Mkdir(a.home, 0o555))
	for _, args := range [][]string{{"--headless"}, {"space", "list"}} {
		a.refuses(1, []string{a.home, "permission denied", "ALCOVE_HOME"}, args...)
	}
}
