package shell

import (
	"encoding/json"
	"os"
	"slices"

	"alcove/ident"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/whole"
)

// repaired keeps its notice from one start to the next until it is dismissed: a repair may happen with nobody looking.
func (a *App) repaired(news *problem.Error) {
	a.report(news)
	a.changeRepairs(func(all []api.Notice) []api.Notice {
		return append(all[max(0, len(all)+1-maxNotices):], api.Notice{ID: ident.New("n"), Message: news.Message, Hint: news.Hint})
	})
}

// repairs are the notices that repaired has kept. A damaged file of them holds none.
func (a *App) repairs() (all []api.Notice) {
	if content, err := os.ReadFile(a.config.Home.Repairs()); err == nil {
		_ = json.Unmarshal(content, &all)
	}
	return all
}

func (a *App) changeRepairs(change func([]api.Notice) []api.Notice) {
	a.noting.Lock()
	defer a.noting.Unlock()
	before := a.repairs()
	// If the file cannot be written, the notice is shown once too seldom or too often.
	if after := change(slices.Clone(before)); len(after) == 0 {
		_ = os.Remove(a.config.Home.Repairs())
	} else if !slices.Equal(before, after) {
		content, _ := json.Marshal(after)
		_ = whole.WriteFile(a.config.Home.Repairs(), content, 0o600)
	}
}
