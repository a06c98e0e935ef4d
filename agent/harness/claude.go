package harness

import (
	"encoding/json"
	"path/filepath"

	"alcove/agent/harness/edit"
)

const mcpPrefix = "mcp__" + serverName + "__"

func claudeCode() Harness {
	return Harness{
		Name: "claude-code", Title: "Claude Code", Program: "claude",
		variable: "CLAUDE_CONFIG_DIR", userFolder: ".claude", projectFolder: ".claude",
		asks: true, files: claudeFiles, shorten: shortenForClaude,
		advice: func(s setup) []string {
			return when(s.scope == Project, "Claude Code asks once whether to trust this folder and its MCP server.")
		},
	}
}

func claudeFiles(s setup) []file {
	servers := filepath.Join(s.base, ".claude.json")
	if s.scope == Project {
		servers = filepath.Join(s.base, ".mcp.json")
	}
	entry := edit.Edit{Key: []string{"mcpServers", serverName}, Value: compact(struct {
		Type string `json:"type"`
		server
	}{"stdio", s.server()})}

	// Not Read or Grep: an edit must quote a file exactly.
	settings := s.hooks("^(Bash|mcp__.*)$")
	for _, tool := range s.approvedTools() {
		settings = append(settings, edit.Edit{Key: []string{"permissions", "allow"}, Mark: mcpPrefix + tool, Value: compact(mcpPrefix + tool)})
	}
	return []file{
		{"servers", servers, edit.JSON, when(s.servesTools(), entry)},
		{"settings", s.path("settings.json"), edit.JSON, settings},
		s.skill(mcpPrefix),
	}
}

// shortenForClaude keeps the result's shape, or Claude Code would not take it.
func shortenForClaude(e Event, shorten shortener) any {
	result, shortened := shortenBlocks(e.Result, shorten)
	if e.Tool == "Bash" {
		result, shortened = shortenMembers(e.Result, shorten, "stdout", "stderr")
	}
	if !shortened {
		return nil
	}
	var answer struct {
		Output struct {
			Event  string          `json:"hookEventName"`
			Result json.RawMessage `json:"updatedToolOutput"`
		} `json:"hookSpecificOutput"`
	}
	answer.Output.Event, answer.Output.Result = "PostToolUse", result
	return answer
}
