package api

import (
	"alcove/agent/policy"
	"alcove/agent/transcript"
)

// Activity is an agent at work: a running thread, or an MCP client.
type Activity struct {
	ID       string            `json:"id"`
	Title    string            `json:"title"`
	Space    string            `json:"space"` // the name of its own
	SpaceID  string            `json:"spaceId"`
	Guest    bool              `json:"guest,omitempty"`
	Goal     string            `json:"goal,omitempty"`     // of which it is a turn
	Hold     string            `json:"hold,omitempty"`     // paused, taken or stopped
	Tab      string            `json:"tab,omitempty"`      // the one in use
	Headless bool              `json:"headless,omitempty"` // no window can show that
	Mode     string            `json:"mode"`
	Scope    policy.Scope      `json:"scope"`
	Standing []Standing        `json:"standing,omitempty"`
	Steps    []transcript.Item `json:"steps,omitempty"` // a guest's latest
}

// Standing is something that a task may do without asking, until `/scope forget Site`.
type Standing struct {
	Site string `json:"site"`
	Text string `json:"text"`
}

// TaskRef names a thread or a guest. Empty is the agent dock's thread.
type TaskRef struct {
	Task string `json:"task,omitempty"`
}

// Order is a /scope, /allow or /deny line for a task.
type Order struct {
	TaskRef
	Order string `json:"order"`
}

// StepRef names an item of a thread or a guest.
type StepRef struct {
	TaskRef
	Item string `json:"item"`
}

// Thumbnail is a step's picture.
type Thumbnail struct {
	JPEG []byte `json:"jpeg"`
}

// Stopped says how many agents were at work.
type Stopped struct {
	Stopped int `json:"stopped"`
}

// ApprovalPart is one of the requests or sites that share an Approval.
type ApprovalPart struct {
	Target   string   `json:"target"`
	Details  []string `json:"details,omitempty"`
	Doubtful bool     `json:"doubtful,omitempty"` // it goes to another site than the rest
}
