package chromium

import (
	"context"

	"github.com/go-rod/rod/lib/proto"
)

// WindowID names one window of one running browser.
type WindowID struct {
	Group  int // the browser's process group
	Window proto.BrowserWindowID
}

// Window is a browser's top-level window. Its sizes are in device-independent pixels.
type Window struct {
	ID   WindowID
	root *Session
}

// Window gives one of the browser's windows by its DevTools id.
func (p *Process) Window(id proto.BrowserWindowID) Window {
	return Window{WindowID{p.Group(), id}, p.root}
}

// Height includes the toolbar.
func (w Window) Height(ctx context.Context) (int, error) {
	var reply struct{ Bounds struct{ Height int } }
	call := proto.BrowserGetWindowBounds{WindowID: w.ID.Window}
	err := w.root.Call(ctx, call.ProtoReq(), call, &reply)
	return reply.Bounds.Height, err
}

// MoveLeftEdge has the browser ask the window system for that position.
func (w Window) MoveLeftEdge(ctx context.Context, left int) error {
	return proto.BrowserSetWindowBounds{WindowID: w.ID.Window, Bounds: &proto.BrowserBounds{Left: &left}}.Call(w.root.With(ctx))
}

// LeaveFullscreen ends a page's fullscreen. It does not wait.
func (w Window) LeaveFullscreen() {
	normal := &proto.BrowserBounds{WindowState: proto.BrowserWindowStateNormal}
	_ = w.root.Send(proto.BrowserSetWindowBounds{WindowID: w.ID.Window, Bounds: normal})
}
