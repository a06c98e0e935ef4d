package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"alcove/child"
)

// mcpServer is the least that a client on stdio can be, so that the time measured is the server's.
type mcpServer struct {
	process       *child.Process
	stdin, stdout *os.File
	messages      *json.Decoder
	lastID        int
}

type request struct {
	Version string `json:"jsonrpc"`
	ID      int    `json:"id,omitempty"`
	Method  string `json:"method"`
	Params  any    `json:"params,omitempty"`
}

// arguments are those of every tool that the benchmark calls, on any of the servers.
type arguments struct {
	URL    string `json:"url,omitempty"`
	Text   string `json:"text,omitempty"`
	Ref    string `json:"ref,omitempty"`
	Target string `json:"target,omitempty"`
	UID    string `json:"uid,omitempty"`
	PageID int    `json:"pageId,omitempty"`
}

const greeting = `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"benchagent","version":"1"}}`

func startMCP(ctx context.Context, h home, program string, args ...string) (*mcpServer, error) {
	// Only close ends it: killed outright, a server would leave its browser behind.
	cmd := h.command(context.WithoutCancel(ctx), program, args...)
	theirStdin, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	stdout, theirStdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, theirStdin.Close(), stdin.Close())
	}
	cmd.Stdin, cmd.Stdout = theirStdin, theirStdout
	process, err := child.Start(cmd)
	theirStdin.Close()
	theirStdout.Close()
	if err != nil {
		return nil, errors.Join(err, stdin.Close(), stdout.Close())
	}
	s := &mcpServer{process: process, stdin: stdin, stdout: stdout, messages: json.NewDecoder(stdout)}
	if _, err = ask[struct{}](ctx, s, "initialize", json.RawMessage(greeting)); err == nil {
		err = s.send(request{Method: "notifications/initialized"})
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *mcpServer) send(r request) error {
	r.Version = "2.0"
	return json.NewEncoder(s.stdin).Encode(r)
}

func ask[Result any](ctx context.Context, s *mcpServer, method string, params any) (Result, error) {
	var none Result
	s.lastID++
	if err := s.send(request{ID: s.lastID, Method: method, Params: params}); err != nil {
		return none, err
	}
	defer context.AfterFunc(ctx, func() { s.stdout.Close() })()
	for {
		var message struct {
			ID     int
			Method string
			Result Result
			Error  *struct{ Message string }
		}
		switch err := s.messages.Decode(&message); {
		case err != nil:
			return none, fmt.Errorf("no answer to %s: %w\n%s", method, errors.Join(ctx.Err(), err), s.process.LastWords())
		case message.Method != "" || message.ID != s.lastID:
		case message.Error != nil:
			return none, fmt.Errorf("%s: %s", method, message.Error.Message)
		default:
			return message.Result, nil
		}
	}
}

func (s *mcpServer) call(ctx context.Context, tool string, args arguments) (reply, error) {
	type call struct {
		Name      string    `json:"name"`
		Arguments arguments `json:"arguments"`
	}
	type outcome struct {
		Content []struct{ Text string }
		IsError bool
	}
	result, err := ask[outcome](ctx, s, "tools/call", call{tool, args})
	if err != nil {
		return reply{}, err
	}
	var text strings.Builder
	for _, part := range result.Content {
		text.WriteString(part.Text)
	}
	if result.IsError {
		return reply{}, fmt.Errorf("%s: %.400s", tool, text.String())
	}
	return replyOf(text.String()), nil
}

// definitions counts what a client passes on to its model, as compact JSON.
func (s *mcpServer) definitions(ctx context.Context) (int, error) {
	type listing struct {
		Tools []struct {
			Name        string          `json:"name"`
			Description string          `json:"description"`
			InputSchema json.RawMessage `json:"inputSchema"`
		}
		NextCursor string
	}
	list, err := ask[listing](ctx, s, "tools/list", struct{}{})
	if err != nil {
		return 0, err
	}
	if len(list.Tools) == 0 || list.NextCursor != "" {
		return 0, errors.New("tools/list did not give the whole list")
	}
	var compact strings.Builder
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(list.Tools)
	return compact.Len(), err
}

// close ends the input, on which a server closes its browser and exits.
func (s *mcpServer) close() {
	s.stdin.Close()
	select {
	case <-s.process.Ended():
	case <-time.After(closingTime):
		s.process.Kill()
	}
	s.stdout.Close()
}
