package model

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Request is what the model is shown.
type Request struct {
	Model    string
	Tools    []string // every tool on offer, as namespace.name
	Messages []Message
	Results  []Result // of the conversation's tool calls, oldest first
	Body     string   // the whole request, for checking that something is absent

	t testing.TB
}

// Message is something said by the user, the assistant or the developer.
type Message struct{ Role, Text string }

// Result is a tool's reply.
type Result struct {
	Text   string
	Images []string // data: URLs
}

// Prompt is the user's latest message.
func (r Request) Prompt() string {
	for _, m := range slices.Backward(r.Messages) {
		if m.Role == "user" {
			return m.Text
		}
	}
	return ""
}

// mcpNamespace is what both clients call the MCP server that they know as alcove.
const mcpNamespace = "mcp__alcove"

func (r Request) overMCP() bool { return strings.Contains(r.Body, mcpNamespace) }

// Last is the text of the latest tool result.
func (r Request) Last() string {
	if len(r.Results) == 0 {
		return ""
	}
	return r.Results[len(r.Results)-1].Text
}

// Ref finds an element by role and name in the newest tool result that shows it. For the role
// "tab" it finds a tab's id. If there is none, the test fails.
func (r Request) Ref(role, name string) string {
	line := regexp.MustCompile(`(?m)^[+ ]*` + regexp.QuoteMeta(role+" "+strconv.Quote(name)) + ` \[(?:ref|tab)=([^\]]+)\]`)
	for _, result := range slices.Backward(r.Results) {
		if match := line.FindStringSubmatch(result.Text); match != nil {
			return match[1]
		}
	}
	r.t.Errorf("scripted model: no tool result shows %s %q; the last was:\n%s", role, name, r.Last())
	return "missing"
}

type offer struct {
	Type  string  `json:"type"`
	Name  string  `json:"name"`
	Tools []offer `json:"tools"`
}

// content is a string, or a list of text and image parts.
type content Result

func (c *content) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &c.Text) == nil {
		return nil
	}
	var parts []struct {
		Text   string `json:"text"`
		Image  string `json:"image_url"`
		Source *struct {
			Kind string `json:"media_type"`
			Data string `json:"data"`
		} `json:"source"` // an image, as the Messages API has it
	}
	err := json.Unmarshal(data, &parts)
	for _, part := range parts {
		c.Text += part.Text
		if part.Source != nil {
			part.Image = "data:" + part.Source.Kind + ";base64," + part.Source.Data
		}
		if part.Image != "" {
			c.Images = append(c.Images, part.Image)
		}
	}
	return err
}

func parseRequest(t testing.TB, body []byte) (Request, error) {
	var sent struct {
		Model string  `json:"model"`
		Tools []offer `json:"tools"`
		Input []struct {
			Type    string  `json:"type"`
			Role    string  `json:"role"`
			Content content `json:"content"`
			Output  content `json:"output"`
			Tools   []offer `json:"tools"`
		} `json:"input"`
	}
	err := json.Unmarshal(body, &sent)
	r := Request{t: t, Model: sent.Model, Tools: toolNames("", sent.Tools), Body: string(body)}
	for _, item := range sent.Input {
		switch item.Type {
		case "additional_tools":
			r.Tools = append(r.Tools, toolNames("", item.Tools)...)
		case "message":
			r.Messages = append(r.Messages, Message{item.Role, item.Content.Text})
		case "function_call_output":
			r.Results = append(r.Results, Result(item.Output))
		}
	}
	return r, err
}

func toolNames(prefix string, offers []offer) (names []string) {
	for _, o := range offers {
		switch {
		case o.Type == "namespace":
			names = append(names, toolNames(o.Name+".", o.Tools)...)
		case o.Name == "":
			names = append(names, prefix+o.Type) // a hosted tool, such as web_search
		default:
			names = append(names, prefix+o.Name)
		}
	}
	return names
}
