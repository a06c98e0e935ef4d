package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"alcove/tests/rig"
)

// machine is a throw-away home, with a project in it.
type machine struct {
	Installer
	t    *testing.T
	home string
	env  map[string]string
}

func newMachine(t *testing.T) *machine {
	m := &machine{t: t, home: t.TempDir()}
	m.env = map[string]string{"HOME": m.home}
	m.Installer = Installer{Program: m.path("bin/alcove"), Project: m.path("project"), Getenv: func(name string) string { return m.env[name] }}
	rig.Check(t, os.Mkdir(m.Project, 0o755))
	m.writeProgram()
	return m
}

func (m *machine) writeProgram() {
	rig.Write(m.t, m.Program, "#!/bin/sh\necho \"$ALCOVE_HOME\" \"$@\"\n")
	rig.Check(m.t, os.Chmod(m.Program, 0o755))
}

func (m *machine) path(name string) string { return filepath.Join(m.home, name) }
func (m *machine) tree() rig.Tree          { return rig.ReadTree(m.t, m.home) }

func (m *machine) apply(plan *Plan, err error) *Plan {
	m.t.Helper()
	rig.Check(m.t, err)
	rig.Check(m.t, plan.Apply())
	return plan
}

func (m *machine) read(name string) string {
	m.t.Helper()
	content, err := os.ReadFile(m.path(name))
	rig.Check(m.t, err)
	return string(content)
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

var claudeUser = Request{Harness: "claude-code"}

func TestEveryHarnessAndScopeIsLeftAsItWasFound(t *testing.T) {
	for _, h := range Table() {
		for _, scope := range h.Scopes() {
			t.Run(h.Name+" "+string(scope), func(t *testing.T) {
				m, r := newMachine(t), Request{Harness: h.Name, Scope: scope}
				before := m.tree()
				plan, err := m.Install(r)
				rig.WantTree(t, "after a plan", m.home, before)
				m.apply(plan, err)
				usual := m.tree()
				if again := m.apply(m.Install(r)); len(again.Changes) > 0 {
					t.Errorf("a second install would:\n%s", again)
				}
				if installs := m.Installs(); len(installs) != 1 || installs[0].Harness != h.Name || installs[0].Scope != scope || installs[0].Problem != nil {
					t.Errorf("the installs are %+v", installs)
				}

				m.apply(m.Approve(r, true))
				m.apply(m.Approve(r, false))
				m.apply(m.Install(Request{Harness: h.Name, Scope: scope, Capabilities: Capabilities()}))
				m.apply(m.Uninstall(Request{Harness: h.Name, Scope: scope, Capabilities: []Capability{Desktop}}))
				rig.WantTree(t, "after changes and their reverse", m.home, usual)
				m.apply(m.Uninstall(r))
				rig.WantTree(t, "after uninstall", m.home, before)
			})
		}
	}
}

func TestTheServerOffersOnlyTheChosenTools(t *testing.T) {
	m := newMachine(t)
	for args, chosen := range map[string][]Capability{
		`["mcp"]`: {Browser, Loop}, `["mcp","--tools","desktop"]`: {Desktop, Loop}, `["mcp","--tools","browser,desktop"]`: {Desktop, Browser},
	} {
		m.apply(m.Install(Request{Harness: "codex", Capabilities: chosen}))
		if config := m.read(".codex/config.toml"); !strings.Contains(config, "args = "+args+"\n") {
			t.Errorf("%v gives:\n%s", chosen, config)
		}
	}
}

func TestApprovalCoversTheBrowsersToolsAndLeavesThePersonsRules(t *testing.T) {
	m := newMachine(t)
	rig.Write(t, m.path(".claude/settings.json"), `{"permissions": {"allow": ["Read", "mcp__alcove__find"], "deny": ["mcp__alcove__upload"]}}`)
	m.apply(m.Install(Request{Harness: "claude-code", Capabilities: Capabilities()}))
	asking := m.read(".claude/settings.json")
	m.apply(m.Approve(claudeUser, true))
	approving := m.read(".claude/settings.json")
	if !strings.Contains(approving, `"mcp__alcove__click"`) || strings.Contains(asking, "click") {
		t.Errorf("click goes from %s to %s", asking, approving)
	}
	for _, tooMuch := range []string{"Bash(", "grant", "vault", "desktop", `"mcp__alcove"`, "mcp__alcove__*"} {
		if strings.Contains(approving, tooMuch) {
			t.Errorf("%s is approved: %s", tooMuch, approving)
		}
	}
	if m.apply(m.Approve(claudeUser, false)); m.read(".claude/settings.json") != asking {
		t.Errorf("asking again leaves %s", m.read(".claude/settings.json"))
	}
}

func TestApprovalLeavesThePersonsCodexRulesAndAnUpdateTheirArguments(t *testing.T) {
	m, r := newMachine(t), Request{Harness: "codex"}
	m.apply(m.Install(r))
	theirs := strings.Replace(m.read(".codex/config.toml"), `["mcp"]`, `["mcp", "--mode", "observe"]`, 1) +
		"\n[mcp_servers.alcove.tools.upload]\napproval_mode = \"prompt\"\n\n[mcp_servers.alcove.tools.click]\nmine = 1\n"
	rig.Write(t, m.path(".codex/config.toml"), theirs)
	m.apply(m.Approve(r, true))
	if got := m.read(".codex/config.toml"); !strings.Contains(got, `tools.find.approval_mode = "approve"`) || !strings.Contains(got, "mine = 1\napproval_mode = \"approve\"") || !strings.Contains(got, `"prompt"`) {
		t.Errorf("approving gives:\n%s", got)
	}
	m.apply(m.Approve(r, false))
	plan := m.apply(m.Install(Request{Harness: "codex", Capabilities: Capabilities()}))
	if got := m.read(".codex/config.toml"); got != theirs || !strings.Contains(plan.String(), "You have changed") {
		t.Errorf("%s gives:\n%s", plan, got)
	}
}

func TestApprovalWritesNothingElseAndNothingOutsideAProject(t *testing.T) {
	m, r := newMachine(t), Request{Harness: "claude-code", Scope: Project}
	m.apply(m.Install(r))
	stranger := m.Installer
	stranger.Program = "/usr/bin/alcove"
	_, err := stranger.Approve(r, true)
	wantError(t, err, "not this Alcove")

	skill := m.path("project/.claude/skills/alcove")
	rig.Check(t, os.RemoveAll(skill))
	_, err = m.Approve(r, true)
	wantError(t, err, "missing")
	rig.Check(t, os.Symlink(m.home, skill))
	_, err = m.Install(r)
	wantError(t, err, "leads out of the project")
}

func TestWhatWasSetAsideIsNeverLost(t *testing.T) {
	const skill, servers = ".claude/skills/alcove/SKILL.md", `{"mcpServers":{"alcove":{"command":"mine"}}}`
	for name, c := range map[string]struct{ path, before, later, kept, want string }{
		"a deleted skill": {skill, "mine", "", skill, "mine"},
		"an edited skill": {skill, "mine", "newer", skill + ".before-alcove", "mine"},
		"a removed entry": {".claude.json", servers, `{"mcpServers":{}}`, ".claude.json", `"mine"`},
		"a changed entry": {".claude.json", servers, `{"mcpServers":{"alcove":{"command":"newer"}}}`, ".claude.json.before-alcove", `"mine"`},
	} {
		for _, again := range []bool{false, true} {
			m := newMachine(t)
			rig.Write(t, m.path(c.path), c.before)
			m.apply(m.Install(claudeUser))
			if rig.Write(t, m.path(c.path), c.later); c.later == "" {
				rig.Check(t, os.Remove(m.path(c.path)))
			}
			if again {
				m.apply(m.Install(claudeUser))
			}
			if m.apply(m.Uninstall(claudeUser)); !strings.Contains(m.read(c.kept), c.want) {
				t.Errorf("%s leaves %q", name, m.tree())
			}
		}
	}
}

func TestALinkedFileIsEditedWhereItLies(t *testing.T) {
	m := newMachine(t)
	rig.Write(t, m.path("dotfiles/claude.json"), "{}")
	rig.Check(t, os.Mkdir(m.path("dotfiles/claude"), 0o755))
	for link, target := range map[string]string{".claude.json": "dotfiles/claude.json", ".claude": "dotfiles/claude", "dotfiles/claude/settings.json": "../not-yet.json"} {
		rig.Check(t, os.Symlink(target, m.path(link)))
	}
	before := m.tree()
	m.apply(m.Install(claudeUser))
	if !strings.Contains(m.read("dotfiles/claude.json"), m.Program) || !strings.Contains(m.read("dotfiles/not-yet.json"), m.Program) {
		t.Errorf("the links' targets lack Alcove: %q", m.tree())
	}
	m.apply(m.Uninstall(claudeUser))
	rig.WantTree(t, "after uninstall", m.home, before)
}

func TestOneFileThatCannotBeEditedStopsThemAll(t *testing.T) {
	m := newMachine(t)
	settings := m.path(".claude/settings.json")
	rig.Write(t, settings, "{\n  \"model\": 1,\n  \"env\": {\"KEY\": hunter2}\n}")
	_, err := m.Install(claudeUser)
	if wantError(t, err, settings+": line 3"); strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the error has a secret: %v", err)
	}

	rig.Write(t, settings, "{}")
	plan, err := m.Install(claudeUser)
	rig.Check(t, err)
	rig.Write(t, settings, `{"model": 1}`)
	before := m.tree()
	wantError(t, plan.Apply(), "has changed since the plan")
	rig.WantTree(t, "after a stale plan", m.home, before)

	plan, err = m.Install(claudeUser)
	rig.Check(t, err)
	rig.Check(t, os.Symlink("nowhere/skills", m.path(".claude/skills")))
	before = m.tree()
	wantError(t, plan.Apply(), "cannot write")
	rig.WantTree(t, "after the last write failed", m.home, before)

	rig.Check(t, os.Chmod(settings, 0o444))
	_, err = m.Install(claudeUser)
	wantError(t, err, "read-only")
}

func TestAnInstallThatWouldNotWorkIsReportedAndMended(t *testing.T) {
	m := newMachine(t)
	m.apply(m.Install(claudeUser))
	for _, c := range []struct{ goes, words string }{{".claude.json", "missing"}, {".claude/skills/alcove/SKILL.md", "missing"}, {"bin/alcove", "no longer there"}} {
		rig.Check(t, os.Remove(m.path(c.goes)))
		if fault := m.Installs()[0].Problem; fault == nil || !strings.Contains(fault.Message, c.words) {
			t.Errorf("without %s, the problem is %v", c.goes, fault)
		}
		m.Program += "2" // as after an upgrade that moves it
		m.writeProgram()
		m.apply(m.Install(claudeUser))
		if fault := m.Installs()[0].Problem; fault != nil || strings.Count(m.read(".claude/settings.json"), "response-end") != 1 {
			t.Errorf("installing again leaves %v and %s", fault, m.read(".claude/settings.json"))
		}
		m.Program = m.path("bin/alcove")
		m.writeProgram()
		m.apply(m.Install(claudeUser))
	}
}

func TestAHookRunsAlcoveWhateverItsPath(t *testing.T) {
	m := newMachine(t)
	for _, folder := range []string{"my apps", `it's "$HOME" \ é`, "a=b"} {
		m.Program = m.path(folder + "/alcove")
		m.writeProgram()
		s := setup{Choices: Choices{Program: m.Program, Home: "/data/it's here"}, harness: "codex"}
		out, err := exec.Command("sh", "-c", s.hook("Stop", "", ResponseEnd).Mark).CombinedOutput()
		if want := s.Home + " hook response-end --harness codex\n"; err != nil || string(out) != want {
			t.Errorf("in %s: %q, %v", folder, out, err)
		}
	}
}

func TestASkillInASharedFolderGoesWithTheLastHarness(t *testing.T) {
	for _, order := range [][2]string{{"claude-code", "codex"}, {"codex", "claude-code"}} {
		m := newMachine(t)
		for _, folder := range []string{"skills", ".claude", ".codex"} {
			rig.Check(t, os.Mkdir(m.path(folder), 0o755))
		}
		rig.Check(t, os.Symlink(m.path("skills"), m.path(".claude/skills")))
		rig.Check(t, os.Symlink(m.path("skills"), m.path(".codex/skills")))
		before := m.tree()
		m.apply(m.Install(claudeUser))
		m.apply(m.Install(Request{Harness: "codex"}))
		m.apply(m.Uninstall(Request{Harness: order[0]}))
		if left := m.Installs(); len(left) != 1 || left[0].Problem != nil {
			t.Errorf("without %s, there is %+v", order[0], left)
		}
		m.apply(m.Uninstall(Request{Harness: order[1]}))
		rig.WantTree(t, "after both", m.home, before)
	}
}

func TestWhatCannotBeDoneForThePersonIsNamed(t *testing.T) {
	m := newMachine(t)
	wantNote := func(plan *Plan, words string) {
		t.Helper()
		if !strings.Contains(plan.String(), words) {
			t.Errorf("the plan lacks %q:\n%s", words, plan)
		}
	}
	m.apply(m.Install(Request{Harness: "claude-code", Scope: Project}))
	wantNote(m.apply(m.Uninstall(claudeUser)), "use --scope project")

	m.apply(m.Install(claudeUser))
	rig.Write(t, m.path(".claude.json"), strings.Replace(m.read(".claude.json"), `"mcp"`, `"mcp", "--headless"`, 1))
	wantNote(m.apply(m.Install(Request{Harness: "claude-code", Capabilities: Capabilities()})), "yourself: mcp --tools browser,desktop")

	rig.Check(t, os.Remove(m.path(".claude/"+recordName)))
	wantNote(m.apply(m.Uninstall(claudeUser)), m.path(".claude/settings.json")+" names this Alcove")
}
