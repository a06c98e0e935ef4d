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

// newTrial takes steps with the harness's own tools, for the end of the second response.
func newTrial(t *testing.T, own ...model.Step) *trial {
	a, s := newAlcove(t), newSite(t)
	log := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		page(w, "Log", strings.Repeat("<p>Still waiting for the lock on the database.</p>", 60))
	}))
	t.Cleanup(log.Close)
	script := model.Start(t,
		model.Navigate(s.URL+"/session?user=agent"), model.Type("textbox", "Item", "tea"), model.Click("button", "Order"),
		model.Call("screenshot", nil), model.Navigate(log.URL), model.Answer("Ordered."),
		model.Call("snapshot", nil), model.Navigate(s.URL+"/account"),
	)
	script.Then(append(own, model.Answer("Done."))...)
	return &trial{a, s, script, a.withOwnHome()}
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
	if !strings.Contains(first.Body, "hand a whole browsing job") && !strings.Contains(first.Body, "alcove/SKILL.md") {
		t.Error("the model is not told of the skill")
	}
	wantWords(t, results[2].Text, "Thank you")
	if orders := tr.site.ordered(); !slices.Equal(orders, []string{"agent: tea"}) || len(results[3].Images) != 1 {
		t.Errorf("the shop got %q, and the model %d screenshots", orders, len(results[3].Images))
	}
	for _, long := range append(results[7:], results[4]) {
		wantWords(t, long.Text, "times in all")
	}
	wantWords(t, results[5].Text, "the browser closed when your last response ended")
	wantWords(t, results[6].Text, "Signed out")
	tr.awaitNoGuests()

	used := rig.ReadTree(t, tr.person)
	tr.run("uninstall", "--harness", name, "--apply")
	after, want := rig.ReadTree(t, tr.person), maps.Clone(used)
	writtenByHarness := func(path string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(used)), func(other string) bool {
			return used[other] != installed[other] && strings.HasPrefix(other+"/", path+"/")
		})
	}
	for path := range installed {
		switch {
		case installed[path] == before[path]:
		case !writtenByHarness(path):
			want[path] = before[path]
		case !strings.Contains(after[path], program) && strings.Count(after[path], "my-own") == strings.Count(before[path], "my-own"):
			want[path] = after[path]
		default:
			t.Errorf("%s, which both wrote to, is left as %s", path, after[path])
		}
	}
	rig.WantTree(t, "after uninstall", tr.person, want)
}

const noisyCommand = "yes Still waiting for the lock. | head -n 100"

func TestInstallAndUninstallInTheRealClaudeCode(t *testing.T) {
	t.Parallel()
	tr := newTrial(t, model.Call("Bash", model.Args{"command": noisyCommand}))
	tr.set(tr.script.ClaudeEnvironment()...)
	rig.Write(t, filepath.Join(tr.person, ".claude/settings.json"), oneMoreResponse)
	rig.Write(t, filepath.Join(tr.person, ".claude.json"), `{"mcpServers": {"my-own": {"command": "true"}}}`)
	tr.prove("claude-code", "mcp__alcove__", rig.Claude(t), "-p", "Order tea.", "--allowedTools", "Bash")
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
	tr := newTrial(t, model.Call("bash", model.Args{"command": noisyCommand}))
	tr.set("PI_OFFLINE", "1")
	rig.Write(t, filepath.Join(tr.person, ".pi/agent/models.json"), tr.script.PiModels())
	tr.prove("pi", "alcove_", rig.Pi(t), "--provider", "scripted", "--model", "scripted", "-p", "Order tea.", "Look again.")
}
