package codex

import (
	"context"
	"slices"
	"strings"

	"alcove/problem"
)

// namespace holds Alcove's tools. Codex reserves "browser".
const namespace = "alcove"

// settings take away all but Alcove's tools, and every copy of the conversation. They go on the
// command line: given with a thread, they leave telemetry running (Codex 0.177).
var settings = []string{
	// Otherwise the model reaches Alcove's tools only from JavaScript inside exec.
	`features.code_mode.direct_only_tool_namespaces=["` + namespace + `"]`,
	`features.code_mode.excluded_tool_namespaces=["functions"]`,
	// Otherwise an unreachable service is waited for without end.
	`features.unbounded_connection_retries=false`,
	`web_search="disabled"`,
	`agents.enabled=false`,
	`tools.experimental_request_user_input.enabled=false`,
	`skills.include_instructions=false`,
	`skills.bundled.enabled=false`,
	`project_doc_max_bytes=0`,
	`include_environment_context=false`,
	`include_permissions_instructions=false`,
	`notify=[]`,
	`history.persistence="none"`,
	`analytics.enabled=false`,
	`feedback.enabled=false`,
	`otel.exporter="none"`,
	`otel.trace_exporter="none"`,
	`otel.metrics_exporter="none"`,
	`otel.log_user_prompt=false`,
}

var disabledFeatures = []string{
	"shell_tool", "shell_snapshot", "view_image", "image_generation", "multi_agent", "multi_agent_v2",
	"apps", "plugins", "remote_plugin", "tool_suggest", "skill_mcp_dependency_install", "hooks",
	"memories", "goals", "sleep_tool", "browser_use", "browser_use_external", "in_app_browser",
	"computer_use", "workspace_dependencies",
}

func lockdown() []string {
	all := slices.Clone(settings)
	for _, feature := range disabledFeatures {
		all = append(all, "features."+feature+"=false")
	}
	return all
}

func lockdownArguments() (arguments []string) {
	for _, setting := range lockdown() {
		arguments = append(arguments, "-c", setting)
	}
	return arguments
}

// personalExtras switches off the person's MCP servers and skills, which takes naming each.
func (s *server) personalExtras(ctx context.Context) (threadConfig, error) {
	off := threadConfig{Servers: map[string]switchedOff{}}
	var read struct {
		Config struct {
			Servers map[string]struct{} `json:"mcp_servers"`
		} `json:"config"`
	}
	if err := s.call(ctx, "config/read", struct{}{}, &read); err != nil {
		return off, err
	}
	for name := range read.Config.Servers {
		off.Servers[name] = switchedOff{}
	}

	fresh := struct {
		Reload bool `json:"forceReload"`
	}{true}
	var listed struct {
		Data []struct{ Skills []struct{ Path string } }
	}
	err := s.call(ctx, "skills/list", fresh, &listed)
	for _, folder := range listed.Data {
		for _, skill := range folder.Skills {
			off.Skills = append(off.Skills, switchedOff{Path: skill.Path})
		}
	}
	return off, err
}

// preflight checks that the lockdown took. It is a deny-list, and Codex ignores unknown keys.
func (s *server) preflight(ctx context.Context, started threadStarted) error {
	if !started.Thread.Ephemeral {
		return unlocked("it would keep the conversation on disk")
	}
	if started.Thread.Environments == nil || len(started.Thread.Environments) > 0 {
		return unlocked("it would have access to this computer's files")
	}
	about := threadParams{Thread: started.Thread.ID, Limit: 500}
	var servers, features struct {
		Data []struct {
			Name, RuntimeStatus string
			Enabled             bool
		}
	}
	if err := s.call(ctx, "mcpServerStatus/list", about, &servers); err != nil {
		return err
	}
	for _, mcp := range servers.Data {
		if mcp.RuntimeStatus != "disabled" {
			return unlocked("its MCP server " + mcp.Name + " is still on")
		}
	}
	if err := s.call(ctx, "experimentalFeature/list", about, &features); err != nil {
		return err
	}
	for _, feature := range features.Data {
		if feature.Enabled && slices.Contains(disabledFeatures, feature.Name) {
			return unlocked("its feature " + feature.Name + " is still on")
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if key := keyNamedIn(s.warnings); key != "" {
		return unlocked("it does not know the setting " + key)
	}
	return nil
}

// keyNamedIn finds a lockdown key, or a table that holds one, that a warning quotes.
func keyNamedIn(warnings []string) string {
	all := strings.Join(warnings, "\n")
	for _, setting := range lockdown() {
		key, _, _ := strings.Cut(setting, "=")
		for name := key; name != ""; name = name[:max(0, strings.LastIndex(name, "."))] {
			if strings.Contains(all, "`"+name+"`") {
				return key
			}
		}
	}
	return ""
}

func unlocked(why string) error {
	return problem.New("Alcove cannot limit this Codex to the browser: %s", why).
		WithHint("update Alcove and Codex; `npm install -g @openai/codex@%s` gives the version that Alcove was tested with", testedVersion)
}
