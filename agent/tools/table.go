// Package tools is the one table of what an agent can do, whichever protocol it calls through.
// Table describes the tools, and a Session runs them for one task, each through the gate.
package tools

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"
)

// Tool is one row of the table.
type Tool struct {
	Name, Description string
	Schema            *jsonschema.Schema

	doing string // for people, until the call can say more
	run   func(context.Context, *call, json.RawMessage) (string, error)
}

var table = []Tool{
	define("navigate", "Open a page", (*call).navigate,
		"Open an address in the task's tab, or go back, forward or reload. Replies with the page's outline.",
		oneOf("go", "back", "forward", "reload")),
	define("snapshot", "Look at the page", (*call).snapshot,
		"The outline of what a person could see by scrolling, with a ref for each thing that can be used."),
	define("read", "Read the page", (*call).read,
		"The page's main text as Markdown."),
	define("click", "Click", (*call).click,
		"Click an element by ref, or a point of the viewport. Replies with what changed.",
		oneOf("button", "left", "right", "middle")),
	define("type", "Type", (*call).typeText,
		"Replace a field's text, or choose a list's option by its label. Dates are ISO. Replies with what changed."),
	define("tabs", "Manage tabs", (*call).tabs,
		"List tabs, or open, select, close or clone one. Other tools work in the selected tab.",
		oneOf("action", "list", "new", "select", "close", "clone")),
	define("screenshot", "Take a screenshot", (*call).screenshot,
		"An image of the viewport, an element or the whole page, with sensitive fields masked."),
}

// Table lists every tool.
func Table() []Tool { return table }

// define derives a tool's schema from the type of its arguments, and checks each call against it.
func define[A any](name, doing string, run func(*call, context.Context, A) (string, error), description string, refinements ...func(*jsonschema.Schema)) Tool {
	schema := must(jsonschema.For[A](nil))
	for _, refine := range refinements {
		refine(schema)
	}
	checker := must(schema.Resolve(nil))
	return Tool{Name: name, Description: description, Schema: schema, doing: doing,
		run: func(ctx context.Context, c *call, raw json.RawMessage) (string, error) {
			var arguments A
			if err := decode(raw, checker, &arguments); err != nil {
				return "", fmt.Errorf("wrong arguments for %s: %.300s", name, err.Error())
			}
			return run(c, ctx, arguments)
		}}
}

func decode(raw json.RawMessage, checker *jsonschema.Resolved, into any) error {
	var given any
	if len(raw) == 0 || string(raw) == "null" {
		raw = json.RawMessage("{}")
	}
	if err := json.Unmarshal(raw, &given); err != nil {
		return err
	}
	if object, ok := given.(map[string]any); ok {
		for name, value := range object {
			if value == nil {
				delete(object, name) // models write null for an argument that they leave out
			}
		}
	}
	if err := checker.Validate(given); err != nil {
		return err
	}
	return json.Unmarshal(raw, into)
}

func oneOf(property string, values ...any) func(*jsonschema.Schema) {
	return func(s *jsonschema.Schema) { s.Properties[property].Enum = values }
}

// must is for the table's own schemas, where an error is a mistake in this package.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
