package codex

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"time"

	"alcove/problem"
)

// interruptGrace is how long a stopped turn waits for Codex to agree.
const interruptGrace = time.Second

// ErrEnded is Steer's result when the turn was already over.
var ErrEnded = errors.New("the turn has ended")

// Handler hears a turn. None of its methods is running, or is called, once Wait has returned.
type Handler interface {
	// Delta and Message come in order and must be quick. Message has the whole text.
	Delta(message, text string)
	Message(message, text string)
	// Call runs a tool. Calls may come together, and nothing has checked their arguments.
	Call(ctx context.Context, tool string, arguments json.RawMessage) Result
}

// Meter is a Handler that also hears how many tokens each response of the model's took, its input included.
type Meter interface {
	Spend(tokens int64)
}

// CompactionHandler is a Handler that also hears when Codex replaces the tool results so far with
// a summary. Compacted must be quick, and may come twice for one compaction.
type CompactionHandler interface {
	Handler
	Compacted()
}

// Result is a tool's reply. The model sees only the text of a failure, so it must say so.
type Result struct {
	Text   string
	Image  []byte
	Failed bool
}

// Turn is the work on one prompt.
type Turn struct {
	thread   *Thread
	server   *server
	threadID string
	id       string
	handler  Handler

	ctx       context.Context // of the tool calls; its cause is why the turn was cut short
	cancel    context.CancelCauseFunc
	completed chan turnState
	calls     sync.WaitGroup

	mu   sync.Mutex // held while the handler is told something
	over bool
}

func (t *Thread) begin(ctx context.Context, prompt string, h Handler) (*Turn, error) {
	s := t.server
	turn := &Turn{thread: t, server: s, threadID: t.id, handler: h, completed: make(chan turnState, 1)}
	turn.ctx, turn.cancel = context.WithCancelCause(ctx)
	s.mu.Lock()
	s.turns[t.id] = turn
	s.mu.Unlock()

	// A stop waits a moment for the reply, because interrupting the turn takes its id.
	patient, giveUp := context.WithCancelCause(context.WithoutCancel(ctx))
	defer giveUp(nil)
	defer context.AfterFunc(ctx, func() { time.AfterFunc(interruptGrace, func() { giveUp(context.Cause(ctx)) }) })()
	var started struct{ Turn turnState }
	if err := s.call(patient, "turn/start", threadParams{Thread: t.id, Input: []part{{Type: "text", Text: prompt}}}, &started); err != nil {
		s.retire()
		turn.silence()
		return nil, err
	}
	turn.id = started.Turn.ID
	return turn, nil
}

// Steer adds a message to the running turn.
func (t *Turn) Steer(ctx context.Context, text string) error {
	err := t.server.call(ctx, "turn/steer", threadParams{Thread: t.threadID, ExpectedTurn: t.id, Input: []part{{Type: "text", Text: text}}}, nil)
	if refusal, ok := errors.AsType[*rpcError](err); ok && refusal.Code == invalidRequest || errors.Is(err, errCrashed) {
		return ErrEnded
	}
	return explainRefusal(err)
}

// Wait returns when the turn is over: nil if it completed, the cause if its context was
// cancelled, or else a problem.
func (t *Turn) Wait() error {
	defer t.thread.client.release(t.server)
	defer t.silence()
	select {
	case state := <-t.completed:
		return t.outcome(state)
	case <-t.server.gone:
		return errCrashed
	case <-t.ctx.Done():
	}
	t.server.post("turn/interrupt", threadParams{Thread: t.threadID, Turn: t.id})
	select {
	case <-t.completed:
	case <-t.server.gone:
	case <-time.After(interruptGrace):
		t.server.retire() // or the next prompt would join this turn
	}
	return context.Cause(t.ctx)
}

func (t *Turn) outcome(state turnState) error {
	switch {
	case t.ctx.Err() != nil:
		return context.Cause(t.ctx)
	case state.Status == "completed":
		return nil
	case state.Status == "interrupted":
		return problem.New("Codex broke off the task").WithHint(againHint)
	}
	err := state.Error.explain(t.thread.model)
	if errors.Is(err, errSignedOut) {
		t.server.retire()
	}
	return err
}

func (t *Turn) silence() {
	t.cancel(nil)
	t.server.mu.Lock()
	delete(t.server.turns, t.threadID)
	t.server.mu.Unlock()
	t.mu.Lock()
	t.over = true
	t.mu.Unlock()
	t.calls.Wait()
}

func (t *Turn) notified(method string, e event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case method == "turn/completed":
		select {
		case t.completed <- e.Turn:
		default:
		}
	case method == "thread/tokenUsage/updated":
		if meter, ok := t.handler.(Meter); ok && !t.over {
			meter.Spend(e.Usage.Last.Tokens)
		}
	case t.over || t.ctx.Err() != nil:
	case method == "model/rerouted":
		t.cancel(otherModel(t.thread.model, e.ToModel))
	case method == "item/agentMessage/delta":
		t.handler.Delta(e.ItemID, e.Delta)
	case method == "item/completed" && e.Item.Type == "agentMessage":
		t.handler.Message(e.Item.ID, e.Item.Text)
	case e.Item.Type == "contextCompaction":
		if h, hears := t.handler.(CompactionHandler); hears {
			h.Compacted()
		}
	}
}

// called reports whether the turn took the call.
func (t *Turn) called(id json.RawMessage, e event) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.over || t.ctx.Err() != nil {
		return false
	}
	t.calls.Go(func() {
		result := t.handler.Call(t.ctx, e.Tool, e.Arguments)
		if t.ctx.Err() != nil {
			return // a reply would set the model going again before the interrupt lands
		}
		reply := toolReply{Success: !result.Failed, Content: []part{{Type: "inputText", Text: result.Text}}}
		if result.Image != nil {
			url := "data:" + http.DetectContentType(result.Image) + ";base64," + base64.StdEncoding.EncodeToString(result.Image)
			reply.Content = append(reply.Content, part{Type: "inputImage", Image: url})
		}
		t.server.send(t.ctx, outgoing{ID: id, Result: reply})
	})
	return true
}
