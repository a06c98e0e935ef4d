// Package transcript is the record of what the person and the agent said and did. It is the
// only record: Codex's own threads are ephemeral.
package transcript

import (
	"time"

	"alcove/agent/policy"
)

// State is where a thread's latest turn stands.
type State string

// The states of a thread.
const (
	Running State = "running"
	Done    State = "done"
	Failed  State = "failed"
	Stopped State = "stopped"
)

// Summary is a thread without its items.
type Summary struct {
	ID      string    `json:"id"`
	Space   string    `json:"space"` // the Space's name
	SpaceID string    `json:"spaceId"`
	Title   string    `json:"title"`
	State   State     `json:"state"`
	Mode    string    `json:"mode"`
	Model   string    `json:"model"`
	Goal    string    `json:"goal,omitempty"` // of which it is a turn
	Created time.Time `json:"created"`
	Updated time.Time `json:"updated"`
}

// Thread is a conversation with the agent.
type Thread struct {
	Summary
	Answer string       `json:"answer"`          // the latest turn's final message, once Done
	Error  string       `json:"error,omitempty"` // why the latest turn Failed
	Hint   string       `json:"hint,omitempty"`  // and what to do about it
	Items  []Item       `json:"items"`
	Scope  policy.Scope `json:"scope,omitzero"`
	Given  Given        `json:"-"`
}

// Given is what has been let into a thread. It allows nothing by itself.
type Given struct {
	// Approvals and Named are the person's yeses, as they would stand for a Goal that repeats the thread.
	Approvals []policy.Approval `json:"approvals,omitempty"`
	Named     policy.Sites      `json:"named,omitempty"`
	// From is where its words may come from, beside the addresses of its steps.
	From []policy.Provenance `json:"from,omitempty"`
}

// Kind is who or what an item comes from.
type Kind string

// The kinds of item.
const (
	User      Kind = "user"
	Assistant Kind = "assistant" // Text is Markdown
	Tool      Kind = "tool"
	Notice    Kind = "notice" // Alcove's own words: an approval, a stop, a failure
)

// Outcome is how a tool call, or the event behind a notice, turned out.
type Outcome string

// The outcomes of an item.
const (
	Pending   Outcome = "pending"
	Succeeded Outcome = "succeeded"
	Refused   Outcome = "refused"
	Errored   Outcome = "errored"
)

// Item is one entry of a thread.
type Item struct {
	ID      string  `json:"id"`
	Kind    Kind    `json:"kind"`
	Text    string  `json:"text"`           // for a tool call, one line for people: Click button "Send"
	Tool    string  `json:"tool,omitempty"` // the tool's name
	Tab     string  `json:"tab,omitempty"`  // the id of the tab that the call worked in
	Outcome Outcome `json:"outcome,omitempty"`
	Detail  string  `json:"detail,omitempty"` // why a call failed, or a notice's next step

	// The evidence of a tool call.
	Where     string `json:"where,omitempty"`   // the address, with secrets masked
	Verdict   string `json:"verdict,omitempty"` // the gate's: allowed, approved or refused
	Thumbnail bool   `json:"thumbnail,omitempty"`
}
