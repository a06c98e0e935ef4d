package tests

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"

	"alcove/tests/rig"
)

// fillInForms runs `alcove tui` in a terminal. It takes in turn the words to wait for, and the keys to press then.
func (a *alcove) fillInForms(wordsAndKeys ...string) {
	a.t.Helper()
	ctx, cancel := context.WithTimeout(a.t.Context(), rig.Patience)
	defer cancel()
	cmd := a.command(ctx, program, "tui")
	cmd.Env = append(cmd.Env, "TERM=xterm-256color")
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 50, Cols: 120})
	rig.Check(a.t, err)
	defer terminal.Close()
	drawn, chunk := "", make([]byte, 4096)
	for err == nil {
		var n int
		n, err = terminal.Read(chunk) // it fails once the program has ended
		if drawn += string(chunk[:n]); len(wordsAndKeys) > 0 && strings.Contains(drawn, wordsAndKeys[0]) {
			_, err = terminal.WriteString(wordsAndKeys[1])
			drawn, wordsAndKeys = "", wordsAndKeys[2:]
		}
	}
	if err := cmd.Wait(); err != nil || len(wordsAndKeys) > 0 {
		a.t.Fatalf("alcove tui: %v, before %q; it drew %q", err, wordsAndKeys, drawn)
	}
}

func TestTheTerminalFormInstallsAndUninstalls(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	before := rig.ReadTree(t, a.disk)
	a.fillInForms("What do you", "\r", "Where?", "\r", "Capabilities", "jx\r", "←/→", "y", "Apply this plan?", "y")
	if got := a.installs(); got != "claude-code user browser,desktop,loop true" {
		t.Errorf("the installs are %q", got)
	}
	a.fillInForms("What do you", "\r", "Where?", "\r", "already", "j\r", "Apply this plan?", "y")
	rig.WantTree(t, "after uninstall", a.disk, before)
}

func TestTheSetUpPageAppliesOnlyThePlanOnShow(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	person := a.withOwnHome()
	config := filepath.Join(a.disk, ".codex", "config.toml")
	a.run("gui")
	w := a.window(d)
	w.click(labelled("Harness") + " " + labelled("Codex"))
	w.click(labelled("One project"))
	w.click(labelled("auto-approve"))
	w.await(element(labelled("Plan"))+`?.textContent.includes("approval_mode")`, "true")
	w.awaitText(labelled("Plan"), "create "+config)
	w.checkPopoverIsAccessible()

	const own = "[mcp_servers.alcove]\ncommand = 'mine'\n"
	rig.Write(t, config, own)
	w.click(labelled("Apply this plan"))
	w.awaitText("[role=dialog]", "have changed since this plan")
	w.awaitText(labelled("Plan"), "change "+config)
	w.click(labelled("Apply this plan"))
	rig.Becomes(t, "the installs", "codex project browser,loop true", a.installs)

	w.awaitText(labelled("Plan"), "Nothing to change")
	w.click(labelled("Plan to uninstall"))
	w.awaitText(labelled("Plan"), "delete ")
	w.click(labelled("Apply this plan"))
	rig.Becomes(t, "the installs", "", a.installs)
	if left, _ := os.ReadFile(config); string(left) != own {
		t.Errorf("the project's file is left as %q", left)
	}
	if _, err := os.Stat(filepath.Join(person, ".codex")); err == nil {
		t.Error("the user scope was written to")
	}
}
