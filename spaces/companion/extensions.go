package companion

import (
	"context"
	"encoding/json"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

// Extension is another extension of the profile.
type Extension struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Version     string `json:"version"`
	Description string `json:"description"`
	Enabled     bool   `json:"enabled"`
	OptionsURL  string `json:"optionsUrl"`
}

// ExtensionChange says that an extension was switched on or off, or removed.
type ExtensionChange struct {
	ID      string `json:"id"`
	Enabled bool   `json:"enabled"`
	Removed bool   `json:"removed"`
}

// Extensions lists the profile's extensions, but for the companion itself.
func (c *Companion) Extensions(ctx context.Context) (all []Extension, err error) {
	err = c.worker.Invoke(ctx, 0, "extensions.list", &all)
	return all, err
}

// EnableExtension switches an extension on or off.
func (c *Companion) EnableExtension(ctx context.Context, id string, enabled bool) error {
	return c.worker.Invoke(ctx, 0, "extensions.enable", nil, id, enabled)
}

// ExtensionChange decodes e if it is the companion's news of another extension.
func (c *Companion) ExtensionChange(e chromium.Event) (ExtensionChange, bool) {
	var news struct{ Extension *ExtensionChange }
	called, ok := chromium.As[proto.RuntimeBindingCalled](e)
	if !ok || e.Session != c.worker.ID() || json.Unmarshal([]byte(called.Payload), &news) != nil || news.Extension == nil {
		return ExtensionChange{}, false
	}
	return *news.Extension, true
}
