package tests

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"alcove/tests/model"
	"alcove/tests/rig"
)

// withOwnHome gives harnesses a home apart from Alcove's. The test fails if one asks for any host but loopback.
func (a *alcove) withOwnHome() string {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a.t.Errorf("a program asked for %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	a.t.Cleanup(proxy.Close)
	home := filepath.Join(a.disk, "person")
	rig.Check(a.t, os.Mkdir(home, 0o700))
	a.set("HOME", home, "HTTP_PROXY", proxy.URL, "HTTPS_PROXY", proxy.URL, "NO_PROXY", "127.0.0.1,localhost")
	return home
}

// oneMoreResponse is a hook of the person's, by which a harness that would exit answers once more.
const oneMoreResponse = "{\n\t\"hooks\": {\n\t\t\"Stop\": [{\"hooks\": [{\"type\": \"command\", " +
	`"command": "grep -q 'stop_hook_active.: *true' || { echo Look again. >&2; exit 2; }"}]}]` + "\n\t}\n}"

// trial is a job that takes two responses, with Alcove installed in a real harness.
type trial struct {
	*alcove
	site   *site
	script *model.Server
	person string
}

func newTrial(t *testing.T) *trial {
	a, s := newAlcove(t), newSite(t)
	a.run("configure", "--headless")
	log := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		page(w, "Log", strings.Repeat("<p>Still waiting for the lock on the database.</p>", 60))
	}))
	t.Cleanup(log.Close)
	return &trial{a, s, model.Start(t,
		model.Navigate(s.URL+"/session?user=agent"), model.Type("textbox", "Item", "tea"), model.Click("button", "Order"),
		model.Call("screenshot", nil), model.Navigate(log.URL), model.Answer("Ordered."),
		model.Call("snapshot", nil), model.Navigate(s.URL+"/account"), model.Answer("Done."),
	), a.withOwnHome()}
}

// prove installs, runs the harness, uninstalls, and compares the files.
func (tr *trial) prove(name, toolPrefix string, command ...string) {
	t := tr.t
	before := rig.ReadTree(t, tr.person)
	tr.run("install", "--harness", name, "--apply")
	tr.run("permissions", "--browser-auto-approve")
	installed := rig.ReadTree(t, tr.person)

	wantWords(t, tr.harness(command[0], command[1:]...), "Done.")
	first, results := tr.script.Requests()[0], tr.script.Latest().Results
	wantOffered(t, first, toolPrefix)
	wantWords(t, first.Body, "hand a whole browsing job") // the skill
	wantWords(t, results[2].Text, "Thank you")
	if orders := tr.site.ordered(); !slices.Equal(orders, []string{"agent: tea"}) || len(results[3].Images) != 1 {
		t.Errorf("the shop got %q, and the model %d screenshots", orders, len(results[3].Images))
	}
	wantWords(t, results[4].Text, "times in all")
	wantWords(t, results[5].Text, "the browser closed when your last response ended")
	wantWords(t, results[6].Text, "nobody")
	tr.awaitNoGuests()

	want := rig.ReadTree(t, tr.person)
	tr.run("uninstall", "--harness", name, "--apply")
	after := rig.ReadTree(t, tr.person)
	for path, used := range maps.Clone(want) {
		switch {
		case installed[path] == before[path]: // the harness's alone
		case used == installed[path] && after[path] != used, used[0] != 'd' && used == installed[path]:
			want[path] = before[path]
		case strings.Contains(after[path], program) || strings.Contains(before[path], "my-own") != strings.Contains(after[path], "my-own"):
			t.Errorf("%s, which the harness wrote to as well, is left as %s", path, after[path])
		default:
			want[path] = after[path]
		}
	}
	rig.WantTree(t, "after uninstall", tr.person, want)
}

func TestInstallAndUninstallInTheRealClaudeCode(t *testing.T) {
	t.Parallel()
	tr := newTrial(t)
	tr.set(tr.script.ClaudeEnvironment()...)
	rig.Write(t, filepath.Join(tr.person, ".claude/settings.json"), oneMoreResponse)
	rig.Write(t, filepath.Join(tr.person, ".claude.json"), `{"mcpServers": {"my-own": {"command": "true"}}}`)
	tr.prove("claude-code", "mcp__alcove__", rig.Claude(t), "-p", "Order tea.")
}

func TestInstallAndUninstallInTheRealCodex(t *testing.T) {
	t.Parallel()
	tr := newTrial(t)
	home := filepath.Join(tr.person, ".codex")
	rig.Write(t, filepath.Join(home, "hooks.json"), oneMoreResponse)
	tr.script.Configure(home, model.Ready)
	config, err := os.OpenFile(filepath.Join(home, "config.toml"), os.O_APPEND|os.O_WRONLY, 0)
	rig.Check(t, err)
	defer config.Close()
	_, err = fmt.Fprint(config, "\n# my-own\n[analytics]\nenabled = false\n[features]\nplugins = false")
	rig.Check(t, err)
	// A person trusts the hooks in Codex's own window.
	tr.prove("codex", "mcp__alcove.", rig.Codex(t), "exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust", "Order tea.")
}

func TestInstallAndUninstallInTheRealPi(t *testing.T) {
	t.Parallel()
	tr := newTrial(t)
	tr.set("PI_OFFLINE", "1")
	rig.Write(t, filepath.Join(tr.person, ".pi/agent/models.json"), tr.script.PiModels())
	tr.prove("pi", "alcove_", rig.Pi(t), "--provider", "scripted", "--model", "scripted", "-p", "Order tea.", "Look again.")
}
