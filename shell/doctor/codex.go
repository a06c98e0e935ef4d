package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"alcove/child"
	"alcove/problem"
	"alcove/shell/settings"
)

const exitGrace = 2 * time.Second

// quietCodex keeps a check from reporting to anybody, or fetching plugins.
var quietCodex = []string{
	"analytics.enabled=false", `otel.exporter="none"`, `otel.trace_exporter="none"`, `otel.metrics_exporter="none"`,
	"features.plugins=false", "features.remote_plugin=false", "features.apps=false", "skills.bundled.enabled=false",
}

// FindCodex gives the program that tasks would run.
func FindCodex() (string, error) {
	chosen := os.Getenv("ALCOVE_CODEX")
	path, err := exec.LookPath(cmp.Or(chosen, "codex"))
	switch {
	case chosen != "" && (err != nil || !filepath.IsAbs(chosen)):
		return "", problem.New("ALCOVE_CODEX is %q, which is not the absolute path of a program", chosen).
			WithHint("correct ALCOVE_CODEX, or unset it to use the codex on PATH")
	case err != nil:
		return "", problem.New("Codex is not installed").WithHint("install it with `npm install -g @openai/codex`, then run `codex login`")
	}
	return path, nil
}

type login struct {
	Account    *struct{ Type string }
	NeedsLogin bool `json:"requiresOpenaiAuth"`
}

// checkCodex asks for its account, and starts no thread, so no model hears of it.
func checkCodex(ctx context.Context, p Patient) (string, error) {
	program, err := FindCodex()
	if err != nil {
		return "", err
	}
	account, err := readLogin(ctx, program, p.Version)
	chosen, _ := settings.Read(p.Home.Settings()) // which has a check of its own
	switch {
	case err != nil:
		return "", err
	case account.Account == nil && account.NeedsLogin:
		return "", problem.New("Codex is signed out").WithHint("run `codex login`")
	case account.Account == nil:
		return program + " starts, with a provider that needs no login", nil
	case account.Account.Type == "apiKey" && !chosen.Agent.UseAPIKey:
		return "", problem.New("Codex is signed in with an API key, which Alcove does not spend unasked").
			WithHint("run `codex logout`, then `codex login` with your ChatGPT account; or, as for CI, `alcove configure --use-api-key on`")
	}
	return fmt.Sprintf("%s starts, and is signed in (%s)", program, account.Account.Type), nil
}

func readLogin(ctx context.Context, program, version string) (login, error) {
	cmd := exec.Command(program, "app-server", "--stdio")
	for _, setting := range quietCodex {
		cmd.Args = append(cmd.Args, "-c", setting)
	}
	cmd.Dir = string(filepath.Separator) // as for a task, so that no project's settings count
	if home := os.Getenv("CODEX_HOME"); home != "" {
		home, _ = filepath.Abs(home)
		cmd.Env = append(os.Environ(), "CODEX_HOME="+home)
	}
	replies, theirs, err := os.Pipe()
	if err != nil {
		return login{}, err
	}
	defer replies.Close()
	cmd.Stdout = theirs
	requests, err := cmd.StdinPipe()
	var process *child.Process
	if err == nil {
		process, err = child.Start(cmd)
	}
	theirs.Close()
	if err != nil {
		return login{}, fmt.Errorf("cannot start Codex: %w", err)
	}
	defer context.AfterFunc(ctx, process.Kill)()
	account, err := askLogin(requests, json.NewDecoder(replies), version)
	requests.Close()
	process.Stop(exitGrace)
	switch {
	case ctx.Err() != nil:
		err = problem.New("Codex is not responding")
	case err == io.EOF:
		err = problem.New("Codex would not start: %s", firstError(process.LastWords()))
	}
	return account, err
}

func askLogin(requests io.Writer, replies *json.Decoder, version string) (account login, err error) {
	const hello, ask = 1, 2
	// If Codex has ended, the read says so.
	_, _ = fmt.Fprintf(requests, `{"id":%d,"method":"initialize","params":{"clientInfo":{"name":"alcove","version":%q}}}`+"\n", hello, version)
	for {
		var message struct {
			ID             int
			Method         string
			Result, Params json.RawMessage
			Error          *struct{ Message string }
		}
		if err := replies.Decode(&message); err != nil {
			return account, err
		}
		var warning struct{ Summary, Details string }
		switch {
		case message.Method == "configWarning" && json.Unmarshal(message.Params, &warning) == nil && strings.HasPrefix(warning.Summary, "Invalid configuration"):
			return account, problem.New("Codex cannot use its configuration: %s", cmp.Or(warning.Details, warning.Summary))
		case message.Method != "":
		case message.Error != nil:
			return account, problem.New("Codex refused: %s", message.Error.Message)
		case message.ID == hello:
			_, _ = fmt.Fprintf(requests, `{"method":"initialized"}`+"\n"+`{"id":%d,"method":"account/read","params":{}}`+"\n", ask)
		case message.ID == ask:
			err = json.Unmarshal(message.Result, &account)
			return account, err
		}
	}
}

// firstError leaves out the lines after it, which may quote config.toml with its secrets.
func firstError(output string) string {
	reason := "it gave no reason"
	for line := range strings.Lines(output) {
		if text, found := strings.CutPrefix(strings.TrimSpace(line), "Error: "); found {
			return text
		} else if text != "" && !strings.HasPrefix(text, "WARNING") {
			reason = text
		}
	}
	return reason
}
