package page

import (
	"context"
	_ "embed" // the script
	"time"

	"github.com/go-rod/rod/lib/proto"
	"github.com/ysmood/gson"
)

//go:embed dist/timers.js
var timersScript string

const (
	briefly    = time.Second
	frameLimit = 5 * time.Second
	loadLimit  = 15 * time.Second
	// askingLimit is how long after an action a new request still counts as its effect.
	askingLimit = 3 * time.Second
	pollEvery   = 5 * time.Millisecond
)

// watched is a document in which an action is taking effect.
type watched struct {
	*document
	timers proto.RuntimeRemoteObjectID
}

// Watch comes before an action on an element, or with nil on the page. seen is the outline that
// the model has. Watch gives the one that the outline from Effect is to be compared with.
func (p *Page) Watch(ctx context.Context, e *Element, seen View) (before View, err error) {
	p.release()
	p.reading(func(a *activity) { p.began = mark{time.Now(), a.loads, a.asked} })
	err = p.inElement(ctx, e, func(top *document) error {
		documents := []*document{top}
		if e != nil && e.document.parent != nil {
			documents = append(documents, e.document)
		}
		glance := seen.More || seen.Near
		for _, d := range documents {
			var state struct {
				Large   bool
				Secrets []string // what the action sends may hold them
			}
			handle := ""
			if e != nil && e.document.ID == d.ID {
				handle = e.handle
			}
			if err := d.call(ctx, "watch", &state, handle); err != nil && (d == top || !replaced(err)) {
				return err
			}
			p.options.Secrets.Learn(state.Secrets...)
			p.watched, glance = append(p.watched, watched{d, p.watchTimers(ctx, d)}), glance || state.Large
		}
		if before = seen; !glance || seen.Document != top.ID {
			return nil
		}
		if e != nil {
			p.Approach(ctx, e)
		}
		before = viewOf(top)
		return p.outline(ctx, &before, top, extent{Glance: "before"}, 0)
	})
	return before, err
}

// mark is how far a tab had come at one moment.
type mark struct {
	at           time.Time
	loads, asked int
}

// watchTimers gives "" if the page will not have it, as one without scripts will not.
func (p *Page) watchTimers(ctx context.Context, d *document) proto.RuntimeRemoteObjectID {
	m, err := p.memoryOf(ctx, d)
	if err != nil || !p.options.Drive {
		return ""
	}
	made, err := proto.RuntimeCallFunctionOn{ObjectID: m.node, FunctionDeclaration: "() => {" + timersScript + "return timers.watch()}"}.Call(d.session.With(ctx))
	if err != nil || made.ExceptionDetails != nil {
		return ""
	}
	return made.Result.ObjectID
}

// elapsed waits for a document's timers, and reports whether it had to.
func (w watched) elapsed(ctx context.Context, all bool) bool {
	if w.timers == "" {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, askingLimit) // the page could keep the promise from resolving
	defer cancel()
	waited, err := proto.RuntimeCallFunctionOn{
		ObjectID: w.timers, FunctionDeclaration: "function (all) { return this.elapsed(all) }",
		Arguments: []*proto.RuntimeCallArgument{{Value: gson.New(all)}}, AwaitPromise: true, ReturnByValue: true,
	}.Call(w.session.With(ctx))
	return err == nil && waited.Result.Value.Bool()
}

// release gives the pages their own timers back. It does not wait, because a dialog may be open.
func (p *Page) release() {
	for _, w := range p.watched {
		if w.timers != "" {
			_ = w.session.Send(proto.RuntimeCallFunctionOn{ObjectID: w.timers, FunctionDeclaration: "function () { this.release() }"})
			w.forget(w.timers)
		}
		_ = w.session.Send(proto.RuntimeEvaluate{Expression: "alcove.unwatch()", ContextID: w.world})
	}
	_ = p.emulate(func(e *emulation) { e.unscaled = false })
	p.watched, p.began = nil, mark{loads: -1}
}

// Settle waits until the tab has loaded, its requests are answered, the timers that an action set
// have fired, and its document is still. A page that never rests is given up on.
func (p *Page) Settle(ctx context.Context) { p.settle(ctx, func() bool { return false }) }

// settle ends early if enough says so, which it is asked while the tab is loading.
func (p *Page) settle(ctx context.Context, enough func() bool) {
	p.early = false
	ctx, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	cutoff, asked := time.Now().Add(askingLimit), p.began.asked
	failed := false
	busy := func() bool {
		p.catchUp()
		return p.activity.busy(p.began.at, cutoff) && !p.Gone()
	}
	for ctx.Err() == nil && !p.Gone() {
		for busy() && pause(ctx) {
			if p.early = enough(); p.early {
				return
			}
		}
		var now mark
		p.reading(func(a *activity) { now = mark{loads: a.loads, asked: a.asked} })
		loaded := now.loads != p.began.loads
		var begun struct{ Download, Print bool }
		waited := false
		var err error
		top := p.top
		if loaded || failed || top == nil {
			top, err = p.enterTop(ctx)
		}
		if err == nil {
			err = top.call(ctx, "quiet", &begun, loaded)
		}
		for _, w := range p.watched {
			if w.parent != nil && !loaded && !begun.Download && !begun.Print {
				_ = w.call(ctx, "quiet", &begun, false) // the frame may have gone on to another page
			}
			// An answer can set off timers too, and nothing tells those from the page's own.
			waited = !loaded && w.elapsed(ctx, now.asked != asked) || waited
		}
		asked = now.asked
		p.reading(func(a *activity) {
			waited = waited || a.asked != asked
			a.download, a.print = a.download || begun.Download, a.print || begun.Print
		})
		if err == nil && !busy() && (!waited || time.Now().After(cutoff)) {
			return
		}
		if failed = err != nil; failed {
			pause(ctx)
		}
	}
}

// Effect follows an action. It gives the outline to compare with before, or if the tab has another
// page, the start of that.
func (p *Page) Effect(ctx context.Context, before View, room int) (after View, err error) {
	var asked bool
	defer p.release()
	p.reading(func(a *activity) { asked = a.lastSent.After(p.began.at) })
	defer func() { after.Stirred = after.Stirred || asked }()
	return p.look(ctx, func(top *document) extent {
		if top.ID != before.Document {
			return extent{Glance: "arrival", Room: room}
		}
		return extent{Glance: "after"}
	})
}

// Unwatch follows an action that will have no Effect.
func (p *Page) Unwatch() { p.release() }

// pause reports whether there is still time.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pollEvery):
		return true
	}
}
