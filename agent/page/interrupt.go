package page

import (
	"context"

	"github.com/go-rod/rod/lib/proto"
)

// Interrupt ends a script that never yields, for which Chromium would keep the tab from going elsewhere.
// It leaves alone one that shows a dialog, which cannot be ended.
func (p *Page) Interrupt(ctx context.Context) {
	ctx, stop := p.UntilDialog(ctx)
	defer stop()
	if p.Dialog() != nil || !p.isSilent(ctx) {
		return
	}
	_ = p.session.Send(proto.PageStopLoading{}) // a page that is on its way silences this one too
	if p.isSilent(ctx) {
		_ = p.session.Send(proto.RuntimeTerminateExecution{})
		p.isSilent(ctx) // if no script was running, this is ended in place of the next page's first
	}
}

func (p *Page) isSilent(ctx context.Context) bool {
	return !p.session.Answers(ctx, briefly) && ctx.Err() == nil
}
