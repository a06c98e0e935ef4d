package harness

import (
	"encoding/json"
	"slices"
	"strings"

	"alcove/agent/lean"
	"alcove/agent/tools"
)

// Job is what a hook is run for: the argument of `alcove hook`.
type Job string

// The jobs.
const (
	ResponseEnd Job = "response-end"
	ToolResult  Job = "tool-result"
)

// Event is what a harness tells a hook.
type Event struct {
	Session    string          `json:"session_id"`
	Tool       string          `json:"tool_name"`
	Result     json.RawMessage `json:"tool_response"`
	Background []work          `json:"background_tasks"`
}

type work struct{ Type string }

// AgentsAtWork says whether the response has left others working, who share the harness's browser.
func (e Event) AgentsAtWork() bool {
	return slices.ContainsFunc(e.Background, func(w work) bool { return w.Type == "subagent" || w.Type == "workflow" })
}

// shortener gives a shorter text, or else the same.
type shortener func(string) string

// Shorten gives the hook's answer as JSON, or "" if the result is to stay as it is. Each result
// stands alone, since a hook cannot tell which earlier ones the model still has.
func (h Harness) Shorten(e Event) string {
	if h.shorten == nil {
		return ""
	}
	var options lean.Options
	if strings.HasPrefix(e.Tool, mcpPrefix) || strings.HasPrefix(e.Tool, piPrefix) {
		options = tools.LeanOptions()
	}
	if answer := h.shorten(e, func(text string) string { return lean.Shorten(text, options).Text }); answer != nil {
		return compact(answer)
	}
	return ""
}

// shortenBlocks is for a text, or a list of blocks of text and images.
func shortenBlocks(result json.RawMessage, shorten shortener) (_ json.RawMessage, shortened bool) {
	var blocks []json.RawMessage
	if json.Unmarshal(result, &blocks) != nil {
		return shortenText(result, shorten)
	}
	for i, block := range blocks {
		if short, changed := shortenMembers(block, shorten, "text"); changed {
			blocks[i], shortened = short, true
		}
	}
	return json.RawMessage(compact(blocks)), shortened
}

// shortenMembers passes an object's other members on unread.
func shortenMembers(object json.RawMessage, shorten shortener, names ...string) (_ json.RawMessage, shortened bool) {
	var members map[string]json.RawMessage
	if json.Unmarshal(object, &members) != nil {
		return object, false
	}
	for _, name := range names {
		if short, changed := shortenText(members[name], shorten); changed {
			members[name], shortened = short, true
		}
	}
	return json.RawMessage(compact(members)), shortened
}

func shortenText(value json.RawMessage, shorten shortener) (_ json.RawMessage, shortened bool) {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return value, false
	}
	short := shorten(text)
	return json.RawMessage(compact(short)), len(short) < len(text)
}
