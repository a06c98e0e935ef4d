// Package forms finds the sign-in forms of a tab, in every frame and shadow root, and fills them.
// It enables no DevTools domain, and leaves nothing that a page can see.
package forms

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/origin"
	"alcove/spaces/chromium"
)

const (
	deepestFrame, mostFrames = 5, 40
	// frameWait keeps one stuck frame from costing the whole page.
	frameWait = 2 * time.Second
)

// Form is one step of signing in, as far as a person can see it.
type Form struct {
	// Origin is that of the frame which holds it.
	Origin origin.Origin `json:"-"`

	Username, Password bool
	Fresh              int  // fields for a new password
	Code               int  // fields or boxes for a one-time code
	SignUp             bool // its one password field says that it is for a new one
	Focused            bool
	OnFresh            bool // the focus is in a field for a new password
	Empty              bool // no password field of it holds anything

	document *document
	index    int
}

// rank is lower for the form that a person more likely means.
func (f Form) rank() int {
	return slices.Index([]bool{f.Focused, f.Password && f.Fresh == 0 && !f.SignUp, f.Code > 0, f.Password || f.Fresh > 0, true}, true)
}

// Page is a look at a tab. Its forms can be filled until Close.
type Page struct {
	Origin origin.Origin // of its top frame; zero if that is not a site's
	Forms  []Form        // the likeliest first

	conn     *chromium.Conn
	sessions []*chromium.Session
	frames   int
}

// Look surveys a tab. Close must follow.
func Look(ctx context.Context, conn *chromium.Conn, target proto.TargetTargetID) (*Page, error) {
	session, err := conn.Attach(ctx, target)
	if err != nil {
		return nil, err
	}
	p := &Page{conn: conn, sessions: []*chromium.Session{session}}
	top, err := enter(ctx, session, proto.PageFrameID(target))
	if err == nil {
		err = p.survey(ctx, top, true, 0)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	slices.SortStableFunc(p.Forms, func(a, b Form) int { return a.rank() - b.rank() })
	return p, nil
}

// Origins gives those of its forms, the likeliest first, and its own.
func (p *Page) Origins() (origins []origin.Origin) {
	for _, form := range append(slices.Clip(p.Forms), Form{Origin: p.Origin}) {
		if form.Origin != (origin.Origin{}) && !slices.Contains(origins, form.Origin) {
			origins = append(origins, form.Origin)
		}
	}
	return origins
}

// Close ends its sessions, which lets go of all that they hold in the page.
func (p *Page) Close() {
	for _, session := range p.sessions {
		_ = p.conn.Root().Send(proto.TargetDetachFromTarget{SessionID: session.ID()})
	}
}

func (p *Page) survey(ctx context.Context, d *document, focused bool, depth int) error {
	var found struct {
		Origin string
		Frames []struct{ Focused bool }
		Forms  []Form
	}
	if err := errors.Join(d.findClosedRoots(ctx), d.call(ctx, "survey", &found)); err != nil {
		return err
	}
	// A blank frame has its maker's origin and a sandboxed one has none, which only the frame knows.
	// Where its address has an origin, the two must agree.
	at, err := origin.Parse(found.Origin)
	if byAddress, none := origin.Parse(d.url); err == nil && (none != nil || byAddress == at) {
		if depth == 0 {
			p.Origin = at
		}
		for i, form := range found.Forms {
			form.Origin, form.Focused, form.document, form.index = at, form.Focused && focused, d, i
			p.Forms = append(p.Forms, form)
		}
	}
	for i, frame := range found.Frames {
		if p.frames++; depth < deepestFrame && p.frames <= mostFrames {
			p.surveyFrame(ctx, d, i, focused && frame.Focused, depth+1)
		}
	}
	return context.Cause(ctx)
}

// surveyFrame leaves out a frame that has gone or does not answer.
func (p *Page) surveyFrame(ctx context.Context, parent *document, index int, focused bool, depth int) {
	ctx, cancel := context.WithTimeout(ctx, frameWait)
	defer cancel()
	frame, err := parent.frameID(ctx, index)
	if err != nil {
		return
	}
	session := parent.session
	if own, err := p.conn.Attach(ctx, proto.TargetTargetID(frame)); err == nil { // another site's frame is a target
		session, p.sessions = own, append(p.sessions, own)
	}
	if d, err := enter(ctx, session, frame); err == nil {
		d.parent, d.place = parent, index
		_ = p.survey(ctx, d, focused, depth)
	}
}
