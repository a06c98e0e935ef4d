package mcp

import (
	"context"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// queue is a transport that keeps tool calls in order. The SDK starts a goroutine for each, so
// their order of arrival is known only here. A call leaves the queue with its response.
type queue struct {
	transport sdk.Transport
	sdk.Connection

	mu    sync.Mutex
	calls []queuedCall
}

type queuedCall struct {
	id   jsonrpc.ID
	turn chan struct{} // closed when the call is first in the queue
}

func (q *queue) Connect(ctx context.Context) (_ sdk.Connection, err error) {
	q.Connection, err = q.transport.Connect(ctx)
	return q, err
}

func (q *queue) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := q.Connection.Read(ctx)
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method == "tools/call" {
		q.join(request.ID)
	}
	return message, err
}

func (q *queue) Write(ctx context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		defer q.leave(response.ID)
	}
	return q.Connection.Write(ctx, message)
}

func (q *queue) join(id jsonrpc.ID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.place(id) >= 0 {
		return // the SDK refuses an id that is in use
	}
	if q.calls = append(q.calls, queuedCall{id, make(chan struct{})}); len(q.calls) == 1 {
		close(q.calls[0].turn)
	}
}

func (q *queue) leave(id jsonrpc.ID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	place := q.place(id)
	if place < 0 {
		return
	}
	if q.calls = slices.Delete(q.calls, place, place+1); place == 0 && len(q.calls) > 0 {
		close(q.calls[0].turn)
	}
}

func (q *queue) awaitTurn(ctx context.Context, id jsonrpc.ID) error {
	q.mu.Lock()
	place := q.place(id)
	if place <= 0 {
		q.mu.Unlock()
		return nil
	}
	turn := q.calls[place].turn
	q.mu.Unlock()
	select {
	case <-turn:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (q *queue) place(id jsonrpc.ID) int {
	return slices.IndexFunc(q.calls, func(c queuedCall) bool { return c.id == id })
}
