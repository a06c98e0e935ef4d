package page

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

const (
	deepestClosedRoot = 8
	// Passing an element to the script takes a call, which costs as much as describing this many.
	// Past a few, it can be cheaper to describe every element, and pass numbers.
	describedPerCall, fewListening = 20, 50
	manyListeners, listenersRest   = 10_000, 30 * time.Second
	callsAtOnce                    = 32
)

// memory is what Go keeps about a document between calls.
type memory struct {
	node      proto.RuntimeRemoteObjectID // the document, in the page's own world
	listeners map[proto.DOMBackendNodeID]int
	restUntil time.Time // listing tens of thousands of them again can wait
}

func (p *Page) memoryOf(ctx context.Context, d *document) (*memory, error) {
	key := fmt.Sprint(d.ID, ":", d.world)
	if m := p.memories[key]; m != nil {
		return m, nil
	}
	node, err := d.object(ctx, "document", "")
	if err != nil {
		return nil, err
	}
	defer d.forget(node)
	found, err := proto.DOMDescribeNode{ObjectID: node}.Call(d.session.With(ctx))
	if err != nil {
		return nil, err
	}
	resolved, err := proto.DOMResolveNode{BackendNodeID: found.Node.BackendNodeID}.Call(d.session.With(ctx))
	if err != nil {
		return nil, err
	}
	p.memories[key] = &memory{node: resolved.Object.ObjectID, listeners: map[proto.DOMBackendNodeID]int{}}
	return p.memories[key], nil
}

// probe tells the script what no script can find out: closed shadow roots, and event listeners.
func (p *Page) probe(ctx context.Context, d *document) error {
	m, err := p.memoryOf(ctx, d)
	if err != nil {
		return err
	}
	if err := p.findClosedRoots(ctx, d); err != nil {
		return err
	}
	return m.findListeners(ctx, d)
}

// describe gives the elements that a function of the script lists, any number in one call.
func (d *document) describe(ctx context.Context, function string) ([]chromium.Element, error) {
	request := proto.RuntimeEvaluate{Expression: "alcove." + function, ContextID: d.world, SerializationOptions: chromium.AsElements}
	var reply struct {
		Result struct {
			ObjectID            proto.RuntimeRemoteObjectID
			DeepSerializedValue struct{ Value []chromium.Element }
		}
	}
	err := d.session.Call(ctx, request.ProtoReq(), request, &reply)
	d.forget(reply.Result.ObjectID)
	return reply.Result.DeepSerializedValue.Value, err
}

func (p *Page) findClosedRoots(ctx context.Context, d *document) error {
	if p.options.Secrets.HasFilled() { // every look at a document's text begins here
		if err := d.call(ctx, "beWary", nil); err != nil {
			return err
		}
	}
	for range deepestClosedRoot {
		hosts, err := d.describe(ctx, "possibleHosts()")
		roots := chromium.ShadowRoots(hosts)
		if len(roots) == 0 {
			return err
		}
		if err := d.pass(ctx, "addClosedRoots", roots, nil); err != nil {
			return err
		}
	}
	return nil
}

func (m *memory) findListeners(ctx context.Context, d *document) error {
	if time.Now().Before(m.restUntil) {
		return nil
	}
	var reply struct {
		Listeners []struct {
			Type          string
			BackendNodeID proto.DOMBackendNodeID
		}
	}
	// Asked about the same document in an isolated world, Chromium 156 crashes one time in ten.
	request := proto.DOMDebuggerGetEventListeners{ObjectID: m.node, Depth: new(-1), Pierce: true}
	if err := d.session.Call(ctx, request.ProtoReq(), request, &reply); err != nil {
		return err
	}
	if len(reply.Listeners) > manyListeners {
		defer func() { m.restUntil = time.Now().Add(listenersRest) }()
	}
	types := map[proto.DOMBackendNodeID]map[string]bool{}
	for _, listener := range reply.Listeners {
		if types[listener.BackendNodeID] == nil {
			types[listener.BackendNodeID] = map[string]bool{}
		}
		types[listener.BackendNodeID][listener.Type] = true
	}
	news := map[proto.DOMBackendNodeID][]string{}
	for node, heard := range types {
		if len(heard) != m.listeners[node] {
			m.listeners[node], news[node] = len(heard), slices.Collect(maps.Keys(heard))
		}
	}
	if len(news) > fewListening {
		if all, err := d.describe(ctx, fmt.Sprintf("numberElements(%d)", len(news)*describedPerCall)); err != nil || len(all) > 0 {
			byNumber := map[int][]string{}
			for i, element := range all {
				if heard := news[element.Value.BackendNodeID]; heard != nil {
					byNumber[i] = heard
				}
			}
			return errors.Join(err, d.call(ctx, "addNumberedListeners", nil, byNumber))
		}
	}
	var nodes []proto.DOMBackendNodeID
	var heard [][]string
	for node, kinds := range news {
		nodes, heard = append(nodes, node), append(heard, kinds)
	}
	if len(nodes) == 0 {
		return nil
	}
	return d.pass(ctx, "addListeners", nodes, heard)
}

// pass calls a function of the script with nodes, and null for any that it cannot be given.
func (d *document) pass(ctx context.Context, function string, nodes []proto.DOMBackendNodeID, detail any) error {
	group := fmt.Sprint(function, d.world)
	defer func() { _ = d.session.Send(proto.RuntimeReleaseObjectGroup{ObjectGroup: group}) }()
	type argument struct {
		ObjectID proto.RuntimeRemoteObjectID `json:"objectId,omitempty"`
		Value    any                         `json:"value,omitempty"`
	}
	arguments := make([]argument, 1+len(nodes))
	arguments[0].Value = detail
	var resolving sync.WaitGroup
	for first := range min(callsAtOnce, len(nodes)) {
		resolving.Go(func() {
			for i := first; i < len(nodes); i += callsAtOnce {
				request := proto.DOMResolveNode{BackendNodeID: nodes[i], ExecutionContextID: d.world, ObjectGroup: group}
				if resolved, err := request.Call(d.session.With(ctx)); err == nil {
					arguments[1+i].ObjectID = resolved.Object.ObjectID
				}
			}
		})
	}
	resolving.Wait()
	return d.session.Call(ctx, "Runtime.callFunctionOn", struct {
		Function  string                          `json:"functionDeclaration"`
		World     proto.RuntimeExecutionContextID `json:"executionContextId"`
		Arguments []argument                      `json:"arguments"`
	}{"(detail, ...nodes) => alcove." + function + "(nodes, detail)", d.world, arguments}, nil)
}

// learnSecrets has the masker learn what a document's sensitive fields hold.
func (p *Page) learnSecrets(ctx context.Context, d *document) error {
	var values []string
	err := d.call(ctx, "secrets", &values)
	p.options.Secrets.Learn(values...)
	return err
}
