package harness

import "alcove/agent/harness/edit"

func deepSeek() Harness {
	return Harness{
		Name: "deepseek", Title: "DeepSeek Harness", Program: "dsh",
		variable: "DSH_HOME", userFolder: ".dsh",
		lacks: map[Capability]string{Loop: "Alcove has no hooks for it"},
		files: deepSeekFiles,
		advice: func(s setup) []string {
			return when(s.has(Browser), "In DeepSeek Harness, the browser stays open until the harness ends or you close its window.")
		},
	}
}

func deepSeekFiles(s setup) []file {
	entry := edit.Edit{Key: []string{"@deepseek-ai/dsh-mcp-client", serverName}, Value: compact(struct {
		Transport string `json:"transport"`
		server
	}{"stdio", s.server()})}
	return []file{
		{"patches", s.path("cordis.patch.yml"), edit.Cordis, when(s.servesTools(), entry)},
		s.skill(mcpPrefix),
	}
}
