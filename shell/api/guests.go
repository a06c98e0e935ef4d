package api

import (
	"encoding/json"

	"alcove/agent/policy"
)

// Folders are where an agent from outside the window may keep and find files. Both are absolute.
type Folders struct {
	Out     string `json:"out,omitempty"` // by default, the Space's download folder
	Uploads string `json:"uploads,omitempty"`
}

// Screen is the caller's display, for an instance that started without one.
type Screen struct {
	Display    string `json:"display,omitempty"`
	XAuthority string `json:"xauthority,omitempty"`
}

// Visit is what `alcove mcp` asks for.
type Visit struct {
	Folders
	Screen
	Space    string   `json:"space,omitempty"` // empty for a new Private Space
	Mode     string   `json:"mode,omitempty"`
	Allow    []string `json:"allow,omitempty"`
	Headless bool     `json:"headless,omitempty"`
	// TypePasswords lets it type into password fields.
	TypePasswords bool `json:"typePasswords,omitempty"`
	// Curbs are those that the client's last visit ended with. They can only narrow this one.
	Curbs *Curbs `json:"curbs,omitempty"`
}

// Curbs are what the person has made of a guest's mode and scope, and how they hold it.
type Curbs struct {
	Mode  string       `json:"mode"`
	Scope policy.Scope `json:"scope"`
	Hold  string       `json:"hold,omitempty"`
}

// GuestRef names an agent that brings its own model.
type GuestRef struct {
	Guest string `json:"guest"`
}

// ToolCall is a guest's use of one tool.
type ToolCall struct {
	GuestRef
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// ToolResult answers a ToolCall.
type ToolResult struct {
	Text   string `json:"text"`
	Image  []byte `json:"image,omitempty"` // JPEG
	Failed bool   `json:"failed,omitempty"`
	// Ended, if set, says why the guest's visit is over. There is then no other result.
	Ended string `json:"ended,omitempty"`
	Curbs *Curbs `json:"curbs,omitempty"` // with Ended, for the next visit
	// Routine says that it ended with the client's response, so the next may begin without a word.
	Routine bool `json:"routine,omitempty"`
}
