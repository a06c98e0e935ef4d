package model

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// This file is Anthropic's Messages API, as far as Claude Code and Pi need it for answers and tool calls.

func parseMessages(t testing.TB, body []byte) (Request, error) {
	var sent struct {
		Model    string  `json:"model"`
		Tools    []offer `json:"tools"`
		Messages []struct {
			Role    string          `json:"role"`
			Content json.RawMessage `json:"content"`
		} `json:"messages"`
	}
	err := json.Unmarshal(body, &sent)
	r := Request{t: t, Model: sent.Model, Tools: toolNames("", sent.Tools), Body: string(body)}
	for _, message := range sent.Messages {
		var said content
		if json.Unmarshal(message.Content, &said) == nil && said.Text != "" {
			r.Messages = append(r.Messages, Message{message.Role, said.Text})
		}
		var blocks []struct {
			Type    string  `json:"type"`
			Content content `json:"content"`
		}
		_ = json.Unmarshal(message.Content, &blocks) // a plain string has none
		for _, block := range blocks {
			if block.Type == "tool_result" {
				r.Results = append(r.Results, Result(block.Content))
			}
		}
	}
	return r, err
}

type messageEvent struct {
	Type    string `json:"type"`
	Index   int    `json:"index"`
	Message *block `json:"message,omitempty"`
	Block   *block `json:"content_block,omitempty"`
	Delta   *block `json:"delta,omitempty"`
	Usage   *usage `json:"usage,omitempty"`
}

// block is a message, a block of its content, or a change to either.
type block struct {
	Type        string  `json:"type,omitempty"`
	ID          string  `json:"id,omitempty"`
	Role        string  `json:"role,omitempty"`
	Model       string  `json:"model,omitempty"`
	Content     []block `json:"content,omitzero"`
	Usage       *usage  `json:"usage,omitempty"`
	Text        *string `json:"text,omitempty"`
	Name        string  `json:"name,omitempty"`
	Input       Args    `json:"input,omitzero"`
	PartialJSON string  `json:"partial_json,omitempty"`
	StopReason  string  `json:"stop_reason,omitempty"`
}

type usage struct {
	Input  int `json:"input_tokens"`
	Output int `json:"output_tokens"`
}

// nameOf gives the name by which the client knows a tool.
func (s *stream) nameOf(tool string) string {
	for _, name := range []string{"alcove_" + tool, tool} {
		if slices.Contains(s.offered, name) {
			return name
		}
	}
	return mcpNamespace + "__" + tool
}

func (r Reply) writeMessage(s *stream) {
	if r.Status != 0 {
		r.write(s)
		return
	}
	s.w.Header().Set("Content-Type", "text/event-stream")
	index := 0
	send := func(e messageEvent) { e.Index = index; s.emit(e.Type, e) }
	add := func(start, delta block) {
		send(messageEvent{Type: "content_block_start", Block: &start})
		send(messageEvent{Type: "content_block_delta", Delta: &delta})
		send(messageEvent{Type: "content_block_stop"})
		index++
	}
	send(messageEvent{Type: "message_start", Message: &block{
		Type: "message", ID: fmt.Sprintf("msg_%d", s.number), Role: "assistant", Model: "scripted", Content: []block{}, Usage: &usage{1, 1},
	}})
	if len(r.Deltas) > 0 {
		add(block{Type: "text", Text: new("")}, block{Type: "text_delta", Text: new(strings.Join(r.Deltas, ""))})
	}
	stop := "end_turn"
	for i, call := range r.Calls {
		stop = "tool_use"
		add(block{Type: "tool_use", ID: fmt.Sprintf("toolu_%d_%d", s.number, i), Name: s.nameOf(call.Tool), Input: Args{}},
			block{Type: "input_json_delta", PartialJSON: call.arguments()})
	}
	send(messageEvent{Type: "message_delta", Delta: &block{StopReason: stop}, Usage: &usage{1, 1}})
	send(messageEvent{Type: "message_stop"})
}
