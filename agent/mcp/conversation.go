package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type conversationKey struct{}

// Conversation is the client's id of the one that a Caller's call belongs to, if it gave any. Codex
// does, and can hold several in one process.
func Conversation(ctx context.Context) string {
	id, _ := ctx.Value(conversationKey{}).(string)
	return id
}

func withConversation(ctx context.Context, request *sdk.CallToolRequest) context.Context {
	return context.WithValue(ctx, conversationKey{}, request.Params.Meta["threadId"])
}
