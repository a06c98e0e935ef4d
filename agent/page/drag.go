package page

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

const (
	dragSteps = 8
	// dragNudge is past the distance at which browsers and libraries begin a drag.
	dragNudge = 12
	// dwell lets lists that sort on a timer notice where the pointer has come to.
	dwell = 120 * time.Millisecond
)

// Drag carries one element onto another, whether the page uses drag events or follows the pointer.
func (p *Page) Drag(ctx context.Context, from, to *Element) (err error) {
	if _, err := p.reach(ctx, to, reaching{}); err != nil {
		if obstacle, ok := errors.AsType[*Obstacle](err); ok {
			return fmt.Errorf("cannot drop on %s: %s", to.Label(), obstacle.Reason)
		}
		return err
	}
	for _, end := range []*Element{from, to} {
		if err := p.spareFilled(ctx, end.document, end.handle); err != nil {
			return err
		}
	}
	if err := p.sparePassword(ctx, to.document, to.handle); err != nil {
		return err
	}
	start, err := p.reach(ctx, from, usable)
	if err != nil {
		return err
	}
	// Otherwise the system would take the drag over, and wait for a real mouse.
	if err := p.input(ctx, proto.InputSetInterceptDrags{Enabled: true}); err != nil {
		return err
	}
	defer func() { _ = p.session.Send(proto.InputSetInterceptDrags{}) }()
	p.reading(func(a *activity) { a.drag = nil })
	if err := p.button(ctx, proto.InputDispatchMouseEventTypeMousePressed, start, leftClick); err != nil {
		return err
	}
	d := dragging{Page: p, at: start}
	defer func() { err = errors.Join(err, d.release(ctx, err == nil)) }()
	for _, w := range p.watched {
		w.elapsed(ctx, false) // some lists let go unless the press is held first
	}
	for _, nudge := range []float64{dragNudge / 2, dragNudge, dragNudge / 2} {
		if err := d.moveTo(ctx, Point{start.X + nudge, start.Y + nudge/2}); err != nil {
			return err
		}
	}
	return d.carry(ctx, to)
}

type dragging struct {
	*Page
	at   Point
	data *proto.InputDragData // once the browser has begun a drag of its own
}

func (d *dragging) carry(ctx context.Context, to *Element) error {
	var end Point
	err := to.call(ctx, "middle", &end)
	if err == nil {
		end, err = to.document.outermost(ctx, end, false)
	}
	start := d.at
	// A list changes places only once the pointer is past an item's middle.
	end.X, end.Y = end.X+past(end.X-start.X), end.Y+past(end.Y-start.Y)
	for step := 1.0; err == nil && step <= dragSteps; step++ {
		share := step / dragSteps
		err = d.moveTo(ctx, Point{start.X + (end.X-start.X)*share, start.Y + (end.Y-start.Y)*share})
	}
	for until := time.Now().Add(dwell); err == nil && time.Now().Before(until) && pause(ctx); {
		err = d.moveTo(ctx, end)
	}
	return err
}

func past(distance float64) float64 { return max(-2, min(2, distance/dragNudge)) }

func (d *dragging) moveTo(ctx context.Context, to Point) error {
	d.at = to
	if d.data != nil {
		if err := d.dragEvent(ctx, proto.InputDispatchDragEventTypeDragOver, to, d.data); err != nil {
			return err
		}
		return d.nextFrame(ctx)
	}
	if err := d.move(ctx, to, true); err != nil {
		return err
	}
	if d.reading(func(a *activity) { d.data = a.drag }); d.data == nil {
		return nil
	}
	return d.dragEvent(ctx, proto.InputDispatchDragEventTypeDragEnter, to, d.data)
}

func (d *dragging) release(ctx context.Context, drop bool) error {
	switch {
	case d.data == nil:
		return d.button(ctx, proto.InputDispatchMouseEventTypeMouseReleased, d.at, leftClick)
	case drop:
		return d.dragEvent(ctx, proto.InputDispatchDragEventTypeDrop, d.at, d.data)
	}
	return d.dragEvent(ctx, proto.InputDispatchDragEventTypeDragCancel, d.at, d.data)
}

func (p *Page) dragEvent(ctx context.Context, kind proto.InputDispatchDragEventType, at Point, data *proto.InputDragData) error {
	// Unlike the mouse, these reach the page unscaled.
	return p.input(ctx, proto.InputDispatchDragEvent{Type: kind, X: at.X, Y: at.Y, Data: data})
}

func (p *Page) nextFrame(ctx context.Context) error {
	return p.inTop(ctx, func(top *document) error { return top.call(ctx, "nextFrame", nil) })
}
