package policy

import "slices"

// Provenance is a place that words may have come from, as it was when they were read.
type Provenance struct {
	Origin   string `json:"origin,omitempty"` // empty for the Space itself: its name, its tabs, its memory
	Space    string `json:"space,omitempty"`  // the id of another Space than the reader's own
	SignedIn bool   `json:"signedIn,omitempty"`
}

// Merged gives all with those of more that it lacks, and leaves both as they are.
func Merged(all, more []Provenance) []Provenance {
	all = slices.Clip(all)
	for _, from := range more {
		if !slices.Contains(all, from) {
			all = append(all, from)
		}
	}
	return all
}
