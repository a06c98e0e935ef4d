package shell

import (
	"encoding/json"
	"fmt"
	"os"

	"alcove/agent/policy"
	"alcove/shell/api"
	"alcove/shell/window"
	"alcove/whole"
)

// arrangement is how the window was left. It never names a Private Space.
type arrangement struct {
	Space string       `json:"space"`
	View  api.View     `json:"view"`
	Frame window.State `json:"frame"`

	DisclosedInWindow bool `json:"disclosedInWindow,omitempty"`
	DisclosedOutside  bool `json:"disclosedOutside,omitempty"`
}

// restoreArrangement starts afresh if the file is missing or damaged: nothing in it is precious.
func (a *App) restoreArrangement() {
	if content, err := os.ReadFile(a.config.Home.Arrangement()); err == nil {
		_ = json.Unmarshal(content, &a.arrangement)
	} else {
		a.arrangement.View.OffersImport = true
	}
	if _, err := policy.ParseMode(a.arrangement.View.Mode); err != nil {
		a.arrangement.View.Mode = string(policy.Guided)
	}
	a.active = a.lastingSpace()
}

// rearrange changes the arrangement and saves it.
func (a *App) rearrange(apply func(*arrangement)) {
	var err error
	a.change(func() {
		before := a.arrangement
		if apply(&a.arrangement); a.arrangement != before {
			content, _ := json.Marshal(a.arrangement)
			err = whole.WriteFile(a.config.Home.Arrangement(), content, 0o600)
		}
	})
	if err != nil {
		a.report(fmt.Errorf("cannot remember how the window is arranged: %w", err))
	}
}

func (a *App) view() api.View {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.arrangement.View
}

func (a *App) toggleAllSpaces() {
	a.rearrange(func(r *arrangement) { r.View.AllSpaces, r.View.DeckHidden = !r.View.AllSpaces, false })
}

func (a *App) toggleDeck() {
	a.rearrange(func(r *arrangement) { r.View.DeckHidden = !r.View.DeckHidden })
}
