// Package problem is the error that reaches a person: a cause, a kind and a next step.
package problem

import (
	"errors"
	"fmt"
)

// Kind tells a caller how to react, for example which exit code to use.
type Kind string

// The kinds of problem.
const (
	Failed      Kind = "failed"
	BadArgument Kind = "bad-argument"
)

// Error is safe to show and to send as JSON. It never holds a secret.
type Error struct {
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// New reports that something could not be done.
func New(format string, args ...any) *Error {
	return &Error{Kind: Failed, Message: fmt.Sprintf(format, args...)}
}

// Bad reports that the caller asked for something that makes no sense.
func Bad(format string, args ...any) *Error {
	return &Error{Kind: BadArgument, Message: fmt.Sprintf(format, args...)}
}

// WithHint adds the next step.
func (e *Error) WithHint(format string, args ...any) *Error {
	return &Error{Kind: e.Kind, Message: e.Message, Hint: fmt.Sprintf(format, args...)}
}

// From keeps err's whole message, with the kind and hint of the Error that it wraps, if any.
func From(err error) *Error {
	if inner, ok := errors.AsType[*Error](err); ok {
		return &Error{Kind: inner.Kind, Message: err.Error(), Hint: inner.Hint}
	}
	return &Error{Kind: Failed, Message: err.Error()}
}
