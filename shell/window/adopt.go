package window

import (
	"context"
	"math"
	"time"

	"github.com/jezek/xgb/res"
	xp "github.com/jezek/xgb/xproto"

	"alcove/child"
	"alcove/spaces/chromium"
)

const (
	// markerLeft is a position that no window asks for by itself, and that fits X at scale 4.
	markerLeft  = -8000
	markerRetry = 100 * time.Millisecond
	adoptWait   = 15 * time.Second
	// strayWait is how long a window that looks like a pane waits to be adopted. After that it
	// goes to the desktop, as DevTools does, and never stays out of sight.
	strayWait = 3 * time.Second
)

type group struct {
	keepsDrawing bool
	strays       map[xp.Window]rect
}

type adoption struct {
	window  chromium.Window
	toolbar int
	height  int // in device-independent pixels
	done    chan struct{}
}

// Watch catches the windows that a process group makes, before the window manager shows them.
func (d *Desktop) Watch(id int) (stop func()) {
	d.locked(func() { d.groups[id] = &group{strays: map[xp.Window]rect{}} })
	return func() { d.locked(func() { delete(d.groups, id) }) }
}

// Adopt makes a pane of w. DevTools does not say which X window that is, so Chromium is told to
// move it far away: the window that asks its box for that position is the one.
func (d *Desktop) Adopt(ctx context.Context, w chromium.Window, toolbar int) error {
	d.adopting.Lock()
	defer d.adopting.Unlock()
	ctx, cancel := context.WithTimeout(ctx, adoptWait)
	defer cancel()
	height, err := w.Height(ctx)
	if err != nil {
		return err
	}
	pending := &adoption{w, toolbar, height, make(chan struct{})}
	d.locked(func() { d.adopted = pending })
	defer d.locked(func() { d.adopted = nil })

	// The request goes astray if the window manager has the window at that moment.
	for attempt := 0; ; attempt++ {
		if err := w.MoveLeftEdge(ctx, markerLeft+attempt); err != nil {
			return err
		}
		select {
		case <-pending.done:
			return nil
		case <-time.After(markerRetry):
		}
		d.locked(func() { d.recallStrays(w.ID.Group) })
	}
}

// recallStrays takes back the windows that went to the desktop, in case one was only slow.
func (d *Desktop) recallStrays(id int) {
	ifKnown(d.groups[id], func(g *group) {
		for window, asked := range g.strays {
			d.box(window, id, asked)
		}
		clear(g.strays)
	})
}

// catch boxes a new window at once. What it is for shows only when it asks to be mapped; even
// its size says nothing, as a pop-up begins at one pixel.
func (d *Desktop) catch(e xp.CreateNotifyEvent) {
	if e.Parent != d.screen.Root || e.OverrideRedirect || len(d.groups) == 0 {
		return
	}
	if group := d.groupOf(e.Window); d.groups[group] != nil {
		d.box(e.Window, group, rect{int(e.X), int(e.Y), max(int(e.Width), 1), max(int(e.Height), 1)})
	}
}

func (d *Desktop) box(w xp.Window, group int, asked rect) {
	p := &pane{desktop: d, window: w, group: group, asked: asked}
	p.box = d.createWindow(d.parking, asked, xp.EventMaskSubstructureRedirect)
	d.panes[w] = p
	if xp.ChangeWindowAttributesChecked(d.x, w, xp.CwEventMask, []uint32{xp.EventMaskStructureNotify | xp.EventMaskPropertyChange}).Check() != nil {
		p.forget() // destroyed already
		return
	}
	p.pullIn()
}

// groupOf goes by process group because some browsers' launchers stay as the parent process.
func (d *Desktop) groupOf(w xp.Window) int {
	reply, err := res.QueryClientIds(d.x, 1, []res.ClientIdSpec{{Client: uint32(w), Mask: res.ClientIdMaskLocalClientPID}}).Reply()
	if err != nil || len(reply.Ids) == 0 || len(reply.Ids[0].Value) == 0 {
		return 0
	}
	return child.GroupOf(int(reply.Ids[0].Value[0]))
}

// pullIn puts the window in its box, or has the window manager let go if it got there first.
func (p *pane) pullIn() {
	d := p.desktop
	xp.GrabServer(d.x) // so that the answer still holds when it is acted on
	defer xp.UngrabServer(d.x)
	tree, err := xp.QueryTree(d.x, p.window).Reply()
	switch {
	case err != nil || tree.Parent == p.box:
	case tree.Parent == d.screen.Root:
		// Sway shows a window without giving it a parent. If it got there first, no request to map will come.
		if now, err := xp.GetWindowAttributes(d.x, p.window).Reply(); err == nil && now.MapState != xp.MapStateUnmapped {
			p.wantsMap = true
		}
		xp.ReparentWindow(d.x, p.window, p.box, 0, 0)
	default:
		p.wantsMap = true
		xp.UnmapWindow(d.x, p.window)
		d.sendToManager(xp.UnmapNotifyEvent{Event: d.screen.Root, Window: p.window})
	}
}

func (p *pane) reparented(e xp.ReparentNotifyEvent) {
	switch {
	case e.Event != p.window: // the root's copy of the same event
	case e.Parent != p.box:
		p.pullIn()
	case p.wantsMap:
		p.mapRequested()
	}
}

func (p *pane) mapRequested() {
	d := p.desktop
	if !p.adopted() {
		role := string(d.properties.Bytes(p.window, "WM_WINDOW_ROLE"))
		if role != "browser" && role != "pop-up" || d.hasState(p.window, stateAbove) {
			p.release()
			return
		}
		p.releaseIfStray()
	}
	p.wantsMap = true
	xp.MapWindow(d.x, p.window)
	p.placed = placing{}
	d.arrangeAll()
}

func (p *pane) releaseIfStray() {
	d := p.desktop
	time.AfterFunc(strayWait, func() {
		d.adopting.Lock() // its adoption may be under way
		defer d.adopting.Unlock()
		d.locked(func() {
			if d.panes[p.window] == p && !p.adopted() {
				ifKnown(d.groups[p.group], func(g *group) { g.strays[p.window] = p.asked })
				p.release()
			}
		})
	})
}

// release gives the desktop a window that is no pane: a file chooser, or picture-in-picture.
func (p *pane) release() {
	d := p.desktop
	if len(d.properties.Bytes(p.window, "WM_TRANSIENT_FOR")) > 0 {
		// It names a pane, which the window manager does not know.
		for _, f := range d.frames {
			if f.focused || len(d.frames) == 1 {
				d.setWords(p.window, "WM_TRANSIENT_FOR", "WINDOW", uint32(f.window))
			}
		}
	}
	xp.UnmapWindow(d.x, p.window)
	xp.ReparentWindow(d.x, p.window, d.screen.Root, int16(p.asked.x), int16(p.asked.y))
	d.place(p.window, p.asked)
	xp.MapWindow(d.x, p.window)
	p.forget()
}

func (p *pane) configureRequested(e xp.ConfigureRequestEvent) {
	d := p.desktop
	if e.ValueMask&xp.ConfigWindowX != 0 && int(e.X) < markerLeft/2 {
		if a := d.adopted; a != nil && !p.adopted() && a.window.ID.Group == p.group {
			p.chromium, p.toolbar, d.adopted = a.window, a.toolbar, nil
			// Both heights are whole numbers, so their ratio is good to about two places.
			p.scale = math.Round(100*float64(p.asked.height)/float64(max(a.height, 1))) / 100
			close(a.done)
		}
	} else {
		for mask, field := range map[uint16]struct {
			into  *int
			value int
		}{
			xp.ConfigWindowX: {&p.asked.x, int(e.X)}, xp.ConfigWindowWidth: {&p.asked.width, int(e.Width)},
			xp.ConfigWindowY: {&p.asked.y, int(e.Y)}, xp.ConfigWindowHeight: {&p.asked.height, int(e.Height)},
		} {
			if e.ValueMask&mask != 0 {
				*field.into = field.value
			}
		}
	}
	// Out of a frame it may have any size. In one, the answer is where it already is.
	if p.frame == nil {
		d.place(p.window, rect{0, 0, p.asked.width, p.asked.height})
		p.announce(p.asked)
	}
	p.placed = placing{}
	d.arrangeAll()
}
