package page

import (
	"context"

	"github.com/go-rod/rod/lib/proto"
)

// Scrolled is where a scroller has come to, in CSS pixels.
type Scrolled struct {
	Moved         bool
	Found         bool // false if nothing there scrolls by itself, and the wheel was turned instead
	Position, End int
}

// Scroll moves the scroller that holds an element, or with nil the page's, by just under a view
// for each of views. A negative number goes up or left.
func (p *Page) Scroll(ctx context.Context, e *Element, across bool, views float64) (scrolled Scrolled, err error) {
	err = p.inElement(ctx, e, func(top *document) error {
		d, handle := top, ""
		if e != nil {
			d, handle = e.document, e.handle
		}
		if e != nil && e.Role == "iframe" {
			if d, err = p.inner(ctx, d, handle); err != nil {
				return err
			}
			handle = ""
		}
		for ; d != nil && !scrolled.Found; d, handle = d.parent, d.owner {
			if err := d.call(ctx, "scroll", &scrolled, handle, across, views); err != nil {
				return err
			}
		}
		if scrolled.Found || !p.options.Drive {
			return p.nextFrame(ctx) // in which the page learns what has come into view
		}
		return p.wheel(ctx, top, e, across, views)
	})
	return scrolled, err
}

// wheel is for what moves its own content: maps, editors, and scrollbars that a page draws.
func (p *Page) wheel(ctx context.Context, top *document, e *Element, across bool, views float64) error {
	var size Point
	err := top.call(ctx, "viewport", &size)
	area := box{Width: size.X, Height: size.Y}
	if err == nil && e != nil {
		p.Approach(ctx, e)
		area, err = locate(ctx, e)
	}
	if err != nil {
		return err
	}
	middle := Point{area.X + area.Width/2, area.Y + area.Height/2}
	if err := p.checkFramesAt(ctx, top, middle); err != nil {
		return err
	}
	at := p.onScreen(middle)
	event := proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseWheel, X: at.X, Y: at.Y}
	const share, least = 0.85, 100
	if across {
		event.DeltaX = views * share * max(area.Width, least)
	} else {
		event.DeltaY = views * share * max(area.Height, least)
	}
	return p.input(ctx, event)
}
