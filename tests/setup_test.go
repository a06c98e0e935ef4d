package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"alcove/agent/harness"
	"alcove/shell/api"
	"alcove/shell/doctor"
	"alcove/tests/model"
	"alcove/tests/rig"
)

type overview struct {
	Installs []harness.Install
	Handoffs []api.OpenHandoff
}

// installs gives each as "harness scope capabilities approved".
func (a *alcove) installs() (all string) {
	for _, in := range ask[overview](a, "status").Installs {
		all += fmt.Sprintln(in.Harness, in.Scope, harness.Join(in.Capabilities), in.AutoApprove)
	}
	return strings.TrimSpace(all)
}

func TestScansPlansAndRefusalsWriteNothing(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	a.set("PATH", filepath.Dir(rig.Codex(t)))
	rig.Write(t, filepath.Join(a.disk, ".codex/config.toml"), "model = \n")
	before := rig.ReadTree(t, a.disk)

	wantWords(t, a.run("scan"), rig.Claude(t), rig.Pi(t), rig.Codex(t), "not found", "ALCOVE_CHROMIUM")
	wantWords(t, a.run("install", "--harness", "claude-code"), ".claude.json", "hooks.Stop", "SKILL.md", "--apply")
	wantWords(t, a.run("uninstall", "--harness", "pi", "--apply"), "not installed")
	a.run("configure")
	a.refuses(1, []string{"config.toml: line 1", "nothing has been changed"}, "install", "--harness", "codex", "--apply")
	a.refuses(1, []string{"alcove install"}, "permissions", "--browser-auto-approve")
	a.refuses(1, []string{"needs a terminal"}, "tui")
	a.refuses(1, []string{"alcove tui"}, "gui")
	for words, args := range map[string][]string{
		`"harness" not set`:    {"install", "--apply"},
		"claude-code, pi":      {"install", "--harness", "claude"},
		"browser,desktop,loop": {"install", "--harness", "pi", "--capabilities", "mouse"},
		"--scope user":         {"install", "--harness", "deepseek", "--scope", "project", "--apply"},
		"on or off":            {"configure", "--desktop", "maybe"},
		"320x240":              {"configure", "--headless", "--window-size", "10x10"},
	} {
		a.refuses(4, []string{words}, args...)
	}
	rig.WantTree(t, "after all that", a.disk, before)
}

func TestDoctorGivesTheFixForEachFailure(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	script, codexHome := a.withModel()
	wantFailures := func(fixes map[string]string) {
		t.Helper()
		got := a.try("doctor", "--json")
		var results []doctor.Result
		rig.Check(t, json.Unmarshal([]byte(got.stdout), &results))
		for name, fix := range fixes {
			i := slices.IndexFunc(results, func(r doctor.Result) bool { return r.Name == name })
			if r := results[i]; r.OK != (fix == "") || !strings.Contains(r.Fix, fix) || !r.OK && got.code != 1 {
				t.Errorf("exit %d with %+v; want the fix %q", got.code, r, fix)
			}
		}
	}
	script.Configure(codexHome, model.APIKey)
	a.run("configure", "--use-api-key", "on")
	a.run("install", "--harness", "pi", "--apply")
	wantFailures(map[string]string{"home": "", "settings": "", "display": "", "chromium": "", "codex": "", "harnesses": ""})

	a.run("configure", "--use-api-key", "off")
	a.set("ALCOVE_CHROMIUM", "/bin/false")
	rig.Check(t, os.Remove(filepath.Join(a.disk, ".pi/agent/extensions/alcove.ts")))
	wantFailures(map[string]string{"chromium": "ALCOVE_CHROMIUM", "codex": "--use-api-key on", "harnesses": "alcove install --harness pi"})

	script.Configure(codexHome, model.SignedOut)
	rig.Write(t, filepath.Join(a.home, "settings.toml"), "[agent")
	wantFailures(map[string]string{"settings": "correct", "codex": "codex login"})
}

// The test stands in for the harness: it is the parent of both the client and the hook.
func TestAResponsesEndClosesTheBrowserUnlessAHandoffIsOpen(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	endResponse := func() {
		t.Helper()
		if got := a.tryWith(`{"session_id": "s1"}`, "hook", "response-end", "--harness", "claude-code"); got != (outcome{}) {
			t.Fatalf("the hook gives %+v", got)
		}
	}
	if endResponse(); a.status().Running {
		t.Error("the hook started an instance")
	}
	a.run("configure", "--window-size", "800x500")
	c := a.mcp()
	c.navigate(s.URL + "/account")
	if size := d.boundsOf(d.agentWindows(1)[0]); size.width != 800 || size.height != 500 {
		t.Errorf("the window is %+v", size)
	}
	a.tryWith(`{"background_tasks": [{"type": "subagent"}]}`, "hook", "response-end", "--harness", "claude-code")
	c.use("snapshot", nil)
	endResponse()
	d.agentWindows(0)

	c.navigate(s.URL + "/wall")
	c.use("handoff", toSignIn)
	endResponse()
	d.handoffWindow(s.URL)
	if open := ask[overview](a, "status").Handoffs; len(open) != 1 || open[0].Space != "Agent" {
		t.Errorf("the handoffs are %+v", open)
	}

	a.run("configure", "--headless")
	unseen := a.mcp()
	unseen.navigate(s.URL + "/wall")
	unseen.fails("no window", "handoff", toSignIn)
}

func TestAHookNeverFailsItsHarness(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	for _, event := range []string{"", "{", "[]", `{"tool_name": "Bash", "tool_response": 3}`} {
		if got := a.tryWith(event, "hook", "tool-result", "--harness", "claude-code"); got != (outcome{}) {
			t.Errorf("%q gives %+v", event, got)
		}
	}
}

func TestCompletionOffersWhatFitsAndStartsNothing(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	for _, shell := range []string{"bash", "zsh", "fish"} {
		wantWords(t, a.run("completion", shell), "__complete")
	}
	wantWords(t, a.run("__complete", "install", "--harness", ""), harness.Names()...)
	wantWords(t, a.run("__complete", "install", "--capabilities", "browser,"), "browser,desktop", "browser,loop")
	wantWords(t, a.run("__complete", "configure", "--desktop", ""), "on\noff\n")
	if a.run("__complete", "space", "grant", ""); a.status().Running {
		t.Error("a completion started an instance")
	}
	a.run("space", "new", "Side job")
	wantWords(t, a.run("__complete", "tab", "list", "--space", ""), "Personal\nWork\nSide job\n")
}
