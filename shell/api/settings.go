package api

import (
	"encoding/json"

	"alcove/problem"
)

// Settings are what the settings page shows. While the file is broken, they are the last good ones.
type Settings struct {
	Path                  string         `json:"path"`
	Problem               *problem.Error `json:"problem,omitempty"`
	Theme                 string         `json:"theme"`
	Engine                string         `json:"engine"`
	Keywords              []Keyword      `json:"keywords"`
	HibernateAfterMinutes int            `json:"hibernateAfterMinutes"`
	OpenLinksIn           string         `json:"openLinksIn"`
	Model                 string         `json:"model"`
	StartAtLogin          bool           `json:"startAtLogin"`
	Rebound               []string       `json:"rebound"` // the commands whose keys the file sets

	Headless       bool   `json:"headless"`
	WindowSize     string `json:"windowSize"`
	TimeoutSeconds int    `json:"timeoutSeconds"`
	UseAPIKey      bool   `json:"useApiKey"`
	Desktop        bool   `json:"desktop"`

	LockAfterMinutes      int  `json:"lockAfterMinutes"`
	ClearClipboardSeconds int  `json:"clearClipboardSeconds"`
	OfferToSave           bool `json:"offerToSave"`
}

// Keyword searches a site from the command dock.
type Keyword struct {
	Keyword string `json:"keyword"`
	Engine  string `json:"engine"`
}

// Setting changes one line of the file. With no Value, the default comes back.
type Setting struct {
	Section string          `json:"section"`
	Name    string          `json:"name"`
	Value   json.RawMessage `json:"value,omitempty"`
}

// SpaceOptions are a Space's own settings.
type SpaceOptions struct {
	Rules          []string `json:"rules"` // the sites and paths that always open in it
	Proxy          string   `json:"proxy"`
	Downloads      string   `json:"downloads"`
	ClosedToAgents bool     `json:"closedToAgents"`
}

// ConfigureSpace changes the options that are set. An empty one brings the default back.
type ConfigureSpace struct {
	SpaceRef
	Rules          *[]string `json:"rules,omitempty"`
	Proxy          *string   `json:"proxy,omitempty"`
	Downloads      *string   `json:"downloads,omitempty"`
	ClosedToAgents *bool     `json:"closedToAgents,omitempty"`
}

// SpaceFile is the absolute path of a Space's export. For an export, empty is in the download folder.
type SpaceFile struct {
	SpaceRef
	Path string `json:"path,omitempty"`
}
