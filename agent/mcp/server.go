// Package mcp offers the table of tools to one client of the Model Context Protocol. It runs none
// of them: each call goes to whoever holds the browser.
package mcp

import (
	"context"
	_ "embed" // the instructions
	"encoding/json"
	"errors"
	"io"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"alcove/agent/tools"
	"alcove/problem"
)

//go:embed instructions.md
var instructions string

// Result is a tool's reply.
type Result struct {
	Text   string
	Image  []byte // JPEG
	Failed bool
}

// Caller runs a tool. It gets one call at a time, in order of arrival. The model reads its error.
type Caller func(ctx context.Context, tool string, arguments json.RawMessage) (Result, error)

// Serve speaks the protocol on in and out until either ends, or ctx does.
func Serve(ctx context.Context, in io.ReadCloser, out io.WriteCloser, version string, call Caller) error {
	return ServeTools(ctx, in, out, version, tools.Table(), call)
}

// ServeTools is Serve with a choice of tools.
func ServeTools(ctx context.Context, in io.ReadCloser, out io.WriteCloser, version string, offered []tools.Tool, call Caller) error {
	server := sdk.NewServer(&sdk.Implementation{Name: "alcove", Title: "Alcove", Version: version}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	calls := &queue{transport: &sdk.IOTransport{Reader: in, Writer: out}}
	handle := func(callCtx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		callCtx, cancel := context.WithCancel(callCtx)
		defer cancel()
		defer context.AfterFunc(ctx, cancel)() // the SDK would wait for the call to finish
		if err := calls.awaitTurn(callCtx, request.ID); err != nil {
			return nil, err
		}
		result, err := call(withConversation(callCtx, request), request.Params.Name, request.Params.Arguments)
		if callCtx.Err() != nil {
			return nil, callCtx.Err()
		}
		if err != nil {
			result = failure(err)
		}
		return result.encode(), nil
	}
	for _, tool := range offered {
		// The method leaves the arguments unchecked. The table checks them, in words for a model.
		server.AddTool(&sdk.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.Schema}, handle)
	}
	err := server.Run(ctx, calls)
	if err == nil || ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return problem.New("cannot talk to the MCP client: %v", err).WithHint("each line of input must be one JSON-RPC message")
}

func failure(err error) Result {
	p := problem.From(err)
	text := "Failed: " + p.Message + "."
	if p.Hint != "" {
		text += "\nHint: " + p.Hint
	}
	return Result{Text: text, Failed: true}
}

func (r Result) encode() *sdk.CallToolResult {
	content := []sdk.Content{&sdk.TextContent{Text: r.Text}}
	if len(r.Image) > 0 {
		content = append(content, &sdk.ImageContent{MIMEType: "image/jpeg", Data: r.Image})
	}
	return &sdk.CallToolResult{Content: content, IsError: r.Failed}
}
