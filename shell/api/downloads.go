package api

import "time"

// DownloadList is the control that lists the active Space's downloads.
const DownloadList Control = "downloads"

// Download is a file that a Space has fetched, or is fetching.
type Download struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	URL      string    `json:"url,omitempty"`  // absent if it cannot be fetched again
	Path     string    `json:"path,omitempty"` // once it is done
	State    string    `json:"state"`          // running, done, cancelled or failed
	Received int64     `json:"received"`       // bytes
	Total    int64     `json:"total"`          // zero if the server did not say
	Started  time.Time `json:"started"`
}

// DownloadRef names a download of a Space.
type DownloadRef struct {
	SpaceRef
	Download string `json:"download"`
}
