package page

import (
	"context"
	"errors"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// aimLimit gives an animation, or a cover that is leaving, time to end.
const aimLimit = 800 * time.Millisecond

// Point is in the CSS pixels of a viewport.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Press is a use of the mouse.
type Press struct {
	Button proto.InputMouseButton
	Count  int
}

// Entry is text for a field.
type Entry struct {
	Text           string
	Append, Submit bool
}

// Typed is how a field took an Entry.
type Typed struct {
	Sensitive bool
	Holds     *string // what it shows, if the page changed the text
}

// Click scrolls to an element and clicks it, unless there is an *Obstacle.
func (p *Page) Click(ctx context.Context, e *Element, press Press) error {
	var isList bool
	if err := e.call(ctx, "isList", &isList); err != nil {
		return err
	}
	if isList {
		return &Obstacle{"it is a list: choose from it by typing an option's label"}
	}
	point, err := p.reach(ctx, e)
	if err != nil {
		return err
	}
	return p.press(ctx, point, press)
}

// ClickAt clicks whatever is at a point, unless that is a frame that may not be read.
func (p *Page) ClickAt(ctx context.Context, point Point, press Press) error {
	err := p.inTop(ctx, func(top *document) error {
		seen, err := p.survey(ctx, top, Point{})
		for _, frame := range seen.closed {
			if frame.holds(point) {
				return &Obstacle{"a frame that this task may not use is there"}
			}
		}
		return err
	})
	if err == nil {
		err = p.move(ctx, point)
	}
	if err != nil {
		return err
	}
	return p.press(ctx, point, press)
}

// Type puts text in a field, as an input method does, and reads it back.
func (p *Page) Type(ctx context.Context, e *Element, entry Entry) (Typed, error) {
	var field struct{ Picker, Sensitive bool }
	if err := e.call(ctx, "inspectField", &field); err != nil {
		return Typed{}, err
	}
	typed := Typed{Sensitive: field.Sensitive}
	if field.Sensitive {
		p.options.Secrets.Learn(entry.Text)
	}
	point, err := p.reach(ctx, e)
	if err != nil {
		return typed, err
	}
	if field.Picker {
		err = e.call(ctx, "pick", nil, entry.Text)
	} else {
		err = p.insert(ctx, e, point, entry)
	}
	if err != nil {
		return typed, err
	}
	_ = e.call(ctx, "differs", &typed.Holds, entry.Text, entry.Append) // the page may have moved on at once
	if entry.Submit {
		err = p.key(ctx, "Enter", 13, "\r")
	}
	return typed, err
}

func (p *Page) insert(ctx context.Context, e *Element, point Point, entry Entry) error {
	if err := p.press(ctx, point, Press{proto.InputMouseButtonLeft, 1}); err != nil {
		return err
	}
	if err := e.call(ctx, "prepare", nil, entry.Append); err != nil {
		return err
	}
	if entry.Text == "" {
		return p.key(ctx, "Delete", 46, "")
	}
	return proto.InputInsertText{Text: entry.Text}.Call(p.session.With(ctx))
}

// reach puts the pointer on an element. It looks again once there, because hovering changes pages.
func (p *Page) reach(ctx context.Context, e *Element) (Point, error) {
	_, _ = p.secrets(ctx, e.document) // what the action sends may hold them
	pointer := Point{-1, -1}
	for deadline := time.Now().Add(aimLimit); ; {
		point, err := aim(ctx, e)
		late := time.Now().After(deadline)
		if _, obstacle := errors.AsType[*Obstacle](err); obstacle && !late && pause(ctx) {
			continue
		}
		if err != nil || point == pointer {
			return point, err
		}
		if err := p.move(ctx, point); err != nil || late && pointer.X >= 0 {
			return point, err
		}
		pointer = point
	}
}

func aim(ctx context.Context, e *Element) (point Point, err error) {
	err = e.call(ctx, "aim", &point)
	for d := e.document; err == nil && d.parent != nil; d = d.parent {
		err = d.parent.call(ctx, "through", &point, d.owner, point)
	}
	return point, err
}

func (p *Page) move(ctx context.Context, to Point) error {
	return proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: to.X, Y: to.Y}.Call(p.session.With(ctx))
}

func (p *Page) press(ctx context.Context, at Point, press Press) error {
	for count := 1; count <= press.Count; count++ {
		for _, half := range []proto.InputDispatchMouseEventType{proto.InputDispatchMouseEventTypeMousePressed, proto.InputDispatchMouseEventTypeMouseReleased} {
			event := proto.InputDispatchMouseEvent{Type: half, X: at.X, Y: at.Y, Button: press.Button, ClickCount: count}
			if err := p.input(ctx, event); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Page) key(ctx context.Context, name string, code int, text string) error {
	event := proto.InputDispatchKeyEvent{Type: proto.InputDispatchKeyEventTypeKeyDown, Key: name, Code: name, WindowsVirtualKeyCode: code, Text: text}
	if err := p.input(ctx, event); err != nil {
		return err
	}
	event.Type, event.Text = proto.InputDispatchKeyEventTypeKeyUp, ""
	return p.input(ctx, event)
}

// input takes a tab that closes for an effect of the input, and not for its failure.
func (p *Page) input(ctx context.Context, event proto.Request) error {
	if ctx.Err() != nil {
		return context.Cause(ctx) // Call would still send it
	}
	if err := p.session.Call(ctx, event.ProtoReq(), event, nil); err != nil && !p.Gone() {
		return err
	}
	return nil
}
