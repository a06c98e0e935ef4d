package tools

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent/gate"
	"alcove/agent/page"
	"alcove/agent/policy"
	"alcove/spaces"
	listed "alcove/spaces/downloads"
)

const (
	// A reply waits this long for a download to begin, and to end. A later reply tells of a slower one.
	downloadStart, downloadEnd = time.Second, 3 * time.Second
	fileLimit                  = 5 * time.Minute
	cancelWait                 = time.Second
	mostFiles                  = 500
)

var errSlowFile = errors.New("the file did not arrive within 5 minutes")

// downloads passes each download of the task's pages through the gate, and into its folder.
type downloads struct {
	session *Session
	space   *spaces.Space
	gate    *gate.Gate
	browser *spaces.Browser
	setup   Setup
	stop    func()

	life    context.Context
	running sync.WaitGroup

	mu       sync.Mutex
	expected *expected
}

// expected is a download that save has already had allowed.
type expected struct{ url, name string }

func (c *call) watchDownloads(ctx context.Context) error {
	browser, err := c.space.Browser(ctx)
	earlier := c.files.watchers[c.space]
	if err != nil || earlier != nil && earlier.browser == browser {
		return err
	}
	if earlier != nil {
		earlier.stop()
	}
	d := &downloads{session: c.Session, space: c.space, gate: c.gate.Here(), browser: browser, setup: c.setup}
	d.setup.Alone = d.setup.Alone && c.space == c.home
	life, cancel := context.WithCancelCause(context.Background())
	d.life = life
	unwatch, restore := c.space.Downloads().Watch(d.hear), func() {}
	if d.setup.Alone { // it holds for the whole Space, and where the person browses too, theirs must go on as usual
		restore, err = browser.DivertDownloads(ctx, string(d.setup.folder()))
	}
	d.stop = func() {
		unwatch()
		cancel(errors.New("the task ended first"))
		d.running.Wait()
		restore()
		ctx, done := context.WithTimeout(context.Background(), cancelWait)
		defer done()
		_ = browser.AskAboutManyDownloads(ctx, d.session.owner) // it fails if Chromium has ended
	}
	c.files.watchers[c.space] = d
	return err
}

// allowMany leaves it to the gate how many files a page may send. Failing that, Chromium asks.
func (d *downloads) allowMany(ctx context.Context, pageURL string) {
	if d != nil && !d.setup.Alone { // diverted downloads are never asked about
		_ = d.browser.AllowManyDownloads(ctx, d.session.owner, pageURL)
	}
}

func (d *downloads) hear(begun listed.Begun) {
	if !d.isTheTasks(begun.Frame) {
		return
	}
	f := &file{name: begun.Name}
	if d.session.files.count() < mostFiles {
		d.session.files.add(f)
	}
	d.running.Go(func() {
		path, err := d.follow(begun)
		if arrived := path; err == nil {
			if path = d.setup.kept(arrived); path != arrived {
				d.space.DownloadMoved(begun.ID, path)
			}
		}
		d.session.files.with(func() { f.path, f.err, f.finished = path, err, true })
	})
}

func (d *downloads) isTheTasks(frame proto.PageFrameID) bool {
	tabs := d.space.Tabs()
	if i := slices.IndexFunc(tabs, func(t spaces.Tab) bool { return string(t.Target) == string(frame) }); i >= 0 {
		return tabs[i].Owner == d.session.owner || d.setup.Alone && tabs[i].Owner == ""
	}
	// A new tab that turns out to be a download may have closed before anybody heard of it.
	return d.setup.Alone || slices.ContainsFunc(d.session.pages.all(), func(p *page.Page) bool { return p.Holds(frame) })
}

// follow gives the path at which a download ends up.
func (d *downloads) follow(begun listed.Begun) (path string, err error) {
	name, refusal := d.judge(begun)
	if refusal != nil {
		d.cancel(begun.ID)
	}
	var last listed.Download
	select {
	case last = <-begun.Ended:
	case <-d.life.Done():
		if d.setup.Alone {
			d.cancel(begun.ID) // or it would stay under a name that means nothing
		}
		select {
		case last = <-begun.Ended:
		default:
			return "", cmp.Or(refusal, context.Cause(d.life))
		}
	}
	if last.State != listed.Done {
		return "", cmp.Or(refusal, errors.New("it was broken off"))
	}
	// Another task in the Space may have changed where downloads go.
	path = cmp.Or(last.Path, filepath.Join(string(d.setup.folder()), begun.ID))
	switch {
	case refusal != nil:
		d.space.DownloadMoved(begun.ID, "")
		return "", errors.Join(refusal, os.Remove(path))
	case name == begun.Name && filepath.Base(path) != begun.ID && filepath.Dir(path) == d.setup.Out:
		return path, nil
	}
	if path, err = d.setup.folder().adopt(name, path); path != "" {
		d.space.DownloadMoved(begun.ID, path)
	}
	return path, err
}

// judge gives the name for a download that may be kept.
func (d *downloads) judge(begun listed.Begun) (string, error) {
	d.mu.Lock()
	asked := d.expected
	d.expected = nil
	d.mu.Unlock()
	if d.session.files.count() >= mostFiles {
		return "", errors.New("the task has too many files")
	}
	name, from := begun.Name, begun.URL
	if asked != nil && asked.name != "" {
		name = named(asked.name, "", filepath.Ext(name))
	}
	if asked != nil && asked.url == from {
		return name, nil
	}
	if !strings.HasPrefix(strings.TrimPrefix(from, "blob:"), "http") {
		from = "about:blank" // the page made it
	}
	return name, d.session.gate.PermitFilesIn(d.life, d.gate, policy.Download, from, plainName(name)+", into "+string(d.setup.folder()))
}

func (d *downloads) expect(e *expected) {
	if d != nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.expected = e
	}
}

func (d *downloads) cancel(id string) {
	ctx, done := context.WithTimeout(context.WithoutCancel(d.life), cancelWait)
	defer done()
	_ = d.space.CancelDownload(ctx, id) // it may have ended, which follow sees
}
