// Package page sees and acts in one tab, as a person would. It decides nothing: its caller has
// passed the gate, and tells it which frames may be read.
package page

import (
	"context"
	_ "embed" // the script
	"errors"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent/secret"
	"alcove/spaces/chromium"
)

//go:embed dist/manners.js
var mannersScript string

const attachLimit = 10 * time.Second

var errBlocked = errors.New("the page is frozen, or is showing a dialog that the person must close; a new tab will work")

// Refs numbers elements. Pages that share one never give the same ref twice.
type Refs struct{ last atomic.Int64 }

func (r *Refs) next() string { return "e" + strconv.FormatInt(r.last.Add(1), 10) }

// Options say how a tab is to be driven.
type Options struct {
	Refs    *Refs
	Secrets *secret.Masker // learns what sensitive fields hold
	// Readable is asked about each document before anything is taken from it.
	Readable func(ctx context.Context, url string) bool
	// TypesPasswords, if set, says whether text may go into a password field.
	TypesPasswords func() bool
	// Drive is for a task's own tab. Without it the page is only read, and notices nothing.
	Drive bool
}

// Page is an attachment to one tab. It takes one call at a time.
type Page struct {
	options  Options
	conn     *chromium.Conn
	session  *chromium.Session
	target   proto.TargetTargetID
	activity *activity
	stop     func()
	catchUp  func() // waits until activity has every event so far
	screen   emulation
	camera   chan struct{} // holds a token while Chromium captures

	frames  map[proto.PageFrameID]*chromium.Session // of the frames that have a process of their own
	early   bool                                    // Settle returned before the page had loaded
	inputs  int
	watched []watched
	began   mark // of the action that is being watched

	// These end with the top document.
	top      *document
	shown    string
	memories map[string]*memory
	refs     map[string]string   // by the script's handle
	elements map[string]*Element // by ref
}

// Attach starts to drive a tab. Close must follow.
func Attach(ctx context.Context, conn *chromium.Conn, target proto.TargetTargetID, options Options) (*Page, error) {
	session, err := conn.Attach(ctx, target)
	if err != nil {
		return nil, err
	}
	p := &Page{
		options: options, conn: conn, session: session, target: target,
		activity: newActivity(proto.PageFrameID(target)),
		frames:   map[proto.PageFrameID]*chromium.Session{},
		camera:   make(chan struct{}, 1),
	}
	p.stop, p.catchUp = conn.Follow(p.handle)
	ctx, cancel := context.WithTimeoutCause(ctx, attachLimit, errBlocked)
	defer cancel()
	if _, err = (proto.PageGetFrameTree{}).Call(session.With(ctx)); err == nil {
		err = p.drive(ctx, session)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Page) handle(e chromium.Event) {
	if made, ok := chromium.As[proto.TargetTargetCreated](e); ok && made.TargetInfo.OpenerID == p.target && p.options.Drive {
		p.hearDialogsOf(made.TargetInfo.TargetID)
	}
	p.activity.handle(e)
}

func (p *Page) drive(ctx context.Context, session *chromium.Session) error {
	if !p.options.Drive {
		return nil
	}
	p.activity.follow(session.ID())
	calls := []proto.Request{
		proto.PageEnable{},
		proto.NetworkEnable{MaxTotalBufferSize: new(0), MaxResourceBufferSize: new(0)},
		// Otherwise the system's file dialog would open over the person's work.
		proto.PageSetInterceptFileChooserDialog{Enabled: true},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: mannersScript},
	}
	if session == p.session {
		// A task's window is hidden, and Chromium makes input to a hidden page wait 5 s.
		calls = append(calls, proto.EmulationSetFocusEmulationEnabled{Enabled: true})
	}
	for _, call := range calls {
		if err := session.Call(ctx, call.ProtoReq(), call, nil); err != nil {
			return err
		}
	}
	return nil
}

// Target is the tab's page. A tab that is woken or recovered has another.
func (p *Page) Target() proto.TargetTargetID { return p.target }

// Gone reports whether the tab, or its Chromium, has closed.
func (p *Page) Gone() bool { return isGone(p.session) }

// Crashed is closed if the page's process dies. Chromium then answers no call to it.
func (p *Page) Crashed() <-chan struct{} { return p.activity.crashed }

// Close lets go of the tab and leaves it open.
func (p *Page) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), briefly)
	defer cancel()
	if p.Dialog() != nil {
		_ = p.Answer(ctx, false, "") // or it would block the page for good
	}
	p.release()
	if p.top != nil {
		_ = p.session.Send(proto.RuntimeEvaluate{Expression: "alcove.leave()", ContextID: p.top.world})
	}
	p.stop()
	for _, session := range p.frames {
		_ = session.Detach(ctx)
	}
	for id := range p.activity.popupSessions {
		if session := p.conn.Session(id); session != nil {
			_ = session.Detach(ctx)
		}
	}
	_ = p.session.Detach(ctx)
}

func isGone(session *chromium.Session) bool {
	select {
	case <-session.Gone():
		return true
	default:
		return false
	}
}
