package spaces

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/problem"
	"alcove/spaces/chromium"
	"alcove/spaces/companion"
	"alcove/spaces/extensions"
)

const (
	startTimeout = 90 * time.Second
	quitWait     = 5 * time.Second
)

var errShut = errors.New("the Space has closed")

// Browser is one run of a Space's Chromium.
type Browser struct {
	*chromium.Conn
	// Context is a Private Space's off-the-record context, and empty for a lasting Space.
	Context proto.BrowserBrowserContextID

	process     *chromium.Process
	companion   *companion.Companion
	extensions  *extensions.Set
	display     Display   // nil when headless
	neighbour   Neighbour // the display, if it is one
	unwatch     func()
	unsubscribe func()
	quitting    atomic.Bool

	// The Space's lock guards these.
	pages  map[int]*tab // by Chromium's tab id
	panes  map[proto.BrowserWindowID]*pane
	popups popupRun
}

// Browser is the Space's Chromium, started if need be. A start goes on when its caller gives
// up, as the next caller wants the same thing.
func (s *Space) Browser(ctx context.Context) (*Browser, error) { return s.browserFor(ctx, nil) }

// browserFor is Browser for a tab that is waiting for a page. A start may give it one.
func (s *Space) browserFor(ctx context.Context, waiting *tab) (*Browser, error) {
	var b *Browser
	outcome := make(chan error, 1)
	s.mu.Lock()
	s.inBackground(func(context.Context) {
		s.starting.Lock()
		defer s.starting.Unlock()
		var err error
		b, err = s.ensureBrowser(waiting)
		outcome <- err
	})
	s.mu.Unlock()
	select {
	case err := <-outcome:
		return b, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case <-s.life.Done():
		return nil, errShut
	}
}

// ensureBrowser is called with s.starting held.
func (s *Space) ensureBrowser(waiting *tab) (*Browser, error) {
	if s.life.Err() != nil {
		return nil, errShut
	}
	if s.isPlain() {
		return nil, errPlain
	}
	if b := s.running(); b != nil {
		if !b.ended() {
			return b, nil
		}
		s.loseBrowser(b)
	}
	ctx, cancel := context.WithTimeout(s.life, startTimeout)
	defer cancel()
	first := s.firstPageOf(ctx, waiting)
	b, err := s.startBrowser(ctx, first)
	if err != nil {
		return nil, fmt.Errorf("cannot open Space %q: %w", s.Info().Name, err)
	}
	s.mu.Lock()
	s.browser = b
	s.tellDisplay()
	s.inBackground(func(context.Context) { s.watch(b) })
	s.mu.Unlock()
	s.bindFirst(ctx, b, first) // before any report could make a second tab of it
	b.unsubscribe = b.Subscribe(func(e chromium.Event) { s.hear(b, e) })
	first.release(ctx, b)
	if withdraw := s.manager.config.Withdraw; withdraw != nil && !s.private { // whose sign-ins are still lost
		withdraw(s.browserLost())
	}
	return b, nil
}

// ended gives a Chromium that has begun to quit the time to finish.
func (b *Browser) ended() bool {
	if b.quitting.Swap(false) {
		select {
		case <-b.Root().Gone():
		case <-time.After(quitWait):
		}
	}
	select {
	case <-b.Root().Gone():
		return true
	default:
		return false
	}
}

func (s *Space) running() *Browser {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.browser
}

func (s *Space) startBrowser(ctx context.Context, first *firstPage) (_ *Browser, err error) {
	maker := s.Info().maker
	program, err := chromium.Find(maker)
	if err != nil {
		return nil, err
	}
	b := &Browser{unwatch: func() {}, pages: map[int]*tab{}, panes: map[proto.BrowserWindowID]*pane{}}
	if !s.headless {
		b.display = s.manager.currentDisplay()
	}
	options := s.launchOptions(program, b.display != nil)
	if b.display != nil {
		options.Started = func(group int) { b.unwatch = b.display.Watch(group) }
	}
	var shortcuts *companion.Shortcuts
	if b.neighbour, _ = b.display.(Neighbour); b.neighbour != nil {
		shortcuts = new(b.neighbour.Shortcuts())
		leaveOnDesktop(&options, *shortcuts)
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return nil, err
	}
	if b.process, err = chromium.Start(ctx, options); err != nil {
		b.unwatch()
		return nil, err
	}
	b.Conn = b.process.Conn
	if b.neighbour != nil {
		b.neighbour.Reach(b.process.Group(), Keyboard{s, b})
	}
	defer func() {
		if err != nil {
			b.process.Kill()
			b.unwatch()
		}
	}()

	root := b.Root().With(ctx)
	if err := (proto.TargetSetDiscoverTargets{Discover: true}).Call(root); err != nil {
		return nil, err
	}
	if s.private {
		created, err := proto.TargetCreateBrowserContext{}.Call(root)
		if err != nil {
			return nil, err
		}
		b.Context = created.BrowserContextID
	}
	loading := companion.Options{Private: s.private, Shortcuts: shortcuts, Meanwhile: func() error {
		return errors.Join(first.open(ctx, b), b.askForDownloadNews(ctx))
	}}
	if b.companion, err = companion.LoadWith(ctx, b.Conn, filepath.Join(s.dir, "companion"), loading); err != nil {
		return nil, problem.New("%s did not load Alcove's companion extension: %v", program.Path, err).
			WithHint("update the browser, and check that no policy blocks its extensions")
	}
	s.startExtensions(ctx, b)
	if maker.Brand == "" && program != maker {
		err = s.updateInfo(ctx, func(info *Info) error { info.maker = program; return nil })
	}
	return b, err
}

// watch notices a Chromium that ends by itself.
func (s *Space) watch(b *Browser) {
	<-b.Root().Gone()
	s.starting.Lock()
	defer s.starting.Unlock()
	if s.running() == b {
		s.loseBrowser(b)
	}
}

func (s *Space) loseBrowser(b *Browser) {
	b.process.Kill()
	s.release(b, browserCrash)
	b.unwatch()
	s.manager.config.Report(s.browserLost())
}

func (s *Space) browserLost() error {
	lost := problem.New("the browser of %q ended unexpectedly", s.Info().Name)
	if s.private {
		return lost.WithHint("its tabs are kept, but its sign-ins were in its memory")
	}
	return lost.WithHint("its tabs are kept; reload one to carry on")
}

// stopBrowser puts the tabs to sleep. The caller holds s.starting.
func (s *Space) stopBrowser() {
	b := s.running()
	if b == nil {
		return
	}
	s.release(b, nil) // first, or each tab that Chromium closes would be forgotten
	if s.private {
		b.process.Kill()
	} else {
		b.process.Close()
		s.finishForgetting()
	}
	b.unwatch()
}

// release parts the tabs from their pages, and marks those that were live with crash, if set.
func (s *Space) release(b *Browser, crash *problem.Error) {
	b.unsubscribe()
	s.downloads.Interrupt()
	s.change(func() {
		s.browser = nil
		for _, t := range s.tabs {
			if t.live() {
				t.crash = crash
			}
			s.unbind(b, t)
		}
	})
}

// Headless says whether the Space's Chromium is running with no windows to show.
func (s *Space) Headless() bool {
	b := s.running()
	return b != nil && b.display == nil
}

// Restart starts the Space's Chromium again, which is the only way from headless to windows.
// Its tabs go to sleep. A Private Space keeps its cookies, but not the rest of its storage.
func (s *Space) Restart(ctx context.Context) error {
	s.starting.Lock()
	defer s.starting.Unlock()
	var cookies []*proto.NetworkCookie
	if old := s.running(); old != nil && s.private {
		held, err := proto.StorageGetCookies{BrowserContextID: old.Context}.Call(old.Root().With(ctx))
		if err != nil {
			return err
		}
		cookies = held.Cookies
	}
	s.stopBrowser()
	s.headless = false
	b, err := s.ensureBrowser(nil)
	if err != nil || len(cookies) == 0 {
		return err
	}
	return proto.StorageSetCookies{Cookies: proto.CookiesToParams(cookies), BrowserContextID: b.Context}.Call(b.Root().With(ctx))
}
