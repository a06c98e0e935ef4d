// Package resting asks a page what would be lost with it, and scrolls it back after hibernation.
// It enables no DevTools domain and leaves nothing in the page.
package resting

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/go-rod/rod/lib/proto"

	"alcove/assets"
	"alcove/spaces/chromium"
)

var errNoAnswer = errors.New("the page's script failed")

// Scroll is how far a page is scrolled, in CSS pixels.
type Scroll struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// ScrollOf reads a page's scroll.
func ScrollOf(ctx context.Context, page *chromium.Session) (at Scroll, err error) {
	err = page.Invoke(ctx, 0, function("scrollOf"), &at)
	return at, err
}

// ScrollTo scrolls a page, as soon as it is long enough.
func ScrollTo(ctx context.Context, page *chromium.Session, to Scroll) error {
	return page.Invoke(ctx, 0, function("scrollBack"), nil, to)
}

// function is an expression for one of the script's exports.
func function(name string) string {
	return "(function () {" + assets.Resting + "return resting." + name + ".apply(this, arguments)})"
}

// Busy says whether any frame of a page is in a call or has an edited form.
func Busy(ctx context.Context, conn *chromium.Conn, target proto.TargetTargetID) (bool, error) {
	return anyDocument(ctx, conn, target, busyDocument)
}

// Unsaved says whether any frame of a page would have Chromium ask "Leave site?". The page hears a
// beforeunload event, as it does when the person then chooses to stay.
func Unsaved(ctx context.Context, conn *chromium.Conn, target proto.TargetTargetID) (bool, error) {
	return anyDocument(ctx, conn, target, func(ctx context.Context, session *chromium.Session, document proto.RuntimeRemoteObjectID) (bool, error) {
		objects, err := callOn(ctx, session, document, "objectsToLeaving")
		return objects.isTrue(), err
	})
}

type question func(context.Context, *chromium.Session, proto.RuntimeRemoteObjectID) (bool, error)

func anyDocument(ctx context.Context, conn *chromium.Conn, target proto.TargetTargetID, holds question) (bool, error) {
	// A session of its own, whose end lets go of the objects that it has looked at.
	session, err := conn.Attach(ctx, target)
	if err != nil {
		return false, err
	}
	defer func() { _ = conn.Root().Send(proto.TargetDetachFromTarget{SessionID: session.ID()}) }()
	documents, frames, err := documentsOf(ctx, session)
	if err != nil {
		return false, err
	}
	for _, document := range documents {
		if found, err := holds(ctx, session, document); found || err != nil {
			return found, err
		}
	}

	// Another site's frame is in another process, and a target of its own.
	var all struct {
		TargetInfos []struct {
			TargetID      proto.TargetTargetID
			Type          string
			ParentFrameID proto.PageFrameID
		}
	}
	if err := conn.Root().Call(ctx, proto.TargetGetTargets{}.ProtoReq(), nil, &all); err != nil {
		return false, err
	}
	for _, inner := range all.TargetInfos {
		if inner.Type == "iframe" && frames[inner.ParentFrameID] {
			if found, err := anyDocument(ctx, conn, inner.TargetID, holds); found || err != nil {
				return found, err
			}
		}
	}
	return false, nil
}

// documentsOf gives the frames in a target's own process, and their documents in the page's world.
func documentsOf(ctx context.Context, session *chromium.Session) (documents []proto.RuntimeRemoteObjectID, frames map[proto.PageFrameID]bool, err error) {
	page := session.With(ctx)
	tree, err := proto.PageGetFrameTree{}.Call(page)
	if err != nil {
		return nil, nil, err
	}
	top, err := session.Object(ctx, 0, "document")
	if err != nil {
		return nil, nil, err
	}
	documents, frames = append(documents, top), map[proto.PageFrameID]bool{tree.FrameTree.Frame.ID: true}
	for queue := tree.FrameTree.ChildFrames; len(queue) > 0; queue = append(queue[1:], queue[0].ChildFrames...) {
		frames[queue[0].Frame.ID] = true
		owner, err := proto.DOMGetFrameOwner{FrameID: queue[0].Frame.ID}.Call(page)
		if err != nil {
			return nil, nil, err
		}
		element, err := proto.DOMDescribeNode{BackendNodeID: owner.BackendNodeID}.Call(page)
		if err != nil {
			return nil, nil, err
		}
		if inner := element.Node.ContentDocument; inner != nil {
			document, err := proto.DOMResolveNode{BackendNodeID: inner.BackendNodeID}.Call(page)
			if err != nil {
				return nil, nil, err
			}
			documents = append(documents, document.Object.ObjectID)
		}
	}
	return documents, frames, nil
}

func busyDocument(ctx context.Context, session *chromium.Session, document proto.RuntimeRemoteObjectID) (bool, error) {
	if edited, err := callOn(ctx, session, document, "hasEditedForm"); err != nil || edited.isTrue() {
		return err == nil, err
	}
	// Nothing lists a page's connections and cameras, so they are looked for in its heap.
	for _, kind := range []string{"connectionPrototype", "trackPrototype"} {
		prototype, err := callOn(ctx, session, document, kind)
		if err != nil {
			return false, err
		}
		if prototype.ObjectID == "" {
			continue
		}
		found, err := proto.RuntimeQueryObjects{PrototypeObjectID: prototype.ObjectID}.Call(session.With(ctx))
		if err != nil {
			return false, err
		}
		if live, err := callOn(ctx, session, found.Objects.ObjectID, "anyLive"); err != nil || live.isTrue() {
			return err == nil, err
		}
	}
	return false, nil
}

type answer struct {
	ObjectID proto.RuntimeRemoteObjectID
	Value    json.RawMessage
}

func (a answer) isTrue() bool { return string(a.Value) == "true" }

func callOn(ctx context.Context, session *chromium.Session, this proto.RuntimeRemoteObjectID, name string) (answer, error) {
	var reply struct {
		Result           answer
		ExceptionDetails *struct{}
	}
	call := proto.RuntimeCallFunctionOn{ObjectID: this, FunctionDeclaration: function(name)}
	err := session.Call(ctx, call.ProtoReq(), call, &reply)
	if err == nil && reply.ExceptionDetails != nil {
		err = errNoAnswer
	}
	return reply.Result, err
}
