package page

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/go-rod/rod/lib/proto"
	"github.com/ysmood/gson"
)

const (
	deepestClosedRoot = 8
	// mostListening bounds the elements that one look passes to the script, at a call for each.
	mostListening = 1500
	callsAtOnce   = 32
)

// memory is what Go keeps about a document between calls.
type memory struct {
	node      proto.RuntimeRemoteObjectID // the document, in the page's own world
	listeners map[proto.DOMBackendNodeID]int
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
	described, err := proto.DOMDescribeNode{ObjectID: node}.Call(d.session.With(ctx))
	if err != nil {
		return nil, err
	}
	resolved, err := proto.DOMResolveNode{BackendNodeID: described.Node.BackendNodeID}.Call(d.session.With(ctx))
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
	roots := make(chan error)
	go func() { roots <- p.findClosedRoots(ctx, d) }()
	return errors.Join(m.findListeners(ctx, d), <-roots)
}

func (p *Page) findClosedRoots(ctx context.Context, d *document) error {
	// Deep serialisation describes any number of elements in one call.
	request := proto.RuntimeEvaluate{
		Expression: "alcove.possibleHosts()", ContextID: d.world,
		SerializationOptions: &proto.RuntimeSerializationOptions{
			Serialization: proto.RuntimeSerializationOptionsSerializationDeep, MaxDepth: new(1),
			AdditionalParameters: map[string]gson.JSON{"includeShadowTree": gson.New("all"), "maxNodeDepth": gson.New(0)},
		},
	}
	type root struct {
		Value struct{ BackendNodeID proto.DOMBackendNodeID }
	}
	for range deepestClosedRoot {
		var reply struct {
			Result struct {
				ObjectID            proto.RuntimeRemoteObjectID
				DeepSerializedValue struct {
					Value []struct{ Value struct{ ShadowRoot *root } }
				}
			}
		}
		if err := d.session.Call(ctx, request.ProtoReq(), request, &reply); err != nil {
			return err
		}
		d.forget(reply.Result.ObjectID)
		var roots []proto.DOMBackendNodeID
		for _, host := range reply.Result.DeepSerializedValue.Value {
			if host.Value.ShadowRoot != nil {
				roots = append(roots, host.Value.ShadowRoot.Value.BackendNodeID)
			}
		}
		if len(roots) == 0 {
			break
		}
		if err := d.pass(ctx, "addClosedRoots", roots, nil); err != nil {
			return err
		}
	}
	return nil
}

func (m *memory) findListeners(ctx context.Context, d *document) error {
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
	types := map[proto.DOMBackendNodeID]map[string]bool{}
	var order []proto.DOMBackendNodeID
	for _, listener := range reply.Listeners {
		if types[listener.BackendNodeID] == nil {
			types[listener.BackendNodeID] = map[string]bool{}
			order = append(order, listener.BackendNodeID)
		}
		types[listener.BackendNodeID][listener.Type] = true
	}
	var nodes []proto.DOMBackendNodeID
	var heard [][]string
	for _, node := range order {
		if len(types[node]) != m.listeners[node] && len(nodes) < mostListening {
			m.listeners[node] = len(types[node])
			nodes, heard = append(nodes, node), append(heard, slices.Collect(maps.Keys(types[node])))
		}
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
