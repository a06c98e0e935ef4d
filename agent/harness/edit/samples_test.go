package edit

import (
	"strings"

	"pgregory.net/rapid"
)

// This file makes settings files as people save them. Each has its own comments, which begin with "note".

func pick[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "choice") }

// some gives any of the choices, in any order.
func some(t *rapid.T, choices ...string) []string {
	return rapid.Permutation(choices).Draw(t, "order")[:rapid.IntRange(0, len(choices)).Draw(t, "count")]
}

func asSaved(write func(*rapid.T) string) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		text := write(t) + pick(t, "", "", "\n")
		if pick(t, false, true) {
			text = strings.TrimSuffix(text, "\n")
		}
		return pick(t, "", "", bom) + strings.ReplaceAll(text, "\n", pick(t, "\n", "\r\n"))
	})
}

func jsonFile(t *rapid.T) string {
	gaps := pick(t, []string{""}, []string{" "}, []string{"\n\t"}, []string{"", " ", "\n  ", "\n\n", " // note, \"a\"\n  ", "/* note */", "\n  /* note\n */\n"})
	gap := func() string { return pick(t, gaps...) }
	join := func(open, end string, items ...string) string {
		items = some(t, items...)
		for i := range items {
			items[i] = gap() + items[i] + pick(t, "", "", gap())
		}
		if len(items) > 0 && pick(t, false, false, true) {
			items = append(items, "")
		}
		return open + strings.Join(items, ",") + gap() + end
	}
	orNull := func(value string) string { return pick(t, value, value, value, "null") }
	if pick(t, false, false, false, false, false, true) {
		return gap()
	}
	return gap() + join("{", "}",
		`"theme": "dark \u00e9 日本 // no comment"`, `"big":12345678901234567890`,
		`"mcpServers": `+orNull(join("{", "}", `"other": {"command": "x"}`, `"alcove": `+pick(t, `{"command": "mine"}`, `{ "command": "/bin/alcove" }`))),
		`"permissions":`+join("{", "}", `"deny": []`, `"allow": `+orNull(join("[", "]", `"Read"`, `"mcp__alcove__click"`))),
		`"hooks" : `+join("{", "}", `"Stop": `+join("[", "]", `{"hooks": [{"command": "mine"}]}`)),
	) + gap() + "\n"
}

func tomlFile(t *rapid.T) string {
	top := some(t, "model = \"o\" # note\n", "# note\n", "\n", "text = \"\"\"\n[mcp_servers.alcove]\n\n# inside\n\"\"\"\n", "\tlist = [\n  1, # note\n]\n")
	tables := some(t,
		"[mcp_servers.other]\ncommand = 'x'\n", "\n# note\n[projects.\"/a b\"]\ntrust_level = \"trusted\"\n\n", "[[rows]]\n",
		pick(t, "[mcp_servers.alcove]\n# note\ncommand = \"mine\"\n\nargs = [\n\n  \"a\",\n]\n", "[ mcp_servers . \"alcove\" ]\ncommand = \"/bin/alcove\"\n"),
		"[mcp_servers.alcove.env]\nKEY = \"k\"\n",
	)
	return strings.Join(append(top, tables...), "")
}

func cordisFile(t *rapid.T) string {
	const row = "    - name: '@deepseek-ai/dsh-mcp-client'\n      config:\n        serverName: "
	patches := some(t,
		"- id: a # note\n  config:\n    key: !!js process.env.KEY\n", "\n# note\n", "- insert:\n"+row+"other\n",
		pick(t, "- insert:\n"+row+"alcove\n        command: mine\n", "- insert:\n"+row+"first\n"+row+"alcove\n"),
	)
	return pick(t, "", "# note\n", "---\n") + pick(t, strings.Join(patches, ""), strings.Join(patches, ""), "[]\n")
}
