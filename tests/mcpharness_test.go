package tests

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"alcove/agent/tools"
	"alcove/tests/model"
	"alcove/tests/rig"
)

// harness runs a command of Codex's, Claude Code's or Pi's in the throw-away home, and gives its output.
func (a *alcove) harness(name string, args ...string) string {
	a.t.Helper()
	ctx, cancel := context.WithTimeout(a.t.Context(), 3*rig.Patience)
	defer cancel()
	var complaints strings.Builder
	cmd := a.command(ctx, name, args...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		a.t.Fatalf("%s %q: %v\n%s%s", filepath.Base(name), args, err, out, &complaints)
	}
	return string(out)
}

// shopping orders tea, and checks on the way that the client's window is on show.
func shopping(d *desktop, s *site) []model.Step {
	return []model.Step{
		model.Navigate(s.URL + "/session?user=agent"), model.Type("textbox", "Item", "tea"), model.Call("screenshot", nil),
		func(r model.Request) model.Reply {
			if listed, _ := d.command("wmctrl", "-l").Output(); !strings.Contains(string(listed), "An agent is browsing") {
				d.t.Errorf("the windows are %q", listed)
			}
			return model.Click("button", "Order")(r)
		},
		model.Echo(),
	}
}

func (a *alcove) wantShopped(d *desktop, s *site, answer string, last model.Request) {
	a.t.Helper()
	wantWords(a.t, answer, "Thank you")
	if orders := s.ordered(); !slices.Equal(orders, []string{"agent: tea"}) {
		a.t.Errorf("the shop got %q", orders)
	}
	if images := last.Results[2].Images; len(images) != 1 || !strings.HasPrefix(images[0], "data:image/") {
		a.t.Errorf("the model got no screenshot, but %q", last.Results[2].Text)
	}
	if !a.status().Running {
		a.t.Error("the instance, which other clients may be using, ended with this one")
	}
	d.agentWindows(0)
	a.awaitNoGuests()
}

func TestTheRealCodexFinishesATaskOverMCP(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	script, codexHome := a.withModel(shopping(d, s)...)
	config, err := os.OpenFile(filepath.Join(codexHome, "config.toml"), os.O_APPEND|os.O_WRONLY, 0)
	rig.Check(t, err)
	defer config.Close()
	// As in docs/mcp.md, and with the variables that keep a test to its own home.
	_, err = fmt.Fprintf(config, `
[analytics]
enabled = false
[features]
plugins = false
[features.code_mode]
direct_only_tool_namespaces = ["mcp__alcove"]
[mcp_servers.alcove]
command = %q
args = ["mcp"]
env_vars = ["DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "ALCOVE_HOME", "ALCOVE_CHROMIUM", "ALCOVE_TEST", "DBUS_SESSION_BUS_ADDRESS"]
default_tools_approval_mode = "approve"
required = true
`, program)
	rig.Check(t, err)

	answer := a.harness(rig.Codex(t), "exec", "--skip-git-repo-check", "Order tea at "+s.URL)
	a.wantShopped(d, s, answer, script.Latest())
	wantOffered(t, script.Requests()[0], "mcp__alcove.")
}

func TestTheRealClaudeCodeFinishesATaskOverMCP(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	script := model.Start(t, shopping(d, s)...)
	a.set(script.ClaudeEnvironment()...)
	claude := rig.Claude(t)
	a.harness(claude, "mcp", "add", "--scope", "user", "alcove", "--", program, "mcp")

	answer := a.harness(claude, "-p", "Order tea at "+s.URL, "--allowedTools", "mcp__alcove")
	a.wantShopped(d, s, answer, script.Latest())
	wantOffered(t, script.Requests()[0], "mcp__alcove__")
}

// wantOffered matters because a scripted call succeeds even if its tool is hidden from the model.
func wantOffered(t *testing.T, first model.Request, prefix string) {
	t.Helper()
	wantWords(t, first.Body, "Alcove is a real browser")
	for _, tool := range tools.Table() {
		if !slices.Contains(first.Tools, prefix+tool.Name) {
			t.Errorf("the model is not offered %s, but %q", tool.Name, first.Tools)
		}
	}
}
