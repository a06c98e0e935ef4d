package window

import (
	"math"

	xp "github.com/jezek/xgb/xproto"

	"alcove/spaces/chromium"
)

// A viewer is a frame with no chrome, in which the person can watch one pane. The window manager
// gives it a title bar. It gets the keyboard only when the person chooses it.

// How far a viewer keeps from the screen's edge and from the one before it, in CSS pixels.
const viewerMargin, viewerStep = 48, 36

// Size is in device-independent pixels.
type Size struct{ Width, Height int }

// ScaleOf is a pane's pixels to a device-independent one, or zero until it has been adopted.
func (d *Desktop) ScaleOf(id chromium.WindowID) (scale float64) {
	d.locked(func() {
		for _, p := range d.panes {
			if p.adopted() && p.chromium.ID == id {
				scale = p.scale
			}
		}
	})
	return scale
}

// NewViewer opens a viewer of a scene, whose layout needs only its scale, in front of other windows.
func (d *Desktop) NewViewer(owner Owner, scene Scene, size Size) *Frame {
	return d.open(owner, func(f *Frame) {
		f.viewer, f.scene = true, scene
		f.bounds = d.viewerBounds(f.pixels(float64(size.Width)), f.pixels(float64(size.Height)), scene.Layout.Scale)
	})
}

// NewPrompt opens a viewer in the middle of the screen, for a webview that asks one question.
func (d *Desktop) NewPrompt(owner Owner, title string) *Frame {
	return d.open(owner, func(f *Frame) {
		f.viewer, f.scene.Title, f.scene.Layout.Scale = true, title, 1
		f.bounds = f.promptBounds()
	})
}

// FitPrompt sizes it for the screen's scale, which only its webview knows.
func (f *Frame) FitPrompt() {
	f.locked(func() {
		if p := f.desktop.paneByID(f.chrome); p != nil && p.scale > 1 {
			f.scene.Layout.Scale = p.scale
			f.desktop.place(f.window, f.promptBounds())
		}
	})
}

func (f *Frame) promptBounds() rect {
	width, height, screen := f.pixels(minWidth), f.pixels(minHeight), f.desktop.screen
	return rect{(int(screen.WidthInPixels) - width) / 2, (int(screen.HeightInPixels) - height) / 3, width, height}
}

// viewerBounds is by the bottom right corner, where it covers least. The next viewer goes beside
// it, and once the row is full they overlap in steps.
func (d *Desktop) viewerBounds(width, height int, scale float64) rect {
	margin, step := int(viewerMargin*scale), int(viewerStep*scale)
	right, bottom := int(d.screen.WidthInPixels)-margin, int(d.screen.HeightInPixels)-margin
	width, height = min(width, right-margin), min(height, bottom-margin)
	r := rect{right - width, bottom - height, width, height}
	for beside := r; beside.x >= 0; beside.x -= width + step/2 {
		if !d.hasViewerNear(beside.x, step/2) {
			return beside
		}
	}
	for d.hasViewerNear(r.x, step/2) && r.x >= step && r.y >= step {
		r.x, r.y = r.x-step, r.y-step
	}
	return r
}

func (d *Desktop) hasViewerNear(x, slack int) bool {
	for _, f := range d.frames {
		if f.viewer && max(f.bounds.x-x, x-f.bounds.x) < slack {
			return true
		}
	}
	return false
}

func (f *Frame) introduceViewer() {
	d := f.desktop
	d.setText(f.window, "WM_CLASS", "STRING", "alcove-agent\x00Alcove\x00")
	// A tiling window manager lets a dialog float, and so keeps its size and the person's layout.
	d.setAtoms(f.window, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DIALOG")
	d.setWords(f.window, "_NET_WM_USER_TIME", "CARDINAL", 0) // which means: do not focus it
	f.retitle(f.scene.Title)
	f.limitSize(f.scene.Layout.Scale)
}

// comeForward is needed because a window that is not given the focus opens under the one that has it.
func (f *Frame) comeForward() {
	f.desktop.askManager(f.window, "_NET_RESTACK_WINDOW", fromPerson, 0, xp.StackModeAbove)
}

// Size is that of the whole frame.
func (f *Frame) Size() (size Size) {
	f.locked(func() {
		inDIP := func(pixels int) int { return int(math.Round(float64(pixels) / f.scene.Layout.Scale)) }
		size = Size{inDIP(f.bounds.width), inDIP(f.bounds.height)}
	})
	return size
}
