package forms

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/go-rod/rod/lib/proto"

	"alcove/assets"
	"alcove/spaces/chromium"
)

const deepestClosedRoot = 8

var errReplaced = errors.New("the page has changed meanwhile")

// document is what one frame shows, with the script in an isolated world.
type document struct {
	session *chromium.Session
	world   proto.RuntimeExecutionContextID
	// script is the script's exports. Unlike a world's number, it can never come to name something
	// in the next document, which could be another site's.
	script proto.RuntimeRemoteObjectID
	url    string

	parent *document
	place  int // among parent's frames
}

func enter(ctx context.Context, session *chromium.Session, id proto.PageFrameID) (*document, error) {
	before, err := frameOf(ctx, session, id)
	if err != nil {
		return nil, err
	}
	world, err := proto.PageCreateIsolatedWorld{FrameID: id, WorldName: "alcove-forms-" + string(id)}.Call(session.With(ctx))
	if err != nil {
		return nil, err
	}
	script, err := session.Object(ctx, world.ExecutionContextID, "(() => {"+assets.Forms+"return forms})()")
	if err != nil {
		return nil, err
	}
	if after, err := frameOf(ctx, session, id); err != nil || after.LoaderID != before.LoaderID {
		return nil, errReplaced
	}
	return &document{session: session, world: world.ExecutionContextID, script: script, url: before.URL}, nil
}

func frameOf(ctx context.Context, session *chromium.Session, id proto.PageFrameID) (*proto.PageFrame, error) {
	tree, err := proto.PageGetFrameTree{}.Call(session.With(ctx))
	if err != nil {
		return nil, err
	}
	for queue := []*proto.PageFrameTree{tree.FrameTree}; len(queue) > 0; queue = append(queue[1:], queue[0].ChildFrames...) {
		if queue[0].Frame.ID == id {
			return queue[0].Frame, nil
		}
	}
	return nil, errReplaced
}

type argument struct {
	Value    any                         `json:"value,omitempty"`
	ObjectID proto.RuntimeRemoteObjectID `json:"objectId,omitempty"`
}

type invocation struct {
	Object        proto.RuntimeRemoteObjectID        `json:"objectId"`
	Function      string                             `json:"functionDeclaration"`
	Arguments     []argument                         `json:"arguments"`
	ByValue       bool                               `json:"returnByValue,omitempty"`
	Serialization *proto.RuntimeSerializationOptions `json:"serializationOptions,omitempty"`
}

type returned struct {
	ObjectID            proto.RuntimeRemoteObjectID
	Value               json.RawMessage
	DeepSerializedValue struct{ Value []chromium.Element }
}

// invocation passes its arguments as values, so that a password is in no script's source.
func (d *document) invocation(function string, args ...any) invocation {
	return invocation{
		Object: d.script, Function: "function (name, args) { return this[name](...args) }",
		Arguments: []argument{{Value: function}, {Value: append([]any{}, args...)}},
	}
}

// invoke passes on nothing that a script throws, which could quote a password.
func (d *document) invoke(ctx context.Context, call invocation) (returned, error) {
	var reply struct {
		Result           returned
		ExceptionDetails *struct{}
	}
	err := d.session.Call(ctx, proto.RuntimeCallFunctionOn{}.ProtoReq(), call, &reply)
	switch {
	case ctx.Err() != nil:
		return returned{}, context.Cause(ctx)
	case err != nil:
		return returned{}, errReplaced
	case reply.ExceptionDetails != nil:
		return returned{}, errors.New("the page's forms cannot be read")
	}
	return reply.Result, nil
}

func (d *document) call(ctx context.Context, function string, result any, args ...any) error {
	call := d.invocation(function, args...)
	call.ByValue = true
	got, err := d.invoke(ctx, call)
	if err != nil {
		return err
	}
	return json.Unmarshal(got.Value, result)
}

func (d *document) frameID(ctx context.Context, index int) (proto.PageFrameID, error) {
	owner, err := d.invoke(ctx, d.invocation("owner", index))
	if err != nil {
		return "", err
	}
	described, err := proto.DOMDescribeNode{ObjectID: owner.ObjectID}.Call(d.session.With(ctx))
	if err != nil {
		return "", err
	}
	return described.Node.FrameID, nil
}

// findClosedRoots gives the script the shadow roots that only DevTools can reach.
func (d *document) findClosedRoots(ctx context.Context) error {
	for range deepestClosedRoot {
		call := d.invocation("possibleHosts")
		call.Serialization = chromium.AsElements
		hosts, err := d.invoke(ctx, call)
		adding := invocation{Object: d.script, Function: "function (...roots) { this.addClosedRoots(roots) }"}
		for _, root := range chromium.ShadowRoots(hosts.DeepSerializedValue.Value) {
			if resolved, err := (proto.DOMResolveNode{BackendNodeID: root, ExecutionContextID: d.world}).Call(d.session.With(ctx)); err == nil {
				adding.Arguments = append(adding.Arguments, argument{ObjectID: resolved.Object.ObjectID})
			}
		}
		if len(adding.Arguments) == 0 {
			return err
		}
		if _, err := d.invoke(ctx, adding); err != nil {
			return err
		}
	}
	return nil
}
