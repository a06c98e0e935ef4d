package chromium

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// Session is the browser, a page, a frame or a worker that calls are sent to.
type Session struct {
	conn       *Conn
	id, parent proto.TargetSessionID
	gone       chan struct{}
}

// ID is how events name this session. The browser's own is empty.
func (s *Session) ID() proto.TargetSessionID { return s.id }

// Conn is the connection that it belongs to.
func (s *Session) Conn() *Conn { return s.conn }

// Gone is closed when the session detaches or Chromium ends.
func (s *Session) Gone() <-chan struct{} { return s.gone }

// Call is for methods and fields that rod's lib/proto lacks. params and result may be nil.
func (s *Session) Call(ctx context.Context, method string, params, result any) error {
	raw, err := s.conn.call(ctx, s, method, params)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(raw, result)
}

// Send makes a call without waiting for its answer, which for a navigation can take minutes.
func (s *Session) Send(request proto.Request) error {
	return s.conn.send(outgoing{ID: s.conn.nextID(), Session: s.id, Method: request.ProtoReq(), Params: request})
}

// With adapts the session to lib/proto: proto.PageReload{}.Call(session.With(ctx)).
func (s *Session) With(ctx context.Context) proto.Client { return protoClient{s, ctx} }

// Detach ends the session and leaves its target open.
func (s *Session) Detach(ctx context.Context) error {
	return proto.TargetDetachFromTarget{SessionID: s.id}.Call(s.conn.root.With(ctx))
}

// Evaluate runs an expression, waits for its promise and decodes its value into result, which
// may be nil. A world of 0 is the target's main one. A script that throws is an error.
func (s *Session) Evaluate(ctx context.Context, world proto.RuntimeExecutionContextID, expression string, result any) error {
	var reply struct {
		Result struct {
			Value json.RawMessage `json:"value"`
		} `json:"result"`
		Thrown *proto.RuntimeExceptionDetails `json:"exceptionDetails"`
	}
	call := proto.RuntimeEvaluate{Expression: expression, ContextID: world, AwaitPromise: true, ReturnByValue: true}
	if err := s.Call(ctx, call.ProtoReq(), call, &reply); err != nil {
		return err
	}
	if reply.Thrown != nil {
		return scriptError(reply.Thrown)
	}
	if result == nil || reply.Result.Value == nil {
		return nil
	}
	return json.Unmarshal(reply.Result.Value, result)
}

// Answers says whether the page gets round to a trifle within patience. One that has gone does.
func (s *Session) Answers(ctx context.Context, patience time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_ = s.Evaluate(ctx, 0, "0", nil)
	return ctx.Err() == nil
}

// Invoke calls a global function by name. Its arguments travel as JSON, so they stay data.
func (s *Session) Invoke(ctx context.Context, world proto.RuntimeExecutionContextID, function string, result any, args ...any) error {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return err
	}
	return s.Evaluate(ctx, world, fmt.Sprintf("%s(...%s)", function, list), result)
}

// Object runs an expression, and gives a reference to its value; "" for null or undefined.
func (s *Session) Object(ctx context.Context, world proto.RuntimeExecutionContextID, expression string) (proto.RuntimeRemoteObjectID, error) {
	reply, err := proto.RuntimeEvaluate{Expression: expression, ContextID: world, AwaitPromise: true}.Call(s.With(ctx))
	switch {
	case err != nil:
		return "", err
	case reply.ExceptionDetails != nil:
		return "", scriptError(reply.ExceptionDetails)
	}
	return reply.Result.ObjectID, nil
}

func scriptError(thrown *proto.RuntimeExceptionDetails) error {
	text := thrown.Text
	if thrown.Exception != nil && thrown.Exception.Description != "" {
		text = thrown.Exception.Description
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	return &CallError{Message: strings.TrimPrefix(firstLine, "Error: ")}
}

type protoClient struct {
	session *Session
	ctx     context.Context // lib/proto's calls take none
}

func (p protoClient) Call(_ context.Context, _, method string, params any) ([]byte, error) {
	return p.session.conn.call(p.ctx, p.session, method, params)
}
