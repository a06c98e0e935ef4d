package page

import (
	"context"
	_ "embed" // the script
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

//go:embed dist/page.js
var script string

const (
	deepestFrame = 5
	errorPage    = "chrome-error:"
)

var (
	errErrorPage = errors.New("the tab shows the browser's error page, because its address did not load")
	errReplaced  = &Obstacle{Reason: "its page has been replaced"}
	errNoFrame   = errors.New("it shows a picture, and no document")
	errNoLeave   = errors.New("this task has no leave to read")
	errMoved     = errors.New("the page has gone to an address that this task may not read")
)

// Obstacle is a reason why an element cannot be used now. No input has reached it.
type Obstacle struct {
	Reason  string
	passing bool // it may be gone in a moment
	covered bool
}

func (o *Obstacle) Error() string { return o.Reason }

// document is what one frame shows, with the script installed.
type document struct {
	ID, URL, Origin, Title, Type string

	session *chromium.Session
	world   proto.RuntimeExecutionContextID
	parent  *document
	owner   string // the handle of its iframe in parent
	depth   int
}

// address is what the policy judges it by. A blank, srcdoc or data frame is its maker's.
func (d *document) address() string {
	switch {
	case strings.HasPrefix(d.URL, "http"):
		return d.URL
	case d.parent != nil && (strings.HasPrefix(d.URL, "about:") || strings.HasPrefix(d.URL, "data:")):
		return d.parent.address()
	case strings.HasPrefix(d.URL, "about:") && d.Origin != "null":
		return d.Origin
	}
	return d.URL
}

func (d *document) call(ctx context.Context, function string, result any, args ...any) error {
	return asObstacle(d.session.Invoke(ctx, d.world, "alcove."+function, result, args...))
}

// object is like call, but gives a reference to the result instead of a copy.
func (d *document) object(ctx context.Context, function, handle string) (proto.RuntimeRemoteObjectID, error) {
	id, err := d.session.Object(ctx, d.world, "alcove."+function+"("+strconv.Quote(handle)+")")
	return id, asObstacle(err)
}

func (d *document) forget(object proto.RuntimeRemoteObjectID) {
	_ = d.session.Send(proto.RuntimeReleaseObject{ObjectID: object})
}

func asObstacle(err error) error {
	if thrown, ok := errors.AsType[*chromium.CallError](err); ok {
		if kind, reason, _ := strings.Cut(thrown.Message, ": "); kind == "Refusal" || kind == "NotYet" || kind == "Covered" {
			return &Obstacle{Reason: reason, passing: kind != "Refusal", covered: kind == "Covered"}
		}
	}
	return err
}

// replaced reports whether err may only mean that a document gave way to another.
func replaced(err error) bool {
	_, fromChromium := errors.AsType[*chromium.CallError](err)
	return fromChromium || errors.Is(err, chromium.ErrGone)
}

func worldOf(ctx context.Context, session *chromium.Session, frame proto.PageFrameID) (*document, error) {
	// Frames that shared a world would share its objects, and one's elements would fail another's instanceof.
	world, err := proto.PageCreateIsolatedWorld{FrameID: frame, WorldName: "alcove-" + string(frame)}.Call(session.With(ctx))
	if err != nil {
		return nil, err
	}
	return &document{session: session, world: world.ExecutionContextID}, nil
}

func enter(ctx context.Context, session *chromium.Session, frame proto.PageFrameID) (*document, error) {
	d, err := worldOf(ctx, session, frame)
	if err != nil {
		return nil, err
	}
	if err := session.Invoke(ctx, d.world, "globalThis.alcove?.about?.", d); err != nil || d.ID != "" {
		return d, err
	}
	if err := session.Evaluate(ctx, d.world, script, nil); err != nil {
		return nil, err
	}
	return d, d.call(ctx, "about", d)
}

// enterTop spares a call while the tab stays on one document.
func (p *Page) enterTop(ctx context.Context) (top *document, err error) {
	if known := p.top; known != nil {
		top = &document{session: p.session, world: known.world}
		if top.call(ctx, "about", top) == nil && top.ID == known.ID {
			return top, nil
		}
	}
	p.top = nil
	if top, err = enter(ctx, p.session, proto.PageFrameID(p.target)); err == nil {
		p.top = top
	}
	return top, err
}

// show ends the refs of the tab's earlier document, if top is another.
func (p *Page) show(top *document) {
	if top.ID != p.shown {
		p.shown, p.memories = top.ID, map[string]*memory{}
		p.refs, p.elements = map[string]string{}, map[string]*Element{}
	}
}

// inTop runs use on the tab's document, and again if the page navigates meanwhile.
func (p *Page) inTop(ctx context.Context, use func(*document) error) (err error) {
	for range 3 {
		var top *document
		top, err = p.enterTop(ctx)
		switch {
		case err != nil:
		case strings.HasPrefix(top.URL, errorPage):
			return errErrorPage // which keeps an agent from clicking past a certificate warning
		case !p.options.Readable(ctx, top.address()):
			return errMoved
		default:
			p.show(top)
			err = use(top)
		}
		if !replaced(err) || p.Gone() {
			break
		}
	}
	return err
}

// inner gives the document in one of parent's iframes, or why it is left out.
func (p *Page) inner(ctx context.Context, parent *document, handle string) (*document, error) {
	if parent.depth >= deepestFrame {
		return nil, errors.New("it is nested too deeply")
	}
	var d *document
	frame, err := frameID(ctx, parent, handle)
	if err == nil && frame == "" {
		return nil, errNoFrame
	} else if err == nil {
		d, err = enter(ctx, p.sessionOf(ctx, frame, parent.session), frame)
	}
	if err != nil || strings.HasPrefix(d.URL, errorPage) {
		return nil, errors.New("it has not loaded")
	}
	d.parent, d.owner, d.depth = parent, handle, parent.depth+1
	if !p.options.Readable(ctx, d.address()) {
		return nil, fmt.Errorf("%w %s", errNoLeave, d.Origin)
	}
	if d.session != parent.session && !p.activity.follows(d.session.ID()) {
		_ = p.drive(ctx, d.session) // a frame that has just gone fails its next call too
	}
	return d, nil
}

func frameID(ctx context.Context, d *document, handle string) (proto.PageFrameID, error) {
	element, err := d.object(ctx, "element", handle)
	if err != nil {
		return "", err
	}
	defer d.forget(element)
	described, err := proto.DOMDescribeNode{ObjectID: element}.Call(d.session.With(ctx))
	if err != nil {
		return "", err
	}
	return described.Node.FrameID, nil
}

// sessionOf finds where a frame runs. A cross-site one is a target, with the frame's id.
func (p *Page) sessionOf(ctx context.Context, frame proto.PageFrameID, parent *chromium.Session) *chromium.Session {
	if session := p.frames[frame]; session != nil && !isGone(session) {
		return session
	}
	session, err := p.conn.Attach(ctx, proto.TargetTargetID(frame))
	if err != nil {
		return parent
	}
	p.frames[frame] = session
	return session
}
