package shell

import (
	"cmp"
	"context"

	"alcove/agent/memory"
	"alcove/shell/api"
)

const usualHits = 20

func memoryCommands() table {
	return table{
		{Name: "memory.search", Help: "Search a Space's threads and Goal turns", action: does((*App).searchMemory)},
	}
}

func (a *App) searchMemory(ctx context.Context, search api.Search) ([]memory.Hit, error) {
	space, err := a.space(search.SpaceRef)
	if err != nil {
		return nil, err
	}
	return a.agent.Search(ctx, space, search.Text, cmp.Or(max(0, search.Limit), usualHits))
}
