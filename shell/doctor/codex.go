package doctor

import (
	"context"

	"alcove/agent/codex"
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
	return program + " starts, and is ready for a task", client.Check(ctx, chosen.Agent.Model, chosen.Agent.UseAPIKey)
}
