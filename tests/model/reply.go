package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// Args are a tool call's arguments. They are loose so that a script can send wrong ones.
type Args map[string]any

// ToolCall names one of Alcove's tools, or one of Claude Code's or Pi's own.
type ToolCall struct {
	Tool string
	Args Args
}

func (c ToolCall) arguments() string {
	if c.Args == nil {
		return "{}"
	}
	arguments, _ := json.Marshal(c.Args)
	return string(arguments)
}

// Reply is one response of the model.
type Reply struct {
	Deltas []string        // an answer, streamed in these pieces
	Resume <-chan struct{} // if set, the answer pauses after its first piece until this is closed
	Calls  []ToolCall
	Tokens int64  // that the service says it took; by default, one for four bytes of the request
	Model  string // if set, the service says that this model answered

	Status    int // if set, the request fails with this HTTP status
	ErrorType string
	ErrorCode string
}

func (r Reply) write(s *stream) {
	if r.Status != 0 {
		s.w.Header().Set("Content-Type", "application/json")
		s.w.WriteHeader(r.Status)
		_, _ = fmt.Fprintf(s.w, `{"error":{"type":%q,"code":%q,"message":"scripted failure"}}`, r.ErrorType, r.ErrorCode)
		return
	}
	s.w.Header().Set("Content-Type", "text/event-stream")
	if r.Model != "" {
		s.w.Header().Set("Openai-Model", r.Model)
	}
	response := &item{ID: fmt.Sprintf("resp_%d", s.number)}
	s.send(event{Type: "response.created", Response: response})
	if len(r.Deltas) > 0 && !s.say(r.Deltas, r.Resume) {
		return
	}
	for i, call := range r.Calls {
		s.call(i, call)
	}
	tokens := cmp.Or(r.Tokens, s.requestSize/4)
	response.Usage = &spent{Input: tokens, Total: tokens}
	s.send(event{Type: "response.completed", Response: response})
}

type event struct {
	Type     string `json:"type"`
	Response *item  `json:"response,omitempty"`
	Item     *item  `json:"item,omitempty"`
	ItemID   string `json:"item_id,omitempty"`
	Delta    string `json:"delta,omitempty"`
}

type item struct {
	ID        string `json:"id"`
	Type      string `json:"type,omitempty"`
	Role      string `json:"role,omitempty"`
	Content   []part `json:"content,omitzero"`
	CallID    string `json:"call_id,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments,omitempty"`
	Usage     *spent `json:"usage,omitempty"`
}

type spent struct {
	Input  int64 `json:"input_tokens"`
	Output int64 `json:"output_tokens"`
	Total  int64 `json:"total_tokens"`
}

type part struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

type stream struct {
	w              http.ResponseWriter
	number         int
	requestSize    int64
	overMCP        bool
	offered        []string
	hungUp, closed <-chan struct{}
}

// say reports whether anybody was still listening at the end.
func (s *stream) say(deltas []string, resume <-chan struct{}) bool {
	message := &item{ID: fmt.Sprintf("msg_%d", s.number), Type: "message", Role: "assistant", Content: []part{}}
	s.send(event{Type: "response.output_item.added", Item: message})
	for i, delta := range deltas {
		s.send(event{Type: "response.output_text.delta", ItemID: message.ID, Delta: delta})
		if i == 0 && resume != nil {
			select {
			case <-resume:
			case <-s.hungUp:
				return false
			case <-s.closed:
				return false
			}
		}
	}
	message.Content = []part{{"output_text", strings.Join(deltas, "")}}
	s.send(event{Type: "response.output_item.done", Item: message})
	return true
}

func (s *stream) call(index int, c ToolCall) {
	id, namespace := fmt.Sprintf("%d_%d", s.number, index), "alcove"
	if s.overMCP {
		namespace = mcpNamespace
	}
	s.send(event{Type: "response.output_item.done", Item: &item{
		ID: "fc_" + id, Type: "function_call", CallID: "call_" + id,
		Namespace: namespace, Name: c.Tool, Arguments: c.arguments(),
	}})
}

func (s *stream) send(e event) { s.emit(e.Type, e) }

func (s *stream) emit(name string, event any) {
	data, _ := json.Marshal(event)
	_, _ = fmt.Fprintf(s.w, "event: %s\ndata: %s\n\n", name, data)
	_ = http.NewResponseController(s.w).Flush()
}
