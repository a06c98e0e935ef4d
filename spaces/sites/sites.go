// Package sites reads and removes what one origin keeps in a Space's Chromium.
package sites

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/assets"
	"alcove/origin"
	"alcove/spaces/chromium"
)

// settingsDocument has the settings page's powers, and loads in a fraction of its time.
const settingsDocument = "chrome://settings/strings.m.js"

// Site is what an origin keeps in one Space.
type Site struct {
	Origin      string       `json:"origin"`
	Connection  *Connection  `json:"connection"` // null unless a tab shows it over https
	Cookies     []Cookie     `json:"cookies"`
	Storage     int64        `json:"storage"`     // bytes
	Permissions []Permission `json:"permissions"` // none in a Private Space
}

// Cookie is one that the site is sent. Its value can be a sign-in, so it is never given.
type Cookie struct {
	Name    string     `json:"name"`
	Domain  string     `json:"domain"`
	Expires *time.Time `json:"expires"` // null for the session's
}

// Desk is a blank page of a Space, through which its sites' data is reached.
type Desk struct {
	root, page *chromium.Session
	private    proto.BrowserBrowserContextID
}

// NewDesk takes over a page in a window of its own. private is a Private Space's context.
func NewDesk(ctx context.Context, root, page *chromium.Session, private proto.BrowserBrowserContextID) (*Desk, error) {
	d := &Desk{root, page, private}
	if private != "" { // going to that document crashes Chromium 156 there, as it does in a hidden target
		return d, nil
	}
	if _, err := (proto.PageNavigate{URL: settingsDocument}).Call(page.With(ctx)); err != nil {
		return nil, err
	}
	return d, page.Evaluate(ctx, 0, assets.Sites, nil)
}

// Describe gives all of a Site but its Connection.
func (d *Desk) Describe(ctx context.Context, o origin.Origin) (Site, error) {
	site := Site{Origin: o.String(), Cookies: []Cookie{}, Permissions: []Permission{}}
	stored, err := d.cookies(ctx, o)
	if err != nil {
		return site, err
	}
	for _, c := range stored {
		cookie := Cookie{Name: c.Name, Domain: c.Domain}
		if c.Expires > 0 {
			cookie.Expires = new(time.Unix(int64(c.Expires), 0).UTC())
		}
		site.Cookies = append(site.Cookies, cookie)
	}
	if d.private != "" {
		used, err := proto.StorageGetUsageAndQuota{Origin: site.Origin}.Call(d.page.With(ctx))
		if err == nil {
			site.Storage = int64(used.Usage)
		}
		return site, err
	}
	if err := d.page.Invoke(ctx, 0, "sites.usage", &site.Storage, site.Origin); err != nil {
		return site, err
	}
	site.Permissions, err = d.permissions(ctx, o)
	return site, err
}

// cookieKey names a cookie to Chromium. lib/proto has an older shape of the partition.
type cookieKey struct {
	Name      string          `json:"name"`
	Domain    string          `json:"domain"`
	Path      string          `json:"path"`
	Partition json.RawMessage `json:"partitionKey,omitempty"`
}

type storedCookie struct {
	cookieKey
	Expires float64 `json:"expires"`
}

// cookies gives the host's own, and those that a domain above it shares. Cookies know no ports.
func (d *Desk) cookies(ctx context.Context, o origin.Origin) ([]storedCookie, error) {
	var all struct{ Cookies []storedCookie }
	request := proto.StorageGetCookies{BrowserContextID: d.private}
	err := d.root.Call(ctx, request.ProtoReq(), request, &all)
	sent := slices.DeleteFunc(all.Cookies, func(c storedCookie) bool {
		domain, shared := strings.CutPrefix(strings.Trim(c.Domain, "[]"), ".")
		return domain != o.Host && (!shared || !o.Under(domain))
	})
	slices.SortFunc(sent, func(a, b storedCookie) int { return cmp.Compare(a.Name, b.Name) })
	return sent, err
}

// Clear removes the site's cookies and storage, with its service workers.
func (d *Desk) Clear(ctx context.Context, o origin.Origin) error {
	stored, err := d.cookies(ctx, o)
	if err != nil {
		return err
	}
	for _, c := range stored {
		if err := d.page.Call(ctx, "Network.deleteCookies", c.cookieKey, nil); err != nil {
			return err
		}
	}
	// Not "all", which would take the cookies of every other host of the domain too.
	const storage = "local_storage,indexeddb,file_systems,cache_storage,service_workers,shader_cache,storage_buckets"
	return proto.StorageClearDataForOrigin{Origin: o.String(), StorageTypes: storage}.Call(d.page.With(ctx))
}

// Forget is Clear, and also resets the site's permissions and empties the Space's cache.
func (d *Desk) Forget(ctx context.Context, o origin.Origin) error {
	if err := d.Clear(ctx, o); err != nil {
		return err
	}
	if err := d.resetPermissions(ctx, o); err != nil {
		return err
	}
	return proto.NetworkClearBrowserCache{}.Call(d.page.With(ctx))
}
