package edit

import (
	"encoding/json"
	"strings"
	"testing"
)

var (
	jsonEntry   = Edit{Key: []string{"mcpServers", "alcove"}, Value: `{"command":"/bin/alcove","args":["mcp"]}`}
	jsonRule    = Edit{Key: []string{"permissions", "allow"}, Mark: "mcp__alcove__click", Value: `"mcp__alcove__click"`}
	jsonHook    = Edit{Key: []string{"hooks", "Stop"}, Mark: "alcove hook", Value: `{"hooks":[{"type":"command","command":"alcove hook"}]}`}
	tomlEntry   = Edit{Key: []string{"mcp_servers", "alcove"}, Value: `{"command":"/bin/alcove","args":["mcp"]}`}
	cordisEntry = Edit{Key: []string{"@deepseek-ai/dsh-mcp-client", "alcove"}, Value: `{"command":"/bin/alcove","args":["mcp"]}`}
	wholeFile   = Edit{Value: "the skill\n"}
)

// converge passes the memo through JSON, as the record does between two runs.
func converge(t *testing.T, format Format, from Outcome, wanted ...Edit) Outcome {
	t.Helper()
	var memo Memo
	stored, _ := json.Marshal(from.Memo)
	if err := json.Unmarshal(stored, &memo); err != nil {
		t.Fatal(err)
	}
	out, err := Converge(format, from.Content, memo, wanted)
	if err != nil {
		t.Fatalf("%v, in:\n%q", err, from.Content)
	}
	return out
}

func saved(text string) Outcome { return Outcome{Content: []byte(text)} }

func TestThePersonsLaterEditsOutlastAnUninstall(t *testing.T) {
	for name, c := range map[string]struct {
		format                 Format
		edit                   Edit
		before, old, new, want string
	}{
		"a server in the object that Alcove made": {JSON, jsonEntry, "{}\n", `"alcove": {`, `"mine": 1, "alcove": {`, "{\n  \"mcpServers\": {\n    \"mine\": 1\n  }\n}\n"},
		"a hook in Alcove's group":                {JSON, jsonHook, `{"hooks":{"Stop":[{}]}}`, `"alcove hook"}`, `"alcove hook"},{"command":"mine"}`, `{"hooks":{"Stop":[{},{"hooks":[{"command":"mine"}]}]}}`},
		"a comment above Alcove's rule":           {JSON, jsonRule, "{\"permissions\": {\"allow\": [\n  \"Read\"\n]}}", `"Read",`, `"Read", // safe`, "{\"permissions\": {\"allow\": [\n  \"Read\" // safe\n]}}"},
		"another command for the entry":           {JSON, jsonEntry, `{"mcpServers":{"a":1}}`, "/bin/alcove", "/my/wrapper", `{"mcpServers":{"a":1,"alcove":{"command":"/my/wrapper","args":["mcp"]}}}`},
		"a table after Alcove's":                  {TOML, tomlEntry, "a = 1\n", "[\"mcp\"]\n", "[\"mcp\"]\n\n# mine\n[b]\nc = 2\n", "a = 1\n\n# mine\n[b]\nc = 2\n"},
		"a patch after Alcove's, in place of []":  {Cordis, cordisEntry, "[]\n", "[\"mcp\"]\n", "[\"mcp\"]\n- id: mine\n", "- id: mine\n"},
		"a line in the skill":                     {Whole, wholeFile, "", "skill\n", "skill\nand mine\n", "the skill\nand mine\n"},
	} {
		t.Run(name, func(t *testing.T) {
			installed := converge(t, c.format, saved(c.before), c.edit)
			edited := strings.Replace(string(installed.Content), c.old, c.new, 1)
			if edited == string(installed.Content) {
				t.Fatalf("%q is not in %q", c.old, edited)
			}
			if got := converge(t, c.format, Outcome{Content: []byte(edited), Memo: installed.Memo}).Content; string(got) != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAFileThatDoesNotParseIsRefused(t *testing.T) {
	for format, c := range map[Format]struct {
		edit  Edit
		texts []string
	}{
		JSON:   {jsonEntry, []string{`{"a": 1`, `{"a": 1} {}`, `[]`, `{'a': 1}`, `{"mcpServers": []}`, "\xff\xfe{\x00}\x00", "<<<<<<< HEAD\n{}"}},
		TOML:   {tomlEntry, []string{"a = ", "[a]\n[a]\n", "a = 1\na = 2\n", "mcp_servers = 3\n", "mcp_servers = { mine = { command = \"x\" } }\n"}},
		Cordis: {cordisEntry, []string{"- a: [\n", "a: 1\n", "- a\n---\n- b\n", "[{id: a}]\n", "- a\r- b\r"}},
	} {
		for _, text := range c.texts {
			if out, err := Converge(format, []byte(text), Memo{}, []Edit{c.edit}); err == nil {
				t.Errorf("%q became %q", text, out.Content)
			}
		}
	}
}

func TestAFileThatAlcoveMadeGoesWithItsLastEdit(t *testing.T) {
	for format, e := range map[Format]Edit{JSON: jsonHook, TOML: tomlEntry, Cordis: cordisEntry, Whole: wholeFile} {
		if left := converge(t, format, converge(t, format, Outcome{}, e)).Content; left != nil {
			t.Errorf("format %d leaves %q", format, left)
		}
	}
}

func TestThePersonsOwnWholeFileComesBack(t *testing.T) {
	installed := converge(t, Whole, saved("mine\xff"), wholeFile)
	if left := converge(t, Whole, installed).Content; string(installed.Content) != wholeFile.Value || string(left) != "mine\xff" {
		t.Errorf("it became %q, and then %q", installed.Content, left)
	}
}

func TestAWholeFileThatWasDeletedIsWrittenAgain(t *testing.T) {
	deleted := Outcome{Memo: converge(t, Whole, Outcome{}, wholeFile).Memo}
	if got := converge(t, Whole, deleted, wholeFile).Content; string(got) != wholeFile.Value {
		t.Errorf("it is %q", got)
	}
}
