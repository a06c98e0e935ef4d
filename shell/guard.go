package shell

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/assets"
	"alcove/shell/window"
	"alcove/spaces"
	"alcove/spaces/chromium"
)

const (
	// armWait is how long a key waits for a busy page, or one that is showing a dialog.
	armWait = 250 * time.Millisecond
	// verdictWait is how long the keys after it wait.
	verdictWait = 600 * time.Millisecond
	// lateVerdictWait is how long a busy page has to answer after the keys have gone on.
	lateVerdictWait = 10 * time.Second
)

// focusGuard keeps Chromium's focus in the page that a frame shows.
type focusGuard struct {
	app   *App
	life  context.Context
	frame window.View
	shown func() (*spaces.Space, spaces.Tab)
}

// omniboxKeys only move Chromium's focus, which can be undone, so any frame can be offered them.
var omniboxKeys = keys{"Ctrl+K", "Ctrl+E"}

func (c *chrome) guard() focusGuard {
	return focusGuard{c.app, c.life, c.frame, func() (*spaces.Space, spaces.Tab) {
		space := c.app.activeSpace()
		tab, _ := space.ActiveTab()
		return space, tab
	}}
}

// offer gives the page a shortcut first, as Chrome does, and calls unused if it has no use for it.
// A page that is busy, or has the focus in another origin's frame, is not asked.
func (g focusGuard) offer(key window.Key, unused func()) {
	if slices.Contains(omniboxKeys, key.Chord) {
		g.pass(key, unused)
		return
	}
	arming, cancel := context.WithTimeout(g.life, armWait)
	defer cancel()
	space, tab := g.shown()
	var watching bool
	session, world, err := loadGuard(arming, space, tab)
	if err != nil || session.Invoke(arming, world, "guard.offer", &watching) != nil || !watching {
		unused()
		return
	}
	key.Pass()
	judging, cancel := context.WithTimeout(g.life, verdictWait)
	defer cancel()
	var declined bool
	if session.Invoke(judging, world, "guard.declined", &declined) == nil && declined {
		unused()
	}
}

// pass passes on a key that the page may use, but that otherwise takes Chromium's focus
// into its cropped toolbar. If it does, the focus is put back and escaped is called.
func (g focusGuard) pass(key window.Key, escaped func()) {
	space, tab := g.shown()
	var pass sync.Once
	passed, judged := make(chan struct{}), make(chan struct{})
	g.app.spawn(func() {
		defer close(judged)
		ctx, cancel := context.WithTimeout(g.life, lateVerdictWait)
		defer cancel()
		left := leavesPage(ctx, space, tab, func() (inTime bool) {
			pass.Do(func() { inTime = true; key.Pass() })
			close(passed)
			return inTime
		})
		// The page also loses the focus when the person switches tab or window meanwhile.
		if _, now := g.shown(); left && now.ID == tab.ID && g.frame.PageHasKeyboard() {
			_ = space.Focus(ctx, tab.ID)
			escaped()
		}
	})
	select {
	case <-passed:
	case <-judged:
	case <-time.After(armWait):
	}
	late := false
	if pass.Do(func() { late = true; key.Pass() }); late {
		return
	}
	select {
	case <-judged:
	case <-time.After(verdictWait):
	}
}

// leavesPage says whether the page has the focus before pass and not after. If the key could
// not wait for the page, pass says so, and having no focus afterwards is taken as enough.
func leavesPage(ctx context.Context, space *spaces.Space, tab spaces.Tab, pass func() (inTime bool)) bool {
	var before, left bool
	session, world, err := loadGuard(ctx, space, tab)
	if err != nil || session.Invoke(ctx, world, "guard.arm", &before) != nil {
		return false
	}
	if inTime := pass(); inTime && !before {
		return false // the focus is in the find bar or a bubble, where the key belongs
	}
	return session.Invoke(ctx, world, "guard.escaped", &left) == nil && left
}

func loadGuard(ctx context.Context, space *spaces.Space, tab spaces.Tab) (*chromium.Session, proto.RuntimeExecutionContextID, error) {
	session, world, err := guardWorld(ctx, space, tab)
	if err == nil {
		err = session.Evaluate(ctx, world, assets.FocusGuard, nil)
	}
	return session, world, err
}

// guardWorld is an isolated world, where the page can neither see a question nor fake its answer.
func guardWorld(ctx context.Context, space *spaces.Space, tab spaces.Tab) (*chromium.Session, proto.RuntimeExecutionContextID, error) {
	session, err := space.Session(ctx, tab.ID)
	if err != nil {
		return nil, 0, err
	}
	world, err := proto.PageCreateIsolatedWorld{FrameID: proto.PageFrameID(tab.Target), WorldName: "alcove-guard"}.Call(session.With(ctx))
	if err != nil {
		return nil, 0, err
	}
	return session, world.ExecutionContextID, nil
}
