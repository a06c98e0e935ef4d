package window

import (
	"math"
	"slices"

	xp "github.com/jezek/xgb/xproto"

	"alcove/shell/api"
	"alcove/spaces/chromium"
)

// Scene is what a frame shows.
type Scene struct {
	Title  string
	Layout api.Layout
	// Veiled hides a chrome that is still starting, which flashes grey and white.
	Veiled bool
	Panes  []Placement
	// Keyboard is the pane that keys are for if several show, until a click chooses another.
	Keyboard chromium.WindowID
}

// Placement gives a pane its share of the page area, in fractions of that area.
type Placement struct {
	Pane                chromium.WindowID
	X, Y, Width, Height float64
	// LeastWidth, in CSS pixels, makes a narrower pane spread over what is beside it.
	LeastWidth float64
}

// Show changes what the frame shows. A pane that is not yet adopted appears as soon as it is.
func (f *Frame) Show(scene Scene) {
	f.locked(func() {
		if scene.Layout.Scale != f.scene.Layout.Scale {
			f.limitSize(scene.Layout.Scale)
		}
		if scene.Keyboard != f.scene.Keyboard {
			f.chosen = scene.Keyboard
		}
		f.scene = scene
		f.retitle(scene.Title)
		f.arrange()
		f.desktop.arrangeAll() // another frame may be waiting for a pane that this one has let go
	})
}

func (d *Desktop) arrangeAll() {
	for _, f := range d.frames {
		f.arrange()
	}
}

// arrange makes the windows agree with the scene.
func (f *Frame) arrange() {
	d := f.desktop
	whole := rounded{rect: rect{0, 0, f.bounds.width, f.bounds.height}}
	chrome := d.paneByID(f.chrome)
	if chrome != nil {
		entering := chrome.frame != f
		if entering { // or what Chromium has yet to paint would be white
			xp.ChangeWindowAttributes(d.x, chrome.window, xp.CwBackPixel, []uint32{0xff000000 | background})
		}
		var veil []rounded
		if f.scene.Veiled { // but for a line, as Chromium does not draw a window that is wholly covered
			veil = []rounded{{rect: rect{0, 1, whole.width, whole.height}}}
		}
		if chrome.show(f, whole, 0, veil); entering {
			xp.ConfigureWindow(d.x, chrome.box, xp.ConfigWindowStackMode, []uint32{xp.StackModeBelow})
		}
	}

	shown, filled := []*pane{chrome}, false
	for _, placement := range f.scene.Panes {
		p := d.paneByID(placement.Pane)
		if layout := &f.scene.Layout; p != nil && layout.Scale == 0 && layout.Width > 0 {
			layout.Scale = p.scale // until the chrome has told its own
		}
		if p == nil || p.frame != nil && p.frame != f || f.scene.Layout.Scale == 0 {
			continue
		}
		shown = append(shown, p)
		if p.frame != f && len(f.scene.Panes) > 1 {
			// A new window takes itself to have the focus until it has lost it, and would show a second caret.
			p.tellFocus(true)
			p.tellFocus(false)
		}
		if p.fullscreen {
			filled = true
			p.show(f, whole, 0, nil)
		} else {
			p.show(f, f.areaOf(placement), f.pixels(float64(p.toolbar)), f.overlays())
		}
		if p.fullscreen || placement.LeastWidth > 0 {
			xp.ConfigureWindow(d.x, p.box, xp.ConfigWindowStackMode, []uint32{xp.StackModeAbove})
		}
	}
	// The old pane goes after the new one has come, so that nothing flashes between them.
	for _, p := range d.panes {
		if p.frame == f && !slices.Contains(shown, p) {
			p.park()
		}
	}
	f.followPage(filled)
	f.passFocus()
}

// areaOf keeps the margins that the chrome last drew, so that a resize need not wait for it.
func (f *Frame) areaOf(p Placement) rounded {
	layout := f.scene.Layout
	page := layout.Page
	page.Width += float64(f.bounds.width)/layout.Scale - layout.Width
	page.Height += float64(f.bounds.height)/layout.Scale - layout.Height
	area := api.Box{
		X: page.X + p.X*page.Width, Y: page.Y + p.Y*page.Height,
		Width: p.Width * page.Width, Height: p.Height * page.Height, Radius: page.Radius,
	}
	if area.Width < p.LeastWidth {
		area.X, area.Width = max(0, min(area.X, page.X+page.Width-p.LeastWidth)), p.LeastWidth
	}
	return f.inPixels(area)
}

func (f *Frame) overlays() []rounded {
	holes := make([]rounded, len(f.scene.Layout.Overlays))
	for i, box := range f.scene.Layout.Overlays {
		holes[i] = f.inPixels(box)
	}
	return holes
}

func (f *Frame) pixels(css float64) int { return int(math.Round(css * f.scene.Layout.Scale)) }

func (f *Frame) inPixels(b api.Box) rounded {
	x, y := f.pixels(b.X), f.pixels(b.Y)
	return rounded{rect{x, y, f.pixels(b.X+b.Width) - x, f.pixels(b.Y+b.Height) - y}, f.pixels(b.Radius)}
}

// gripAt is the action of the grip under a point, unless something is drawn over it.
func (f *Frame) gripAt(x, y int) string {
	if slices.ContainsFunc(f.overlays(), func(r rounded) bool { return r.holds(x, y) }) {
		return ""
	}
	action := ""
	for _, grip := range f.scene.Layout.Grips {
		// An edge wins over the bar that it borders, and a corner over its edges.
		if f.inPixels(grip.Box).holds(x, y) && (action == "" || action == "move" || len(grip.Action) == 2) {
			action = grip.Action
		}
	}
	return action
}
