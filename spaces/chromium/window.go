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

// Rect is a place on the desktop.
type Rect struct{ Left, Top, Width, Height int }

// WindowState is a window's standing with the desktop.
type WindowState = proto.BrowserWindowState

// The states of a window.
const (
	Normal     = proto.BrowserWindowStateNormal
	Minimized  = proto.BrowserWindowStateMinimized
	Maximized  = proto.BrowserWindowStateMaximized
	Fullscreen = proto.BrowserWindowStateFullscreen
)

// Bounds include the toolbar.
type Bounds struct {
	Rect
	State WindowState `json:"windowState"`
}

// Bounds asks where the window is.
func (w Window) Bounds(ctx context.Context) (Bounds, error) {
	var reply struct{ Bounds Bounds }
	call := proto.BrowserGetWindowBounds{WindowID: w.ID.Window}
	err := w.root.Call(ctx, call.ProtoReq(), call, &reply)
	return reply.Bounds, err
}

// Height includes the toolbar.
func (w Window) Height(ctx context.Context) (int, error) {
	bounds, err := w.Bounds(ctx)
	return bounds.Height, err
}

// MoveLeftEdge has the browser ask the window system for that position.
func (w Window) MoveLeftEdge(ctx context.Context, left int) error {
	return proto.BrowserSetWindowBounds{WindowID: w.ID.Window, Bounds: &proto.BrowserBounds{Left: &left}}.Call(w.root.With(ctx))
}

// Place moves and sizes a window whose state is Normal. It does not wait.
func (w Window) Place(r Rect) {
	bounds := &proto.BrowserBounds{Left: &r.Left, Top: &r.Top, Width: &r.Width, Height: &r.Height}
	_ = w.root.Send(proto.BrowserSetWindowBounds{WindowID: w.ID.Window, Bounds: bounds})
}

// SetState does not wait.
func (w Window) SetState(state WindowState) {
	_ = w.root.Send(proto.BrowserSetWindowBounds{WindowID: w.ID.Window, Bounds: &proto.BrowserBounds{WindowState: state}})
}

// LeaveFullscreen ends a page's fullscreen. It does not wait.
func (w Window) LeaveFullscreen() { w.SetState(Normal) }
