package desktop

import (
	"context"
	"image"
	"slices"
)

// This file reads from where things lie what a program leaves unsaid.

// fieldRoles are those that a label outside them names.
var fieldRoles = []string{"textbox", "combobox", "spinbutton", "slider", "switch"}

// inReadingOrder sorts by rows, since a GTK 3 grid lists its children last first.
func (w *walk) inReadingOrder(ctx context.Context, children []object) []object {
	boxes := map[object]image.Rectangle{}
	for _, child := range children {
		boxes[child] = w.extents(ctx, child, inWindow)
	}
	slices.SortStableFunc(children, func(a, b object) int { return boxes[a].Min.Y - boxes[b].Min.Y })
	for rest := children; len(rest) > 0; {
		length, floor := 1, boxes[rest[0]].Max.Y
		for ; length < len(rest) && boxes[rest[length]].Min.Y < floor; length++ {
			floor = min(floor, boxes[rest[length]].Max.Y)
		}
		slices.SortStableFunc(rest[:length], func(a, b object) int { return boxes[a].Min.X - boxes[b].Min.X })
		rest = rest[length:]
	}
	return children
}

// labelBeside gives the text that comes just before a field, if it is on the field's left.
func (w *walk) labelBeside(ctx context.Context, field object) string {
	if len(w.Elements) == 0 || w.Elements[len(w.Elements)-1].Role != "text" {
		return ""
	}
	label := w.Elements[len(w.Elements)-1]
	at, box := centre(w.extents(ctx, label.object, inWindow)), w.extents(ctx, field, inWindow)
	if at.X < box.Min.X && at.Y > box.Min.Y && at.Y < box.Max.Y {
		return label.Name
	}
	return ""
}
