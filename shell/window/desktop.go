// Package window puts Chromium's windows inside windows of Alcove's own, on X11.
//
// A frame is a frameless top-level window. A pane is a Chromium window, held in a box that crops
// its toolbar. A frame shows the chrome and any number of panes; a pane may be in no frame.
// Towards a pane, its box plays the part of the window manager.
package window

import (
	"fmt"
	"os"
	"sync"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/res"
	"github.com/jezek/xgb/shape"
	xp "github.com/jezek/xgb/xproto"

	"alcove/problem"
	"alcove/x11"
)

// background is the chrome's colour, shown wherever Chromium has yet to paint.
const background = 0x111218

// Desktop is the connection to the X server. It implements spaces.Display.
type Desktop struct {
	x       *xgb.Conn
	screen  *xp.ScreenInfo
	parking xp.Window // never mapped; holds the boxes that no frame shows
	ended   chan struct{}

	adopting sync.Mutex // one window at a time is told apart; see Adopt

	mu         sync.Mutex // guards the fields below, and every Frame and pane
	closed     bool
	properties x11.Properties
	groups     map[int]*group // the process groups whose windows are caught
	panes      map[xp.Window]*pane
	frames     map[xp.Window]*Frame
	adopted    *adoption

	layoutSwitch layoutSwitch
	clipping     *clipping
}

// Connect opens the display that DISPLAY names.
func Connect() (*Desktop, error) {
	x, properties, err := x11.Connect()
	if err != nil {
		return nil, problem.New("cannot open the display %q: %v", os.Getenv("DISPLAY"), err).
			WithHint("check DISPLAY, or run `alcove --headless`")
	}
	for _, initialise := range []func(*xgb.Conn) error{res.Init, shape.Init, useKeyboardExtension} {
		if err := initialise(x); err != nil {
			x.Close()
			return nil, fmt.Errorf("the X server lacks an extension that Alcove needs: %w", err)
		}
	}
	d := &Desktop{
		x: x, screen: xp.Setup(x).DefaultScreen(x), ended: make(chan struct{}),
		properties: properties, groups: map[int]*group{}, panes: map[xp.Window]*pane{}, frames: map[xp.Window]*Frame{},
	}
	d.parking = d.createWindow(d.screen.Root, rect{0, 0, 1, 1}, 0)
	xp.ChangeWindowAttributes(x, d.screen.Root, xp.CwEventMask, []uint32{xp.EventMaskSubstructureNotify})
	go d.listen()
	return d, nil
}

// Ended is closed when the connection is, by Close or because the X server has gone.
func (d *Desktop) Ended() <-chan struct{} { return d.ended }

// Close ends the connection, which destroys every frame and pane.
func (d *Desktop) Close() {
	d.ClearSecret()
	d.locked(func() {
		d.closed = true
		d.x.Close()
	})
	<-d.ended
}

// locked runs f under the lock, unless the connection has ended: xgb panics on a closed one.
func (d *Desktop) locked(f func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.closed {
		f()
	}
}

func (d *Desktop) listen() {
	defer close(d.ended)
	for {
		// Errors are ignored. They come from windows that Chromium has just destroyed.
		event, err := d.x.WaitForEvent()
		if event == nil && err == nil {
			d.locked(func() { d.closed = true })
			return
		}
		d.locked(func() { d.dispatch(event) })
	}
}

func (d *Desktop) dispatch(event xgb.Event) {
	switch e := event.(type) {
	case xp.CreateNotifyEvent:
		d.catch(e)
	case xp.ReparentNotifyEvent:
		ifKnown(d.panes[e.Window], func(p *pane) { p.reparented(e) })
	case xp.MapRequestEvent:
		ifKnown(d.panes[e.Window], (*pane).mapRequested)
	case xp.ConfigureRequestEvent:
		ifKnown(d.panes[e.Window], func(p *pane) { p.configureRequested(e) })
	case xp.DestroyNotifyEvent:
		ifKnown(d.panes[e.Window], (*pane).forget)
	case xp.ClientMessageEvent:
		ifKnown(d.panes[e.Window], func(p *pane) { p.messaged(e) })
		ifKnown(d.frames[e.Window], func(f *Frame) { f.messaged(e) })
	case xp.MapNotifyEvent:
		ifKnown(d.frames[e.Window], (*Frame).mapped)
	case xp.ConfigureNotifyEvent:
		ifKnown(d.frames[e.Window], func(f *Frame) { f.configured(e) })
	case xp.PropertyNotifyEvent:
		ifKnown(d.frames[e.Window], func(f *Frame) { f.propertyChanged(e) })
		ifKnown(d.panes[e.Window], func(p *pane) { p.propertyChanged(e) })
	case xp.ButtonPressEvent:
		ifKnown(d.frames[e.Event], func(f *Frame) { f.pressed(e) })
	case xp.MotionNotifyEvent:
		ifKnown(d.frames[e.Event], func(f *Frame) { f.dragged(e) })
	case xp.ButtonReleaseEvent:
		ifKnown(d.frames[e.Event], (*Frame).letGo)
	case xp.KeyPressEvent:
		ifKnown(d.frameOfProxy(e.Event), func(f *Frame) { f.queueKey(e, true) })
	case xp.KeyReleaseEvent:
		ifKnown(d.frameOfProxy(e.Event), func(f *Frame) { f.queueKey(xp.KeyPressEvent(e), false) })
	case xp.SelectionRequestEvent:
		d.clipboardAsked(e)
	case xp.SelectionClearEvent:
		d.clipboardLost(e)
	case xp.FocusInEvent:
		ifKnown(d.frames[e.Event], func(f *Frame) { f.focusCame(e) })
	case xp.FocusOutEvent:
		ifKnown(d.frames[e.Event], func(f *Frame) { f.focusWent(e) })
		ifKnown(d.frameOfProxy(e.Event), (*Frame).reclaimFocus)
	}
}

func ifKnown[T any](thing *T, handle func(*T)) {
	if thing != nil {
		handle(thing)
	}
}

func (d *Desktop) frameOfProxy(proxy xp.Window) *Frame {
	for _, f := range d.frames {
		if f.proxy == proxy {
			return f
		}
	}
	return nil
}
