package harness

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"alcove/agent/harness/edit"
	"alcove/agent/tools"
)

const (
	serverName   = "alcove"
	homeVariable = "ALCOVE_HOME"
	// hookSeconds is how long a harness waits for a hook.
	hookSeconds = 15
)

// setup is what a row makes its edits from.
type setup struct {
	Choices
	harness string
	scope   Scope
	// folder has the harness's settings. base is the home or the project, or folder if a variable has moved that.
	folder, base string
}

func (s setup) path(parts ...string) string {
	return filepath.Join(append([]string{s.folder}, parts...)...)
}

// server is how a harness starts `alcove mcp`.
type server struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env,omitempty"`
}

func (s setup) server() server {
	entry := server{Command: s.Program, Args: []string{"mcp"}}
	if s.has(Desktop) {
		offered := slices.DeleteFunc(slices.Clone(s.Capabilities), func(c Capability) bool { return c == Loop })
		entry.Args = append(entry.Args, "--tools", Join(offered))
	}
	if s.Home != "" {
		entry.Env = map[string]string{homeVariable: s.Home}
	}
	return entry
}

// approvedTools are named one by one, since a rule for the whole server would cover the desktop's too.
func (s setup) approvedTools() (names []string) {
	for _, tool := range tools.Table() {
		if s.AutoApprove {
			names = append(names, tool.Name)
		}
	}
	return names
}

// shellCommand runs Alcove in a shell.
func (s setup) shellCommand() string {
	if s.Home == "" {
		return quote(s.Program)
	}
	if strings.Contains(s.Program, "=") { // env would take it for a variable
		return "env " + quote(homeVariable+"="+s.Home) + " nice -n 0 " + quote(s.Program)
	}
	return "env " + quote(homeVariable+"="+s.Home) + " " + quote(s.Program)
}

var plainWord = regexp.MustCompile(`^[\w/.=-]+$`)

// quote makes one word for sh, and for fish, which reads a backslash even between single quotes.
func quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.NewReplacer(`'`, `'\''`, `\`, `'\\'`).Replace(word) + "'"
}

// hook is an item of the hooks' list that Claude Code and Codex share the form of. With exec, the
// hook's parent is the harness, by which it finds that harness's MCP client.
func (s setup) hook(event, matcher string, job Job) edit.Edit {
	type handler struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Timeout int    `json:"timeout"`
	}
	command := "exec " + s.shellCommand() + " hook " + string(job) + " --harness " + s.harness
	return edit.Edit{Key: []string{"hooks", event}, Mark: command, Value: compact(struct {
		Matcher string    `json:"matcher,omitempty"`
		Hooks   []handler `json:"hooks"`
	}{matcher, []handler{{"command", command, hookSeconds}}})}
}

// hooks close the browser, and shorten the results of the tools that match.
func (s setup) hooks(shortened string) []edit.Edit {
	return slices.Concat(
		when(s.has(Browser), s.hook("Stop", "", ResponseEnd)),
		when(s.has(Loop), s.hook("PostToolUse", shortened, ToolResult)),
	)
}

func when[T any](wanted bool, items ...T) []T {
	if wanted {
		return items
	}
	return nil
}

// compact is for values that are all text and numbers, which cannot fail.
func compact(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(text.String())
}
