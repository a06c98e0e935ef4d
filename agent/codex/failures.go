package codex

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"alcove/problem"
)

const (
	testedVersion = "0.177.3"

	configHint = "check Codex's config.toml, and that `codex` runs in a terminal"
	modelHint  = "choose another model in Alcove's settings, or with --model"
	againHint  = "send your message again"
)

var (
	errSignedOut = problem.New("Codex is signed out").WithHint("run `codex login` in a terminal, then " + againHint)
	errSilent    = problem.New("Codex is not responding").WithHint(againHint + "; Alcove will restart it")
)

// quotaWait stands in for the reset time, which Codex gives only in words.
const quotaWait = 30 * time.Minute

// passing is a failure that time alone may cure.
type passing struct {
	error
	wait time.Duration
}

func (p passing) Unwrap() error { return p.error }

// Patience says how long to wait before trying again after an error, or zero if waiting is no cure.
func Patience(err error) time.Duration {
	if errors.Is(err, errCrashed) || errors.Is(err, errSilent) {
		return time.Minute
	}
	p, _ := errors.AsType[passing](err)
	return p.wait
}

// SignedOut says whether an error is cured by a login.
func SignedOut(err error) bool { return errors.Is(err, errSignedOut) }

// checkAccount comes before each turn: Codex would start one signed out, and would spend a
// stored API key without asking.
func (s *server) checkAccount(ctx context.Context, useAPIKey bool) error {
	var read struct {
		Account    *struct{ Type string }
		NeedsLogin bool `json:"requiresOpenaiAuth"`
	}
	if err := s.call(ctx, "account/read", struct{}{}, &read); err != nil {
		return err
	}
	switch flaw := s.configFlaw(); {
	case flaw != "":
		return problem.New("Codex cannot use its configuration: %s", flaw).WithHint(configHint)
	case read.Account == nil && read.NeedsLogin:
		return errSignedOut
	case read.Account != nil && read.Account.Type == "apiKey" && !useAPIKey:
		return problem.New("Codex is signed in with an API key, which Alcove does not spend unasked").
			WithHint("run `codex logout`, then `codex login` with your ChatGPT account; or, as for CI, `alcove configure --use-api-key on`")
	}
	return nil
}

// configFlaw says what is wrong with config.toml. Codex only warns of it, and carries on with
// its defaults, which may mean another provider.
func (s *server) configFlaw() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, warning := range s.warnings {
		if summary, details, _ := strings.Cut(warning, "\n"); strings.HasPrefix(summary, "Invalid configuration") {
			return cmp.Or(details, summary)
		}
	}
	return ""
}

func otherModel(asked, got string) error {
	return problem.New("Codex switched from %s to %s, so Alcove stopped the task", asked, got).
		WithHint("reword the request, or " + modelHint)
}

// explainRefusal gives a next step to an error that Codex returned for a request.
func explainRefusal(err error) error {
	if _, refused := errors.AsType[*rpcError](err); refused {
		return problem.New("Codex refused the task: %v", err).WithHint(configHint)
	}
	return err
}

func (e turnError) explain(model string) error {
	switch kind, status := e.cause(); {
	case kind == "unauthorized" || status == http.StatusUnauthorized:
		return errSignedOut
	case kind == "modelNotFound":
		return problem.New("your Codex account does not have the model %s", model).WithHint(modelHint)
	case kind == "usageLimitExceeded":
		return passing{problem.New("your Codex plan is out of quota: %s", e.Message).WithHint("wait until the limit resets, or raise it in your ChatGPT plan"), quotaWait}
	case kind == "rateLimitExceeded" || status == http.StatusTooManyRequests:
		return passing{problem.New("Codex is being rate-limited").WithHint("wait a minute, then " + againHint), time.Minute}
	case kind == "contextWindowExceeded":
		return problem.New("this thread is too long for %s", model).WithHint("start a new thread")
	case kind == "internalServerError" || kind == "serverOverloaded" || status >= http.StatusInternalServerError:
		return passing{problem.New("the model's service is having trouble").WithHint("wait a minute, then " + againHint), time.Minute}
	case status == 0 && (kind == "httpConnectionFailed" || kind == "responseStreamConnectionFailed"):
		return passing{problem.New("Codex cannot reach the model's service").WithHint("check your network, then " + againHint), time.Minute}
	}
	return problem.New("Codex could not finish with %s: %s", model, e.Message).WithHint(againHint + ", or " + modelHint)
}

func (e turnError) cause() (kind string, status int) {
	if json.Unmarshal(e.Info, &kind) == nil {
		return kind, 0
	}
	var detailed map[string]struct {
		Status int `json:"httpStatusCode"`
	}
	_ = json.Unmarshal(e.Info, &detailed)
	for name, detail := range detailed {
		return name, detail.Status
	}
	return "", 0
}
