package window

import (
	"math"
	"slices"

	"github.com/jezek/xgb/shape"
	xp "github.com/jezek/xgb/xproto"

	"alcove/spaces/chromium"
)

// pane is a window of Chromium's, and the box that holds it.
type pane struct {
	desktop     *Desktop
	window, box xp.Window
	group       int
	asked       rect // the place that Chromium wants
	wantsMap    bool

	chromium chromium.Window // zero until it is adopted
	toolbar  int             // in device-independent pixels
	scale    float64

	frame                       *Frame // nil while it is parked
	placed                      placing
	holes                       []rounded
	fullscreen, hidden, resting bool
}

// placing is where a pane is, so that only changes are sent.
type placing struct {
	area           rounded // in its frame
	crop           int
	frameX, frameY int
}

// rounded is a rect with round corners.
type rounded struct {
	rect
	radius int
}

func (p *pane) adopted() bool { return p.chromium.ID != chromium.WindowID{} }

func (d *Desktop) paneByID(id chromium.WindowID) *pane {
	for _, p := range d.panes {
		if p.adopted() && p.wantsMap && p.chromium.ID == id {
			return p
		}
	}
	return nil
}

func (p *pane) forget() {
	d := p.desktop
	delete(d.panes, p.window)
	xp.DestroyWindow(d.x, p.box)
	if f := p.frame; f != nil {
		p.frame = nil
		f.arrange()
	}
}

// show puts the pane in a frame, with holes through which the chrome shows.
func (p *pane) show(f *Frame, area rounded, crop int, holes []rounded) {
	d := p.desktop
	entering, to := p.frame != f, placing{area, crop, f.bounds.x, f.bounds.y}
	if entering {
		xp.ReparentWindow(d.x, p.box, f.window, int16(area.x), int16(area.y))
	}
	if entering || to != p.placed {
		p.asked = rect{to.frameX + area.x, to.frameY + area.y - crop, area.width, area.height + crop}
		d.place(p.box, area.rect)
		d.place(p.window, rect{0, -crop, p.asked.width, p.asked.height})
		p.announce(p.asked)
	}
	if entering || area != p.placed.area || !slices.Equal(holes, p.holes) {
		shape.Rectangles(d.x, shape.SoSet, shape.SkBounding, 0, p.box, int16(-area.x), int16(-area.y), area.rows())
		for _, hole := range holes {
			shape.Rectangles(d.x, shape.SoSubtract, shape.SkBounding, 0, p.box, int16(-area.x), int16(-area.y), hole.rows())
		}
	}
	p.frame, p.placed, p.holes = f, to, holes
	p.setHidden(f.state.Minimized)
	if entering {
		xp.MapWindow(d.x, p.box)
	}
}

func (p *pane) park() {
	if p.fullscreen {
		p.chromium.LeaveFullscreen()
	}
	p.frame = nil
	xp.UnmapWindow(p.desktop.x, p.box)
	xp.ReparentWindow(p.desktop.x, p.box, p.desktop.parking, 0, 0)
	p.setHidden(true)
}

// announce tells Chromium where it is on the screen, which is where it opens its menus.
func (p *pane) announce(r rect) {
	e := xp.ConfigureNotifyEvent{
		Event: p.window, Window: p.window,
		X: int16(r.x), Y: int16(r.y), Width: uint16(r.width), Height: uint16(r.height),
	}
	xp.SendEvent(p.desktop.x, false, p.window, xp.EventMaskStructureNotify, string(e.Bytes()))
}

// KeepDrawing says whether a process group's panes must go on drawing while out of sight.
func (d *Desktop) KeepDrawing(id int, keep bool) {
	d.locked(func() {
		ifKnown(d.groups[id], func(g *group) { g.keepsDrawing = keep })
		for _, p := range d.panes {
			p.setHidden(p.hidden)
		}
	})
}

// setHidden has Chromium treat a pane that is out of sight as minimised, so that its page rests.
func (p *pane) setHidden(hidden bool) {
	g := p.desktop.groups[p.group]
	p.hidden = hidden
	if resting := hidden && g != nil && !g.keepsDrawing; resting != p.resting {
		p.resting = resting
		p.publishState()
		if !resting {
			// Sway remembers "hidden" until it is told, and would write it back as the page next
			// entered or left fullscreen. Even a moment of that costs the page its focus.
			p.desktop.askManager(p.window, wmState, removeState, uint32(p.desktop.properties.Atom(stateHidden)))
		}
	}
}

func (p *pane) publishState() {
	var states []string
	if p.fullscreen {
		states = append(states, stateFullscreen)
	}
	if p.resting {
		states = append(states, stateHidden)
	}
	p.desktop.setAtoms(p.window, wmState, states...)
}

// propertyChanged puts back a state that someone else has written: Sway answers requests about a pane too.
func (p *pane) propertyChanged(e xp.PropertyNotifyEvent) {
	d := p.desktop
	if e.Atom == d.properties.Atom(wmState) && p.adopted() &&
		(d.hasState(p.window, stateHidden) != p.resting || d.hasState(p.window, stateFullscreen) != p.fullscreen) {
		p.publishState()
	}
}

// messaged answers the request that Chromium sends when a page enters or leaves fullscreen.
func (p *pane) messaged(e xp.ClientMessageEvent) {
	d, words := p.desktop, e.Data.Data32
	if e.Type != d.properties.Atom(wmState) || words[1] != uint32(d.properties.Atom(stateFullscreen)) {
		return
	}
	p.fullscreen = words[0] == addState
	p.publishState()
	if p.frame != nil {
		p.frame.arrange()
	} else if p.fullscreen && p.adopted() {
		p.chromium.LeaveFullscreen()
	}
}

// tellFocus is all that a pane learns of focus: the real focus never leaves its frame's proxy.
func (p *pane) tellFocus(focused bool) {
	event := xp.FocusInEvent{Detail: xp.NotifyDetailNonlinear, Event: p.window, Mode: xp.NotifyModeNormal}.Bytes()
	if !focused {
		event[0] = xp.FocusOut
	}
	xp.SendEvent(p.desktop.x, false, p.window, 0, string(event))
}

// rows covers the shape with rectangles, one for each line of pixels in its corners.
func (r rounded) rows() []xp.Rectangle {
	radius := max(0, min(r.radius, r.width/2, r.height/2))
	row := func(inset, y, height int) xp.Rectangle {
		return xp.Rectangle{X: int16(r.x + inset), Y: int16(r.y + y), Width: uint16(max(0, r.width-2*inset)), Height: uint16(max(0, height))}
	}
	rows := []xp.Rectangle{row(0, radius, r.height-2*radius)}
	for y := range radius {
		rise := float64(radius-y) - 0.5
		inset := radius - int(math.Round(math.Sqrt(float64(radius*radius)-rise*rise)))
		rows = append(rows, row(inset, y, 1), row(inset, r.height-1-y, 1))
	}
	return rows
}
