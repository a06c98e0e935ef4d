package page

import (
	"context"
	"errors"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

// ErrDialog ends whatever a dialog has blocked.
var ErrDialog = errors.New("a dialog is open")

// Dialog is an alert, confirm, prompt or beforeunload. The page answers no call while it is open.
type Dialog struct {
	Kind, Message, Default string
	URL                    string // of the frame or pop-up that opened it

	session proto.TargetSessionID
}

// Dialog gives the one that is open, or nil.
func (p *Page) Dialog() (open *Dialog) {
	p.reading(func(a *activity) { open = a.dialog })
	if open != nil && p.conn.Session(open.session) == nil {
		return nil // it went with its frame or pop-up
	}
	return open
}

// hearDialogsOf takes a new pop-up's dialogs for this tab's, which they may block too. Chromium lets
// a dialog be answered only by a session that was listening when it opened.
func (p *Page) hearDialogsOf(popup proto.TargetTargetID) {
	ctx, cancel := context.WithTimeout(context.Background(), briefly)
	defer cancel()
	session, err := p.conn.Attach(ctx, popup)
	if err != nil {
		return
	}
	p.activity.mu.Lock()
	p.activity.popupSessions[session.ID()], p.activity.frames[proto.PageFrameID(popup)] = true, true
	p.activity.mu.Unlock()
	_ = session.Send(proto.PageEnable{})
}

// UntilDialog gives a context that ends, with ErrDialog, when a dialog opens.
func (p *Page) UntilDialog(ctx context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	interrupt := func() { cancel(ErrDialog) }
	p.reading(func(a *activity) { a.interrupt[&interrupt] = true })
	return ctx, func() {
		p.reading(func(a *activity) { delete(a.interrupt, &interrupt) })
		cancel(nil)
	}
}

// Answer closes the open dialog. text is for a prompt.
func (p *Page) Answer(ctx context.Context, accept bool, text string) error {
	open := p.Dialog()
	if open == nil {
		return errors.New("no dialog is open")
	}
	session := p.conn.Session(open.session)
	if session == nil {
		return chromium.ErrGone
	}
	return proto.PageHandleJavaScriptDialog{Accept: accept, PromptText: text}.Call(session.With(ctx))
}
