package harness

import (
	"encoding/json"
	"strings"
	"testing"

	"alcove/tests/rig"
)

func TestAHookShortensOnlyWhatItCanHandBackWhole(t *testing.T) {
	long := compact(strings.Repeat("waiting for the lock\n", 200))
	text, image := `{"type":"text","text":`+long+`}`, `{"type":"image","data":"AAAA"}`
	for _, c := range []struct{ harness, tool, result, kept string }{
		{"claude-code", "Bash", `{"stdout":` + long + `,"interrupted":false}`, `"interrupted":false`},
		{"claude-code", "mcp__other__log", "[" + text + "," + image + "]", image},
		{"pi", "bash", "[" + text + "," + image + "]", image},
		{"codex", "mcp__other__log", `{"content":[` + text + `]}`, `"continue":false`},
		{"codex", "mcp__other__log", `{"content":[` + text + "," + image + `]}`, ""},
		{"codex", "mcp__other__log", `{"content":[` + text + `],"isError":true}`, ""},
		{"claude-code", "Bash", `{"stdout":"short"}`, ""},
		{"pi", "bash", `null`, ""},
	} {
		h, err := Find(c.harness)
		rig.Check(t, err)
		answer := h.Shorten(Event{Tool: c.tool, Result: json.RawMessage(c.result)})
		shortened := strings.Contains(answer, "times in all") && strings.Contains(answer, c.kept)
		if c.kept == "" && answer != "" || c.kept != "" && !shortened {
			t.Errorf("%s answers %.60s with %q", c.harness, c.result, answer)
		}
	}
}
