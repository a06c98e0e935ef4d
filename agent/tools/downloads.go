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

	"alcove/agent/page"
	"alcove/agent/policy"
	"alcove/spaces"
	"alcove/spaces/chromium"
)

const (
	// A reply waits this long for a download to begin, and to end. A later reply tells of a slower one.
	downloadStart, downloadEnd = time.Second, 3 * time.Second
	fileLimit                  = 5 * time.Minute
	mostFiles                  = 500
)

var errSlowFile = errors.New("the file did not arrive within 5 minutes")

// downloads passes each download of the task's pages through the gate, and into its folder.
type downloads struct {
	session *Session
	browser *spaces.Browser
	setup   Setup
	stop    func()

	life    context.Context
	running sync.WaitGroup
	ends    map[string]chan progress // by Chromium's id; only the subscriber uses it

	mu       sync.Mutex
	expected *expected
}

// expected is a download that save has already had allowed.
type expected struct{ url, name string }

type progress struct{ GUID, State, FilePath string }

func (c *call) watchDownloads(ctx context.Context) error {
	browser, err := c.space.Browser(ctx)
	if err != nil || c.files.watcher != nil && c.files.watcher.browser == browser {
		return err
	}
	c.files.stop()
	d := &downloads{session: c.Session, browser: browser, setup: c.setup, ends: map[string]chan progress{}}
	// The setting is the whole Space's, so where the person browses too, theirs must go on as usual.
	usual := proto.BrowserSetDownloadBehavior{
		Behavior: proto.BrowserSetDownloadBehaviorBehaviorDefault, BrowserContextID: browser.Context, EventsEnabled: true,
	}
	wanted := usual
	if d.setup.Alone {
		wanted.Behavior, wanted.DownloadPath = proto.BrowserSetDownloadBehaviorBehaviorAllowAndName, string(d.setup.folder())
	}
	life, cancel := context.WithCancelCause(context.Background())
	d.life = life
	unsubscribe := browser.Subscribe(d.handle)
	d.stop = func() {
		unsubscribe()
		cancel(errors.New("the task ended first"))
		d.running.Wait()
		_ = browser.Root().Send(usual)
	}
	c.files.watcher = d
	return wanted.Call(browser.Root().With(ctx))
}

func (d *downloads) handle(e chromium.Event) {
	if begun, ok := chromium.As[proto.BrowserDownloadWillBegin](e); ok && d.isTheTasks(begun.FrameID) {
		f, end := &file{name: begun.SuggestedFilename}, make(chan progress, 1)
		d.ends[begun.GUID] = end
		if d.session.files.count() < mostFiles {
			d.session.files.add(f)
		}
		d.running.Go(func() {
			path, err := d.follow(begun, end)
			d.session.files.with(func() { f.path, f.err, f.finished = path, err, true })
		})
	} else if p, ok := chromium.As[progress](e); ok && p.State != "inProgress" && d.ends[p.GUID] != nil {
		d.ends[p.GUID] <- p
		delete(d.ends, p.GUID)
	}
}

func (progress) ProtoEvent() string { return "Browser.downloadProgress" }

func (d *downloads) isTheTasks(frame proto.PageFrameID) bool {
	tabs := d.session.space.Tabs()
	if i := slices.IndexFunc(tabs, func(t spaces.Tab) bool { return string(t.Target) == string(frame) }); i >= 0 {
		return tabs[i].Owner == d.session.owner || d.setup.Alone && tabs[i].Owner == ""
	}
	// A new tab that turns out to be a download may have closed before anybody heard of it.
	return d.setup.Alone || slices.ContainsFunc(d.session.pages.all(), func(p *page.Page) bool { return p.Holds(frame) })
}

// follow gives the path at which a download ends up.
func (d *downloads) follow(begun proto.BrowserDownloadWillBegin, end <-chan progress) (string, error) {
	name, refusal := d.judge(begun)
	if refusal != nil {
		d.cancel(begun.GUID)
	}
	var last progress
	select {
	case last = <-end:
	case <-d.browser.Root().Gone():
	case <-d.life.Done():
		if d.setup.Alone {
			d.cancel(begun.GUID) // or it would stay under a name that means nothing
		}
		select {
		case last = <-end:
		default:
			return "", cmp.Or(refusal, context.Cause(d.life))
		}
	}
	if last.State != "completed" {
		return "", cmp.Or(refusal, errors.New("it was broken off"))
	}
	// Another task in the Space may have changed where downloads go.
	last.FilePath = cmp.Or(last.FilePath, filepath.Join(string(d.setup.folder()), begun.GUID))
	switch {
	case refusal != nil:
		return "", errors.Join(refusal, os.Remove(last.FilePath))
	case name == begun.SuggestedFilename && filepath.Base(last.FilePath) != begun.GUID && filepath.Dir(last.FilePath) == d.setup.Out:
		return last.FilePath, nil
	}
	return d.setup.folder().adopt(name, last.FilePath)
}

// judge gives the name for a download that may be kept.
func (d *downloads) judge(begun proto.BrowserDownloadWillBegin) (string, error) {
	d.mu.Lock()
	asked := d.expected
	d.expected = nil
	d.mu.Unlock()
	if d.session.files.count() >= mostFiles {
		return "", errors.New("the task has too many files")
	}
	name, from := begun.SuggestedFilename, begun.URL
	if asked != nil && asked.name != "" {
		name = named(asked.name, "", filepath.Ext(name))
	}
	if asked != nil && asked.url == from {
		return name, nil
	}
	if !strings.HasPrefix(strings.TrimPrefix(from, "blob:"), "http") {
		from = "about:blank" // the page made it
	}
	return name, d.session.gate.PermitFiles(d.life, policy.Download, from, plainName(name)+", into "+string(d.setup.folder()))
}

func (d *downloads) expect(e *expected) {
	if d != nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.expected = e
	}
}

func (d *downloads) cancel(guid string) {
	_ = d.browser.Root().Send(proto.BrowserCancelDownload{GUID: guid, BrowserContextID: d.browser.Context})
}
