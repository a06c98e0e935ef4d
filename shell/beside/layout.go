package beside

import (
	"math"
	"slices"

	"alcove/shell/window"
	"alcove/spaces/chromium"
	"alcove/x11"
)

// Sizes are in device-independent pixels.
const (
	usualColumn, leastColumn = 460, 400
	// leastPage is the narrowest that Chromium lets a window with a toolbar be.
	leastPage                 = 510
	titleBar                  = 30
	usualWidth                = 1760
	promptWidth, promptHeight = 560, 400
)

// begin centres a view whose work area has just become known.
func (v *view) begin() {
	room, width, height := v.workArea, v.area.Width, v.area.Height
	if v.kind == prompt {
		width, height, v.column = promptWidth, promptHeight, promptWidth
	} else if width == 0 || height == 0 {
		width, height = min(usualWidth, room.Width*96/100), room.Height*92/100
	}
	width, height = min(width, room.Width), min(height, room.Height)
	v.area = chromium.Rect{Left: room.Left + (room.Width-width)/2, Top: room.Top + (room.Height-height)/2, Width: width, Height: height}
	for _, other := range v.screen.views {
		if other != v && other.kind == pair && v.kind == pair { // so that it does not hide that one exactly
			v.area.Left, v.area.Top, v.area.Height = v.area.Left+titleBar, v.area.Top+titleBar, max(promptHeight, v.area.Height-titleBar)
		}
	}
}

func (v *view) whole() chromium.Rect {
	if !v.maximized {
		return v.area
	}
	r := v.workArea
	if x11.Native { // where a window's bounds leave out its title bar
		r.Top, r.Height = r.Top+titleBar, r.Height-titleBar
	}
	return r
}

// pageArea gives way at the monitor's edge, where a system would push the page over the chrome.
func (v *view) pageArea() chromium.Rect {
	r := v.whole()
	right := min(r.Left+r.Width, v.workArea.Left+v.workArea.Width)
	r.Left += v.column
	r.Width = max(leastPage, right-r.Left)
	return r
}

func (v *view) rectOf(p *pane) chromium.Rect {
	if v.kind == viewer {
		if v.area.Width == 0 {
			v.area = chromium.Rect{Left: p.seen.Left, Top: p.seen.Top, Width: max(leastPage, v.size.Width), Height: v.size.Height + p.toolbar}
			v.owed = p.wasPutAway() || !p.wantedAt.IsZero()
		}
		return v.area
	}
	r := v.pageArea()
	placement := v.scene.Panes[slices.IndexFunc(v.scene.Panes, func(placed window.Placement) bool { return placed.Pane == p.window.ID })]
	part := func(fraction float64) int { return int(math.Round(fraction * float64(r.Width))) }
	width := max(leastPage, part(placement.Width))
	r.Left, r.Width = r.Left+min(part(placement.X), r.Width-width), width
	return r
}

// arrange asks for each window's place, and says whether all are in the state that they should be.
func (v *view) arrange() (ready bool) {
	state := chromium.Normal
	if v.minimized {
		state = chromium.Minimized
	}
	ready = true
	place := func(p *pane, r chromium.Rect, state chromium.WindowState) {
		if state == chromium.Normal {
			p.want(chromium.Bounds{Rect: r, State: state})
		} else {
			p.wantState(state)
		}
		ready = ready && !p.turning()
	}
	if v.chrome != nil {
		column := v.whole()
		column.Width = v.column
		place(v.chrome, column, state)
		v.retitle()
	}
	shown := v.shown()
	v.fullscreen = v.fullscreen && len(shown) > 0
	for _, p := range shown {
		p.view = v
		switch {
		case v.kind == pair && v.workArea.Width == 0: // the chrome has yet to say where the monitor is
		case v.kind == viewer && v.maximized && !v.minimized && !v.fullscreen:
			place(p, chromium.Rect{}, chromium.Maximized)
		case v.fullscreen && !v.minimized && p == v.keyPage():
			place(p, chromium.Rect{}, chromium.Fullscreen)
		default:
			place(p, v.rectOf(p), state)
		}
	}
	return ready
}

// follow takes what the person has done to one window as meant for all of them.
func (v *view) follow(p *pane, before chromium.Bounds) {
	now := p.seen
	switch {
	case now.State == chromium.Minimized:
		v.minimized = true
	case before.State == chromium.Minimized:
		v.minimized, v.owed = false, true
	case now.State == chromium.Fullscreen:
		v.fullscreen, v.chosen = true, p.window.ID
	case before.State == chromium.Fullscreen:
		v.fullscreen = false
	case now.State == chromium.Maximized:
		if before.State != chromium.Maximized {
			v.maximized = !v.maximized // together they fill the monitor, or go back if they did
		}
	case before.State == chromium.Maximized:
		v.maximized = v.maximized && v.kind != viewer
	case v.kind != pair:
		v.area, v.column, v.size = now.Rect, now.Width, window.Size{Width: now.Width, Height: now.Height - p.toolbar}
	default:
		v.followPair(p == v.chrome, before.Rect, now.Rect)
	}
	v.owner.StateChanged()
}

// followPair moves the pair with a window that was moved. An edge that was dragged is the pair's
// own, or the line between the chrome and the page.
func (v *view) followPair(isChrome bool, before, now chromium.Rect) {
	pages, r := v.pageArea(), v.whole()
	left, right := now.Left-before.Left, now.Left+now.Width-before.Left-before.Width
	r.Top, r.Height = now.Top, now.Height
	switch {
	case left == right:
		r.Left += left
	case isChrome:
		r.Left, r.Width, v.column = now.Left, r.Width-left, max(leastColumn, now.Width)
	default:
		if before.Left <= pages.Left {
			v.column = max(leastColumn, v.column+left)
		}
		if right != 0 && before.Left+before.Width >= pages.Left+pages.Width {
			r.Width = now.Left + now.Width - r.Left
		}
	}
	v.area, v.maximized = r, false
}
