package page

import (
	"context"
	"fmt"
	"strings"
)

// SettleOrPreview is Settle, unless the tab is loading a huge page. Then it gives the start of its
// outline as soon as there is room's worth, and the rest loads while the model reads that.
func (p *Page) SettleOrPreview(ctx context.Context, room int) (preview *View) {
	p.settle(ctx, func() bool {
		var huge bool
		if p.reading(func(a *activity) { huge = a.parsingHuge() }); huge {
			preview = p.preview(ctx, room)
		}
		return preview != nil
	})
	return preview
}

// FinishLoading must come before the next use of a page that was previewed.
func (p *Page) FinishLoading(ctx context.Context) {
	if p.early {
		p.Settle(ctx)
	}
}

// preview asks for all that it needs at once, because each call waits for a turn of the parser.
// It therefore knows of no listeners or closed shadow roots.
func (p *Page) preview(ctx context.Context, room int) *View {
	top, err := worldOf(ctx, p.session, p.activity.top)
	if err != nil {
		return nil
	}
	var reply struct {
		About   *document
		Outline outlined
	}
	reply.About = top
	expression := fmt.Sprintf("if (!globalThis.alcove?.about) {%s}; ({about: alcove.about(), outline: alcove.outline({room: %d})})", script, room)
	err = p.session.Evaluate(ctx, top.world, expression, &reply)
	// With a fragment, the reply is to be about a part that may not be there yet.
	if err != nil || !reply.Outline.More || top.ID == p.shown || strings.Contains(top.URL, "#") || !p.options.Readable(ctx, top.address()) {
		return nil
	}
	p.show(top)
	view := viewOf(top)
	if p.absorb(ctx, &view, top, reply.Outline, extent{Room: room}, 0) != nil {
		return nil
	}
	return &view
}
