package page

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

const (
	// aimLimit gives an animation, a cover that is leaving or a check that enables a button time to end.
	aimLimit   = 2500 * time.Millisecond
	aimEvery   = 30 * time.Millisecond
	leaveAfter = 200 * time.Millisecond
	// mostMoves ends the wait for :hover, which some elements never match.
	mostMoves = 12
	// slowDrift is how far, in a frame, an element may keep moving and still be pressed in the end.
	slowDrift   = 4
	mostPresses = 3
)

// Point is in the CSS pixels of a viewport.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// offPage is beside the page, since leaving by the top sets off "before you go" offers.
var offPage = Point{-9, 200}

// Press is a use of the mouse.
type Press struct {
	Button proto.InputMouseButton
	Count  int

	modifiers int
}

var leftClick = Press{Button: proto.InputMouseButtonLeft, Count: 1}

// Click scrolls to an element and clicks it, unless there is an *Obstacle.
func (p *Page) Click(ctx context.Context, e *Element, press Press) error {
	if e.Role == "combobox" {
		var isList bool
		if err := e.call(ctx, "isList", &isList); err != nil {
			return err
		}
		if isList {
			return &Obstacle{Reason: "it is a native list: choose from it with select"}
		}
	}
	for try := range mostPresses {
		point, err := p.reach(ctx, e, reaching{enabled: true, guarded: true, hasty: try == 0})
		if err == nil {
			err = p.press(ctx, point, press)
		}
		var fate struct{ Missed, Lost bool }
		if err == nil {
			_ = e.document.call(ctx, "standDown", &fate) // if it has gone, the press landed
		}
		if fate.Lost {
			return &Obstacle{Reason: "the click did not reach it; the browser may be showing a prompt, which a new tab avoids"}
		}
		if !fate.Missed {
			return err
		}
	}
	return &Obstacle{Reason: "the page keeps moving something else under the pointer"}
}

// ClickAt clicks whatever is at a point, unless that is a frame that may not be read.
func (p *Page) ClickAt(ctx context.Context, point Point, press Press) error {
	err := p.inTop(ctx, func(top *document) error {
		var size Point
		if err := top.call(ctx, "viewport", &size); err != nil {
			return err
		}
		if !(box{Width: size.X, Height: size.Y}).holds(point) {
			return errors.New("that point is outside the viewport; scroll first, or click by ref")
		}
		return p.checkFramesAt(ctx, top, point)
	})
	if err == nil {
		err = p.move(ctx, point, false)
	}
	if err != nil {
		return err
	}
	return p.press(ctx, point, press)
}

// checkFramesAt refuses a point whose input would go to a frame that may not be read, seen or not.
func (p *Page) checkFramesAt(ctx context.Context, d *document, point Point) error {
	var hit struct {
		Frame string
		Point Point // in that frame
	}
	if err := d.call(ctx, "frameAt", &hit, point); err != nil || hit.Frame == "" || d.Type == pdfType {
		return err
	}
	inner, err := p.inner(ctx, d, hit.Frame)
	if errors.Is(err, errNoFrame) {
		return nil
	} else if err != nil {
		return &Obstacle{Reason: "a frame that this task may not use is there"}
	}
	return errors.Join(p.unscale(ctx), p.checkFramesAt(ctx, inner, hit.Point))
}

// Hover leaves the pointer on an element.
func (p *Page) Hover(ctx context.Context, e *Element) error {
	_, err := p.reach(ctx, e, reaching{})
	return err
}

// Approach scrolls an element into view, if it is there to be scrolled to.
func (p *Page) Approach(ctx context.Context, e *Element) { _ = e.call(ctx, "approach", nil) }

// reaching is what must hold before the pointer is used.
type reaching struct {
	enabled bool
	guarded bool // the script is to keep the next press from anything else
	hasty   bool // and so, on a page that is known to be still, no frame need pass
}

var usable = reaching{enabled: true}

// reach puts the pointer on an element. A move takes a frame, so looking again after it shows
// whether the element is still, and what hovering has changed.
func (p *Page) reach(ctx context.Context, e *Element, needs reaching) (Point, error) {
	if e.document.session != p.session || e.document.depth > 1 {
		if err := p.unscale(ctx); err != nil {
			return Point{}, err
		}
	}
	pointer, moves, scroll := Point{-9, -9}, 0, false
	for deadline := time.Now().Add(aimLimit); ; {
		found, err := aim(ctx, e, needs, scroll)
		point, hovered := found.Point, found.Hovered
		if err == nil && needs.hasty && found.Still && e.document.parent == nil {
			at := p.onScreen(point)
			return point, p.session.Send(proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: at.X, Y: at.Y})
		}
		late := time.Now().After(deadline)
		if obstacle, ok := errors.AsType[*Obstacle](err); ok && obstacle.passing && !late {
			scroll = e.document.parent != nil && !scroll // it may be in view in a frame that is not
			if obstacle.covered && pointer != offPage && time.Until(deadline) < aimLimit-leaveAfter {
				// A tooltip or a menu stays for as long as the pointer is on what opened it.
				pointer = offPage
				_ = p.move(ctx, pointer, false) // the next move would fail too
			}
			select {
			case <-ctx.Done():
			case <-time.After(aimEvery):
			}
			continue
		}
		drift := math.Abs(point.X-pointer.X) + math.Abs(point.Y-pointer.Y)
		unrouted := err == nil && e.document.parent != nil && (moves == 0 || !hovered) && !late
		switch {
		case unrouted:
			e.document.awaitDrawing(ctx)
		case err != nil || drift < 1 && (hovered || moves >= mostMoves):
			return point, err
		case late && drift < slowDrift && hovered:
			return point, nil // it pulses or drifts for ever, and the pointer is on it
		case late && moves >= mostMoves:
			return point, &Obstacle{Reason: "it is still moving"}
		}
		if err := p.move(ctx, point, false); err != nil {
			return point, err
		}
		if !found.Still {
			_ = e.document.call(ctx, "nextFrame", nil) // on a busy machine a move can be taken with no frame
		}
		pointer, moves, scroll = point, moves+1, false
	}
}

// awaitDrawing lets a frame and those around it be drawn. Until then, after a scroll, the browser
// may send the two halves of a click to different frames.
func (d *document) awaitDrawing(ctx context.Context) {
	for range 2 {
		for at := d; at != nil; at = at.parent {
			_ = at.call(ctx, "nextFrame", nil) // the next look at the element would fail too
		}
	}
}

type aimed struct {
	Point
	Hovered, Still bool
}

func aim(ctx context.Context, e *Element, needs reaching, scroll bool) (found aimed, err error) {
	if err = e.call(ctx, "aim", &found, needs.enabled, scroll, needs.guarded); err == nil {
		found.Point, err = e.document.outermost(ctx, found.Point, true)
	}
	return found, err
}

// outermost moves a point from a frame's viewport to the tab's. If strict, nothing may cover it.
func (d *document) outermost(ctx context.Context, point Point, strict bool) (_ Point, err error) {
	for ; err == nil && d.parent != nil; d = d.parent {
		err = d.parent.call(ctx, "through", &point, d.owner, point, strict)
	}
	return point, err
}

func (p *Page) move(ctx context.Context, to Point, held bool) error {
	to = p.onScreen(to)
	event := proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: to.X, Y: to.Y}
	if held {
		event.Button, event.Buttons = proto.InputMouseButtonLeft, new(1)
	}
	return p.input(ctx, event)
}

func (p *Page) press(ctx context.Context, at Point, press Press) error {
	if p.current().Touch && press == leftClick {
		return p.tap(ctx, at)
	}
	for count := 1; count <= press.Count; count++ {
		half := Press{Button: press.Button, Count: count, modifiers: press.modifiers}
		if err := p.button(ctx, proto.InputDispatchMouseEventTypeMousePressed, at, half); err != nil {
			return err
		}
		if err := p.button(ctx, proto.InputDispatchMouseEventTypeMouseReleased, at, half); err != nil {
			return err
		}
	}
	return nil
}

func (p *Page) button(ctx context.Context, half proto.InputDispatchMouseEventType, at Point, press Press) error {
	at = p.onScreen(at)
	event := proto.InputDispatchMouseEvent{Type: half, X: at.X, Y: at.Y, Button: press.Button, ClickCount: press.Count, Modifiers: press.modifiers}
	if half == proto.InputDispatchMouseEventTypeMousePressed {
		event.Force = 0.5 // with none, libraries take it for a screen reader's click
	}
	return p.input(ctx, event)
}

func (p *Page) tap(ctx context.Context, at Point) error {
	at = p.onScreen(at)
	event := proto.InputDispatchTouchEvent{Type: proto.InputDispatchTouchEventTypeTouchStart, TouchPoints: []*proto.InputTouchPoint{{X: at.X, Y: at.Y}}}
	if err := p.input(ctx, event); err != nil {
		return err
	}
	return p.input(ctx, proto.InputDispatchTouchEvent{Type: proto.InputDispatchTouchEventTypeTouchEnd, TouchPoints: []*proto.InputTouchPoint{}})
}

// Inputs counts the presses and keys that the tab has been sent.
func (p *Page) Inputs() int { return p.inputs }

// input takes a tab that closes for an effect of the input, and not for its failure.
func (p *Page) input(ctx context.Context, event proto.Request) error {
	if ctx.Err() != nil {
		return context.Cause(ctx) // Call would still send it
	}
	if mouse, ok := event.(proto.InputDispatchMouseEvent); !ok || mouse.Type != proto.InputDispatchMouseEventTypeMouseMoved {
		p.inputs++
	}
	if err := p.session.Call(ctx, event.ProtoReq(), event, nil); err != nil && !p.Gone() {
		return err
	}
	return nil
}
