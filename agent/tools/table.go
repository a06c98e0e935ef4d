// Package tools is the one table of what an agent can do, whichever protocol it calls through.
// Table describes the tools, and a Session runs them for one task, each through the gate.
package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// Tool is one row of the table.
type Tool struct {
	Name, Description string
	Schema            *jsonschema.Schema

	doing string // for people, until the call can say more
	run   func(context.Context, *call, json.RawMessage) (string, error)
}

// A model reads every word of this for each request, so it is kept within 10 KB.
var table = []Tool{
	define("navigate", "Open a page", (*call).navigate,
		"Open an address in the task's tab, or go back, forward or reload. Replies with the page's outline.",
		oneOf("go", "back", "forward", "reload")),
	define("snapshot", "Look at the page", (*call).snapshot,
		"The outline of what a person could see by scrolling, with a ref for each thing that can be used."),
	define("find", "Search the page", (*call).find,
		"Search the whole page, however long. Gives the matching outline lines, with refs and their rows. Quicker than paging."),
	define("read", "Read the page", (*call).read,
		"The main text of a page or a PDF, as Markdown."),
	define("screenshot", "Take a screenshot", (*call).screenshot,
		"An image of the viewport, an element or the whole page, with secrets masked."),
	define("click", "Click", (*call).click,
		"Click an element by ref, or a point of the viewport. Like every action, it waits for the page and replies with what changed.",
		oneOf("button", "left", "right", "middle")),
	define("type", "Type", (*call).typeText,
		"Replace a field's text. Dates are ISO."),
	define("select", "Choose from a list", (*call).selectOptions,
		"Choose options by label in any list or combobox. It opens the list itself."),
	define("press", "Press keys", (*call).press,
		"Press keys in the focused element."),
	define("scroll", "Scroll", (*call).scroll,
		"Scroll the page, or the scroller that holds ref. Needed only for content that loads as it scrolls.",
		oneOf("direction", "up", "down", "left", "right")),
	define("hover", "Point at an element", (*call).hover,
		"Rest the pointer on an element, to open its menu or tooltip."),
	define("drag", "Drag", (*call).drag,
		"Drag one element onto another."),
	define("upload", "Upload", (*call).upload,
		"Give files to a file input, its label, a button that asks for one, or a drop zone."),
	define("save", "Save a file", (*call).save,
		"Write a new file, and reply with its path. link: the target of ref. document: the file or PDF that the tab shows. "+
			"pdf: the page, printed. rows: a CSV of rows, or of the table at ref.",
		oneOf("what", "link", "document", "pdf", "screenshot", "rows"), cellTypes),
	define("dialog", "Answer a dialog", (*call).dialog,
		"Answer the alert, confirm, prompt or leave-page dialog that a reply announced."),
	define("wait", "Wait", (*call).wait,
		"Wait until text shows, or with gone until it goes, for at most seconds (default 10). With seconds alone, that long.",
		func(s *jsonschema.Schema) {
			s.Properties["gone"] = &jsonschema.Schema{Types: []string{"boolean", "string"}}
		}),
	define("tabs", "Manage tabs", (*call).tabs,
		"Manage tabs. Other tools work in the selected one. resize sets its viewport, touch and dark mode.",
		oneOf("action", "list", "new", "select", "close", "clone", "move", "hibernate", "resize")),
	define("spaces", "List the Spaces", (*call).spaces,
		"The Spaces (separate identities) that the task may use."),
	define("inspect", "Inspect the page", (*call).inspect,
		"Console errors, failed requests, saved files, or the box, styles and contrast of ref.",
		oneOf("what", "console", "network", "downloads", "style")),
	define("logins", "List the saved logins", (*call).logins,
		"The usernames that the person has saved for this page's origin."),
	define("fill_login", "Fill a login", (*call).fillLogin,
		"Fill what the page asks for from a saved login: username, password or one-time code. You never see the password."),
	define("handoff", "Hand the tab over", (*call).handoff,
		"Give the tab to the person, to sign in or answer a challenge."),
	define("recall", "Look at an earlier result", (*call).recall,
		"The whole of a result that was shortened, or its lines that contain query."),
}

// Table lists every tool.
func Table() []Tool { return table }

// define derives a tool's schema from the type of its arguments, and checks each call against it.
func define[A any](name, doing string, run func(*call, context.Context, A) (string, error), description string, refinements ...func(*jsonschema.Schema)) Tool {
	schema := must(jsonschema.For[A](nil))
	for _, property := range schema.Properties {
		if len(property.Types) == 2 { // null is dropped before the check, so it need not be offered
			property.Type, property.Types = property.Types[1], nil
		}
	}
	for _, refine := range refinements {
		refine(schema)
	}
	checker := must(schema.Resolve(nil))
	return Tool{Name: name, Description: description, Schema: schema, doing: doing,
		run: func(ctx context.Context, c *call, raw json.RawMessage) (string, error) {
			var arguments A
			if err := decode(raw, checker, &arguments); err != nil {
				return "", fmt.Errorf("wrong arguments: %.300s. It is %s(%s)", strings.ReplaceAll(err.Error(), "validating ", ""), name, signature(schema))
			}
			return run(c, ctx, arguments)
		}}
}

// signature lists a tool's arguments, with a ? after each that may be left out.
func signature(schema *jsonschema.Schema) string {
	var names []string
	for _, name := range schema.PropertyOrder {
		property := schema.Properties[name]
		if !slices.Contains(schema.Required, name) {
			name += "?"
		}
		names = append(names, name+": "+cmp.Or(property.Type, strings.Join(property.Types, " or ")))
	}
	return strings.Join(names, ", ")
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
