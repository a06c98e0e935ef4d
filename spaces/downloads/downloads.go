// Package downloads keeps the list of a Space's downloads, from what its Chromium reports.
package downloads

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/problem"
	"alcove/spaces/chromium"
	"alcove/spaces/store"
)

const mostListed = 100

// LongestURL is the length over which a download's address is not kept. A data: one holds the whole file.
const LongestURL = 8 << 10

// State is how far a download has come.
type State string

// The states of a Download.
const (
	Running   State = "running"
	Done      State = "done"
	Cancelled State = "cancelled"
	Failed    State = "failed"
)

// Download is one file.
type Download struct {
	ID, Name string
	URL      string // empty unless it can be fetched again
	Path     string // once it is done
	State    State
	Received int64
	Total    int64 // zero if the server did not say
	Started  time.Time

	cancelling bool
}

// List is a Space's latest downloads.
type List struct {
	db *store.DB

	announcing sync.Mutex // guards watchers; taken before mu
	watchers   []*func(Begun)

	mu      sync.Mutex                 // guards the fields below
	all     []Download                 // oldest first
	awaited map[string][]chan Download // by id, until it ends
}

// Open reads the list from a database that Migrate has prepared.
func Open(ctx context.Context, db *store.DB) (*List, error) {
	all, err := read(ctx, db)
	return &List{db: db, all: all, awaited: map[string][]chan Download{}}, err
}

// All gives the downloads, newest first.
func (l *List) All() []Download {
	l.mu.Lock()
	defer l.mu.Unlock()
	all := slices.Clone(l.all)
	slices.Reverse(all)
	return all
}

// Find takes a download's id.
func (l *List) Find(id string) (Download, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if d := l.byID(id); d != nil {
		return *d, nil
	}
	return Download{}, problem.Bad("this Space has no download %q", id)
}

func (l *List) byID(id string) *Download {
	if i := slices.IndexFunc(l.all, func(d Download) bool { return d.ID == id }); i >= 0 {
		return &l.all[i]
	}
	return nil
}

// progress has the file's path, which rod's type lacks.
type progress struct {
	GUID, State, FilePath     string
	ReceivedBytes, TotalBytes float64
}

func (progress) ProtoEvent() string { return "Browser.downloadProgress" }

// Hear applies e, and says whether it was about a download.
func (l *List) Hear(ctx context.Context, e chromium.Event) (heard bool, err error) {
	if begun, ok := chromium.As[proto.BrowserDownloadWillBegin](e); ok {
		defer l.announce(begun)
		return true, l.begin(ctx, begun)
	}
	if p, ok := chromium.As[progress](e); ok {
		return true, l.advance(ctx, p)
	}
	return false, nil
}

func (l *List) begin(ctx context.Context, begun proto.BrowserDownloadWillBegin) error {
	d := Download{ID: begun.GUID, Name: begun.SuggestedFilename, State: Running, Started: time.Now()}
	if strings.HasPrefix(begun.URL, "http") && len(begun.URL) <= LongestURL {
		d.URL = begun.URL
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	// Chromium announces a download again when it resumes it.
	l.all = append(slices.DeleteFunc(l.all, func(old Download) bool { return old.ID == d.ID }), d)
	if oldest := slices.IndexFunc(l.all, ended); len(l.all) > mostListed && oldest >= 0 {
		l.all = slices.Delete(l.all, oldest, oldest+1)
	}
	return write(ctx, l.db, l.all)
}

func ended(d Download) bool { return d.State != Running }

func (l *List) advance(ctx context.Context, p progress) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	d := l.byID(p.GUID)
	if d == nil {
		return nil
	}
	d.Received, d.Total = int64(p.ReceivedBytes), int64(p.TotalBytes)
	switch {
	case p.State == "inProgress":
		d.State = Running
		return nil
	case p.State == "completed":
		if d.State, d.Path = Done, p.FilePath; d.Path != "" && filepath.Base(d.Path) != d.ID {
			d.Name = filepath.Base(d.Path) // Chromium numbers a name that is taken
		}
	case d.cancelling:
		d.State = Cancelled
	default: // DevTools calls a broken download cancelled too
		d.State = Failed
	}
	l.announceEnd(*d)
	return write(ctx, l.db, l.all)
}

// Moved notes where the file of a download that is done now lies. With no path, it was not kept.
func (l *List) Moved(ctx context.Context, id, path string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	d := l.byID(id)
	if d == nil {
		return nil
	}
	if d.Path = path; path == "" {
		d.State = Cancelled
	} else {
		d.Name = filepath.Base(path)
	}
	return write(ctx, l.db, l.all)
}

// Cancelling notes that a download has been asked to stop.
func (l *List) Cancelling(id string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if d := l.byID(id); d != nil {
		d.cancelling = true
	}
}

// Interrupt marks the running downloads as failed, when their Chromium ends.
func (l *List) Interrupt() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, d := range l.all {
		if d.State == Running {
			l.all[i].State = Failed
			l.announceEnd(l.all[i])
		}
	}
}

// Forget takes the chosen downloads off the list, unless they are running. Their files stay.
func (l *List) Forget(ctx context.Context, chosen func(Download) bool) error {
	l.mu.Lock()
	l.all = slices.DeleteFunc(l.all, func(d Download) bool { return ended(d) && chosen(d) })
	err := write(ctx, l.db, l.all)
	l.mu.Unlock()
	if err != nil {
		return err
	}
	return l.db.Scrub(ctx)
}
