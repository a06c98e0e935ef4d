package harness

import (
	"encoding/json"
	"slices"
	"strings"

	"alcove/agent/harness/edit"
)

// mostCodexFeedback is in bytes. Codex cuts the middle out of a hook's text at about 2,500 tokens.
const mostCodexFeedback = 9000

// passedOn are the variables that Alcove needs, of which Codex gives an MCP server none by itself.
var passedOn = []string{
	"DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS", "XDG_RUNTIME_DIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME",
	homeVariable, "ALCOVE_CHROMIUM", "ALCOVE_CODEX", "CODEX_HOME",
}

func codex() Harness {
	return Harness{
		Name: "codex", Title: "Codex", Program: "codex",
		variable: "CODEX_HOME", userFolder: ".codex", projectFolder: ".codex",
		asks: true, files: codexFiles, shorten: shortenForCodex,
		advice: func(s setup) []string {
			return slices.Concat(
				when(s.has(Browser) || s.has(Loop), "Codex runs a hook only once you have trusted it: start `codex`, and enter /hooks."),
				when(s.has(Loop), "In Codex, loop shortens the results of MCP tools only, not a command's output."),
				when(s.scope == Project, "Codex reads a project's settings only once you have trusted the folder."),
			)
		},
	}
}

func codexFiles(s setup) []file {
	type approval struct {
		Mode string `json:"approval_mode"`
	}
	approvals := map[string]approval{}
	for _, tool := range s.approvedTools() {
		approvals[tool] = approval{"approve"}
	}
	entry := edit.Edit{Key: []string{"mcp_servers", serverName}, Value: compact(struct {
		server
		PassedOn []string `json:"env_vars"`
		// Without this, the model can reach the tools only from JavaScript, inside `exec`.
		OmitFrom []string            `json:"omit_tools_from"`
		Tools    map[string]approval `json:"tools,omitempty"`
	}{s.server(), passedOn, []string{"code_mode", "deferred"}, approvals})}
	return []file{
		{"config", s.path("config.toml"), edit.TOML, when(s.servesTools(), entry)},
		// Not Bash: the answer would replace the exit code too, which the hook is not told.
		{"hooks", s.path("hooks.json"), edit.JSON, s.hooks("^mcp__")},
		s.skill(mcpPrefix),
	}
}

// shortenForCodex can give only one text in place of the whole result, so it leaves any other kind alone.
// "continue": false ends the hook's handling, and not the turn.
func shortenForCodex(e Event, shorten shortener) any {
	var result struct {
		Content    []struct{ Type, Text string }
		IsError    bool
		Structured json.RawMessage `json:"structuredContent"`
	}
	if json.Unmarshal(e.Result, &result) != nil || result.IsError || result.Structured != nil || len(result.Content) != 1 || result.Content[0].Type != "text" {
		return nil
	}
	short := shorten(result.Content[0].Text)
	if len(short) >= len(result.Content[0].Text) || len(short) > mostCodexFeedback || strings.TrimSpace(short) == "" {
		return nil
	}
	return struct {
		Continue bool   `json:"continue"`
		Text     string `json:"stopReason"`
	}{false, short}
}
