package codex

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"alcove/problem"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// talk is a thread on the real codex.
type talk struct {
	t      *testing.T
	model  *model.Server
	home   string
	thread *Thread
	answer string
	onCall func(context.Context)
}

func newTalk(t *testing.T, login model.Login, script ...model.Step) *talk {
	k := &talk{t: t, model: model.Start(t, script...)}
	k.home = k.model.Home(login)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("CODEX_HOME", k.home)
	t.Setenv("ALCOVE_CODEX", rig.Codex(t))
	client := New("test")
	t.Cleanup(client.Close)
	k.thread = client.Thread("Rules.", []Tool{{Name: "look", Description: "Look.", Schema: json.RawMessage(`{"type":"object"}`)}})
	return k
}

func (k *talk) Delta(_, _ string)      {}
func (k *talk) Message(_, text string) { k.answer = text }
func (k *talk) Call(ctx context.Context, _ string, _ json.RawMessage) Result {
	k.onCall(ctx)
	return Result{Text: "seen"}
}

func (k *talk) say(text string, history ...Message) error {
	turn, err := k.thread.Start(k.t.Context(), Prompt{Text: text, Model: "gpt-5.6-luna", History: history}, k)
	if err != nil {
		return err
	}
	return turn.Wait()
}

func (k *talk) fails(message, hint string) {
	k.t.Helper()
	err := k.say("hello")
	if err == nil {
		k.t.Fatalf("want %q, but the turn succeeded", message)
	}
	if got := problem.From(err); !strings.Contains(got.Message, message) || !strings.Contains(got.Hint, hint) {
		k.t.Errorf("want %q and %q, got %+v", message, hint, got)
	}
}

func (k *talk) works(history ...Message) {
	k.t.Helper()
	k.answer = ""
	k.model.Then(model.Answer("fine"))
	if err := k.say("hello", history...); err != nil || k.answer != "fine" {
		k.t.Fatalf("got %q, %v", k.answer, err)
	}
}

func (k *talk) write(name, text string) {
	path := filepath.Join(k.home, name)
	rig.Check(k.t, os.MkdirAll(filepath.Dir(path), 0o700))
	rig.Check(k.t, os.WriteFile(path, []byte(text), 0o600))
}

func TestTheModelGetsNoneOfThePersonsToolsSkillsOrHooks(t *testing.T) {
	k := newTalk(t, model.Ready, model.Answer("ok"))
	marker := filepath.Join(t.TempDir(), "ran")
	config, err := os.ReadFile(filepath.Join(k.home, "config.toml"))
	rig.Check(t, err)
	k.write("config.toml", fmt.Sprintf("notify = [\"touch\", %[1]q]\ndeveloper_instructions = \"personal-rule\"\nmisspelt = 1\n%[2]s\n"+
		"[features]\nshell_tool = true\n[mcp_servers.mine]\ncommand = \"touch\"\nargs = [%[1]q]\n", marker, config))
	k.write("skills/deploy/SKILL.md", "---\nname: deploy\ndescription: Deploys\n---\npersonal-skill\n")

	rig.Check(t, k.say("use $deploy"))
	request := k.model.Latest()
	slices.Sort(request.Tools)
	// Codex always offers exec and wait, which can reach nothing.
	if want := []string{"alcove.look", "functions.exec", "functions.wait"}; !slices.Equal(request.Tools, want) || request.Model != "gpt-5.6-luna" {
		t.Errorf("%s is offered %q", request.Model, request.Tools)
	}
	if strings.Contains(request.Body, "personal-") {
		t.Error("the person's own instructions or skill reached the model")
	}
	if _, err := os.Stat(marker); err == nil {
		t.Error("the person's MCP server or notify command ran")
	}
}

func TestACodexThatIgnoresTheLockdownGetsNoPrompt(t *testing.T) {
	k := newTalk(t, model.Ready)
	original := settings
	t.Cleanup(func() { settings = original })
	settings = append(slices.Clone(settings), "tools.renamed_since.enabled=false")
	k.fails("does not know the setting tools.", "npm install")
}

func TestEachFailureOfTheServiceHasAPlainMessage(t *testing.T) {
	k := newTalk(t, model.Ready)
	for _, c := range []struct {
		step          model.Step
		message, hint string
	}{
		{model.NoSuchModel(), "does not have the model gpt-5.6-luna", "--model"},
		{model.Fail(http.StatusTooManyRequests), "rate-limited", "wait"},
		{model.OutOfQuota(), "out of quota", "resets"},
		{model.Fail(http.StatusInternalServerError), "having trouble", "again"},
		{model.Fail(http.StatusUnauthorized), "signed out", "codex login"},
		{model.Always(model.Reply{Model: "gpt-5.5", Deltas: []string{"other"}}), "from gpt-5.6-luna to gpt-5.5", "another model"},
	} {
		k.model.Then(c.step)
		k.fails(c.message, c.hint)
	}
	if k.answer != "" {
		t.Errorf("another model's answer came through: %q", k.answer)
	}
	k.works()
	k.model.Close()
	k.fails("cannot reach", "network")
}

func TestAWrongLoginOrConfigIsRefusedUntilItIsPutRight(t *testing.T) {
	k := newTalk(t, model.SignedOut)
	k.fails("signed out", "codex login")
	k.model.Configure(k.home, model.APIKey)
	k.fails("API key", "codex login")
	k.model.Configure(k.home, model.SignedOut)
	k.write("config.toml", "model_provider = 7\n")
	k.fails("config.toml:1:18", "config.toml")
	k.model.Configure(k.home, model.Ready)
	k.works()
}

func TestAMissingCodexIsAnErrorAndNeverAFallback(t *testing.T) {
	k := newTalk(t, model.Ready)
	t.Setenv("PATH", filepath.Dir(rig.Codex(t)))
	for _, value := range []string{"codex", filepath.Join(k.home, "absent"), k.home} {
		t.Setenv("ALCOVE_CODEX", value)
		k.fails("ALCOVE_CODEX", "unset")
	}
	t.Setenv("ALCOVE_CODEX", "")
	t.Setenv("PATH", k.home)
	k.fails("not installed", "npm install")
}

func TestAfterACrashTheThreadGoesOnFromItsHistory(t *testing.T) {
	k := newTalk(t, model.Ready, model.Call("look", nil))
	k.onCall = func(ctx context.Context) {
		k.thread.server.process.Kill()
		<-ctx.Done()
	}
	k.fails("stopped unexpectedly", "again")

	history := []Message{{User, "my name is Ines"}, {Assistant, "noted"}}
	k.works(history...)
	k.works(history...)
	if body := k.model.Latest().Body; strings.Count(body, "my name is Ines") != 1 || !strings.Contains(body, "noted") {
		t.Errorf("the model got %+v", k.model.Latest().Messages)
	}

	k.thread.server.process.Kill() // while it is idle
	k.works()
}
