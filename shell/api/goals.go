package api

import "alcove/agent/goals"

// GoalRef names a Goal.
type GoalRef struct {
	Goal string `json:"goal"`
}

// NewGoal is a Goal to be made.
type NewGoal struct {
	SpaceRef
	goals.Plan
	Model string `json:"model,omitempty"`
	Out   string `json:"out,omitempty"` // absolute
}

// GoalEdit changes a Goal.
type GoalEdit struct {
	GoalRef
	goals.Plan
}

// GoalMessage lets a Goal go on, with a message for its next turn if there is one.
type GoalMessage struct {
	GoalRef
	Message string `json:"message,omitempty"`
}

// GoalFile names a file in a Goal's timeline.
type GoalFile struct {
	GoalRef
	Path string `json:"path"`
}
