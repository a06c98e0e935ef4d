package doctor

import (
	"context"

	"alcove/agent/codex"
	"alcove/problem"
	"alcove/shell/settings"
)

func checkCodex(ctx context.Context, p Patient) (string, error) {
	program, err := codex.Find()
	if err != nil {
		return "", err
	}
	chosen, err := settings.Read(p.Home.Settings())
	if err != nil {
		chosen = settings.Defaults() // the file has a check of its own
	}
	client := codex.New(p.Version)
	defer client.Close()
	if err = client.Check(ctx, chosen.Agent.Model, chosen.Agent.UseAPIKey); codex.SignedOut(err) {
		return "", problem.New("%v", err).WithHint("run `codex login`") // its own hint is for a thread
	}
	return program + " starts, and is ready for a task", err
}
