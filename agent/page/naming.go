package page

import "context"

// LabelAt names the element of the outline that lies at a point, or with nil has the focus. It is
// empty if there is none.
func (p *Page) LabelAt(ctx context.Context, point *Point) string {
	var handle string
	if point != nil {
		_ = p.inTop(ctx, func(top *document) error { return top.call(ctx, "handleAt", &handle, *point) })
	} else if d, err := p.focusedDocument(ctx); err == nil {
		_ = d.call(ctx, "focusedHandle", &handle)
	}
	if e := p.elements[p.refs[handle]]; e != nil {
		return e.Label()
	}
	return ""
}
