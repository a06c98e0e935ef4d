package shell

import (
	"context"
	"errors"
	"slices"
	"time"

	"alcove/shell/window"
	"alcove/spaces"
)

// Chromium draws its prompts inside the page's window, which it would never let be as narrow as a
// pane can be. Nothing announces a prompt, so a narrow page is asked whether it has lost the focus.

const (
	// promptWidth is Chromium's own least width, in CSS pixels, which every prompt fits.
	promptWidth = 500
	promptPoll  = 250 * time.Millisecond
	// dialogWait is how long a page is silent before it is taken to be showing an alert.
	dialogWait = 1500 * time.Millisecond
)

// promptWatch is guarded by chrome.drawing.
type promptWatch struct {
	narrow   string // the id of the active tab, if its pane is too narrow for a prompt
	prompted bool
	running  bool
}

// makeRoomForPrompt lets a narrow pane spread over its neighbours while it shows one.
func (c *chrome) makeRoomForPrompt(tab spaces.Tab, scene *window.Scene) {
	watch := &c.drawn.prompts
	i := slices.IndexFunc(scene.Panes, func(p window.Placement) bool { return p.Pane == tab.Pane })
	if i < 0 || c.drawn.state.Window.Beside || scene.Layout.Scale == 0 || scene.Panes[i].Width*scene.Layout.Page.Width >= promptWidth {
		watch.narrow = ""
		return
	}
	if watch.narrow != tab.ID {
		watch.narrow, watch.prompted = tab.ID, false
	}
	if watch.prompted {
		scene.Panes[i].LeastWidth = promptWidth
	}
	if !watch.running {
		watch.running = true
		c.spawn(c.watchForPrompts)
	}
}

func (c *chrome) watchForPrompts() {
	poll := time.NewTicker(promptPoll)
	defer poll.Stop()
	watch, lostBefore := &c.drawn.prompts, false
	for {
		select {
		case <-poll.C:
		case <-c.life.Done():
			return
		}
		v := c.look()
		lost, known := c.lostFocus(v)
		c.drawing.Lock()
		// Twice running, because the focus also leaves for a moment when a side is clicked.
		if known && watch.narrow == v.tab.ID && watch.prompted != (lost && lostBefore) {
			watch.prompted = !watch.prompted
			c.app.changed()
		}
		lostBefore, watch.running = lost || !known && watch.prompted, watch.narrow != ""
		running := watch.running
		c.drawing.Unlock()
		if !running {
			return
		}
	}
}

// lostFocus says whether something of Chromium's has taken the keyboard that was given to the page.
func (c *chrome) lostFocus(v sight) (lost, known bool) {
	if !c.frame.PageHasKeyboard() {
		return false, false
	}
	ctx, cancel := context.WithTimeout(c.life, dialogWait)
	defer cancel()
	session, world, err := guardWorld(ctx, v.space, v.tab)
	if err == nil {
		err = session.Evaluate(ctx, world, "!document.hasFocus()", &lost)
	}
	silent := errors.Is(ctx.Err(), context.DeadlineExceeded)
	return lost || silent, (err == nil || silent) && c.frame.PageHasKeyboard()
}
