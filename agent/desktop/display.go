package desktop

import (
	"context"
	"image"
	"os"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/res"
	xp "github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"alcove/problem"
	"alcove/x11"
)

const pollStep = 10 * time.Millisecond

// display is a connection to the X server, for one goroutine.
type display struct {
	x11.Properties
	x      *xgb.Conn
	screen *xp.ScreenInfo
	root   xp.Window
}

func openDisplay() (*display, error) {
	if !x11.Native {
		return nil, problem.New("desktop control works only on Linux, with X11").WithHint("run `alcove configure --desktop off`")
	}
	if os.Getenv("DISPLAY") == "" {
		return nil, problem.New("desktop control needs an X11 display, and DISPLAY is not set").WithHint("start Alcove from your desktop")
	}
	x, properties, err := x11.Connect()
	if err != nil {
		return nil, problem.New("cannot open the display %q: %v", os.Getenv("DISPLAY"), err).WithHint("check DISPLAY")
	}
	d := &display{Properties: properties, x: x, screen: xp.Setup(x).DefaultScreen(x)}
	d.root = d.screen.Root
	const wayland = "XWAYLAND"
	if extension, _ := xp.QueryExtension(x, uint16(len(wayland)), wayland).Reply(); extension != nil && extension.Present {
		err = problem.New("desktop control cannot work under Wayland, where Alcove cannot tell which window its input would reach").
			WithHint("sign in to an X11 session")
	} else if res.Init(x) != nil || xtest.Init(x) != nil {
		err = problem.New("the X server lacks XTEST or X-Resource").WithHint("switch both extensions on in its configuration")
	}
	if err != nil {
		x.Close()
		return nil, err
	}
	return d, nil
}

func (d *display) close() { d.x.Close() }

// frozen keeps every other client from changing anything, so that a check still holds when it is acted on.
func (d *display) frozen(work func() error) error {
	xp.GrabServer(d.x)
	defer func() { _ = xp.UngrabServerChecked(d.x).Check() }() // it fails only with the display
	return work()
}

// pid is the server's word and not the window's own. It is 0 for a client on another machine.
func (d *display) pid(w xp.Window) int {
	reply, err := res.QueryClientIds(d.x, 1, []res.ClientIdSpec{{Client: uint32(w), Mask: res.ClientIdMaskLocalClientPID}}).Reply()
	if err != nil || w == xp.WindowNone || len(reply.Ids) == 0 || len(reply.Ids[0].Value) == 0 {
		return 0
	}
	return int(reply.Ids[0].Value[0])
}

// bounds are in the screen's pixels, and empty for a window that has gone.
func (d *display) bounds(w xp.Window) image.Rectangle {
	size, err := xp.GetGeometry(d.x, xp.Drawable(w)).Reply()
	if err != nil {
		return image.Rectangle{}
	}
	at, err := xp.TranslateCoordinates(d.x, w, d.root, 0, 0).Reply()
	if err != nil {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, int(size.Width), int(size.Height)).Add(image.Pt(int(at.DstX), int(at.DstY)))
}

// lineage goes from a window up to the child of the root that holds it.
func (d *display) lineage(w xp.Window) (line []xp.Window) {
	for w != d.root {
		tree, err := xp.QueryTree(d.x, w).Reply()
		if err != nil {
			return nil
		}
		line, w = append(line, w), tree.Parent
	}
	return line
}

func (d *display) send(to xp.Window, mask uint32, about xp.Window, kind string, words ...uint32) {
	xp.SendEvent(d.x, false, to, mask, string(d.Message(about, kind, words...).Bytes()))
}

// awaitProgram returns once a window's program has handled the input so far. One that cannot say so gets a moment.
func (d *display) awaitProgram(ctx context.Context, w xp.Window) {
	const ping = "_NET_WM_PING"
	if !d.Lists(w, "WM_PROTOCOLS", ping) {
		await(ctx, 100*time.Millisecond, func() bool { return false })
		return
	}
	xp.ChangeWindowAttributes(d.x, d.root, xp.CwEventMask, []uint32{xp.EventMaskSubstructureNotify})
	d.send(w, 0, w, "WM_PROTOCOLS", uint32(d.Atom(ping)), 0, uint32(w))
	await(ctx, 2*time.Second, func() bool {
		for {
			event, err := d.x.PollForEvent()
			if event == nil && err == nil {
				return d.bounds(w).Empty()
			}
			if reply, is := event.(xp.ClientMessageEvent); is && reply.Data.Data32[0] == uint32(d.Atom(ping)) && reply.Data.Data32[2] == uint32(w) {
				return true
			}
		}
	})
}

// await says whether done came true in time.
func await(ctx context.Context, limit time.Duration, done func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for !done() {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pollStep):
		}
	}
	return true
}
