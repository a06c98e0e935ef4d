package shell

import (
	"cmp"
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
	Stage stagePlace   `json:"stage,omitzero"`

	DisclosedInWindow bool `json:"disclosedInWindow,omitempty"`
	DisclosedOutside  bool `json:"disclosedOutside,omitempty"`
}

// stagePlace is where the chrome last left room for the page, which is shown there before the chrome has started.
type stagePlace struct {
	Scale  float64 `json:"scale"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Page   api.Box `json:"page"`
}

func stageOf(l api.Layout) stagePlace { return stagePlace{l.Scale, l.Width, l.Height, l.Page} }

// firstStage has the margins that ui/src/window/App.css gives a new home's wide window. Its scale is left for the page to tell.
var firstStage = stagePlace{Width: 1408, Height: 880, Page: api.Box{X: 306, Y: 46, Width: 1094, Height: 826, Radius: 8}}

func (p stagePlace) layout() api.Layout {
	p = cmp.Or(p, firstStage)
	return api.Layout{Scale: max(p.Scale, 0), Width: p.Width, Height: p.Height, Page: p.Page}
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
	changed := false
	a.change(func() {
		before := a.arrangement
		apply(&a.arrangement)
		changed = a.arrangement != before
	})
	if !changed {
		return
	}
	// Outside the lock, so that the window is drawn while the disk is waited for.
	a.arranging.Lock()
	defer a.arranging.Unlock()
	a.mu.Lock()
	content, _ := json.Marshal(a.arrangement)
	a.mu.Unlock()
	if err := whole.WriteFile(a.config.Home.Arrangement(), content, 0o600); err != nil {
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
