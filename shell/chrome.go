package shell

import (
	"context"
	"slices"
	"sync"

	"alcove/shell/api"
	"alcove/shell/server"
	"alcove/shell/window"
	"alcove/spaces/chromium"
)

// chrome is an open window: a frame, the webview in it, and the server behind that.
type chrome struct {
	app    *App
	frame  window.View
	server *server.Server

	life    context.Context
	end     context.CancelFunc
	workers sync.WaitGroup

	outlook outlook

	drawing sync.Mutex // held by draw, and guards drawn
	drawn   drawn

	mu        sync.Mutex // guards the fields below
	webview   *window.Webview
	layout    api.Layout
	laidOut   bool          // by the chrome itself
	unpainted chan struct{} // closed, and then nil, at the chrome's first paint
	handshake handshake
	loss      pendingLoss
}

// currentWindow is the front one, or nil.
func (a *App) currentWindow() *chrome {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.windows) == 0 {
		return nil
	}
	return a.windows[0]
}

func (a *App) withWindow(use func(*chrome)) (open bool) {
	c := a.currentWindow()
	if c != nil {
		use(c)
	}
	return c != nil
}

// openServer is that of any window, or nil.
func (a *App) openServer() *server.Server {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.windows) > 0 {
		return a.windows[0].server
	}
	return a.askServer
}

func (a *App) ownOrigin() string {
	if s := a.openServer(); s != nil {
		return s.Origin()
	}
	return ""
}

// newServer shares the other windows' origin. The caller holds a.opening.
func (a *App) newServer(backend server.Backend) (*server.Server, error) {
	if s := a.openServer(); s != nil {
		return s.Another(backend), nil
	}
	return server.Listen(backend)
}

// openWindow opens the window, or raises it if it is open.
func (a *App) openWindow(ctx context.Context) error {
	a.opening.Lock()
	defer a.opening.Unlock()
	if a.withWindow(func(c *chrome) { c.frame.Raise() }) {
		return nil
	}
	return a.addWindow(ctx, outlook{space: a.activeSpace(), leads: true}, "")
}

// addWindow opens one behind the others, until it gets the keyboard. The caller holds a.opening.
func (a *App) addWindow(ctx context.Context, first outlook, control api.Control) error {
	if err := a.life.Err(); err != nil {
		return err
	}
	if _, err := chromium.Find(chromium.Program{}); err != nil {
		return err
	}
	desktop, err := a.useDisplay()
	if err != nil {
		return err
	}
	c := &chrome{app: a, outlook: first}
	if c.server, err = a.newServer(c); err != nil {
		return err
	}
	c.life, c.end = context.WithCancel(context.WithValue(a.life, fromWindowKey{}, c))
	c.expectStart()
	a.change(func() {
		c.frame, c.layout = desktop.OpenFrame(c, a.arrangement.Frame), a.arrangement.Stage.layout()
		if a.windows = append(a.windows, c); len(a.windows) == 1 {
			a.windowless = make(chan struct{})
		}
	})
	c.server.Serve(c.files())
	if control != "" {
		c.cue(control)
	}
	c.spawn(func() { a.stale.keepDrawn(c.life, c.draw) })
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.life, cancel)() // or quitting would wait for a chrome that is slow to start
	c.yieldToPage(ctx)
	if err := c.openWebview(ctx); err != nil {
		c.close()
		return err
	}
	return nil
}

func (a *App) closeWindows() {
	a.opening.Lock()
	defer a.opening.Unlock()
	for _, c := range slices.Backward(a.openWindows()) {
		c.close()
	}
}

func (c *chrome) close() {
	c.mu.Lock()
	c.end()
	stage := stageOf(c.layout)
	c.mu.Unlock()
	state := c.frame.State()
	c.app.rearrange(func(r *arrangement) {
		if r.Frame = state; state.Column == 0 { // side by side, the page is not in the chrome
			r.Stage = stage
		}
	})
	c.app.reorderWindows(func(open []*chrome) []*chrome {
		if len(open) == 1 {
			close(c.app.windowless)
		}
		return slices.DeleteFunc(open, func(other *chrome) bool { return other == c })
	})
	c.frame.Close()
	c.server.Close()
	c.workers.Wait()
	if c.webview != nil {
		c.webview.Close()
	}
}

// spawn runs work on a goroutine that close waits for, unless the window is closing.
func (c *chrome) spawn(work func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.life.Err() == nil {
		c.workers.Go(work)
	}
}

// Connected implements server.Backend.
func (c *chrome) Connected() {
	c.drawing.Lock()
	c.drawn.state, c.drawn.preferences = api.State{}, nil
	c.drawing.Unlock()
	c.draw()
	c.repeatCue()
}

// Receive implements server.Backend.
func (c *chrome) Receive(request api.Request) {
	c.followFocus()
	c.inTurn(func() {
		result, err := c.app.run(c.life, request)
		c.draw() // so that the chrome has the new state when it hears the reply
		c.server.Send(api.Message{Reply: new(reply(request, result, err))})
	})
}

// Icon implements server.Backend.
func (c *chrome) Icon(ctx context.Context, spaceID, key string) ([]byte, error) {
	space, err := c.app.spaces.Find(spaceID)
	if err != nil {
		return nil, err
	}
	return space.Icon(ctx, key)
}

// PagePressed implements window.Owner.
func (c *chrome) PagePressed() {
	c.spawn(func() {
		c.followFocus()
		c.followPress()
		v := c.look()
		v.space.TouchedTab(v.tab.ID)
	})
}

// StateChanged implements window.Owner.
func (c *chrome) StateChanged() { c.app.changed() }

// CloseRequested implements window.Owner.
func (c *chrome) CloseRequested() { c.spawn(c.askToLeave) }

// touched tells a task that the person is using its tab.
func (c *chrome) touched() { c.spawn(func() { c.app.activeSpace().Touched() }) }

func (c *chrome) setLayout(layout api.Layout) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if layout.Scale > 0 {
		c.layout, c.laidOut = layout, true
	}
}
