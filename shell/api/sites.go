package api

import "alcove/spaces/sites"

// SiteRef names an origin, by any address of it.
type SiteRef struct {
	SpaceRef
	Origin string `json:"origin"`
}

// Permit sets one of a site's permissions.
type Permit struct {
	SiteRef
	sites.Permission
}
