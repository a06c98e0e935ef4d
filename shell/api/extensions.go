package api

// ExtensionList is the control that lists the active Space's extensions.
const ExtensionList Control = "extensions"

// Extension is a Chromium extension of one Space.
type Extension struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Version     string `json:"version"`
	Description string `json:"description,omitempty"`
	Enabled     bool   `json:"enabled"`
	Folder      string `json:"folder,omitempty"`  // if it was loaded from one
	Options     bool   `json:"options,omitempty"` // it has a page of options
	Icon        string `json:"icon,omitempty"`    // a data: address; only in a list
}

// ExtensionRef names an extension of the active Space by its id.
type ExtensionRef struct {
	Extension string `json:"extension"`
}

// ExtensionFolder is the folder that holds an extension's manifest.json. It may begin with ~/.
type ExtensionFolder struct {
	Folder string `json:"folder"`
}
