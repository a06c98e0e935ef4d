// Package companion loads and talks to the extension that reports a Chromium's tabs. With it,
// everyday pages need no DevTools domain enabled, so they run at full speed and see nothing.
package companion

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

const (
	binding = "tellAlcove"
	// startPoll paces the look for the worker, whose script's first run raises no event.
	startPoll = 5 * time.Millisecond
)

// Tab is a tab as Chromium knows it.
type Tab struct {
	ID        int                   `json:"id"`
	Window    proto.BrowserWindowID `json:"window"`
	Target    proto.TargetTargetID  `json:"target"`
	URL       string                `json:"url"`
	Title     string                `json:"title"`
	Icon      string                `json:"icon"`
	Loading   bool                  `json:"loading"`
	Front     bool                  `json:"front"`
	Audible   bool                  `json:"audible"`
	Muted     bool                  `json:"muted"`
	Discarded bool                  `json:"discarded"`
	Floating  bool                  `json:"floating"` // it is a page's picture-in-picture window
	Split     int                   `json:"split"`    // the id of Chromium's own split view, or zero
}

// Kind is what happened to a tab.
type Kind string

// The kinds of Report.
const (
	Changed   Kind = "changed" // or appeared
	Raised    Kind = "raised"  // to the front of its window
	Removed   Kind = "removed"
	Replaced  Kind = "replaced"
	Committed Kind = "committed"
	Failed    Kind = "failed"
	Submitted Kind = "submitted" // the person has sent a sign-in form, or turned away from one
	Visited   Kind = "visited"   // it has arrived at an address, by a load or within its page
	InWindow  Kind = "window"    // news of a window, which need not name a tab
)

// Report is news of the tab with this ID.
type Report struct {
	Kind          Kind   `json:"kind"`
	ID            int    `json:"id"`
	Tab           Tab    `json:"tab"`
	WindowClosing bool   `json:"windowClosing"`
	By            int    `json:"by"`
	Error         string `json:"error"`
	URL           string `json:"url"`
	Redirect      bool   `json:"redirect"` // the page before sent it there, and no person
	Followed      bool   `json:"followed"` // by a link or its redirects, and not by going back

	Submission Submission `json:"submission"`
	Window     WindowNews `json:"window"`
}

// Submission is what a sign-in form held. With neither a username nor a password, it was given up.
type Submission struct {
	Origin   string `json:"origin"` // of the form's frame
	Username string `json:"username"`
	Password string `json:"password"`
	Previous string `json:"previous"`
	Fresh    bool   `json:"fresh"`  // the form asked for a new password
	Unsure   bool   `json:"unsure"` // what was clicked may not have been a button
}

// String keeps %v from printing a secret.
func (Submission) String() string { return "(a submission)" }

// Companion is the running extension. Staying attached keeps its worker alive.
type Companion struct{ worker *chromium.Session }

// Load writes the extension into dir and starts it.
//
// Deprecated: use LoadWith.
func Load(ctx context.Context, conn *chromium.Conn, dir string, private bool) (*Companion, error) {
	return LoadWith(ctx, conn, dir, Options{Private: private})
}

// Options says how a companion is loaded.
type Options struct {
	Private bool
	// Shortcuts, if set, are caught by the companion, which then reports on its windows too.
	Shortcuts *Shortcuts
	// Meanwhile, if set, is called while the companion's worker starts.
	Meanwhile func() error
}

// LoadWith is Load with options.
func LoadWith(ctx context.Context, conn *chromium.Conn, dir string, o Options) (*Companion, error) {
	workerFile, err := unpack(dir, o.Private, o.Shortcuts)
	if err != nil {
		return nil, err
	}
	var loaded struct{ ID string }
	err = conn.Root().Call(ctx, "Extensions.loadUnpacked", struct {
		Path      string `json:"path"`
		Incognito bool   `json:"enableInIncognito"`
	}{dir, o.Private}, &loaded)
	if err == nil && o.Meanwhile != nil {
		err = o.Meanwhile()
	}
	if err != nil {
		return nil, err
	}

	c := &Companion{}
	poll := time.NewTicker(startPoll)
	defer poll.Stop()
	for {
		ready, err := c.join(ctx, conn, "chrome-extension://"+loaded.ID+"/"+workerFile)
		if err != nil {
			return nil, err
		}
		if ready {
			return c, proto.RuntimeAddBinding{Name: binding}.Call(c.worker.With(ctx))
		}
		<-poll.C
	}
}

// join attaches to the worker once it exists, and says whether its script has run.
func (c *Companion) join(ctx context.Context, conn *chromium.Conn, workerURL string) (ready bool, err error) {
	if c.worker == nil {
		targets, err := proto.TargetGetTargets{}.Call(conn.Root().With(ctx))
		if err != nil {
			return false, err
		}
		for _, target := range targets.TargetInfos {
			if target.URL == workerURL {
				c.worker, _ = conn.Attach(ctx, target.TargetID)
			}
		}
		if c.worker == nil {
			return false, nil
		}
	}
	if err := c.worker.Evaluate(ctx, 0, "'companion' in globalThis", &ready); err != nil {
		c.worker = nil // it was the last run's worker, and is being replaced
	}
	return ready, ctx.Err()
}

// Report decodes e if it comes from the companion.
func (c *Companion) Report(e chromium.Event) (r Report, ok bool) {
	if e.Session != c.worker.ID() {
		return r, false
	}
	called, ok := chromium.As[proto.RuntimeBindingCalled](e)
	ok = ok && json.Unmarshal([]byte(called.Payload), &r) == nil
	return r, ok
}

// Lost says whether e is the end of the companion, after which no tab is reported.
func (c *Companion) Lost(e chromium.Event) bool {
	if detached, ok := chromium.As[proto.TargetDetachedFromTarget](e); ok {
		return detached.SessionID == c.worker.ID()
	}
	_, crashed := chromium.As[proto.InspectorTargetCrashed](e)
	return crashed && e.Session == c.worker.ID()
}

// ByTarget finds the tab that shows a DevTools target.
func (c *Companion) ByTarget(ctx context.Context, target proto.TargetTargetID) (Tab, error) {
	return c.tab(ctx, "byTarget", target)
}

// PageHeight is the height of a window's front page in device-independent pixels, whatever its zoom.
func (c *Companion) PageHeight(ctx context.Context, window proto.BrowserWindowID) (height int, err error) {
	err = c.worker.Invoke(ctx, 0, "companion.pageHeight", &height, window)
	return height, err
}

// The calls below do not reach a DevTools browser context, which is what a Private Space is.

// Open adds a tab to a window.
func (c *Companion) Open(ctx context.Context, window proto.BrowserWindowID, url string, front bool) (Tab, error) {
	return c.tab(ctx, "open", window, url, front)
}

// Duplicate copies a tab with its back history.
func (c *Companion) Duplicate(ctx context.Context, id int) (Tab, error) {
	return c.tab(ctx, "duplicate", id)
}

// Discard frees a tab's page and keeps its back history. The tab may get a new id.
func (c *Companion) Discard(ctx context.Context, id int) (Tab, error) {
	return c.tab(ctx, "discard", id)
}

// Reload brings back a discarded tab.
func (c *Companion) Reload(ctx context.Context, id int) error {
	return c.worker.Invoke(ctx, 0, "companion.reload", nil, id)
}

// Remove closes a discarded tab, which has no target to close.
func (c *Companion) Remove(ctx context.Context, id int) error {
	return c.worker.Invoke(ctx, 0, "companion.remove", nil, id)
}

// Icon is the PNG that the profile has stored for a page.
func (c *Companion) Icon(ctx context.Context, pageURL string) (png []byte, err error) {
	err = c.worker.Invoke(ctx, 0, "companion.icon", &png, pageURL)
	return png, err
}

// EraseHistory erases from the profile's own history an address, or else what was visited
// between two times, on a site if one is given: an origin, or a host with its subdomains.
func (c *Companion) EraseHistory(ctx context.Context, url, site string, since, until time.Time) error {
	return c.worker.Invoke(ctx, 0, "companion.eraseHistory", nil, url, site, max(0, since.UnixMilli()), until.UnixMilli())
}

// ErrNoTab means that the tab closed before it could be described.
var ErrNoTab = errors.New("the tab has closed")

func (c *Companion) tab(ctx context.Context, function string, args ...any) (Tab, error) {
	var tab Tab
	if err := c.worker.Invoke(ctx, 0, "companion."+function, &tab, args...); err != nil {
		return tab, fmt.Errorf("%s a tab: %w", function, err)
	}
	if tab.ID == 0 {
		return tab, ErrNoTab
	}
	return tab, nil
}
